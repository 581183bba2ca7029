// CUB, and Thrust where CUB has nothing, on the CUDA device that has the name of clade's.
#include "peers/peer.hpp"

#include <algorithm>
#include <cstring>
#include <cub/cub.cuh>
#include <stdexcept>
#include <thrust/binary_search.h>
#include <thrust/device_vector.h>
#include <thrust/gather.h>
#include <thrust/scatter.h>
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
        : task(task), below{threshold}, host_table(static_cast<Key *>(task.table)),
          keys(static_cast<Key *>(task.keys), static_cast<Key *>(task.keys) + task.count),
          table(host_table, host_table + task.table_count),
          keys_out(task.work == WORK_TOP_K ? task.count : task.output_count + 1),
          words(task.words, task.words + task.word_count), words_out(task.output_word_count), kept(1),
          host_keys(task.call == CALL_HOST ? task.count : 0),
          host_words(task.call == CALL_HOST ? task.word_count : 0) {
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
        Key *result = static_cast<Key *>(output.keys);
        copy(result, raw(keys_out), task.output_count);
        copy(output.words, raw(words_out), task.output_word_count);
        output.kept = kept[0];
        if (task.work == WORK_PARTITION) // CUB leaves the rest backwards.
            std::reverse(result + output.kept, result + task.count);
    }

  private:
    cudaError_t call(void *memory) {
        using namespace cub;
        Key *in = raw(keys), *out = raw(keys_out);
        uint32_t *words_in = raw(words), *words_made = raw(words_out);
        size_t &size = scratch_size;
        int count = static_cast<int>(task.count), edges = static_cast<int>(task.parameter) + 1;
        switch (task.work) {
        case WORK_SORT:
        case WORK_TOP_K: // It has no top-k.
            return DeviceRadixSort::SortKeys(memory, size, in, out, count);
        case WORK_SORT_PAIRS:
            return DeviceRadixSort::SortPairs(memory, size, in, out, words_in, words_made, count);
        case WORK_SORT_SEGMENTS:
            return DeviceSegmentedSort::SortKeys(memory, size, in, out, count, task.word_count - 1, words_in,
                                                 words_in + 1);
        case WORK_MERGE_SORT:
            return DeviceMergeSort::SortKeysCopy(memory, size, in, out, count, Less{});
        case WORK_MERGE:
            return DeviceMerge::MergeKeys(memory, size, in, count / 2, in + count / 2, count - count / 2, out,
                                          Less{});
        case WORK_MASK:
            return DeviceTransform::Transform(in, words_made, count, below);
        case WORK_COMPACT:
            return DeviceSelect::Flagged(memory, size, in, words_in, out, raw(kept), count);
        case WORK_SELECT:
            return DeviceSelect::If(memory, size, in, out, raw(kept), count, below);
        case WORK_PARTITION:
            return DevicePartition::If(memory, size, in, out, raw(kept), count, below);
        case WORK_UNIQUE:
            return DeviceSelect::Unique(memory, size, in, out, raw(kept), count);
        case WORK_SCAN:
            return DeviceScan::ExclusiveSum(memory, size, in, out, count);
        case WORK_SCAN_BY_KEY:
            return DeviceScan::ExclusiveSumByKey(memory, size, words_in, in, out, count);
        case WORK_SUM:
            return DeviceReduce::Sum(memory, size, in, out, count);
        case WORK_MIN:
            return DeviceReduce::Min(memory, size, in, out, count);
        case WORK_MAX:
            return DeviceReduce::Max(memory, size, in, out, count);
        case WORK_ARGMIN:
            return DeviceReduce::ArgMin(memory, size, in, out, words_made, count);
        case WORK_SUM_BY_KEY:
            return DeviceReduce::ReduceByKey(memory, size, words_in, words_made, in, out, raw(kept),
                                             cuda::std::plus<>{}, count);
        case WORK_RUN_LENGTH:
            return DeviceRunLengthEncode::Encode(memory, size, in, out, words_made, raw(kept), count);
        case WORK_HISTOGRAM:
            return DeviceHistogram::HistogramEven(memory, size, in, words_made, edges, host_table[0],
                                                  host_table[1], count);
        case WORK_HISTOGRAM_EDGES:
            return DeviceHistogram::HistogramRange(memory, size, in, words_made, edges, raw(table), count);
        case WORK_LOWER_BOUND:
            thrust::lower_bound(thrust::cuda::par_nosync, raw(table), raw(table) + count, in, in + count,
                                words_made);
            return cudaGetLastError();
        case WORK_GATHER:
            thrust::gather(thrust::cuda::par_nosync, words_in, words_in + count, in, out);
            return cudaGetLastError();
        default:
            thrust::scatter(thrust::cuda::par_nosync, in, in + count, words_in, out);
            return cudaGetLastError();
        }
    }

    const bench_task &task;
    Below<Key> below;
    const Key *host_table;
    thrust::device_vector<Key> keys, table, keys_out;
    thrust::device_vector<uint32_t> words, words_out, kept;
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
    return has_peer_keys(task) &&
           (task->call != CALL_HOST || (bench_sorts(task->work) && task->work != WORK_SORT_SEGMENTS)) &&
           task->count <= INT32_MAX && select_device(clade_device_get_info(task->device)->name);
}

} // namespace

const bench_contender bench_cub = contender<make_for_keys<Cub>>("CUB", takes);
