// Boost.Compute, on clade's own queue.
#include "peers/peer.hpp"

#include <clade/opencl.h>

#include <boost/compute/algorithm.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/lambda.hpp>

namespace {

namespace compute = boost::compute;

template <class Key> class Boost : public Peer {
  public:
    Boost(const bench_task &task, Key threshold)
        : task(task), threshold(threshold), queue(clade_device_cl_queue(task.device)),
          keys(static_cast<Key *>(task.keys), static_cast<Key *>(task.keys) + task.count, queue),
          keys_out(task.count, queue.get_context()), words_out(task.count, queue.get_context()) {
    }

    void restore() override {
        if (bench_sorts(task.work))
            compute::copy(keys.begin(), keys.end(), keys_out.begin(), queue);
        if (task.work == WORK_SORT_PAIRS)
            compute::copy_n(task.words, task.count, words_out.begin(), queue);
        queue.finish();
    }

    void run() override {
        auto middle = keys.begin() + static_cast<std::ptrdiff_t>(task.count / 2);
        if (task.work == WORK_SORT)
            compute::sort(keys_out.begin(), keys_out.end(), queue);
        else if (task.work == WORK_SORT_PAIRS)
            compute::stable_sort_by_key(keys_out.begin(), keys_out.end(), words_out.begin(), queue);
        else if (task.work == WORK_MERGE_SORT)
            compute::stable_sort(keys_out.begin(), keys_out.end(), queue);
        else if (task.work == WORK_MERGE)
            compute::merge(keys.begin(), middle, middle, keys.end(), keys_out.begin(), queue);
        else if (task.work == WORK_MASK)
            compute::transform(keys.begin(), keys.end(), words_out.begin(), compute::_1 < threshold, queue);
        else if (task.work == WORK_SCAN)
            compute::exclusive_scan(keys.begin(), keys.end(), keys_out.begin(), queue);
        else // It has no compaction by a mask, so it tests the keys again.
            kept =
                compute::copy_if(keys.begin(), keys.end(), keys_out.begin(), compute::_1 < threshold, queue) -
                keys_out.begin();
        queue.finish();
    }

    void fetch(bench_output &output) override {
        compute::copy(keys_out.begin(), keys_out.end(), static_cast<Key *>(output.keys), queue);
        compute::copy(words_out.begin(), words_out.end(), output.words, queue);
        output.kept = static_cast<uint32_t>(kept);
    }

  private:
    const bench_task &task;
    Key threshold;
    compute::command_queue queue;
    compute::vector<Key> keys, keys_out;
    compute::vector<uint32_t> words_out;
    std::ptrdiff_t kept = 0;
};

bool takes(const bench_task *task) {
    return has_peer_keys(task) && task->call != CALL_HOST && !task->segments;
}

} // namespace

const bench_contender bench_boost = contender<make_for_keys<Boost>>("Boost.Compute", takes);
