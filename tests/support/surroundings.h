/* Variables and files that last until the test ends. */
#ifndef CLADE_SUPPORT_SURROUNDINGS_H
#define CLADE_SUPPORT_SURROUNDINGS_H

#include "support/harness.h"

/* NULL unsets it. */
void set_variable(const char *name, const char *value);

const char *test_directory();
const char *path_in(const char *directory, const char *name);

void write_file(const char *path, const void *data, size_t size);

/* With a terminator. `size` may be NULL. */
char *read_file(const char *path, size_t *size);

/* How many entries the folder has; `last` gets the path of one, if any. */
size_t list_directory(const char *directory, const char **last);

#endif
