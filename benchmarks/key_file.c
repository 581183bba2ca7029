#include "key_file.h"

#include "support/keys.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static clade_status read_keys(FILE *file, const char *path, bench_task *task) {
    struct stat status;
    if (fstat(fileno(file), &status) != 0 || !S_ISREG(status.st_mode))
        return CLADE_FAIL(CLADE_ERROR_INVALID, "%s is not a regular file", path);
    size_t bytes = (size_t)status.st_size, size = key_size(task->type);
    task->count = bytes / size;
    if (task->count == 0 || bytes % size != 0 || task->count > CLADE_MAX_COUNT)
        return CLADE_FAIL(CLADE_ERROR_INVALID,
                          "%s has %zu bytes, which is not from 1 to %u raw keys of %zu bytes; check --type",
                          path, bytes, CLADE_MAX_COUNT, size);
    task->keys = malloc(bytes);
    if (!task->keys)
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "%s does not fit in memory", path);
    if (fread(task->keys, size, task->count, file) != task->count)
        return CLADE_FAIL(CLADE_ERROR_INVALID, "%s could not be read to its end", path);
    return CLADE_OK;
}

clade_status bench_read_keys(const char *path, bench_task *task) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return CLADE_FAIL(CLADE_ERROR_INVALID, "%s: %s", path, strerror(errno));
    clade_status status = read_keys(file, path, task);
    fclose(file);
    return status;
}
