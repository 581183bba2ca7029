// Makes a bench_contender out of C++ classes that report failure by throwing.
#ifndef CLADE_BENCH_PEER_HPP
#define CLADE_BENCH_PEER_HPP

#include "contender.h"

#include <exception>

struct Peer {
    virtual ~Peer() = default;
    virtual void restore() {
    }
    virtual void run() = 0;
    virtual void fetch(bench_output &output) = 0;
};

struct PeerState {
    Peer *peer;
};

inline Peer *&peer_in(void *state) {
    return static_cast<PeerState *>(state)->peer;
}

template <class Action> bool succeeds(Action action) {
    try {
        action();
        return true;
    } catch (const std::exception &error) {
        return CLADE_FAIL(false, "%s", error.what());
    }
}

template <Peer *(*make)(const bench_task &)>
constexpr bench_contender contender(const char *name, bool (*takes)(const bench_task *)) noexcept {
    return {
        name,
        takes,
        sizeof(PeerState),
        [](void *state, const bench_task *task) {
            return succeeds([=] { peer_in(state) = make(*task); }) ? CLADE_OK : CLADE_ERROR_DRIVER;
        },
        [](void *state) { return succeeds([=] { peer_in(state)->restore(); }); },
        [](void *state) { return succeeds([=] { peer_in(state)->run(); }); },
        [](void *state, bench_output *output) { return succeeds([=] { peer_in(state)->fetch(*output); }); },
        [](void *state) { delete peer_in(state); },
    };
}

// Each key type costs compile time, so peers get three.
inline bool has_peer_keys(const bench_task *task) {
    return bench_is_primitive(task->work) &&
           (task->type == CLADE_U32 || task->type == CLADE_U64 || task->type == CLADE_F32);
}

template <template <class> class KeyedPeer> Peer *make_for_keys(const bench_task &task) {
    if (task.type == CLADE_U32)
        return new KeyedPeer<uint32_t>(task, task.threshold.u32);
    if (task.type == CLADE_U64)
        return new KeyedPeer<uint64_t>(task, task.threshold.u64);
    return new KeyedPeer<float>(task, task.threshold.f32);
}

#endif
