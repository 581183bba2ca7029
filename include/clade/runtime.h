/* WebGPU's compute model on OpenCL: devices, buffers, pipelines, bind groups and recorders.
 *
 * These rules hold for every function here, unless its own comment says otherwise.
 *
 * Ownership: each *_create and *_retain gives the caller one reference, which *_release drops. Objects and
 * recorded or running work keep alive what they use, so handles may be released in any order. No pointer that
 * a call takes is used after it returns. A failed *_create sets its result to NULL.
 *
 * Errors: a call that fails sets clade_last_error() and leaks nothing. CLADE_ERROR_INVALID and _LIMIT refuse
 * an argument, and change nothing. _OUT_OF_MEMORY and _DRIVER leave the device usable. After _DEVICE_LOST,
 * every call that would queue work or wait for it gives that again; release the device and create another. A
 * function without a status cannot fail, and for a NULL handle does nothing, or gives zeros or NULL.
 *
 * Threads: a recorder belongs to one thread at a time. All other objects, and the immediate recorder, may be
 * used by several at once. Submissions run whole, one after another. */
#ifndef CLADE_RUNTIME_H
#define CLADE_RUNTIME_H

#include <clade/base.h>

CLADE_BEGIN_DECLARATIONS

typedef struct clade_device clade_device;
typedef struct clade_buffer clade_buffer;
typedef struct clade_module clade_module;
typedef struct clade_pipeline clade_pipeline;
typedef struct clade_bind_group clade_bind_group;
typedef struct clade_recorder clade_recorder;
typedef struct clade_trace clade_trace;

enum {
    CLADE_MAX_BIND_GROUPS = 4,
    CLADE_MAX_BINDINGS = 64,          /* of one pipeline, over all its groups */
    CLADE_MAX_INLINE_SIZE = 256,      /* bytes */
    CLADE_MAX_WORKGROUPS = INT32_MAX, /* of one dispatch, x * y * z */
    CLADE_LABEL_SIZE = 64,            /* longer labels are cut */
};

/* ---- Devices ---- */

typedef enum clade_device_type {
    CLADE_DEVICE_GPU,
    CLADE_DEVICE_CPU,
    CLADE_DEVICE_OTHER,
} clade_device_type;

/* Which schedule the built-in kernels follow. Every profile runs on every device. */
typedef enum clade_profile {
    CLADE_PROFILE_AUTO,    /* the variable CLADE_PROFILE, else by device type */
    CLADE_PROFILE_GPU,     /* wide work-groups that share local memory */
    CLADE_PROFILE_CPU,     /* one work-item to a group, long contiguous chunks */
    CLADE_PROFILE_MINIMAL, /* work-groups of 32, 16 KiB of local memory */
} clade_profile;

/* The two presets are WebGPU's: they lower the device's limits, and add WebGPU's rules that copies move whole
 * words between two buffers, and that a dispatch reads no buffer that it also binds for writing. */
typedef enum clade_limits {
    CLADE_LIMITS_HIGHEST,
    CLADE_LIMITS_DEFAULT,
    CLADE_LIMITS_DOWNLEVEL,
} clade_limits;

typedef enum clade_power {
    CLADE_POWER_HIGH, /* a discrete GPU before an integrated one */
    CLADE_POWER_LOW,  /* the other way round */
} clade_power;

/* COMPUTE kernels take at least 12 uniforms and offsets that are multiples of 256, whatever this says. */
typedef struct clade_device_info {
    char name[256];
    char vendor[256];
    char platform[256];
    char driver[256];
    uint32_t index; /* in clade_device_list; UINT32_MAX if adopted */
    uint32_t vendor_id;
    clade_device_type type;
    clade_profile profile; /* never CLADE_PROFILE_AUTO */
    bool shares_host_memory;
    bool has_f64;
    uint32_t compute_units;
    uint32_t max_workgroup_size;    /* work-items in all */
    uint32_t max_workgroup_side[3]; /* work-items along each axis */
    uint32_t max_uniform_bindings;
    uint32_t binding_alignment; /* a binding's offset is a multiple of this */
    uint64_t max_uniform_size;
    uint64_t local_memory_size;
    uint64_t max_buffer_size;
    uint64_t memory_size;      /* the most that all buffers together may hold */
    uint64_t max_storage_size; /* of one binding */
    uint32_t max_storage_bindings;
    uint32_t max_dynamic_uniform_bindings, max_dynamic_storage_bindings;
    uint32_t max_binding_number;
    uint32_t max_workgroups_per_side;
    clade_limits limits;
} clade_device_info;

typedef struct clade_device_desc {
    /* An index or a part of a name, in either case. NULL: CLADE_DEVICE, else the best GPU, else a CPU. */
    const char *selector;
    clade_profile profile;
    uint64_t memory_limit; /* bytes in all buffers together; 0: the device's memory */
    clade_limits limits;
    clade_power power;
    /* Where compiled programs are kept; "off": nowhere. NULL: CLADE_CACHE_DIR, else the user's cache folder.
     */
    const char *cache_directory;
} clade_device_desc;

/* Describes up to `capacity` devices and sets `count` to how many there are. Finding none is an error. */
CLADE_API clade_status clade_device_list(clade_device_info *infos, size_t capacity, size_t *count);

/* Opens a device with one in-order queue. `desc` may be NULL. */
CLADE_API clade_status clade_device_create(const clade_device_desc *desc, clade_device **device);
CLADE_API void clade_device_retain(clade_device *device);
CLADE_API void clade_device_release(clade_device *device);

/* Owned by the device. */
CLADE_API const clade_device_info *clade_device_get_info(const clade_device *device);

/* Waits for all submitted work. It fails only if the device is lost, and so tells whether it is. */
CLADE_API clade_status clade_device_wait(clade_device *device);

typedef struct clade_device_usage {
    uint64_t buffer_bytes; /* held now, scratch included */
    uint64_t launches;     /* dispatches, copies and fills submitted so far */
    uint64_t waits;        /* reads, writes and calls of clade_device_wait so far */
} clade_device_usage;

CLADE_API clade_device_usage clade_device_get_usage(const clade_device *device);

/* Frees the scratch memory that the primitives keep between calls. Recorded lists keep theirs. */
CLADE_API void clade_device_trim(clade_device *device);

/* ---- Buffers ---- */

/* What a buffer may be used for. MAP_READ combines only with COPY_DST, and MAP_WRITE only with COPY_SRC. */
enum {
    CLADE_USAGE_MAP_READ = 0x1,
    CLADE_USAGE_MAP_WRITE = 0x2,
    CLADE_USAGE_COPY_SRC = 0x4,
    CLADE_USAGE_COPY_DST = 0x8,
    CLADE_USAGE_UNIFORM = 0x40,
    CLADE_USAGE_STORAGE = 0x80,
    CLADE_USAGE_INDIRECT = 0x100,
};

typedef struct clade_buffer_desc {
    const char *label;
    size_t size;      /* bytes; may be 0 */
    const void *data; /* `size` bytes to copy in; NULL: zeros */
    uint32_t usage;   /* CLADE_USAGE_ flags; 0: any use. A MAP flag makes the memory pinned. */
} clade_buffer_desc;

CLADE_API clade_status clade_buffer_create(clade_device *device, const clade_buffer_desc *desc,
                                           clade_buffer **buffer);
CLADE_API void clade_buffer_retain(clade_buffer *buffer);
CLADE_API void clade_buffer_release(clade_buffer *buffer);
CLADE_API size_t clade_buffer_size(const clade_buffer *buffer);

/* Both wait for their turn after all submitted work, which may fall inside another thread's submission. If
 * the driver fails, a part of the range may have been copied. A write needs CLADE_USAGE_COPY_DST, and a read
 * _COPY_SRC or _MAP_READ. */
CLADE_API clade_status clade_buffer_write(clade_buffer *buffer, size_t offset, const void *data, size_t size);
CLADE_API clade_status clade_buffer_read(clade_buffer *buffer, size_t offset, void *data, size_t size);

/* Starts to map a range for the host, after all submitted work, and does not wait. `mode` is
 * CLADE_USAGE_MAP_READ or _WRITE; a size of 0 is the rest. Work that uses a mapped buffer is refused. */
CLADE_API clade_status clade_buffer_map(clade_buffer *buffer, uint32_t mode, size_t offset, size_t size);

/* Says whether clade_buffer_get_mapped would return at once. */
CLADE_API clade_status clade_buffer_poll(clade_buffer *buffer, bool *is_ready);

/* Waits for the mapping. The buffer owns `data`, which lasts until it is unmapped. */
CLADE_API clade_status clade_buffer_get_mapped(clade_buffer *buffer, void **data);

/* Does nothing if the buffer is not mapped. It ends the mapping for all threads, even if it fails. */
CLADE_API clade_status clade_buffer_unmap(clade_buffer *buffer);

/* ---- Modules and pipelines ---- */

typedef struct clade_define {
    const char *name;
    const char *value; /* one line of OpenCL C without comments; NULL: 1 */
} clade_define;

typedef struct clade_module_desc {
    const char *label;
    const char *source; /* OpenCL C 1.2; it may #include <clade/wgsl.cl> */
    const clade_define *defines;
    size_t define_count;
    bool is_kept; /* by the device until its release, which gives it again for the same source and defines */
} clade_module_desc;

/* Compiles. On CLADE_ERROR_COMPILE the message holds the build log, with the line numbers of `source`. */
CLADE_API clade_status clade_module_create(clade_device *device, const clade_module_desc *desc,
                                           clade_module **module);
CLADE_API void clade_module_release(clade_module *module);

typedef enum clade_binding_kind {
    CLADE_BINDING_READ_WRITE, /* global T * */
    CLADE_BINDING_READ_ONLY,  /* global const T * */
    CLADE_BINDING_UNIFORM,    /* constant T * */
} clade_binding_kind;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the fields that are seldom set come last. */
typedef struct clade_binding_layout {
    uint32_t group;   /* below CLADE_MAX_BIND_GROUPS */
    uint32_t binding; /* any number, once in its group */
    clade_binding_kind kind;
    size_t min_size; /* a shorter range is refused */
    bool has_dynamic_offset;
} clade_binding_layout;

typedef struct clade_pipeline_desc {
    const char *label; /* NULL: the entry's name */
    clade_module *module;
    const char *entry;
    /* NULL: as a COMPUTE kernel declares; an ordinary one has bindings 0, 1, ... of group 0. Else all that a
     * COMPUTE kernel declares and any more, or one for each pointer parameter of an ordinary one, in order.
     */
    const clade_binding_layout *bindings;
    size_t binding_count;
    size_t inline_size; /* of a struct of the parameters that are passed by value; 0: as the kernel has it */
    uint32_t workgroup_size[3];    /* all 0: the kernel's own; otherwise 0 means 1 */
    const clade_define *constants; /* the module is compiled again with these; its source must name them */
    size_t constant_count;
    bool ignores_preset; /* for libraries whose kernels adapt to each device: the highest limits apply */
} clade_pipeline_desc;

/* Checks the layout against the kernel. CLADE_ERROR_LIMIT: try a smaller work-group. */
CLADE_API clade_status clade_pipeline_create(clade_device *device, const clade_pipeline_desc *desc,
                                             clade_pipeline **pipeline);
CLADE_API void clade_pipeline_release(clade_pipeline *pipeline);

typedef struct clade_pipeline_info {
    const clade_binding_layout *bindings;
    size_t binding_count;
    uint32_t workgroup_size[3];
} clade_pipeline_info;

/* Owned by the pipeline. */
CLADE_API const clade_pipeline_info *clade_pipeline_get_info(const clade_pipeline *pipeline);

/* The work-groups along x that give each of `elements` a work-item. */
CLADE_API uint32_t clade_pipeline_workgroup_count(const clade_pipeline *pipeline, uint32_t elements);

/* ---- Bind groups ---- */

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the field that is seldom set comes last. */
typedef struct clade_binding {
    uint32_t binding;
    clade_buffer *buffer;
    size_t offset;  /* bytes, a multiple of the device's binding_alignment */
    size_t size;    /* bytes; 0: the rest of the buffer */
    uint32_t group; /* only for clade_run */
} clade_binding;

typedef struct clade_bind_group_desc {
    const char *label;
    clade_pipeline *pipeline; /* gives the layout; the group serves any pipeline with the same one */
    uint32_t group;
    const clade_binding *bindings; /* in any order */
    size_t binding_count;
} clade_bind_group_desc;

CLADE_API clade_status clade_bind_group_create(clade_device *device, const clade_bind_group_desc *desc,
                                               clade_bind_group **group);
CLADE_API void clade_bind_group_release(clade_bind_group *group);

/* ---- Recorders ---- */

/* A recorder keeps a list of commands. A call that fails to record leaves the list as it was. */
CLADE_API clade_status clade_recorder_create(clade_device *device, clade_recorder **recorder);
CLADE_API void clade_recorder_release(clade_recorder *recorder);

/* The recorder that submits each command at once, and so can fail as clade_submit does. Owned by the device;
 * releasing it does nothing. */
CLADE_API clade_recorder *clade_immediate(clade_device *device);

/* Queues the list, any number of times. It waits only at indirect dispatches of ordinary kernels. If the
 * driver refuses a command, those before it still run, those after it do not, and the list is kept. */
CLADE_API clade_status clade_submit(clade_recorder *recorder);

/* Forgets all commands and timestamps. Submitted work goes on. */
CLADE_API void clade_recorder_reset(clade_recorder *recorder);

typedef struct clade_dispatch_desc {
    clade_pipeline *pipeline;
    clade_bind_group *groups[CLADE_MAX_BIND_GROUPS];
    const void *inline_data; /* copied now */
    size_t inline_size;
    const uint32_t *dynamic_offsets; /* one for each binding that has one, by group and then by number */
    size_t dynamic_offset_count;
} clade_dispatch_desc;

/* Runs x * y * z work-groups. A count of 0 runs nothing. */
CLADE_API clade_status clade_dispatch(clade_recorder *recorder, const clade_dispatch_desc *desc, uint32_t x,
                                      uint32_t y, uint32_t z);

/* Takes the three uint32_t counts from `counts` at `offset`, a multiple of 4, when the command runs.
 * A COMPUTE kernel reads them itself; past the limits it runs nothing, and clade_check_faults says so. For an
 * ordinary kernel, submission waits there for the work before it. */
CLADE_API clade_status clade_dispatch_indirect(clade_recorder *recorder, const clade_dispatch_desc *desc,
                                               clade_buffer *counts, size_t offset);

typedef struct clade_run_desc {
    clade_module *module;
    const char *entry;
    clade_buffer *const *buffers;  /* whole, in the kernel's order */
    const clade_binding *bindings; /* or these, by group and number */
    size_t binding_count;          /* of either */
    const void *inline_data;       /* copied now */
    size_t inline_size;
    uint32_t workgroups[3];     /* all 0: as many as `elements` need; else a 0 for y or z means 1 */
    uint32_t elements;          /* rounded up to whole work-groups, so check the index; 0 runs nothing */
    uint32_t workgroup_size[3]; /* this and the rest as in clade_pipeline_desc */
    const clade_define *constants;
    size_t constant_count;
    bool ignores_preset;
} clade_run_desc;

/* Dispatches a kernel with no pipeline or bind group to manage. The module keeps the pipeline for next time.
 */
CLADE_API clade_status clade_run(clade_recorder *recorder, const clade_run_desc *desc);

typedef struct clade_copy_desc {
    clade_buffer *source;
    size_t source_offset;
    clade_buffer *destination;
    size_t destination_offset;
    size_t size;
} clade_copy_desc;

/* Copies bytes between ranges that do not overlap. */
CLADE_API clade_status clade_copy(clade_recorder *recorder, const clade_copy_desc *desc);

/* Repeats `word` over a range whose offset and size are multiples of 4. */
CLADE_API clade_status clade_fill(clade_recorder *recorder, clade_buffer *buffer, size_t offset, size_t size,
                                  uint32_t word);

/* ---- Timestamps ---- */

typedef struct clade_time {
    char label[CLADE_LABEL_SIZE];
    uint64_t nanoseconds; /* on the device's clock, since the recorder's first timestamp */
} clade_time;

/* Notes when the device finishes the commands before this one. */
CLADE_API clade_status clade_timestamp(clade_recorder *recorder, const char *label);

/* Waits for the timestamps of the latest submission (on the immediate recorder, all since its last reset),
 * gives up to `capacity` of them and sets `count` to how many there are. Fails if the driver refused one. */
CLADE_API clade_status clade_recorder_get_times(clade_recorder *recorder, clade_time *times, size_t capacity,
                                                size_t *count);

/* ---- Traces ---- */

/* Labels the commands that are recorded from now on. NULL: each by its primitive or pipeline. All
 * threads share the label of the immediate recorder, and its timestamps. */
CLADE_API void clade_recorder_set_label(clade_recorder *recorder, const char *label);

/* One command on the device's clock. */
typedef struct clade_span {
    char label[CLADE_LABEL_SIZE];
    char name[CLADE_LABEL_SIZE]; /* the pipeline's label, "copy" or "fill" */
    uint64_t start, nanoseconds; /* the first span starts at 0 */
} clade_span;

typedef struct clade_label_total {
    const char *label;
    uint64_t nanoseconds;
    size_t commands;
} clade_label_total;

typedef struct clade_trace_data {
    const clade_span *spans; /* in the order in which they ran */
    size_t span_count;
    const clade_label_total *totals; /* the longest first */
    size_t total_count;
} clade_trace_data;

/* Times every command that any thread submits from now on. A device has one trace at a time. */
CLADE_API clade_status clade_trace_begin(clade_device *device);

/* Waits for those commands, and gives the caller their trace to release. Tracing ends even if this fails. */
CLADE_API clade_status clade_trace_end(clade_device *device, clade_trace **trace);
CLADE_API void clade_trace_release(clade_trace *trace);

/* Owned by the trace. */
CLADE_API const clade_trace_data *clade_trace_get_data(const clade_trace *trace);

/* Writes Chrome's trace format, which Perfetto opens. On failure, a file that was at `path` is unchanged. */
CLADE_API clade_status clade_trace_write_json(const clade_trace *trace, const char *path);

CLADE_END_DECLARATIONS

#endif
