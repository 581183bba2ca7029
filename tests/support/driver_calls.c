#define _GNU_SOURCE /* NOLINT: for RTLD_NEXT */
#include "support/driver_calls.h"

#include <clade/opencl.h>
#include <dlfcn.h>
#include <stdatomic.h>

static atomic_size_t allocations, compilations, sources, reads, writes, others;
bool pretends_two_gpus;

#define FORWARD(counter, name, ...)                                                                          \
    typeof(name) *real;                                                                                      \
    *(void **)&real = dlsym(RTLD_NEXT, #name);                                                               \
    atomic_fetch_add(&(counter), 1);                                                                         \
    return real(__VA_ARGS__)

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): OpenCL's headers differ in them. */
cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *code) {
    FORWARD(allocations, clCreateBuffer, context, flags, size, host, code);
}

cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type, const void *region,
                         cl_int *code) {
    FORWARD(allocations, clCreateSubBuffer, buffer, flags, type, region, code);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      void (*notify)(cl_program, void *), void *data) {
    FORWARD(compilations, clBuildProgram, program, count, devices, options, notify, data);
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *code) {
    FORWARD(compilations, clCreateKernel, program, name, code);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                           void *data, cl_uint count, const cl_event *events, cl_event *event) {
    FORWARD(reads, clEnqueueReadBuffer, queue, buffer, blocks, offset, size, data, count, events, event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                            const void *data, cl_uint count, const cl_event *events, cl_event *event) {
    FORWARD(writes, clEnqueueWriteBuffer, queue, buffer, blocks, offset, size, data, count, events, event);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *sizes, cl_int *code) {
    FORWARD(sources, clCreateProgramWithSource, context, count, texts, sizes, code);
}

static cl_int list_devices(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *ids,
                           cl_uint *count) {
    FORWARD(others, clGetDeviceIDs, platform, type, room, ids, count);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *ids,
                      cl_uint *count) {
    cl_int code = list_devices(platform, type, room, ids, count);
    if (pretends_two_gpus && code == CL_SUCCESS && room > 1 && count) {
        ids[1] = ids[0];
        *count = 2;
    }
    return code;
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info name, size_t room, void *value, size_t *size) {
    static cl_bool was_integrated = CL_TRUE;
    if (pretends_two_gpus && value && name == CL_DEVICE_TYPE)
        return *(cl_device_type *)value = CL_DEVICE_TYPE_GPU, CL_SUCCESS;
    if (pretends_two_gpus && value && name == CL_DEVICE_HOST_UNIFIED_MEMORY)
        return *(cl_bool *)value = was_integrated = !was_integrated, CL_SUCCESS;
    FORWARD(others, clGetDeviceInfo, id, name, room, value, size);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

driver_calls take_driver_calls() {
    return (driver_calls){atomic_exchange(&allocations, 0), atomic_exchange(&compilations, 0),
                          atomic_exchange(&sources, 0), atomic_exchange(&reads, 0),
                          atomic_exchange(&writes, 0)};
}
