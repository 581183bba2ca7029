#include "runtime/loss.h"

#include "runtime/error.h"

void cld_lose(cld_context *context, cl_int code) {
    cl_int none = CL_SUCCESS;
    if (code != CL_SUCCESS)
        atomic_compare_exchange_strong(&context->loss, &none, code);
}

clade_status cld_check_not_lost(const cld_context *context) {
    cl_int cause = atomic_load(&context->loss);
    if (cause == CL_SUCCESS)
        return CLADE_OK;
    return CLADE_FAIL(CLADE_ERROR_DEVICE_LOST,
                      "device '%s' is lost: its queue failed with OpenCL error %d, as it does after a kernel "
                      "goes outside its buffers; release the device and its objects, and create another",
                      context->adapter.info.name, cause);
}

clade_status cld_check_vital(cld_context *context, cl_int code, const char *action, const char *label) {
    cld_lose(context, code);
    clade_status status = cld_check_not_lost(context);
    return status == CLADE_OK ? CLADE_OK
                              : CLADE_FAIL(status, "%s '%s': %s", action, label, clade_last_error());
}

bool cld_is_queue_sound(cl_command_queue queue, cl_int code) {
    return code == CL_SUCCESS ||
           (code != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST && clFinish(queue) == CL_SUCCESS);
}

clade_status cld_check_wait(cld_context *context, cl_int code, const char *action, const char *label) {
    bool is_harmless = cld_is_queue_sound(context->queue, code);
    CLADE_TRY(cld_check_vital(context, is_harmless ? CL_SUCCESS : code, action, label));
    return cld_check(code, action, label);
}
