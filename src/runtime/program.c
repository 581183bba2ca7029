#include "runtime/program.h"

#include "runtime/error.h"
#include "runtime/program_cache.h"
#include "runtime/source.h"

#include <stdlib.h>
#include <string.h>

/* Without -w, some drivers print to standard error. */
static const char options[] = "-cl-std=CL1.2 -cl-kernel-arg-info -w";

void cld_program_release(cld_program *program) {
    if (program->handle)
        clReleaseProgram(program->handle);
    free(program->signatures);
    *program = (cld_program){};
}

const char *cld_program_signature(const cld_program *program, const char *entry, const char *suffix) {
    size_t size = strlen(entry), suffix_size = strlen(suffix);
    for (const char *name = program->signatures; (name = strchr(name, '\n'));) {
        name++;
        if (strncmp(name, entry, size) == 0 && strncmp(name + size, suffix, suffix_size) == 0 &&
            name[size + suffix_size] == ':')
            return name + size + suffix_size + 1;
    }
    return nullptr;
}

clade_status cld_program_kernel(const cld_program *program, const char *entry, const char *suffix,
                                cl_kernel *kernel) {
    cld_text name = {};
    cld_text_print(&name, "%s%s", entry, suffix);
    cl_int code = CL_OUT_OF_HOST_MEMORY;
    *kernel = name.has_failed ? nullptr : clCreateKernel(program->handle, name.chars, &code);
    free(name.chars);
    return cld_check(code, "creating kernel", entry);
}

/* Some logs ignore #line and count the preamble too. NVIDIA and Oclgrind name the source thus. */
static const char *find_raw_place(const char *log) {
    const char *place = strstr(log, "<kernel>:");
    return place ? place : strstr(log, "input.cl:");
}

static clade_status report_build_log(const cld_context *context, const char *label, cl_program handle,
                                     long hidden_lines) {
    size_t size = 0;
    clGetProgramBuildInfo(handle, context->adapter.id, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
    char *log = calloc(size + 1, 1), *rest = log;
    if (!log)
        return CLD_NO_HOST_MEMORY(label);
    clGetProgramBuildInfo(handle, context->adapter.id, CL_PROGRAM_BUILD_LOG, size, log, nullptr);
    clade_set_error("module '%s' does not compile:\n", label);
    for (const char *done = log, *place; (place = find_raw_place(rest)); done = rest) {
        long line = strtol(strchr(place, ':') + 1, &rest, 10);
        bool is_in_source = line > hidden_lines;
        clade_set_error("%s%.*s%s:%ld", clade_last_error(), (int)(place - done), done,
                        is_in_source ? "source" : "define", is_in_source ? line - hidden_lines : line);
    }
    clade_set_error("%s%s", clade_last_error(), rest);
    free(log);
    return CLADE_ERROR_COMPILE;
}

static cl_int read_type_name(cl_kernel kernel, cl_uint index, char **name) {
    size_t size = 0;
    cl_int code = clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, 0, nullptr, &size);
    if (code != CL_SUCCESS)
        return code;
    *name = calloc(size + 1, 1);
    return *name ? clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, size, *name, nullptr)
                 : CL_OUT_OF_HOST_MEMORY;
}

static cl_int add_parameter(cld_text *signatures, cld_text *value_types, cl_kernel kernel, cl_uint index) {
    cl_kernel_arg_address_qualifier space = 0;
    cl_kernel_arg_type_qualifier qualifiers = 0;
    cl_kernel_arg_access_qualifier access = 0;
    char *type = nullptr;
    cl_int code =
        clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, nullptr);
    if (code == CL_SUCCESS)
        code = clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers, &qualifiers,
                                  nullptr);
    if (code == CL_SUCCESS)
        code = clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access, &access,
                                  nullptr);
    if (code == CL_SUCCESS && space == CL_KERNEL_ARG_ADDRESS_PRIVATE)
        code = read_type_name(kernel, index, &type);
    int kind = access != CL_KERNEL_ARG_ACCESS_NONE || (type && strcmp(type, "sampler_t") == 0)
                   ? CLD_IMAGE_OR_SAMPLER
               : space == CL_KERNEL_ARG_ADDRESS_PRIVATE  ? CLD_BY_VALUE
               : space == CL_KERNEL_ARG_ADDRESS_LOCAL    ? CLD_LOCAL_POINTER
               : space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? CLADE_BINDING_UNIFORM
               : qualifiers & CL_KERNEL_ARG_TYPE_CONST   ? CLADE_BINDING_READ_ONLY
                                                         : CLADE_BINDING_READ_WRITE;
    cld_text_add(signatures, &"012345"[kind], 1);
    if (type)
        cld_text_print(value_types, "%s;", type);
    free(type);
    return code;
}

static cl_int add_signature(cld_text *signatures, cl_program handle, const char *name) {
    cl_int code;
    cl_kernel kernel = clCreateKernel(handle, name, &code);
    if (!kernel)
        return code;
    cl_uint count = 0;
    code = clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, nullptr);
    cld_text_print(signatures, "\n%s:", name);
    cld_text value_types = {};
    cld_text_print(&value_types, "\n%s" CLD_VALUE_TYPES ":", name);
    for (cl_uint i = 0; i < count && code == CL_SUCCESS; i++)
        code = add_parameter(signatures, &value_types, kernel, i);
    clReleaseKernel(kernel);
    if (!value_types.has_failed)
        cld_text_add(signatures, value_types.chars, value_types.size);
    free(value_types.chars);
    return value_types.has_failed ? CL_OUT_OF_HOST_MEMORY : code;
}

static cl_int list_signatures(cld_program *program) {
    size_t size = 0;
    cl_int code = clGetProgramInfo(program->handle, CL_PROGRAM_KERNEL_NAMES, 0, nullptr, &size);
    char *names = calloc(size + 2, 1);
    cld_text signatures = {};
    if (code == CL_SUCCESS && names && size > 0)
        code = clGetProgramInfo(program->handle, CL_PROGRAM_KERNEL_NAMES, size, names, nullptr);
    for (char *name = names; name && *name && code == CL_SUCCESS; name += strlen(name) + 1) {
        name[strcspn(name, ";")] = '\0';
        code = add_signature(&signatures, program->handle, name);
    }
    cld_text_print(&signatures, "\n");
    program->signatures = signatures.chars;
    code = names && !signatures.has_failed ? code : CL_OUT_OF_HOST_MEMORY;
    free(names);
    return code;
}

static clade_status compile(const cld_context *context, const char *label, const cld_source *source,
                            cld_program *program) {
    const char *text = source->text.chars;
    cl_int code;
    program->handle = clCreateProgramWithSource(context->handle, 1, &text, nullptr, &code);
    CLADE_TRY(cld_check(code, "creating module", label));
    code = clBuildProgram(program->handle, 1, &context->adapter.id, options, nullptr, nullptr);
    if (code == CL_BUILD_PROGRAM_FAILURE)
        return report_build_log(context, label, program->handle, source->hidden_lines);
    CLADE_TRY(cld_check(code, "compiling module", label));
    return cld_check(list_signatures(program), "inspecting module", label);
}

/* An entry is the signatures with their terminator, and then the binary. */
static bool load(const cld_context *context, cld_cache_key key, cld_program *program) {
    cld_text entry = {};
    if (cld_cache_load(context, key, &entry) && strlen(entry.chars) < entry.size) {
        size_t start = strlen(entry.chars) + 1, size = entry.size - start;
        const unsigned char *binary = (const unsigned char *)entry.chars + start;
        cld_text signatures = {};
        cld_text_add(&signatures, entry.chars, start);
        program->signatures = signatures.chars;
        program->handle = clCreateProgramWithBinary(context->handle, 1, &context->adapter.id, &size, &binary,
                                                    nullptr, nullptr);
    }
    free(entry.chars);
    if (program->handle && program->signatures &&
        clBuildProgram(program->handle, 1, &context->adapter.id, options, nullptr, nullptr) == CL_SUCCESS)
        return true;
    cld_program_release(program);
    return false;
}

/* A program has a binary for each device of its context, and an adopted context may have several. */
static void store(const cld_context *context, cld_cache_key key, const cld_program *program) {
    enum {
        MOST_DEVICES = 64
    };
    cl_device_id ids[MOST_DEVICES] = {};
    size_t sizes[MOST_DEVICES] = {}, own = 0, ids_size = 0;
    char *binaries[MOST_DEVICES] = {};
    clGetProgramInfo(program->handle, CL_PROGRAM_DEVICES, sizeof ids, ids, &ids_size);
    while (own + 1 < MOST_DEVICES && ids[own] != context->adapter.id)
        own++;
    clGetProgramInfo(program->handle, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, nullptr);
    binaries[own] = sizes[own] > 0 ? malloc(sizes[own]) : nullptr;
    /* rusticl 22 aborts unless there is room for exactly its devices. */
    size_t room = ids_size / sizeof(cl_device_id) * sizeof *binaries;
    if (binaries[own] &&
        clGetProgramInfo(program->handle, CL_PROGRAM_BINARIES, room, binaries, nullptr) == CL_SUCCESS) {
        cld_text entry = {};
        cld_text_add(&entry, program->signatures, strlen(program->signatures) + 1);
        cld_text_add(&entry, binaries[own], sizes[own]);
        cld_cache_store(context, key, &entry);
        free(entry.chars);
    }
    free(binaries[own]);
}

/* To give a binary, PoCL compiles every kernel once more. For many, that costs seconds, while its own cache
 * already leaves only some tens of milliseconds to save. */
static bool is_worth_storing(const cld_context *context, const cld_program *program) {
    const size_t most_kernels = 9;
    size_t kernels = 0;
    for (const char *place = program->signatures; (place = strstr(place, CLD_VALUE_TYPES ":")); place++)
        kernels++;
    return kernels <= most_kernels ||
           strcmp(context->adapter.info.platform, "Portable Computing Language") != 0;
}

static clade_status build(const cld_context *context, const char *label, const cld_source *source,
                          cld_program *program) {
    /* The key could not tell when an included file changes. */
    if (!context->cache_directory || source->includes_files)
        return compile(context, label, source, program);
    cld_cache_key key = cld_cache_key_for(context, options, &source->text);
    if (load(context, key, program))
        return CLADE_OK;
    CLADE_TRY(compile(context, label, source, program));
    if (is_worth_storing(context, program))
        store(context, key, program);
    return CLADE_OK;
}

clade_status cld_program_build(const cld_context *context, const char *label, const char *preamble,
                               const char *source, cld_program *program) {
    cld_source whole = {};
    clade_status status = cld_assemble_source(preamble, source, &whole);
    if (status == CLADE_OK)
        status = build(context, label, &whole, program);
    free(whole.text.chars);
    return status;
}
