// CUB, on the CUDA device that has the name of clade's.
#include "peers/peer.hpp"

#include <algorithm>
#include <cstring>
#include <cub/cub.cuh>
#include <stdexcept>
#include <thrust/device_vector.h>
#include <vector>

namespace {

void check(cudaError_t error) {
    if (error != cudaSuccess)
        throw std::runtime_error(cudaGetErrorString(error));
}

template <class T> T *raw(thrust::device_vector<T> &vector) {
    return thrust::raw_pointer_cast(vector.data());
}

template <class T> void copy(T *to, const T *from, size_t count) {
    if (count > 0)
        check(cudaMemcpy(to, from, count * sizeof(T), cudaMemcpyDefault));
}

struct Less {
    template <class Key> __device__ bool operator()(Key a, Key b) const {
        return a < b;
    }
};

template <class Key> struct Below {
    Key threshold;
    __device__ uint32_t operator()(Key key) const {
        return key < threshold;
    }
};

// Reads the input and writes a second array, which is CUB's fastest form and needs no restoring.
template <class Key> class Cub : public Peer {
  public:
    Cub(const bench_task &task, Key threshold)
        : work(task.work), count(static_cast<int>(task.count)), threshold(threshold),
          keys(static_cast<Key *>(task.keys), static_cast<Key *>(task.keys) + count),
          keys_out(work == WORK_MASK ? 0 : count), words(task.words, task.words + (task.words ? count : 0)),
          words_out(work == WORK_MASK || work == WORK_SORT_PAIRS ? count : 0), kept(1),
          segments(task.segments, task.segments + (task.segments ? task.segment_count + 1 : 0)), task(task),
          host_keys(task.call == CALL_HOST ? count : 0),
          host_words(task.call == CALL_HOST ? words.size() : 0) {
        if (work != WORK_MASK)
            check(call(nullptr));
        scratch.resize(scratch_size + 1);
    }

    void restore() override {
        std::copy_n(static_cast<Key *>(task.keys), host_keys.size(), host_keys.begin());
        std::copy_n(task.words, host_words.size(), host_words.begin());
    }

    void run() override {
        copy(raw(keys), host_keys.data(), host_keys.size());
        copy(raw(words), host_words.data(), host_words.size());
        check(call(raw(scratch)));
        copy(host_keys.data(), raw(keys_out), host_keys.size());
        copy(host_words.data(), raw(words_out), host_words.size());
        check(cudaDeviceSynchronize());
    }

    void fetch(bench_output &output) override {
        thrust::copy(keys_out.begin(), keys_out.end(), static_cast<Key *>(output.keys));
        thrust::copy(words_out.begin(), words_out.end(), output.words);
        output.kept = kept[0];
    }

  private:
    cudaError_t call(void *memory) {
        Key *in = raw(keys), *out = raw(keys_out);
        switch (work) {
        case WORK_SORT:
            return cub::DeviceRadixSort::SortKeys(memory, scratch_size, in, out, count);
        case WORK_SORT_PAIRS:
            return cub::DeviceRadixSort::SortPairs(memory, scratch_size, in, out, raw(words), raw(words_out),
                                                   count);
        case WORK_SORT_SEGMENTS:
            return cub::DeviceSegmentedSort::SortKeys(memory, scratch_size, in, out, count,
                                                      task.segment_count, raw(segments), raw(segments) + 1);
        case WORK_MERGE_SORT:
            return cub::DeviceMergeSort::SortKeysCopy(memory, scratch_size, in, out, count, Less{});
        case WORK_MERGE:
            return cub::DeviceMerge::MergeKeys(memory, scratch_size, in, count / 2, in + count / 2,
                                               count - count / 2, out, Less{});
        case WORK_MASK:
            return cub::DeviceTransform::Transform(in, raw(words_out), count, Below<Key>{threshold});
        case WORK_SCAN:
            return cub::DeviceScan::ExclusiveSum(memory, scratch_size, in, out, count);
        default:
            return cub::DeviceSelect::Flagged(memory, scratch_size, in, raw(words), out, raw(kept), count);
        }
    }

    bench_work work;
    int count;
    Key threshold;
    thrust::device_vector<Key> keys, keys_out;
    thrust::device_vector<uint32_t> words, words_out, kept, segments;
    const bench_task &task;
    std::vector<Key> host_keys; // sorted in place, through cudaMemcpy
    std::vector<uint32_t> host_words;
    thrust::device_vector<char> scratch;
    size_t scratch_size = 0;
};

bool select_device(const char *name) {
    int count = 0;
    cudaGetDeviceCount(&count);
    for (int device = 0; device < count; device++) {
        cudaDeviceProp properties{};
        if (cudaGetDeviceProperties(&properties, device) == cudaSuccess &&
            std::strcmp(properties.name, name) == 0)
            return cudaSetDevice(device) == cudaSuccess;
    }
    return false;
}

bool takes(const bench_task *task) {
    return has_peer_keys(task) && (task->call != CALL_HOST || (bench_sorts(task->work) && !task->segments)) &&
           task->count <= INT32_MAX && select_device(clade_device_get_info(task->device)->name);
}

} // namespace

const bench_contender bench_cub = contender<make_for_keys<Cub>>("CUB", takes);
