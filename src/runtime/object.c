#include "runtime/object.h"

#include "runtime/error.h"

#include <stdlib.h>
#include <string.h>

void cld_copy_label(char label[CLADE_LABEL_SIZE], const char *text) {
    size_t size = 0;
    while (text && size < CLADE_LABEL_SIZE - 1 && text[size])
        size++;
    while (size > 0 && ((unsigned char)text[size] & 0xc0) == 0x80)
        size--;
    if (size > 0)
        memcpy(label, text, size);
    label[size] = '\0';
}

void *cld_object_create(cld_context *context, size_t size, const char *label, void (*finalize)(void *self)) {
    label = label ? label : "unnamed";
    cld_object *object = calloc(1, size);
    if (!object) {
        (void)CLD_NO_HOST_MEMORY(label);
        return nullptr;
    }
    atomic_init(&object->references, 1);
    atomic_fetch_add(&context->references, 1);
    object->context = context;
    object->finalize = finalize;
    cld_copy_label(object->label, label);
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
