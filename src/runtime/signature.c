#include "runtime/signature.h"

#include "runtime/error.h"

#include <string.h>

#define DESCRIBER "_clade_describe"

/* What the third kernel of lib/wgsl/entry.cl writes. */
typedef struct description {
    uint32_t workgroup_size[3], local_size;
    struct described {
        uint32_t kind, group;
        union {
            uint32_t binding, alignment;
        };
        uint32_t size;
    } parameters[CLD_MAX_PARAMETERS];
} description;

const char *cld_parameter_kind_name(int kind) {
    static const char *const names[] = {
        [CLADE_BINDING_READ_WRITE] = "read-write (global T *)",
        [CLADE_BINDING_READ_ONLY] = "read-only (global const T *)",
        [CLADE_BINDING_UNIFORM] = "uniform (constant T *)",
        [CLD_BY_VALUE] = "passed by value",
        [CLD_LOCAL_POINTER] = "a local pointer; declare the array inside the kernel",
        [CLD_IMAGE_OR_SAMPLER] = "an image or a sampler; clade binds only buffers",
    };
    return names[kind];
}

/* OpenCL has no query for it, but refuses every other size. Some drivers do not for structs. */
static cl_int find_value_size(cl_kernel kernel, cl_uint index, size_t *found) {
    static const unsigned char zeros[CLADE_MAX_INLINE_SIZE];
    size_t accepted = 0;
    for (size_t size = 1; size <= sizeof zeros; size++) {
        cl_int code = clSetKernelArg(kernel, index, size, zeros);
        if (code != CL_SUCCESS && code != CL_INVALID_ARG_SIZE)
            return code;
        if (code == CL_SUCCESS) {
            accepted++;
            *found = size;
        }
    }
    /* PoCL also takes three quarters of the size, for the sake of vectors of three. */
    *found = accepted == 0 ? sizeof zeros + 1 : accepted > 2 ? 0 : *found;
    return CL_SUCCESS;
}

static clade_status read_ordinary(const char *digits, const char *entry, cl_kernel kernel,
                                  cld_signature *signature) {
    for (uint32_t i = 0, bindings = 0; i < signature->count; i++) {
        cld_parameter *parameter = &signature->parameters[i];
        *parameter = (cld_parameter){.kind = digits[i] - '0'};
        if (parameter->kind > CLD_BY_VALUE)
            return CLD_INVALID("parameter %u is %s", i, cld_parameter_kind_name(parameter->kind));
        if (parameter->kind == CLD_BY_VALUE)
            CLADE_TRY(cld_check(find_value_size(kernel, i, &parameter->size), "inspecting kernel", entry));
        else
            parameter->binding = bindings++;
        /* Exact for scalars and vectors. */
        parameter->alignment = parameter->size ? parameter->size & (0 - parameter->size) : 1;
    }
    return CLADE_OK;
}

/* On a queue of its own, so that it waits for no other work. */
static cl_int run_describer(const cld_context *context, cl_kernel describer, description *told, size_t size) {
    cl_int code;
    cl_command_queue queue = clCreateCommandQueue(context->handle, context->adapter.id, 0, &code);
    if (!queue)
        return code;
    const size_t one = 1;
    cl_mem memory = clCreateBuffer(context->handle, CL_MEM_WRITE_ONLY, size, nullptr, &code);
    if (code == CL_SUCCESS)
        code = clSetKernelArg(describer, 0, sizeof(cl_mem), &memory);
    if (code == CL_SUCCESS)
        code = clEnqueueNDRangeKernel(queue, describer, 1, nullptr, &one, &one, 0, nullptr, nullptr);
    if (code == CL_SUCCESS)
        code = clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, size, told, 0, nullptr, nullptr);
    if (memory)
        clReleaseMemObject(memory);
    clReleaseCommandQueue(queue);
    return code;
}

static clade_status read_annotated(const cld_context *context, const cld_program *program, const char *entry,
                                   cld_signature *signature) {
    description told = {};
    cl_kernel describer;
    CLADE_TRY(cld_program_kernel(program, entry, DESCRIBER, &describer));
    cl_int code =
        run_describer(context, describer, &told,
                      offsetof(description, parameters) + signature->count * sizeof *told.parameters);
    clReleaseKernel(describer);
    for (size_t i = 0; i < signature->count; i++) {
        struct described own = told.parameters[i];
        signature->parameters[i] =
            (cld_parameter){(int)own.kind, own.group, own.binding, own.size, .alignment = own.alignment};
    }
    memcpy(signature->workgroup_size, told.workgroup_size, sizeof told.workgroup_size);
    signature->local_size = told.local_size;
    return cld_check(code, "inspecting kernel", entry);
}

clade_status cld_read_signature(const cld_context *context, const cld_program *program, const char *entry,
                                cl_kernel kernel, cld_signature *signature) {
    const char *digits = cld_program_signature(program, entry, "");
    signature->is_annotated = cld_program_signature(program, entry, DESCRIBER) != nullptr;
    signature->count = 0;
    /* Every declaration of a COMPUTE kernel ends in a value, and one more value closes the list. */
    for (; *digits != '\n' && signature->is_annotated; digits++)
        signature->count += *digits - '0' == CLD_BY_VALUE && digits[1] != '\n';
    signature->count += strcspn(digits, "\n");
    if (signature->count > CLD_MAX_PARAMETERS)
        return CLADE_FAIL(CLADE_ERROR_LIMIT, "%zu parameters, but the limit is %d", signature->count,
                          CLD_MAX_PARAMETERS);
    if (signature->is_annotated)
        return read_annotated(context, program, entry, signature);
    size_t required[3] = {};
    cl_int code = clGetKernelWorkGroupInfo(kernel, context->adapter.id, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                           sizeof required, required, nullptr);
    CLADE_TRY(cld_check(code, "inspecting kernel", entry));
    for (int axis = 0; axis < 3; axis++)
        signature->workgroup_size[axis] = (uint32_t)required[axis];
    return read_ordinary(digits, entry, kernel, signature);
}
