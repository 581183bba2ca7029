#include "report.h"

#include "support/keys.h"
#include "task.h"

#include <cJSON.h>

bench_report bench_begin_report(FILE *stream, bool json, const clade_device_info *device, double copy_rate) {
    bench_report report = {stream, copy_rate, nullptr, nullptr};
    if (json) {
        report.json = cJSON_CreateObject();
        cJSON_AddStringToObject(report.json, "device", device->name);
        cJSON_AddStringToObject(report.json, "platform", device->platform);
        cJSON_AddStringToObject(report.json, "driver", device->driver);
        cJSON_AddStringToObject(report.json, "profile", bench_profile_names[device->profile]);
        cJSON_AddNumberToObject(report.json, "copy_bytes_per_second", copy_rate);
        report.rows = cJSON_AddArrayToObject(report.json, "results");
        return report;
    }
    fprintf(stream, "%s (%s %s), profile %s, copies %.1f GB/s\n", device->name, device->platform,
            device->driver, bench_profile_names[device->profile], copy_rate * 1e-9);
    fprintf(stream, "%-20s %-4s %-13s %-9s %10s %12s %7s  %s\n", "work", "type", "data", "call", "size",
            "microseconds", "of copy", "check; each peer's time over ours");
    return report;
}

static const char *type_name(const bench_task *task) {
    return task->scene ? "-" : key_type_names[task->type - CLADE_U32];
}

static const char *call_name(const bench_task *task) {
    if (!bench_has_calls(task->work))
        return "-";
    return bench_call_names[task->scene && task->call == CALL_REPLAY ? CALL_IMMEDIATE : task->call];
}

static void print_check(FILE *stream, const bench_verdict *verdict) {
    fputs(verdict->is_wrong ? "WRONG" : "ok", stream);
    for (size_t i = 0; i < verdict->figure_count; i++)
        fprintf(stream, ", %s %.3f", verdict->figures[i].name, verdict->figures[i].value);
}

static void print_costs(FILE *stream, const bench_costs *costs) {
    fprintf(stream, "  launches %.1f, waits %.1f, bytes a body %.0f, contacts %zu, colours %zu\n",
            costs->launches, costs->waits, costs->bytes_per_body, costs->stats.contacts,
            costs->stats.colours);
}

static void print_row(FILE *stream, const bench_row *row, double share) {
    const bench_task *task = row->task;
    char work[40];
    snprintf(work, sizeof work, task->parameter ? "%s/%zu" : "%s", bench_work_names[task->work],
             task->parameter);
    fprintf(stream, "%-20s %-4s %-13s %-9s %10zu %12.1f ", work, type_name(task), row->data, call_name(task),
            task->count, row->own.seconds * 1e6);
    if (share > 0)
        fprintf(stream, "%6.1f%%  ", share * 100);
    else
        fprintf(stream, "%7s  ", "-");
    print_check(stream, &row->own.verdict);
    for (const bench_result *peer = row->peers; peer < row->peers + row->peer_count; peer++) {
        fprintf(stream, "; %s %.2fx (%.1f, ", peer->name, peer->seconds / row->own.seconds,
                peer->seconds * 1e6);
        print_check(stream, &peer->verdict);
        fputc(')', stream);
    }
    fputc('\n', stream);
    if (task->scene)
        print_costs(stream, &row->own.output.costs);
    for (size_t i = 0; i < row->own.output.stage_count; i++)
        fprintf(stream, "  %-48s %12.1f\n", row->own.output.stages[i].name,
                row->own.output.stages[i].seconds * 1e6);
    fflush(stream);
}

static cJSON *add_result(cJSON *list, const bench_result *result) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(list, object);
    cJSON_AddStringToObject(object, "name", result->name);
    cJSON_AddNumberToObject(object, "seconds", result->seconds);
    cJSON_AddBoolToObject(object, "correct", !result->verdict.is_wrong);
    for (size_t i = 0; i < result->verdict.figure_count; i++)
        cJSON_AddNumberToObject(object, result->verdict.figures[i].name, result->verdict.figures[i].value);
    cJSON *stages =
        result->output.stage_count > 0 ? cJSON_AddObjectToObject(object, "stage_seconds") : nullptr;
    for (size_t i = 0; i < result->output.stage_count; i++)
        cJSON_AddNumberToObject(stages, result->output.stages[i].name, result->output.stages[i].seconds);
    return object;
}

static void add_costs(cJSON *object, const bench_costs *costs) {
    cJSON_AddNumberToObject(object, "launches", costs->launches);
    cJSON_AddNumberToObject(object, "waits", costs->waits);
    cJSON_AddNumberToObject(object, "bytes_per_body", costs->bytes_per_body);
    cJSON_AddNumberToObject(object, "contacts", (double)costs->stats.contacts);
    cJSON_AddNumberToObject(object, "colours", (double)costs->stats.colours);
}

static void add_row(cJSON *rows, const bench_row *row, double share) {
    const bench_task *task = row->task;
    cJSON *object = add_result(rows, &row->own);
    cJSON_AddStringToObject(object, "work", bench_work_names[task->work]);
    cJSON_AddNumberToObject(object, "size", (double)task->count);
    if (task->parameter)
        cJSON_AddNumberToObject(object, "parameter", (double)task->parameter);
    if (bench_has_calls(task->work))
        cJSON_AddStringToObject(object, "call", call_name(task));
    if (task->scene) {
        add_costs(object, &row->own.output.costs);
    } else {
        cJSON_AddStringToObject(object, "type", type_name(task));
        cJSON_AddStringToObject(object, "data", row->data);
        cJSON_AddNumberToObject(object, "share_of_copy_rate", share);
    }
    cJSON *peers = cJSON_AddArrayToObject(object, "peers");
    for (const bench_result *peer = row->peers; peer < row->peers + row->peer_count; peer++)
        cJSON_AddNumberToObject(add_result(peers, peer), "ratio", peer->seconds / row->own.seconds);
}

void bench_report_row(const bench_report *report, const bench_row *row) {
    double share = bench_least_bytes(row->task, row->own.output.kept) / row->own.seconds / report->copy_rate;
    if (report->json)
        add_row(report->rows, row, share);
    else
        print_row(report->stream, row, share);
}

void bench_end_report(const bench_report *report) {
    char *text = cJSON_Print(report->json);
    if (text)
        fprintf(report->stream, "%s\n", text);
    fflush(report->stream);
    cJSON_free(text);
    cJSON_Delete(report->json);
}
