#include "faults/watched/watch.h"

#include "support/keys.h"

#include <clade/opencl.h>
#include <errno.h>
#include <execinfo.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PLACE_DEPTH = 7, /* frames, with two of this file */
    MOST_PLACES = 1 << 14,
};

static _Atomic int64_t host_bytes, driver_references;
static atomic_bool is_armed;

/* A large transfer calls OpenCL from several threads. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static fault plan;
static const char *failed_call;
static uint64_t places[MOST_PLACES];
static size_t place_count;

holdings current_holdings() {
    return (holdings){host_bytes, driver_references};
}

void arm(fault planned) {
    plan = planned;
    failed_call = nullptr;
    is_armed = true;
}

const char *disarm() {
    is_armed = false;
    return failed_call;
}

void forget_places() {
    place_count = 0;
}

static bool is_new_place() {
    void *frames[PLACE_DEPTH];
    uint64_t place = 0;
    for (int i = backtrace(frames, PLACE_DEPTH); i-- > 0;)
        place = mix_bits(place + (uintptr_t)frames[i]);
    for (size_t i = 0; i < place_count; i++)
        if (places[i] == place)
            return false;
    if (place_count == MOST_PLACES)
        abort();
    places[place_count++] = place;
    return true;
}

static bool fails(const char *name) {
    if (!is_armed || (plan.only && strncmp(name, plan.only, strlen(plan.only)) != 0))
        return false;
    pthread_mutex_lock(&mutex);
    bool is_due = failed_call ? plan.is_lasting : plan.by_place ? is_new_place() : plan.index-- == 0;
    if (is_due && !failed_call)
        failed_call = name;
    pthread_mutex_unlock(&mutex);
    return is_due;
}

static void *count_block(void *block) {
    host_bytes += (int64_t)malloc_usable_size(block);
    return block;
}

static cl_int count_references(cl_int code, int change) {
    driver_references += code == CL_SUCCESS ? change : 0;
    return code;
}

static void *count_object(void *object, int references) {
    driver_references += object ? references : 0;
    return object;
}

static void *refuse_object(cl_int *code) {
    if (code)
        *code = plan.code;
    return nullptr;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses): the
 * linker chooses the names. */
#define WRAP(type, name, parameters)                                                                         \
    type __real_##name parameters;                                                                           \
    type __wrap_##name parameters;                                                                           \
    type __wrap_##name parameters

WRAP(void *, malloc, (size_t size)) {
    return fails("malloc") ? nullptr : count_block(__real_malloc(size));
}

WRAP(void *, calloc, (size_t count, size_t size)) {
    return fails("calloc") ? nullptr : count_block(__real_calloc(count, size));
}

WRAP(void *, realloc, (void *block, size_t size)) {
    int64_t old_size = (int64_t)malloc_usable_size(block);
    void *moved = fails("realloc") ? nullptr : count_block(__real_realloc(block, size));
    host_bytes -= moved ? old_size : 0;
    return moved;
}

WRAP(void, free, (void *block)) {
    host_bytes -= (int64_t)malloc_usable_size(block);
    __real_free(block);
}

WRAP(FILE *, fmemopen, (void *memory, size_t size, const char *mode)) {
    return fails("fmemopen") ? nullptr : __real_fmemopen(memory, size, mode);
}

WRAP(int, pthread_create,
     (pthread_t * thread, const pthread_attr_t *attributes, void *(*work)(void *), void *data)) {
    return fails("pthread_create") ? EAGAIN : __real_pthread_create(thread, attributes, work, data);
}

/* Each takes how many references a success adds. A CALL that fails does nothing. */
#define CALL(name, change, parameters, ...)                                                                  \
    WRAP(cl_int, name, parameters) {                                                                         \
        return fails(#name) ? plan.code : count_references(__real_##name(__VA_ARGS__), change);              \
    }

/* These take effect even so, since nobody could clean up after them otherwise. */
#define EFFECT(name, change, parameters, ...)                                                                \
    WRAP(cl_int, name, parameters) {                                                                         \
        cl_int code = count_references(__real_##name(__VA_ARGS__), change);                                  \
        return fails(#name) ? plan.code : code;                                                              \
    }

#define CREATE(name, type, change, parameters, ...)                                                          \
    WRAP(type, name, parameters) {                                                                           \
        return fails(#name) ? refuse_object(code) : count_object(__real_##name(__VA_ARGS__, code), change);  \
    }

#define ANSWER size_t room, void *value, size_t *size
#define EVENTS cl_uint count, const cl_event *events, cl_event *event
#define QUERY(name, type) CALL(name, 0, (type object, cl_uint what, ANSWER), object, what, room, value, size)
#define QUERY_PART(name, type, part_type)                                                                    \
    CALL(name, 0, (type object, part_type part, cl_uint what, ANSWER), object, part, what, room, value, size)
#define ENQUEUE(name, parameters, ...)                                                                       \
    CALL(name, event != nullptr, parameters, __VA_ARGS__, count, events, event)
#define RETAIN(name, type) CALL(name, 1, (type object), object)
#define RELEASE(name, type) EFFECT(name, -1, (type object), object)

/* clang-format off */
QUERY(clGetPlatformInfo, cl_platform_id)
QUERY(clGetDeviceInfo, cl_device_id)
QUERY(clGetCommandQueueInfo, cl_command_queue)
QUERY(clGetMemObjectInfo, cl_mem)
QUERY(clGetProgramInfo, cl_program)
QUERY(clGetKernelInfo, cl_kernel)
QUERY(clGetEventInfo, cl_event)
QUERY(clGetEventProfilingInfo, cl_event)
QUERY_PART(clGetProgramBuildInfo, cl_program, cl_device_id)
QUERY_PART(clGetKernelWorkGroupInfo, cl_kernel, cl_device_id)
QUERY_PART(clGetKernelArgInfo, cl_kernel, cl_uint)

RETAIN(clRetainContext, cl_context)
RETAIN(clRetainCommandQueue, cl_command_queue)
RETAIN(clRetainMemObject, cl_mem)
RETAIN(clRetainEvent, cl_event)
RELEASE(clReleaseContext, cl_context)
RELEASE(clReleaseCommandQueue, cl_command_queue)
RELEASE(clReleaseMemObject, cl_mem)
RELEASE(clReleaseEvent, cl_event)
RELEASE(clReleaseProgram, cl_program)
RELEASE(clReleaseKernel, cl_kernel)

CALL(clGetPlatformIDs, 0, (cl_uint room, cl_platform_id *ids, cl_uint *count), room, ids, count)
CALL(clGetDeviceIDs, 0, (cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *ids,
     cl_uint *count), platform, type, room, ids, count)
CALL(clBuildProgram, 0, (cl_program program, cl_uint count, const cl_device_id *ids, const char *options,
     void (*notify)(cl_program, void *), void *data), program, count, ids, options, notify, data)
CALL(clSetKernelArg, 0, (cl_kernel kernel, cl_uint index, size_t size, const void *value),
     kernel, index, size, value)

CREATE(clCreateContext, cl_context, 1, (const cl_context_properties *properties, cl_uint count,
       const cl_device_id *ids, void (*notify)(const char *, const void *, size_t, void *), void *data,
       cl_int *code), properties, count, ids, notify, data)
CREATE(clCreateCommandQueue, cl_command_queue, 1, (cl_context context, cl_device_id id,
       cl_command_queue_properties properties, cl_int *code), context, id, properties)
CREATE(clCreateBuffer, cl_mem, 1, (cl_context context, cl_mem_flags flags, size_t size, void *host,
       cl_int *code), context, flags, size, host)
CREATE(clCreateSubBuffer, cl_mem, 1, (cl_mem memory, cl_mem_flags flags, cl_buffer_create_type type,
       const void *region, cl_int *code), memory, flags, type, region)
CREATE(clCreateProgramWithSource, cl_program, 1, (cl_context context, cl_uint count, const char **texts,
       const size_t *sizes, cl_int *code), context, count, texts, sizes)
CREATE(clCreateProgramWithBinary, cl_program, 1, (cl_context context, cl_uint count, const cl_device_id *ids,
       const size_t *sizes, const unsigned char **binaries, cl_int *codes, cl_int *code),
       context, count, ids, sizes, binaries, codes)
CREATE(clCreateKernel, cl_kernel, 1, (cl_program program, const char *name, cl_int *code), program, name)
CREATE(clEnqueueMapBuffer, void *, 1 + (event != nullptr), (cl_command_queue queue, cl_mem memory,
       cl_bool blocks, cl_map_flags flags, size_t offset, size_t size, EVENTS, cl_int *code),
       queue, memory, blocks, flags, offset, size, count, events, event)

ENQUEUE(clEnqueueReadBuffer, (cl_command_queue queue, cl_mem memory, cl_bool blocks, size_t offset,
        size_t size, void *data, EVENTS), queue, memory, blocks, offset, size, data)
ENQUEUE(clEnqueueWriteBuffer, (cl_command_queue queue, cl_mem memory, cl_bool blocks, size_t offset,
        size_t size, const void *data, EVENTS), queue, memory, blocks, offset, size, data)
ENQUEUE(clEnqueueCopyBuffer, (cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
        size_t to_offset, size_t size, EVENTS), queue, from, to, from_offset, to_offset, size)
ENQUEUE(clEnqueueFillBuffer, (cl_command_queue queue, cl_mem memory, const void *pattern, size_t pattern_size,
        size_t offset, size_t size, EVENTS), queue, memory, pattern, pattern_size, offset, size)
ENQUEUE(clEnqueueNDRangeKernel, (cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t *offset,
        const size_t *items, const size_t *group, EVENTS), queue, kernel, axes, offset, items, group)
ENQUEUE(clEnqueueMarkerWithWaitList, (cl_command_queue queue, EVENTS), queue)
ENQUEUE(clEnqueueBarrierWithWaitList, (cl_command_queue queue, EVENTS), queue)

EFFECT(clEnqueueUnmapMemObject, (event != nullptr) - 1, (cl_command_queue queue, cl_mem memory, void *mapped,
       EVENTS), queue, memory, mapped, count, events, event)
EFFECT(clFlush, 0, (cl_command_queue queue), queue)
EFFECT(clFinish, 0, (cl_command_queue queue), queue)
EFFECT(clWaitForEvents, 0, (cl_uint count, const cl_event *events), count, events)
/* clang-format on */
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses) */
