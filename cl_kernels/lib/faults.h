/* The bits of a device's fault word, which kernels set and clade_check_faults reads. */
#ifndef CLADE_KERNELS_FAULTS_H
#define CLADE_KERNELS_FAULTS_H

enum {
    CLD_FAULT_LIVE_COUNT = 1,
    CLD_FAULT_INDEX = 2,
    CLD_FAULT_SEGMENTS = 4,
    CLD_FAULT_WORKGROUPS = 8,
};

#endif
