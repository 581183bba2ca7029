/* Turns failures into a status and a message. */
#ifndef CLADE_RUNTIME_ERROR_H
#define CLADE_RUNTIME_ERROR_H

#include <clade/base.h>

#define CLD_INVALID(...) CLADE_FAIL(CLADE_ERROR_INVALID, __VA_ARGS__)
#define CLD_NO_HOST_MEMORY(what) CLADE_FAIL(CLADE_ERROR_OUT_OF_MEMORY, "%s: out of host memory", what)

/* Fails the calling function if an argument is NULL. */
#define CLD_REQUIRE(pointer)                                                                                 \
    do {                                                                                                     \
        if (!(pointer))                                                                                      \
            return CLD_INVALID("%s: %s is NULL", __func__, #pointer);                                        \
    } while (0)

/* The status for an OpenCL error code; `action` and `label` say what was being done to which object. */
clade_status cld_check(int32_t code, const char *action, const char *label);

#endif
