/* clade inside an OpenCL program, and OpenCL inside a program that uses clade.
 *
 * The rules of <clade/runtime.h> on ownership, errors and threads hold here too, with *_adopt as a *_create.
 * The caller keeps its own reference to each OpenCL object that it passes. What it queues itself can fall
 * inside another thread's submission. */
#ifndef CLADE_OPENCL_H
#define CLADE_OPENCL_H

#include <clade/runtime.h>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

CLADE_BEGIN_DECLARATIONS

/* A device that works on the caller's in-order queue, and retains it. `desc` may be NULL; its selector and
 * power are not used. Timestamps and traces need CL_QUEUE_PROFILING_ENABLE. */
CLADE_API clade_status clade_device_adopt(cl_command_queue queue, const clade_device_desc *desc,
                                          clade_device **device);

/* A buffer over the caller's memory object or sub-buffer, which it retains. `label` may be NULL. */
CLADE_API clade_status clade_buffer_adopt(clade_device *device, cl_mem memory, const char *label,
                                          clade_buffer **buffer);

/* Work that is submitted from now on starts after these events of the device's context. The host does not
 * wait. An event that ends in an error can lose the device. */
CLADE_API clade_status clade_device_follow_cl_events(clade_device *device, const cl_event *events,
                                                     size_t count);

/* An event that completes with all work submitted so far, or NULL on failure. The caller releases it. */
CLADE_API clade_status clade_device_create_cl_event(clade_device *device, cl_event *event);

/* These are borrowed: retain them to outlive the handle. */
CLADE_API cl_device_id clade_device_cl_id(const clade_device *device);
CLADE_API cl_context clade_device_cl_context(const clade_device *device);
CLADE_API cl_command_queue clade_device_cl_queue(const clade_device *device);
CLADE_API cl_mem clade_buffer_cl_mem(const clade_buffer *buffer);

CLADE_END_DECLARATIONS

#endif
