/* Finds the OpenCL devices of every platform and chooses among them. */
#ifndef CLADE_RUNTIME_DISCOVERY_H
#define CLADE_RUNTIME_DISCOVERY_H

#include <clade/opencl.h>

enum {
    CLD_VENDOR_NVIDIA = 0x10de
};

typedef struct cld_adapter {
    cl_platform_id platform;
    cl_device_id id;
    clade_device_info info;
} cld_adapter;

/* Mesa, PoCL and others also drive NVIDIA's GPUs, without PTX or that driver's habits. */
bool cld_has_nvidia_driver(const clade_device_info *info);

clade_status cld_choose_adapter(const clade_device_desc *desc, cld_adapter *adapter);

/* The adapter of a device that the caller chose. */
clade_status cld_find_adapter(cl_device_id id, cld_adapter *adapter);

#endif
