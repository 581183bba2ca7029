#include "runtime/error.h"

#include <clade/opencl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MESSAGE_SIZE = 8192
};

static thread_local char message[MESSAGE_SIZE];

const char *clade_last_error() {
    return message;
}

void clade_set_error(const char *format, ...) {
    char next[MESSAGE_SIZE]; /* the arguments may point into `message` */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next, sizeof next, format, arguments);
    va_end(arguments);
    memcpy(message, next, strlen(next) + 1);
}

clade_status cld_check(int32_t code, const char *action, const char *label) {
    switch (code) {
    case CL_SUCCESS:
        return CLADE_OK;
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
        return CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY,
                          "%s '%s': out of %s memory; release buffers or use less data", action, label,
                          code == CL_OUT_OF_HOST_MEMORY ? "host" : "device");
    case CL_OUT_OF_RESOURCES:
        return CLADE_FAIL(CLADE_ERROR_DRIVER,
                          "%s '%s': CL_OUT_OF_RESOURCES; the device is out of memory, or an earlier kernel "
                          "went outside its buffers",
                          action, label);
    default:
        return CLADE_FAIL(CLADE_ERROR_DRIVER, "%s '%s': the driver gave OpenCL error %d", action, label,
                          code);
    }
}
