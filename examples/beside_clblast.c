/* An OpenCL program that adopts one call of clade: CLBlast updates a vector, and clade sorts it where it
 * lies. */
#include <clade/opencl.h>

#include <clade/primitives.h>
#include <clblast_c.h>
#include <stdio.h>

enum {
    COUNT = 5
};

/* A program that sorts often keeps the device, and with it the compiled kernels. */
static clade_status sort_floats(cl_command_queue queue, cl_mem memory, size_t count) {
    clade_device *device;
    clade_buffer *buffer;
    CLADE_TRY(clade_device_adopt(queue, nullptr, &device));
    clade_status status = clade_buffer_adopt(device, memory, "scores", &buffer);
    if (status == CLADE_OK)
        status = clade_sort(clade_immediate(device),
                            &(clade_sort_desc){.keys = clade_device_array(CLADE_F32, buffer, 0, count)});
    clade_buffer_release(buffer);
    clade_device_release(device);
    return status;
}

static bool update_and_sort(cl_context context, cl_command_queue queue, float *x, float *y) {
    cl_mem x_memory = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, COUNT * sizeof *x, x, nullptr);
    cl_mem y_memory = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, COUNT * sizeof *y, y, nullptr);
    clade_set_error("CLBlast or OpenCL failed");
    bool succeeded =
        CLBlastSaxpy(COUNT, -2, x_memory, 0, 1, y_memory, 0, 1, &queue, nullptr) == CLBlastSuccess &&
        sort_floats(queue, y_memory, COUNT) == CLADE_OK &&
        clEnqueueReadBuffer(queue, y_memory, CL_TRUE, 0, COUNT * sizeof *y, y, 0, nullptr, nullptr) ==
            CL_SUCCESS;
    clReleaseMemObject(x_memory);
    clReleaseMemObject(y_memory);
    return succeeded;
}

int main() {
    cl_platform_id platform;
    cl_device_id id;
    if (clGetPlatformIDs(1, &platform, nullptr) ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &id, nullptr))
        return fputs("the first OpenCL platform has no device\n", stderr), 1;
    cl_context context = clCreateContext(nullptr, 1, &id, nullptr, nullptr, nullptr);
    cl_command_queue queue = clCreateCommandQueue(context, id, 0, nullptr);
    float x[COUNT] = {1, 5, 2, 4, 3}, y[COUNT] = {10, 10, 10, 10, 10};
    bool succeeded = update_and_sort(context, queue, x, y);
    if (succeeded)
        printf("%g %g %g %g %g\n", y[0], y[1], y[2], y[3], y[4]);
    else
        fprintf(stderr, "%s\n", clade_last_error());
    CLBlastClearCache();
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return !succeeded;
}
