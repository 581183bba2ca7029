// Boost.Compute, on clade's own queue.
#include "peers/peer.hpp"

#include <clade/opencl.h>

#include <boost/compute/algorithm.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/iterator/constant_iterator.hpp>
#include <boost/compute/lambda.hpp>

namespace {

namespace compute = boost::compute;

template <class Key> class Boost : public Peer {
  public:
    Boost(const bench_task &task, Key threshold)
        : task(task), threshold(threshold), queue(clade_device_cl_queue(task.device)),
          keys(static_cast<Key *>(task.keys), static_cast<Key *>(task.keys) + task.count, queue),
          keys_out(task.count, queue.get_context()), words(task.count, queue.get_context()),
          words_out(task.count, queue.get_context()) {
        if (task.words)
            compute::copy_n(task.words, task.count, words.begin(), queue);
    }

    void restore() override {
        if (bench_sorts(task.work) || task.work == WORK_TOP_K || task.work == WORK_PARTITION)
            compute::copy(keys.begin(), keys.end(), keys_out.begin(), queue);
        if (task.work == WORK_SORT_PAIRS)
            compute::copy(words.begin(), words.end(), words_out.begin(), queue);
        queue.finish();
    }

    void run() override {
        call();
        queue.finish();
    }

    void fetch(bench_output &output) override {
        compute::copy_n(keys_out.begin(), task.output_count, static_cast<Key *>(output.keys), queue);
        compute::copy_n(words_out.begin(), task.output_word_count, output.words, queue);
        output.kept = static_cast<uint32_t>(kept);
        if (task.work == WORK_ARGMIN)
            output.words[0] = output.kept;
    }

  private:
    void call() {
        auto first = keys.begin(), last = keys.end(), out = keys_out.begin();
        auto middle = first + static_cast<std::ptrdiff_t>(task.count / 2);
        auto below = compute::_1 < threshold;
        switch (task.work) {
        case WORK_SORT:
        case WORK_TOP_K:
            compute::sort(out, keys_out.end(), queue);
            break;
        case WORK_SORT_PAIRS:
            compute::stable_sort_by_key(out, keys_out.end(), words_out.begin(), queue);
            break;
        case WORK_MERGE_SORT:
            compute::stable_sort(out, keys_out.end(), queue);
            break;
        case WORK_MERGE:
            compute::merge(first, middle, middle, last, out, queue);
            break;
        case WORK_MASK:
            compute::transform(first, last, words_out.begin(), below, queue);
            break;
        case WORK_COMPACT: // It has no compaction by a mask, so it tests the keys again.
        case WORK_SELECT:
            kept = compute::copy_if(first, last, out, below, queue) - out;
            break;
        case WORK_PARTITION:
            kept = compute::stable_partition(out, keys_out.end(), below, queue) - out;
            break;
        case WORK_UNIQUE:
            kept = compute::unique_copy(first, last, out, queue) - out;
            break;
        case WORK_SCAN:
            compute::exclusive_scan(first, last, out, queue);
            break;
        case WORK_SUM:
            compute::reduce(first, last, out, queue);
            break;
        case WORK_MIN:
            compute::reduce(first, last, out, compute::min<Key>(), queue);
            break;
        case WORK_MAX:
            compute::reduce(first, last, out, compute::max<Key>(), queue);
            break;
        case WORK_ARGMIN:
            kept = compute::min_element(first, last, queue) - first;
            break;
        case WORK_SUM_BY_KEY:
            kept = compute::reduce_by_key(words.begin(), words.end(), first, words_out.begin(), out, queue)
                       .second -
                   out;
            break;
        case WORK_RUN_LENGTH:
            kept = compute::reduce_by_key(first, last, compute::make_constant_iterator(1U), out,
                                          words_out.begin(), queue)
                       .first -
                   out;
            break;
        case WORK_GATHER:
            compute::gather(words.begin(), words.end(), first, out, queue);
            break;
        default:
            compute::scatter(first, last, words.begin(), out, queue);
        }
    }

    const bench_task &task;
    Key threshold;
    compute::command_queue queue;
    compute::vector<Key> keys, keys_out;
    compute::vector<uint32_t> words, words_out;
    std::ptrdiff_t kept = 0;
};

bool takes(const bench_task *task) {
    bool has_no_counterpart =
        task->table_count > 0 || task->work == WORK_SORT_SEGMENTS || task->work == WORK_SCAN_BY_KEY;
    return has_peer_keys(task) && task->call != CALL_HOST && !has_no_counterpart;
}

} // namespace

const bench_contender bench_boost = contender<make_for_keys<Boost>>("Boost.Compute", takes);
