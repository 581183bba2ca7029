#include "runtime/program_cache.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    FORMAT = 2 /* part of the key, so entries of another format are never seen */
};

char *cld_choose_cache_directory(const char *wanted) {
    wanted = wanted ? wanted : getenv("CLADE_CACHE_DIR");
    cld_text path = {};
    if (wanted && strcmp(wanted, "off") == 0)
        return nullptr;
    if (wanted && *wanted)
        cld_text_print(&path, "%s", wanted);
    else if (cld_add_user_cache_directory(&path))
        cld_text_print(&path, "/clade");
    if (!path.has_failed)
        return path.chars;
    free(path.chars);
    return nullptr;
}

cld_cache_key cld_cache_key_for(const cld_context *context, const char *options, const cld_text *source) {
    const cld_adapter *adapter = &context->adapter;
    char versions[2][1024] = {""};
    clGetPlatformInfo(adapter->platform, CL_PLATFORM_VERSION, sizeof *versions - 1, versions[0], nullptr);
    clGetDeviceInfo(adapter->id, CL_DEVICE_VERSION, sizeof *versions - 1, versions[1], nullptr);
    const clade_device_info *info = &adapter->info;
    const char *parts[] = {options,      info->name,  info->vendor, info->platform,
                           info->driver, versions[0], versions[1]};
    uint64_t seed = FORMAT + (sizeof(void *) << 8);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        seed = XXH3_64bits_withSeed(parts[i], strlen(parts[i]), seed);
    XXH128_hash_t hash = XXH3_128bits_withSeed(source->chars, source->size, seed);
    return (cld_cache_key){hash.low64, hash.high64};
}

static cld_text path_of(const cld_context *context, cld_cache_key key) {
    cld_text path = {};
    cld_text_print(&path, "%s/%016" PRIx64 "%016" PRIx64, context->cache_directory, key.high, key.low);
    return path;
}

/* Drivers crash on damaged binaries. The seal also ties an entry to its name. */
static XXH128_hash_t seal_of(cld_cache_key key, const char *bytes, size_t size) {
    return XXH3_128bits_withSeed(bytes, size, key.low);
}

bool cld_cache_load(const cld_context *context, cld_cache_key key, cld_text *entry) {
    cld_text path = path_of(context, key);
    bool is_read = !path.has_failed && cld_text_add_file(entry, path.chars);
    free(path.chars);
    if (!is_read || entry->size < sizeof(XXH128_hash_t))
        return false;
    size_t size = entry->size - sizeof(XXH128_hash_t);
    XXH128_hash_t seal = seal_of(key, entry->chars, size);
    bool is_whole = memcmp(&seal, entry->chars + size, sizeof seal) == 0;
    cld_text_cut(entry, size);
    return is_whole;
}

void cld_cache_store(const cld_context *context, cld_cache_key key, cld_text *entry) {
    XXH128_hash_t seal = seal_of(key, entry->chars, entry->size);
    cld_text_add(entry, &seal, sizeof seal);
    cld_text path = path_of(context, key);
    if (!path.has_failed && !entry->has_failed) {
        char *slash = strrchr(path.chars, '/');
        *slash = '\0';
        cld_make_directories(path.chars);
        *slash = '/';
        cld_replace_file(path.chars, entry->chars, entry->size);
    }
    free(path.chars);
}
