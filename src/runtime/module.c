#include "runtime/module.h"

#include "runtime/device.h"
#include "runtime/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* The empty comment stops a value that ends in a backslash from swallowing the next line. */
#define DEFINE_FORMAT "#define %s %s /**/\n"

static void finalize_module(void *self) {
    clade_module *module = self;
    if (module->program)
        clReleaseProgram(module->program);
}

/* Some logs ignore #line and count the preamble too. NVIDIA and Oclgrind name the source thus. */
static const char *find_raw_place(const char *log) {
    const char *place = strstr(log, "<kernel>:");
    return place ? place : strstr(log, "input.cl:");
}

static void append_renumbered(const char *log, const char *preamble) {
    long hidden_lines = 1; /* the #line itself */
    for (; *preamble; preamble++)
        hidden_lines += *preamble == '\n';
    for (const char *place; (place = find_raw_place(log));) {
        char *rest;
        long line = strtol(strchr(place, ':') + 1, &rest, 10);
        bool is_in_source = line > hidden_lines;
        clade_set_error("%s%.*s%s:%ld", clade_last_error(), (int)(place - log), log,
                        is_in_source ? "source" : "define", is_in_source ? line - hidden_lines : line);
        log = rest;
    }
    clade_set_error("%s%s", clade_last_error(), log);
}

static clade_status report_build_log(const clade_module *module, const char *preamble) {
    cl_device_id id = module->object.context->adapter.id;
    size_t size = 0;
    clGetProgramBuildInfo(module->program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (!log)
        return CLD_NO_HOST_MEMORY(module->object.label);
    clGetProgramBuildInfo(module->program, id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    clade_set_error("module '%s' does not compile:\n", module->object.label);
    append_renumbered(log, preamble);
    free(log);
    return CLADE_ERROR_COMPILE;
}

const char *cld_skip_byte_order_mark(const char *source) {
    return strncmp(source, "\xEF\xBB\xBF", 3) == 0 ? source + 3 : source;
}

static clade_status build(clade_module *module, const char *preamble, const char *source) {
    const cld_context *context = module->object.context;
    const char *parts[] = {preamble, "#line 1 \"source\"\n", cld_skip_byte_order_mark(source), "\n"};
    cl_int code;
    module->program =
        clCreateProgramWithSource(context->handle, sizeof parts / sizeof *parts, parts, NULL, &code);
    CLADE_TRY(cld_check(code, "creating module", module->object.label));
    /* Without -w, some drivers print to standard error. */
    code = clBuildProgram(module->program, 1, &context->adapter.id, "-cl-std=CL1.2 -cl-kernel-arg-info -w",
                          NULL, NULL);
    if (code == CL_BUILD_PROGRAM_FAILURE)
        return report_build_log(module, preamble);
    return cld_check(code, "compiling module", module->object.label);
}

clade_status cld_module_compile(cld_context *context, const char *label, const char *preamble,
                                const char *source, clade_module **module) {
    clade_module *created = cld_object_create(context, sizeof *created, label, finalize_module);
    if (!created)
        return CLADE_ERROR_OUT_OF_MEMORY;
    clade_status status = build(created, preamble, source);
    if (status == CLADE_OK)
        *module = created;
    else
        cld_release(created);
    return status;
}

static const char *value_of(const clade_define *define) {
    return define->value ? define->value : "1";
}

static clade_status check_define(const clade_define *define, size_t index) {
    const char *name = define->name ? define->name : "", *value = value_of(define);
    if (strspn(name, LETTERS) == 0 || name[strspn(name, LETTERS "0123456789")])
        return CLD_INVALID("clade_module_create: the name of define %zu, '%s', is not an identifier", index,
                           name);
    if (strpbrk(value, "\r\n") || strstr(value, "/*"))
        return CLD_INVALID("clade_module_create: the value of define '%s' must be one line without comments",
                           name);
    return CLADE_OK;
}

/* Defines become source lines, because drivers split build options at spaces and disagree on quoting. */
static clade_status write_preamble(const clade_module_desc *desc, char **preamble) {
    size_t size = 1;
    for (size_t i = 0; i < desc->define_count; i++) {
        CLADE_TRY(check_define(&desc->defines[i], i));
        size += sizeof DEFINE_FORMAT + strlen(desc->defines[i].name) + strlen(value_of(&desc->defines[i]));
    }
    char *text = calloc(size, 1);
    if (!text)
        return CLD_NO_HOST_MEMORY("clade_module_create");
    for (size_t i = 0, used = 0; i < desc->define_count; i++)
        used += (size_t)snprintf(text + used, size - used, DEFINE_FORMAT, desc->defines[i].name,
                                 value_of(&desc->defines[i]));
    *preamble = text;
    return CLADE_OK;
}

clade_status clade_module_create(clade_device *device, const clade_module_desc *desc, clade_module **module) {
    CLD_REQUIRE(module);
    *module = NULL;
    CLD_REQUIRE(device);
    CLD_REQUIRE(desc);
    CLD_REQUIRE(desc->source);
    if (desc->define_count > 0)
        CLD_REQUIRE(desc->defines);
    char *preamble;
    CLADE_TRY(write_preamble(desc, &preamble));
    clade_status status =
        cld_module_compile(device->object.context, desc->label, preamble, desc->source, module);
    free(preamble);
    return status;
}

void clade_module_release(clade_module *module) {
    cld_release(module);
}
