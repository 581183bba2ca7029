/* The OpenCL objects behind clade's handles. They are borrowed: retain them to outlive the handle. */
#ifndef CLADE_OPENCL_H
#define CLADE_OPENCL_H

#include <clade/runtime.h>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

CLADE_BEGIN_DECLARATIONS

CLADE_API cl_device_id clade_device_cl_id(const clade_device *device);
CLADE_API cl_context clade_device_cl_context(const clade_device *device);
CLADE_API cl_command_queue clade_device_cl_queue(const clade_device *device);
CLADE_API cl_mem clade_buffer_cl_mem(const clade_buffer *buffer);

CLADE_END_DECLARATIONS

#endif
