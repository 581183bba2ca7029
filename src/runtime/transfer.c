/* A bus carries pinned memory ten times as fast as ordinary memory, and faster than one core can copy. So a
 * large transfer passes through pinned slots, two to a thread: one is on the bus while the thread copies the
 * other. */
#include "runtime/transfer.h"

#include "runtime/error.h"
#include "runtime/loss.h"

enum {
    SLOT_SIZE = 1 << 20,
    SLOTS_PER_THREAD = 2,
    LEAST_PIECES_PER_THREAD = 2,
};

/* One of `source` and `destination` is NULL. */
typedef struct cld_transfer {
    cl_command_queue queue;
    cl_mem memory;
    size_t offset, size;
    const void *source;
    void *destination;
    cld_paging paging;
} cld_transfer;

typedef struct staged_transfer {
    const cld_context *context;
    cld_transfer whole;
    atomic_size_t next_piece;
    _Atomic cl_int code;
} staged_transfer;

typedef struct slot {
    char *pinned;
    size_t start, size; /* within the transfer */
    cl_event event;
} slot;

static cl_int enqueue(cld_transfer transfer, cl_event *event) {
    cl_bool blocks = event == nullptr;
    if (transfer.source)
        return clEnqueueWriteBuffer(transfer.queue, transfer.memory, blocks, transfer.offset, transfer.size,
                                    transfer.source, 0, nullptr, event);
    return clEnqueueReadBuffer(transfer.queue, transfer.memory, blocks, transfer.offset, transfer.size,
                               transfer.destination, 0, nullptr, event);
}

/* That a command failed says more than any other error. */
static void keep_failure(staged_transfer *staged, cl_int code) {
    if (code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
        atomic_store(&staged->code, code);
    else
        atomic_compare_exchange_strong(&staged->code, &(cl_int){CL_SUCCESS}, code);
}

static void start_piece(staged_transfer *staged, slot *free_slot) {
    cld_transfer whole = staged->whole;
    free_slot->start = atomic_fetch_add(&staged->next_piece, 1) * SLOT_SIZE;
    if (free_slot->start >= whole.size || atomic_load(&staged->code) != CL_SUCCESS)
        return;
    free_slot->size = whole.size - free_slot->start < SLOT_SIZE ? whole.size - free_slot->start : SLOT_SIZE;
    if (whole.source)
        cld_paging_gather(free_slot->pinned, whole.source, whole.paging, free_slot->start, free_slot->size);
    cld_transfer piece = {whole.queue,
                          whole.memory,
                          whole.offset + free_slot->start,
                          free_slot->size,
                          .source = whole.source ? free_slot->pinned : nullptr,
                          .destination = whole.source ? nullptr : free_slot->pinned};
    keep_failure(staged, enqueue(piece, &free_slot->event));
    keep_failure(staged, clFlush(whole.queue));
}

static void finish_piece(staged_transfer *staged, slot *busy) {
    cl_int code = clWaitForEvents(1, &busy->event);
    clReleaseEvent(busy->event);
    busy->event = nullptr;
    keep_failure(staged, code);
    if (code == CL_SUCCESS && staged->whole.destination)
        cld_paging_scatter(staged->whole.destination, busy->pinned, staged->whole.paging, busy->start,
                           busy->size);
}

static void move_pieces(void *untyped, unsigned thread) {
    staged_transfer *staged = untyped;
    char *pinned = staged->context->staging.mapped + (size_t)thread * SLOTS_PER_THREAD * SLOT_SIZE;
    slot slots[SLOTS_PER_THREAD] = {{.pinned = pinned}, {.pinned = pinned + SLOT_SIZE}};
    do {
        for (int i = 0; i < SLOTS_PER_THREAD; i++) {
            if (slots[i].event)
                finish_piece(staged, &slots[i]);
            start_piece(staged, &slots[i]);
        }
    } while (slots[0].event || slots[1].event);
}

static cl_int pin_slots(cld_context *context) {
    cld_staging *staging = &context->staging;
    size_t size = (size_t)(staging->threads > 0 ? staging->threads : 1) * SLOTS_PER_THREAD * SLOT_SIZE;
    cl_int code = CL_SUCCESS;
    if (!staging->memory)
        staging->memory = clCreateBuffer(context->handle, CL_MEM_ALLOC_HOST_PTR, size, nullptr, &code);
    if (staging->memory && !staging->mapped)
        staging->mapped = clEnqueueMapBuffer(context->queue, staging->memory, CL_TRUE,
                                             CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, nullptr, nullptr, &code);
    return code;
}

static cl_int run_transfer(cld_context *context, cld_transfer transfer) {
    if (transfer.size == 0)
        return CL_SUCCESS;
    atomic_fetch_add(&context->waits, 1);
    size_t threads = transfer.size / SLOT_SIZE / LEAST_PIECES_PER_THREAD;
    threads = threads < context->staging.threads ? threads : context->staging.threads;
    /* The slots also join pages, which would each cost a call of the driver. */
    if (threads == 0 && !transfer.paging.pages)
        return enqueue(transfer, nullptr);
    cld_mutex_lock(context->staging.mutex);
    staged_transfer staged = {.context = context, .whole = transfer, .code = pin_slots(context)};
    if (context->staging.mapped)
        cld_share_work(move_pieces, &staged, (unsigned)threads);
    cld_mutex_unlock(context->staging.mutex);
    cl_int code = atomic_load(&staged.code);
    /* Some pieces may already have replaced an array that the caller still needs, so a sound queue gets
     * another chance to bring the rest. */
    bool tries_again = transfer.destination && !transfer.paging.pages && code != CL_SUCCESS &&
                       cld_is_queue_sound(transfer.queue, code);
    return tries_again ? enqueue(transfer, nullptr) : code;
}

/* Completes transfer, which names the queue and the host's side, with the device's side. */
static clade_status transfer_range(cld_range range, cld_transfer transfer, const char *action) {
    const cld_object *object = &range.buffer->object;
    transfer.memory = range.buffer->memory;
    transfer.offset = range.offset;
    transfer.size = range.size;
    CLADE_TRY(cld_check_not_lost(object->context));
    return cld_check_wait(object->context, run_transfer(object->context, transfer), action, object->label);
}

clade_status cld_write_range(cld_range range, const void *data) {
    cld_transfer transfer = {.queue = range.buffer->object.context->queue, .source = data};
    return transfer_range(range, transfer, "writing buffer");
}

clade_status cld_start_write(cld_range range, const void *data) {
    const cld_object *object = &range.buffer->object;
    CLADE_TRY(cld_check_not_lost(object->context));
    return cld_check(clEnqueueWriteBuffer(object->context->queue, range.buffer->memory, CL_FALSE,
                                          range.offset, range.size, data, 0, nullptr, nullptr),
                     "writing buffer", object->label);
}

clade_status cld_side_write(cl_command_queue queue, cld_range range, const void *data, cld_paging paging) {
    cld_transfer transfer = {.queue = queue, .source = data, .paging = paging};
    CLADE_TRY(transfer_range(range, transfer, "writing buffer"));
    /* A blocking write promises only that it is done with the host's memory. */
    return cld_check_vital(range.buffer->object.context, clFinish(queue), "writing buffer",
                           range.buffer->object.label);
}

clade_status cld_read_range(cld_range range, void *data) {
    return cld_side_read(range.buffer->object.context->queue, range, data, (cld_paging){});
}

clade_status cld_side_read(cl_command_queue queue, cld_range range, void *data, cld_paging paging) {
    cld_transfer transfer = {.queue = queue, .destination = data, .paging = paging};
    return transfer_range(range, transfer, "reading buffer");
}

clade_status cld_side_queue_open(const cld_context *context, cl_command_queue *queue) {
    cl_int code;
    *queue = clCreateCommandQueue(context->handle, context->adapter.id, 0, &code);
    return cld_check(code, "creating a second queue on", context->adapter.info.name);
}

void cld_side_queue_close(cl_command_queue queue) {
    if (!queue)
        return;
    /* After a failure, a piece may still be on its way to a pinned slot. */
    clFinish(queue);
    clReleaseCommandQueue(queue);
}

void cld_staging_release(cld_context *context) {
    cld_staging *staging = &context->staging;
    if (staging->mapped)
        clEnqueueUnmapMemObject(context->queue, staging->memory, staging->mapped, 0, nullptr, nullptr);
    if (staging->memory)
        clReleaseMemObject(staging->memory);
}
