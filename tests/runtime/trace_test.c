#include "support/kernels.h"
#include "support/surroundings.h"

#include <cJSON.h>
#include <string.h>

static void release_trace(void *trace) {
    clade_trace_release(trace);
}

static clade_trace *end_trace() {
    clade_trace *trace;
    MUST(clade_trace_end(device, &trace));
    release_later(trace, release_trace);
    return trace;
}

static void commands_add_up_by_label() {
    clade_buffer *buffer = test_buffer(nullptr, 64);
    clade_run_desc run = {module_of("kernel void touch(global uint *word) { ++*word; }"), "touch",
                          BUFFERS(buffer), .elements = 1, .workgroup_size = {1}};
    clade_sort_desc sort = {.keys = clade_device_array(CLADE_U32, buffer, 0, 16)};
    clade_recorder *list = test_recorder();
    MUST(clade_sort(list, &sort));
    MUST(clade_run(list, &run));
    clade_recorder_set_label(list, "reset");
    MUST(clade_fill(list, buffer, 0, 8, 1));
    MUST(clade_copy(list, &(clade_copy_desc){buffer, 0, buffer, 8, 8}));
    MUST(clade_run(list, &run));
    MUST(clade_submit(list));
    MUST(clade_trace_begin(device));
    REFUSED(clade_trace_begin(device), CLADE_ERROR_INVALID, "a trace running");
    MUST(clade_submit(list));
    MUST(clade_submit(list));
    const clade_trace_data *data = clade_trace_get_data(end_trace());
    const char *const labels[] = {"clade_sort", "touch", "reset", "reset", "reset"}, *const names[] = {
                                                                                         "block_sort",
                                                                                         "touch", "fill",
                                                                                         "copy", "touch"};
    CU_ASSERT_FATAL(data->span_count == 10 && data->total_count == 3);
    uint64_t resetting = 0;
    for (size_t i = 0; i < data->span_count; i++) {
        const clade_span *span = &data->spans[i];
        CU_ASSERT(strcmp(span->label, labels[i % 5]) == 0 && strcmp(span->name, names[i % 5]) == 0);
        CU_ASSERT(i == 0 ? span->start == 0 : span->start >= span[-1].start);
        resetting += i % 5 >= 2 ? span->nanoseconds : 0;
    }
    for (const clade_label_total *total = data->totals; total < data->totals + 3; total++) {
        CU_ASSERT(strcmp(total->label, "reset") == 0 ? total->commands == 6 && total->nanoseconds == resetting
                                                     : total->commands == 2);
        CU_ASSERT(total == data->totals || total->nanoseconds <= total[-1].nanoseconds);
    }
    clade_trace *none;
    REFUSED(clade_trace_end(device, &none), CLADE_ERROR_INVALID, "no trace running");
}

static void labels_stay_text_in_the_json() {
    /* The limit falls inside the last letter. */
    const char *label = "\"},{\\\n\t%s 12345678901234567890123456789012345678901234567890\xC3\xA9!\xC3\xA9";
    const char *path = path_in(test_directory(), "trace.json");
    clade_recorder *list = test_recorder();
    clade_recorder_set_label(list, label);
    MUST(clade_fill(list, test_buffer(nullptr, 4), 0, 4, 1));
    MUST(clade_trace_begin(device));
    MUST(clade_submit(list));
    MUST(clade_submit(list));
    clade_trace *trace = end_trace();
    MUST(clade_trace_write_json(trace, path));
    REFUSED(clade_trace_write_json(trace, path_in(path, "below")), CLADE_ERROR_INVALID, "cannot write");
    cJSON *json = cJSON_Parse(read_file(path, nullptr));
    const cJSON *event = cJSON_GetArrayItem(cJSON_GetObjectItem(json, "traceEvents"), 1);
    const char *written = cJSON_GetStringValue(cJSON_GetObjectItem(event, "cat"));
    CU_ASSERT(written && strlen(written) == strlen(label) - 2 &&
              strncmp(written, label, strlen(written)) == 0);
    EXPECT_NEAR(cJSON_GetNumberValue(cJSON_GetObjectItem(event, "ts")) * 1000,
                (double)clade_trace_get_data(trace)->spans[1].start, 0.1);
    cJSON_Delete(json);
}

CU_TestInfo trace_tests[] = {
    TEST(commands_add_up_by_label),
    TEST(labels_stay_text_in_the_json),
    CU_TEST_INFO_NULL,
};
