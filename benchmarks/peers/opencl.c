/* Hand-written OpenCL calls as a peer, on a plain queue of the same device. */
#include "adder.h"

#include <clade/opencl.h>

typedef struct state {
    const bench_task *task;
    cl_command_queue queue;
    cl_mem memory;
    cl_kernel kernel;
} state;

static bool succeeded(cl_int code) {
    return code == CL_SUCCESS || CLADE_FAIL(false, "OpenCL error %d", code);
}

static void close_state(void *untyped) {
    state *self = untyped;
    if (self->kernel)
        clReleaseKernel(self->kernel);
    if (self->memory)
        clReleaseMemObject(self->memory);
    if (self->queue)
        clReleaseCommandQueue(self->queue);
}

static cl_int prepare(state *self) {
    cl_context context = clade_device_cl_context(self->task->device);
    const char *source = ADDER_SOURCE;
    cl_int code;
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, &code);
    if (!program)
        return code;
    code = clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
    if (code == CL_SUCCESS)
        self->kernel = clCreateKernel(program, "add", &code);
    clReleaseProgram(program);
    if (code == CL_SUCCESS)
        self->queue = clCreateCommandQueue(context, clade_device_cl_id(self->task->device), 0, &code);
    if (code == CL_SUCCESS)
        self->memory =
            clCreateBuffer(context, CL_MEM_READ_WRITE, bench_key_bytes(self->task), nullptr, &code);
    return code;
}

static clade_status open_state(void *untyped, const bench_task *task) {
    state *self = untyped;
    self->task = task;
    return succeeded(prepare(self)) ? CLADE_OK : CLADE_ERROR_DRIVER;
}

static cl_int upload(const state *self) {
    return clEnqueueWriteBuffer(self->queue, self->memory, CL_TRUE, 0, bench_key_bytes(self->task),
                                self->task->keys, 0, nullptr, nullptr);
}

static bool restore(void *untyped) {
    const state *self = untyped;
    return (self->task->work == WORK_UPLOAD || succeeded(upload(self))) && succeeded(clFinish(self->queue));
}

static cl_int dispatch_all(const state *self) {
    cl_uint words = (cl_uint)(bench_key_bytes(self->task) / sizeof words);
    size_t size = ADDER_WORKGROUP_SIZE, items = (words + size - 1) / size * size;
    cl_int code = CL_SUCCESS;
    for (cl_uint term = 1; term <= self->task->parameter && code == CL_SUCCESS; term++) {
        clSetKernelArg(self->kernel, 0, sizeof(cl_mem), &self->memory);
        clSetKernelArg(self->kernel, 1, sizeof words, &words);
        clSetKernelArg(self->kernel, 2, sizeof term, &term);
        code =
            clEnqueueNDRangeKernel(self->queue, self->kernel, 1, nullptr, &items, &size, 0, nullptr, nullptr);
    }
    return code;
}

static bool run(void *untyped) {
    const state *self = untyped;
    return succeeded(self->task->work == WORK_UPLOAD ? upload(self) : dispatch_all(self)) &&
           succeeded(clFinish(self->queue));
}

static bool fetch(void *untyped, bench_output *output) {
    const state *self = untyped;
    return succeeded(clEnqueueReadBuffer(self->queue, self->memory, CL_TRUE, 0, bench_key_bytes(self->task),
                                         output->keys, 0, nullptr, nullptr));
}

static bool takes(const bench_task *task) {
    return task->work == WORK_DISPATCHES || task->work == WORK_UPLOAD;
}

const bench_contender bench_opencl = {"OpenCL", takes, sizeof(state), open_state,
                                      restore,  run,   fetch,         close_state};
