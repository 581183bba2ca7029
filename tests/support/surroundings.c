#define _XOPEN_SOURCE 700 /* NOLINT: for nftw */
#include "support/surroundings.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assign(void *name_and_value) {
    const char **pair = name_and_value;
    if (pair[1])
        setenv(pair[0], pair[1], 1);
    else
        unsetenv(pair[0]);
}

void set_variable(const char *name, const char *value) {
    const char *old = getenv(name), *earlier[] = {name, old ? test_copy(old, strlen(old) + 1) : nullptr};
    release_later(test_copy(earlier, sizeof earlier), assign);
    assign((const char *[]){name, value});
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

static void remove_tree(void *path) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *test_directory() {
    static const char pattern[] = "/tmp/clade test XXXXXX";
    char *path = mkdtemp(test_copy(pattern, sizeof pattern));
    CU_ASSERT_PTR_NOT_NULL_FATAL(path);
    release_later(path, remove_tree);
    return path;
}

const char *path_in(const char *directory, const char *name) {
    size_t size = strlen(directory) + strlen(name) + 2;
    char *path = test_memory(size);
    snprintf(path, size, "%s/%s", directory, name);
    return path;
}

void write_file(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    CU_ASSERT_FATAL(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

char *read_file(const char *path, size_t *size) {
    struct stat status = {};
    CU_ASSERT_FATAL(stat(path, &status) == 0);
    size_t length = (size_t)status.st_size;
    char *text = test_memory(length + 1);
    FILE *file = fopen(path, "rb");
    bool is_whole = file && fread(text, 1, length, file) == length;
    CU_ASSERT_FATAL(file && fclose(file) == 0 && is_whole);
    if (size)
        *size = length;
    return text;
}

size_t list_directory(const char *directory, const char **last) {
    size_t count = 0;
    DIR *listing = opendir(directory);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        count += entry->d_name[0] != '.';
        if (last && entry->d_name[0] != '.')
            *last = path_in(directory, entry->d_name);
    }
    if (listing)
        closedir(listing);
    return count;
}
