/* A trace in Chrome's format. */
#include "runtime/error.h"
#include "runtime/os.h"

#include <clade/runtime.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void add_string(cld_text *json, const char *key, const char *text) {
    cld_text_print(json, "\"%s\":\"", key);
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            cld_text_print(json, "\\u%04x", (unsigned)*text);
        else
            cld_text_add(json, text, 1);
    }
    cld_text_print(json, "\",");
}

/* From integers, since the locale decides how printf writes a fraction. */
static void add_microseconds(cld_text *json, const char *key, uint64_t nanoseconds) {
    cld_text_print(json, "\"%s\":%" PRIu64 ".%03" PRIu64 ",", key, nanoseconds / 1000, nanoseconds % 1000);
}

clade_status clade_trace_write_json(const clade_trace *trace, const char *path) {
    CLD_REQUIRE(trace);
    CLD_REQUIRE(path);
    const clade_trace_data *data = clade_trace_get_data(trace);
    cld_text json = {};
    cld_text_print(&json, "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
    for (size_t i = 0; i < data->span_count; i++) {
        cld_text_print(&json, "%s\n{", i > 0 ? "," : "");
        add_string(&json, "cat", data->spans[i].label);
        add_string(&json, "name", data->spans[i].name);
        add_microseconds(&json, "ts", data->spans[i].start);
        add_microseconds(&json, "dur", data->spans[i].nanoseconds);
        cld_text_print(&json, "\"ph\":\"X\",\"pid\":1,\"tid\":1}");
    }
    cld_text_print(&json, "\n]}\n");
    clade_status status = CLADE_OK;
    if (json.has_failed)
        status = CLD_NO_HOST_MEMORY(__func__);
    else if (!cld_replace_file(path, json.chars, json.size))
        status = CLD_INVALID("%s: cannot write '%s': %s", __func__, path, strerror(errno));
    free(json.chars);
    return status;
}
