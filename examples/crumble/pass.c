#include "pass.h"

clade_status record_pass(clade_device *device, clade_recorder *recorder, const pass *work) {
    const uint32_t workgroup_size = 32;
    clade_binding_layout layout[MAX_PASS_INPUTS + 1];
    clade_binding bindings[MAX_PASS_INPUTS + 1];
    uint32_t count = 0;
    for (bool is_input = true; is_input; count++) {
        is_input = count < MAX_PASS_INPUTS && work->inputs[count];
        layout[count] = (clade_binding_layout){
            .binding = count, .kind = is_input ? CLADE_BINDING_READ_ONLY : CLADE_BINDING_READ_WRITE};
        bindings[count] =
            (clade_binding){.binding = count, .buffer = is_input ? work->inputs[count] : work->output};
    }
    clade_dispatch_desc dispatch = {.inline_data = work->constants, .inline_size = work->constants_size};
    clade_pipeline_desc pipeline = {.module = work->module,
                                    .entry = work->entry,
                                    .bindings = layout,
                                    .binding_count = count,
                                    .inline_size = work->constants_size,
                                    .workgroup_size = {workgroup_size}};
    CLADE_TRY(clade_pipeline_create(device, &pipeline, &dispatch.pipeline));
    clade_bind_group_desc group = {
        .pipeline = dispatch.pipeline, .bindings = bindings, .binding_count = count};
    clade_status status = clade_bind_group_create(device, &group, &dispatch.groups[0]);
    if (status == CLADE_OK)
        status = clade_dispatch(recorder, &dispatch,
                                (uint32_t)((work->count + workgroup_size - 1) / workgroup_size), 1, 1);
    /* The recorded command keeps what it needs. */
    clade_bind_group_release(dispatch.groups[0]);
    clade_pipeline_release(dispatch.pipeline);
    return status;
}
