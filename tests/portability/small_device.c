/* A library to preload. It makes any device pass for a small embedded GPU, and refuses what that would.
 * SMALL_DEVICE_FLAW adds one of: no-int64, big-endian, narrow-kernels. */
#define _GNU_SOURCE /* NOLINT: for RTLD_NEXT */
#include <clade/opencl.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORKGROUP_SIZE = 64,
    LOCAL_MEMORY = 16 << 10,
    LARGEST_BUFFER = 128 << 20,
    /* This make, under a driver that is not its own, must not be given PTX. */
    VENDOR_NVIDIA = 0x10de,
};

#define REAL(name)                                                                                           \
    ((union {                                                                                                \
        void *found;                                                                                         \
        typeof(name) *function;                                                                              \
    }){dlsym(RTLD_NEXT, #name)})                                                                             \
        .function

static bool has_flaw(const char *name) {
    const char *flaw = getenv("SMALL_DEVICE_FLAW");
    return flaw && strcmp(flaw, name) == 0;
}

static size_t kernel_workgroup_size() {
    return has_flaw("narrow-kernels") ? WORKGROUP_SIZE / 4 : WORKGROUP_SIZE;
}

static cl_int answer(const void *own, size_t own_size, size_t room, void *value, size_t *size) {
    if (value && room < own_size)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, own, own_size);
    if (size)
        *size = own_size;
    return CL_SUCCESS;
}

#define ANSWER(type, ...) answer((type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}), room, value, size)

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): OpenCL's headers differ in them. */
cl_int clGetDeviceInfo(cl_device_id id, cl_device_info name, size_t room, void *value, size_t *size) {
    switch (name) {
    case CL_DEVICE_TYPE:
        return ANSWER(cl_device_type, CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_VENDOR_ID:
        return ANSWER(cl_uint, VENDOR_NVIDIA);
    case CL_DEVICE_PROFILE:
        return ANSWER(char, "EMBEDDED_PROFILE");
    case CL_DEVICE_EXTENSIONS:
        return has_flaw("no-int64") ? ANSWER(char, "") : ANSWER(char, "cles_khr_int64");
    case CL_DEVICE_ENDIAN_LITTLE:
        return ANSWER(cl_bool, !has_flaw("big-endian"));
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
        return ANSWER(cl_bool, CL_FALSE);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return ANSWER(size_t, WORKGROUP_SIZE);
    case CL_DEVICE_DOUBLE_FP_CONFIG:
        return ANSWER(cl_device_fp_config, 0);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return ANSWER(size_t, WORKGROUP_SIZE, WORKGROUP_SIZE, WORKGROUP_SIZE);
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return ANSWER(cl_ulong, LOCAL_MEMORY);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return ANSWER(cl_ulong, LARGEST_BUFFER);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
        return ANSWER(cl_ulong, 4ULL * LARGEST_BUFFER);
    default:
        return REAL(clGetDeviceInfo)(id, name, room, value, size);
    }
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id id, cl_kernel_work_group_info name,
                                size_t room, void *value, size_t *size) {
    if (name == CL_KERNEL_WORK_GROUP_SIZE)
        return ANSWER(size_t, kernel_workgroup_size());
    return REAL(clGetKernelWorkGroupInfo)(kernel, id, name, room, value, size);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *code) {
    /* The driver itself then refuses the size. */
    return REAL(clCreateBuffer)(context, flags, size > LARGEST_BUFFER ? 0 : size, host, code);
}

/* Doubles and 64-bit atomics, whose names begin with atom_, do not compile. clade passes one text. */
cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *sizes, cl_int *code) {
    static const char bans[] =
        "#undef cl_khr_fp64\n#undef cl_khr_int64_base_atomics\n#undef cl_khr_int64_extended_atomics\n"
        "#pragma GCC poison double double2 double3 double4 double8 double16 as_double convert_double "
        "atom_add "
        "atom_sub atom_inc atom_dec atom_xchg atom_cmpxchg atom_min atom_max atom_and atom_or atom_xor\n";
    if (count != 1)
        abort();
    return REAL(clCreateProgramWithSource)(context, 2, (const char *[]){bans, *texts},
                                           (size_t[]){0, sizes ? *sizes : 0}, code);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t *offsets,
                              const size_t *items, const size_t *sides, cl_uint count, const cl_event *events,
                              cl_event *event) {
    size_t workgroup_size = 1;
    for (cl_uint axis = 0; axis < axes; axis++) {
        if (items[axis] == 0)
            return CL_INVALID_GLOBAL_WORK_SIZE;
        workgroup_size *= sides ? sides[axis] : 1;
    }
    if (workgroup_size > kernel_workgroup_size())
        return CL_INVALID_WORK_GROUP_SIZE;
    cl_ulong local_size = 0;
    cl_int code = clGetKernelWorkGroupInfo(kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_size,
                                           &local_size, nullptr);
    if (code != CL_SUCCESS || local_size > LOCAL_MEMORY)
        return CL_OUT_OF_RESOURCES;
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, axes, offsets, items, sides, count, events, event);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
