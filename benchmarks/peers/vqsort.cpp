// Highway's vqsort, on one core of the host.
#include "peers/peer.hpp"

#include <algorithm>
#include <cmath>
#include <hwy/contrib/sort/vqsort.h>
#include <vector>

namespace {

template <class Key> class Vqsort : public Peer {
  public:
    Vqsort(const bench_task &task, Key /* threshold */)
        : input(static_cast<Key *>(task.keys)), keys(task.count) {
    }

    void restore() override {
        std::copy_n(input, keys.size(), keys.begin());
    }

    void run() override {
        sorter(keys.data(), keys.size(), hwy::SortAscending());
    }

    void fetch(bench_output &output) override {
        std::ranges::copy(keys, static_cast<Key *>(output.keys));
    }

  private:
    const Key *input;
    std::vector<Key> keys;
    hwy::Sorter sorter;
};

// It is a peer where the keys are in host memory. It has no order for NaNs.
bool takes(const bench_task *task) {
    bool is_on_host =
        task->call == CALL_HOST || clade_device_get_info(task->device)->type == CLADE_DEVICE_CPU;
    if (!has_peer_keys(task) || task->work != WORK_SORT || !is_on_host)
        return false;
    const auto *floats = static_cast<const float *>(task->keys);
    return task->type != CLADE_F32 ||
           std::none_of(floats, floats + task->count, [](float key) { return std::isnan(key); });
}

} // namespace

const bench_contender bench_vqsort = contender<make_for_keys<Vqsort>>("vqsort", takes);
