#include "runtime/discovery.h"

#include "runtime/error.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PLATFORMS = 32,
    MAX_PLATFORM_DEVICES = 64,
    MAX_TEXT = 1024,
    MAX_EXTENSIONS_TEXT = 16384,
    MAX_DIMENSIONS = 16
};

typedef struct adapter_list {
    cld_adapter *items;
    size_t count;
    char refusal[MAX_TEXT]; /* why the last device that is not listed cannot be used */
} adapter_list;

/* The queries give zeros where a driver has no answer. */
static cl_uint query_uint(cl_device_id id, cl_device_info name) {
    cl_uint value = 0;
    clGetDeviceInfo(id, name, sizeof value, &value, nullptr);
    return value;
}

static cl_ulong query_ulong(cl_device_id id, cl_device_info name) {
    cl_ulong value = 0;
    clGetDeviceInfo(id, name, sizeof value, &value, nullptr);
    return value;
}

static void query_text(cl_device_id id, cl_device_info name, char *text, size_t size) {
    char whole[MAX_TEXT] = "";
    clGetDeviceInfo(id, name, sizeof whole, whole, nullptr);
    snprintf(text, size, "%.*s", (int)size - 1, whole);
}

static void query_workgroup_limits(cl_device_id id, clade_device_info *info) {
    size_t total = 0, sides[MAX_DIMENSIONS] = {};
    clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof total, &total, nullptr);
    clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, nullptr);
    info->max_workgroup_size = (uint32_t)total;
    for (int axis = 0; axis < 3; axis++)
        info->max_workgroup_side[axis] = (uint32_t)sides[axis];
}

/* Mesa's software device ends a kernel's loops after 65,535 turns, and reports no error. */
static bool cuts_long_loops(const clade_device_info *info) {
    return strncmp(info->name, "llvmpipe", 8) == 0;
}

bool cld_has_nvidia_driver(const clade_device_info *info) {
    return info->vendor_id == CLD_VENDOR_NVIDIA && strstr(info->platform, "NVIDIA");
}

static clade_device_info describe(cl_platform_id platform, cl_device_id id, size_t index) {
    cl_device_type type = query_ulong(id, CL_DEVICE_TYPE);
    clade_device_info info = {
        .index = (uint32_t)index,
        .vendor_id = query_uint(id, CL_DEVICE_VENDOR_ID),
        .type = type & CL_DEVICE_TYPE_GPU   ? CLADE_DEVICE_GPU
                : type & CL_DEVICE_TYPE_CPU ? CLADE_DEVICE_CPU
                                            : CLADE_DEVICE_OTHER,
        .profile = type & CL_DEVICE_TYPE_GPU   ? CLADE_PROFILE_GPU
                   : type & CL_DEVICE_TYPE_CPU ? CLADE_PROFILE_CPU
                                               : CLADE_PROFILE_MINIMAL,
        .shares_host_memory = query_uint(id, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0,
        .has_f64 = query_ulong(id, CL_DEVICE_DOUBLE_FP_CONFIG) != 0,
        .compute_units = query_uint(id, CL_DEVICE_MAX_COMPUTE_UNITS),
        .max_uniform_bindings = query_uint(id, CL_DEVICE_MAX_CONSTANT_ARGS),
        .binding_alignment = query_uint(id, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8,
        .max_uniform_size = query_ulong(id, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
        .local_memory_size = query_ulong(id, CL_DEVICE_LOCAL_MEM_SIZE),
        .max_buffer_size = query_ulong(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .memory_size = query_ulong(id, CL_DEVICE_GLOBAL_MEM_SIZE),
        .max_storage_size = query_ulong(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .max_storage_bindings = CLADE_MAX_BINDINGS,
        .max_dynamic_uniform_bindings = CLADE_MAX_BINDINGS,
        .max_dynamic_storage_bindings = CLADE_MAX_BINDINGS,
        .max_binding_number = UINT32_MAX,
        .max_workgroups_per_side = CLADE_MAX_WORKGROUPS,
    };
    query_workgroup_limits(id, &info);
    query_text(id, CL_DEVICE_NAME, info.name, sizeof info.name);
    query_text(id, CL_DEVICE_VENDOR, info.vendor, sizeof info.vendor);
    query_text(id, CL_DRIVER_VERSION, info.driver, sizeof info.driver);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof info.platform, info.platform, nullptr);
    if (cuts_long_loops(&info))
        info.profile = CLADE_PROFILE_MINIMAL;
    return info;
}

/* The embedded profile makes them optional. */
static bool has_long_integers(cl_device_id id) {
    char profile[MAX_TEXT], extensions[MAX_EXTENSIONS_TEXT] = "";
    query_text(id, CL_DEVICE_PROFILE, profile, sizeof profile);
    if (strcmp(profile, "EMBEDDED_PROFILE") != 0)
        return true;
    clGetDeviceInfo(id, CL_DEVICE_EXTENSIONS, sizeof extensions, extensions, nullptr);
    return strstr(extensions, "cles_khr_int64");
}

/* NULL if the device has all that clade needs. */
static const char *find_lack(cl_device_id id) {
    char version[MAX_TEXT];
    query_text(id, CL_DEVICE_VERSION, version, sizeof version);
    if (!query_uint(id, CL_DEVICE_AVAILABLE))
        return "is not available";
    if (strncmp(version, "OpenCL 1.0", 10) == 0 || strncmp(version, "OpenCL 1.1", 10) == 0 ||
        !query_uint(id, CL_DEVICE_COMPILER_AVAILABLE))
        return "has no compiler for OpenCL 1.2";
    if (!query_uint(id, CL_DEVICE_ENDIAN_LITTLE))
        return "is not little-endian";
    return has_long_integers(id) ? nullptr : "has no 64-bit integers";
}

static bool is_usable(cl_device_id id, char refusal[MAX_TEXT]) {
    const char *lack = find_lack(id);
    char name[MAX_TEXT / 2];
    if (lack) {
        query_text(id, CL_DEVICE_NAME, name, sizeof name);
        snprintf(refusal, MAX_TEXT, "device '%s' %s", name, lack);
    }
    return !lack;
}

static clade_status add_platform(cl_platform_id platform, adapter_list *list) {
    cl_device_id ids[MAX_PLATFORM_DEVICES];
    cl_uint count = 0;
    /* A platform that is empty or broken must not hide the others. */
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_PLATFORM_DEVICES, ids, &count) != CL_SUCCESS)
        return CLADE_OK;
    for (cl_uint i = 0; i < count && i < MAX_PLATFORM_DEVICES; i++) {
        if (!is_usable(ids[i], list->refusal))
            continue;
        cld_adapter *items = realloc(list->items, (list->count + 1) * sizeof *items);
        if (!items)
            return CLD_NO_HOST_MEMORY("listing devices");
        items[list->count] = (cld_adapter){platform, ids[i], describe(platform, ids[i], list->count)};
        list->items = items;
        list->count++;
    }
    return CLADE_OK;
}

/* The caller frees list->items, on failure too. */
static clade_status find_adapters(adapter_list *list) {
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS)
        count = 0;
    for (cl_uint i = 0; i < count && i < MAX_PLATFORMS; i++)
        CLADE_TRY(add_platform(platforms[i], list));
    if (list->count == 0)
        return CLADE_FAIL(CLADE_ERROR_NO_DEVICE,
                          "%s: install your GPU's OpenCL driver, or PoCL to run on the CPU "
                          "(on Debian and Ubuntu: apt install pocl-opencl-icd)",
                          *list->refusal ? list->refusal
                          : count        ? "no OpenCL 1.2 device found"
                                         : "no OpenCL platform found");
    return CLADE_OK;
}

clade_status clade_device_list(clade_device_info *infos, size_t capacity, size_t *count) {
    CLD_REQUIRE(count);
    if (capacity > 0)
        CLD_REQUIRE(infos);
    adapter_list list = {};
    clade_status status = find_adapters(&list);
    for (size_t i = 0; i < list.count && i < capacity; i++)
        infos[i] = list.items[i].info;
    *count = list.count;
    free(list.items);
    return status;
}

static bool contains_ignoring_case(const char *text, const char *part) {
    for (; *text; text++) {
        size_t i = 0;
        while (part[i] && tolower((unsigned char)text[i]) == tolower((unsigned char)part[i]))
            i++;
        if (!part[i])
            return true;
    }
    return false;
}

static bool matches(const clade_device_info *info, const char *selector) {
    if (!selector || !*selector)
        return true;
    /* Longer numbers are model names, such as 4090. */
    size_t digits = strspn(selector, "0123456789");
    if (!selector[digits] && digits <= 2)
        return strtoul(selector, nullptr, 10) == info->index;
    return contains_ignoring_case(info->name, selector) || contains_ignoring_case(info->platform, selector);
}

/* The compute units of different kinds of device are not comparable. */
static uint64_t merit(const clade_device_info *info, clade_power power) {
    uint64_t tier = info->type == CLADE_DEVICE_CPU && !cuts_long_loops(info);
    if (info->type == CLADE_DEVICE_GPU)
        tier = info->shares_host_memory == (power == CLADE_POWER_LOW) ? 3 : 2;
    return tier << 32 | info->compute_units;
}

static clade_status choose(const adapter_list *list, const char *selector, clade_power power,
                           cld_adapter *adapter) {
    const cld_adapter *best = nullptr;
    for (size_t i = 0; i < list->count; i++)
        if (matches(&list->items[i].info, selector) &&
            (!best || merit(&list->items[i].info, power) > merit(&best->info, power)))
            best = &list->items[i];
    if (best) {
        *adapter = *best;
        return CLADE_OK;
    }
    clade_set_error("no OpenCL device matches '%s'; set CLADE_DEVICE to an index or a part of a name:",
                    selector);
    for (size_t i = 0; i < list->count; i++)
        clade_set_error("%s\n  %zu: %s (%s)", clade_last_error(), i, list->items[i].info.name,
                        list->items[i].info.platform);
    if (*list->refusal)
        clade_set_error("%s\n  %s", clade_last_error(), list->refusal);
    return CLADE_ERROR_NO_DEVICE;
}

clade_status cld_find_adapter(cl_device_id id, cld_adapter *adapter) {
    *adapter = (cld_adapter){.id = id};
    cl_int code =
        clGetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &adapter->platform, nullptr);
    CLADE_TRY(cld_check(code, "inspecting the device of", "queue"));
    adapter->info = describe(adapter->platform, id, UINT32_MAX);
    char refusal[MAX_TEXT];
    return is_usable(id, refusal) ? CLADE_OK : CLADE_FAIL(CLADE_ERROR_NO_DEVICE, "%s", refusal);
}

clade_status cld_choose_adapter(const clade_device_desc *desc, cld_adapter *adapter) {
    if ((unsigned)desc->power > CLADE_POWER_LOW)
        return CLD_INVALID("clade_device_create: %d is not a clade_power", (int)desc->power);
    adapter_list list = {};
    clade_status status = find_adapters(&list);
    if (status == CLADE_OK)
        status =
            choose(&list, desc->selector ? desc->selector : getenv("CLADE_DEVICE"), desc->power, adapter);
    free(list.items);
    return status;
}
