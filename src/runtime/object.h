/* What every runtime object has: a reference count, a label and the context that it lives in. */
#ifndef CLADE_RUNTIME_OBJECT_H
#define CLADE_RUNTIME_OBJECT_H

#include "runtime/context.h"

/* The first member of each object. */
typedef struct cld_object {
    atomic_size_t references;
    cld_context *context;
    void (*finalize)(void *self);
    char label[CLADE_LABEL_SIZE];
} cld_object;

/* A zeroed object of `size` bytes with one reference, or NULL with the message set. */
void *cld_object_create(cld_context *context, size_t size, const char *label, void (*finalize)(void *self));

/* Cuts `text`, which may be NULL, between two characters of UTF-8. */
void cld_copy_label(char label[CLADE_LABEL_SIZE], const char *text);

/* Both take any object, or NULL. */
void cld_retain(void *object);
void cld_release(void *object);

/* Fails unless `object`, which `user` takes as its `role`, exists and lives in `context`. */
clade_status cld_check_object(const void *object, const cld_context *context, const char *user,
                              const char *role);

#endif
