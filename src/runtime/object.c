#include "runtime/object.h"

#include "runtime/error.h"
#include "runtime/transfer.h"

#include <stdio.h>
#include <stdlib.h>

static clade_status open_context(cld_context *context) {
    const cld_adapter *adapter = &context->adapter;
    context->mutex = cld_mutex_create();
    context->staging.mutex = cld_mutex_create();
    if (!context->mutex || !context->staging.mutex)
        return CLD_NO_HOST_MEMORY(adapter->info.name);
    cl_int code;
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)adapter->platform, 0};
    context->handle = clCreateContext(properties, 1, &adapter->id, NULL, NULL, &code);
    CLADE_TRY(cld_check(code, "opening device", adapter->info.name));
    context->queue = clCreateCommandQueue(context->handle, adapter->id, CL_QUEUE_PROFILING_ENABLE, &code);
    return cld_check(code, "creating a queue on", adapter->info.name);
}

clade_status cld_context_create(const cld_adapter *adapter, cld_context **context) {
    cld_context *created = calloc(1, sizeof *created);
    if (!created)
        return CLD_NO_HOST_MEMORY(adapter->info.name);
    atomic_init(&created->references, 1);
    created->adapter = *adapter;
    clade_status status = open_context(created);
    if (status == CLADE_OK)
        *context = created;
    else
        cld_context_release(created);
    return status;
}

void cld_context_release(cld_context *context) {
    if (atomic_fetch_sub(&context->references, 1) > 1)
        return;
    if (context->queue) {
        /* Work left running would race with the driver's own teardown at exit. */
        clFinish(context->queue);
        cld_staging_release(context);
        clReleaseCommandQueue(context->queue);
    }
    if (context->handle)
        clReleaseContext(context->handle);
    cld_mutex_destroy(context->mutex);
    cld_mutex_destroy(context->staging.mutex);
    free(context);
}

void *cld_object_create(cld_context *context, size_t size, const char *label, void (*finalize)(void *self)) {
    label = label ? label : "unnamed";
    cld_object *object = calloc(1, size);
    if (!object) {
        (void)CLD_NO_HOST_MEMORY(label);
        return NULL;
    }
    atomic_init(&object->references, 1);
    atomic_fetch_add(&context->references, 1);
    object->context = context;
    object->finalize = finalize;
    snprintf(object->label, sizeof object->label, "%s", label);
    return object;
}

void cld_retain(void *object) {
    if (object)
        atomic_fetch_add(&((cld_object *)object)->references, 1);
}

void cld_release(void *object) {
    cld_object *header = object;
    if (!header || atomic_fetch_sub(&header->references, 1) > 1)
        return;
    header->finalize(object);
    cld_context_release(header->context);
    free(object);
}

clade_status cld_check_object(const void *object, const cld_context *context, const char *user,
                              const char *role) {
    const cld_object *header = object;
    if (!header)
        return CLD_INVALID("%s: %s is NULL", user, role);
    if (header->context != context)
        return CLD_INVALID("%s: %s '%s' belongs to another device", user, role, header->label);
    return CLADE_OK;
}
