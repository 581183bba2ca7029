/* WebGPU's compute model on OpenCL: devices, buffers, pipelines, bind groups and recorders.
 *
 * Ownership: each *_create gives the caller one reference, which *_release drops (NULL is ignored). Objects
 * and recorded or running work keep alive what they use, so handles may be released in any order. Nothing
 * that a descriptor points to is used after the call returns. A failed *_create sets its result to NULL.
 *
 * Threads: a recorder belongs to one thread at a time; the other objects may be shared. */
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

typedef struct clade_device_info {
    char name[256];
    char vendor[256];
    char platform[256];
    char driver[256];
    uint32_t index; /* in clade_device_list */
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
    uint64_t memory_size; /* the most that all buffers together may hold */
} clade_device_info;

typedef struct clade_device_desc {
    /* An index or a part of a name, in either case. NULL: CLADE_DEVICE, else the best GPU, else a CPU. */
    const char *selector;
    clade_profile profile;
    uint64_t memory_limit; /* bytes in all buffers together; 0: the device's memory */
} clade_device_desc;

/* Describes up to `capacity` devices and sets `count` to how many there are. Finding none is an error. */
CLADE_API clade_status clade_device_list(clade_device_info *infos, size_t capacity, size_t *count);

/* Opens a device with one in-order queue. `desc` may be NULL. */
CLADE_API clade_status clade_device_create(const clade_device_desc *desc, clade_device **device);
CLADE_API void clade_device_retain(clade_device *device);
CLADE_API void clade_device_release(clade_device *device);

/* Owned by the device. */
CLADE_API const clade_device_info *clade_device_get_info(const clade_device *device);

/* Waits for all submitted work. */
CLADE_API clade_status clade_device_wait(clade_device *device);

/* Frees the scratch memory that the primitives keep between calls. Recorded lists keep theirs. */
CLADE_API void clade_device_trim(clade_device *device);

/* ---- Buffers ---- */

typedef struct clade_buffer_desc {
    const char *label;
    size_t size;      /* bytes; may be 0 */
    const void *data; /* `size` bytes to copy in; NULL: zeros */
} clade_buffer_desc;

CLADE_API clade_status clade_buffer_create(clade_device *device, const clade_buffer_desc *desc,
                                           clade_buffer **buffer);
CLADE_API void clade_buffer_retain(clade_buffer *buffer);
CLADE_API void clade_buffer_release(clade_buffer *buffer);
CLADE_API size_t clade_buffer_size(const clade_buffer *buffer);

/* Both take their turn after all submitted work, and are done with `data` on return. */
CLADE_API clade_status clade_buffer_write(clade_buffer *buffer, size_t offset, const void *data, size_t size);
CLADE_API clade_status clade_buffer_read(clade_buffer *buffer, size_t offset, void *data, size_t size);

/* ---- Modules and pipelines ---- */

typedef struct clade_define {
    const char *name;
    const char *value; /* one line of OpenCL C without comments; NULL: 1 */
} clade_define;

typedef struct clade_module_desc {
    const char *label;
    const char *source; /* OpenCL C 1.2 */
    const clade_define *defines;
    size_t define_count;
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

typedef struct clade_binding_layout {
    uint32_t group;   /* below CLADE_MAX_BIND_GROUPS */
    uint32_t binding; /* any number, once in its group */
    clade_binding_kind kind;
    size_t min_size; /* a shorter range is refused */
} clade_binding_layout;

typedef struct clade_pipeline_desc {
    const char *label; /* NULL: the entry's name */
    clade_module *module;
    const char *entry;
    const clade_binding_layout *bindings; /* one for each pointer parameter, in the kernel's order */
    size_t binding_count;
    size_t inline_size;         /* of a last parameter that is passed by value; 0: there is none */
    uint32_t workgroup_size[3]; /* all 0: the kernel's reqd_work_group_size; otherwise 0 means 1 */
} clade_pipeline_desc;

/* Checks the layout against the kernel's parameters. CLADE_ERROR_LIMIT: try a smaller work-group. */
CLADE_API clade_status clade_pipeline_create(clade_device *device, const clade_pipeline_desc *desc,
                                             clade_pipeline **pipeline);
CLADE_API void clade_pipeline_release(clade_pipeline *pipeline);

/* ---- Bind groups ---- */

typedef struct clade_binding {
    uint32_t binding;
    clade_buffer *buffer;
    size_t offset; /* bytes, a multiple of the device's binding_alignment */
    size_t size;   /* bytes; 0: the rest of the buffer */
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

/* The recorder that submits each command at once. Owned by the device; threads may share it. */
CLADE_API clade_recorder *clade_immediate(clade_device *device);

/* Queues the list, any number of times. It waits only at indirect dispatches. */
CLADE_API clade_status clade_submit(clade_recorder *recorder);

/* Forgets all commands and timestamps. Submitted work goes on. */
CLADE_API void clade_recorder_reset(clade_recorder *recorder);

typedef struct clade_dispatch_desc {
    clade_pipeline *pipeline;
    clade_bind_group *groups[CLADE_MAX_BIND_GROUPS];
    const void *inline_data; /* copied now */
    size_t inline_size;
} clade_dispatch_desc;

/* Runs x * y * z work-groups. A count of 0 runs nothing. */
CLADE_API clade_status clade_dispatch(clade_recorder *recorder, const clade_dispatch_desc *desc, uint32_t x,
                                      uint32_t y, uint32_t z);

/* Takes the three uint32_t counts from `counts` at `offset`, a multiple of 4, when the command runs.
 * Submission waits there for the work before it, since OpenCL takes its counts from the host. */
CLADE_API clade_status clade_dispatch_indirect(clade_recorder *recorder, const clade_dispatch_desc *desc,
                                               clade_buffer *counts, size_t offset);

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
 * gives up to `capacity` of them and sets `count` to how many there are. */
CLADE_API clade_status clade_recorder_get_times(clade_recorder *recorder, clade_time *times, size_t capacity,
                                                size_t *count);

CLADE_END_DECLARATIONS

#endif
