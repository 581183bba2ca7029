/* Statuses and error messages, shared by every part of clade. */
#ifndef CLADE_BASE_H
#define CLADE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* CLADE_EXPORTS is defined while a shared library of clade's is built. Only functions are exported, and
 * callers reach those without dllimport, so a program is compiled alike for DLLs and for static libraries. */
#if !defined(CLADE_EXPORTS)
#define CLADE_API
#elif defined(_WIN32)
#define CLADE_API __declspec(dllexport)
#else
#define CLADE_API __attribute__((visibility("default")))
#endif

/* To MinGW's GCC, plain `printf` means Microsoft's old dialect, which has no %zu. */
#if defined(__MINGW32__) && !defined(__clang__)
#define CLADE_PRINTF(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define CLADE_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define CLADE_PRINTF(format_index)
#endif

#ifdef __cplusplus
#define CLADE_BEGIN_DECLARATIONS extern "C" {
#define CLADE_END_DECLARATIONS }
#else
#define CLADE_BEGIN_DECLARATIONS
#define CLADE_END_DECLARATIONS
#endif

CLADE_BEGIN_DECLARATIONS

typedef enum clade_status {
    CLADE_OK,
    CLADE_ERROR_INVALID,       /* a bad argument; nothing was changed */
    CLADE_ERROR_NO_DEVICE,     /* no OpenCL device, or none that matches */
    CLADE_ERROR_COMPILE,       /* the message holds the build log */
    CLADE_ERROR_LIMIT,         /* more than the device or clade supports */
    CLADE_ERROR_OUT_OF_MEMORY, /* on the host or the device */
    CLADE_ERROR_DRIVER,        /* any other OpenCL failure */
    CLADE_ERROR_DEVICE_LOST,   /* its queue failed, so its buffers cannot be trusted; create another */
} clade_status;

/* The message of this thread's latest failed call, valid until its next one. Never NULL. */
CLADE_API const char *clade_last_error(void);

/* Sets this thread's message, for libraries built on clade. The arguments may include clade_last_error(). */
CLADE_API void clade_set_error(const char *format, ...) CLADE_PRINTF(1);

/* Sets this thread's message and gives `status`. */
#define CLADE_FAIL(status, ...) (clade_set_error(__VA_ARGS__), (status))

/* Returns from the calling function with the status of `call` unless it is CLADE_OK. */
#define CLADE_TRY(call)                                                                                      \
    do {                                                                                                     \
        clade_status clade_tried = (call);                                                                   \
        if (clade_tried != CLADE_OK)                                                                         \
            return clade_tried;                                                                              \
    } while (0)

CLADE_END_DECLARATIONS

#endif
