/* The first pass leaves sorted runs in a copy of the items, which is cut into pages. Each further pass merges
 * groups of runs, and the host compares no keys for it.
 *
 * The device sorts the first items of a group's pages, their heads. With k runs and the pages in that order,
 * the output pages from a up to e come from the first e + k - 1 pages, less those whose successor in their
 * run is among the first a. That window is under 2k pages longer than its output, whatever the keys are. The
 * device sorts it, with the runs in their order to keep that stable, and its middle is the output.
 *
 * The output goes to pages that have left the window, so the copy needs only k pages to spare. */
#include "primitives/sort/chunks/paged_sort.h"

#include "primitives/job.h"
#include "runtime/error.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_RUNS = 64,           /* of one merge */
    CHUNK_PAGES_PER_RUN = 32, /* so that windows overlap by a sixteenth */
};

typedef struct paged_sort {
    cld_conveyor *conveyor;
    cld_host_items copy; /* its pages are those of the latest pass */
    size_t page_count, chunk_pages, fan_in;
    size_t *tables, *next_pages, *window;
    uint8_t *runs_by_head; /* for each page of a group, in the order of their heads: its run */
    size_t free_pages[MOST_RUNS], free_count;
} paged_sort;

/* Runs that merge into one. The last may be short. */
typedef struct group {
    cld_host_items items;
    size_t page_count, run_pages, run_count;
} group;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static const char *head_of(const group *runs, size_t page, int column) {
    cld_paging paging = cld_host_items_paging(runs->items, column);
    return runs->items.columns[column] + paging.pages[page] * paging.page_size;
}

static size_t run_end(const group *runs, size_t run) {
    return smaller((run + 1) * runs->run_pages, runs->page_count);
}

/* The sort is stable, so each sorted head came from the first run whose next head has the same bytes. */
static clade_status trace_heads(const group *runs, cld_host_items heads, uint8_t *runs_by_head) {
    size_t size = heads.sizes[CLD_KEYS], next[MOST_RUNS];
    for (size_t run = 0; run < runs->run_count; run++)
        next[run] = run * runs->run_pages;
    for (size_t i = 0; i < heads.count; i++) {
        const char *head = heads.columns[CLD_KEYS] + i * size;
        size_t run = 0;
        while (run < runs->run_count && (next[run] == run_end(runs, run) ||
                                         memcmp(head, head_of(runs, next[run], CLD_KEYS), size) != 0))
            run++;
        if (run == runs->run_count)
            return CLD_INVALID("before contradicts itself; it must be a strict weak order");
        next[run]++;
        runs_by_head[i] = (uint8_t)run;
    }
    return CLADE_OK;
}

/* The heads keep their values, since keys alone put their NaNs in another order. */
static clade_status order_pages(const paged_sort *sort, const group *runs) {
    cld_host_items heads;
    clade_status status = cld_host_items_allocate(runs->items, runs->page_count, &heads);
    for (int column = 0; status == CLADE_OK && column < CLD_COLUMNS && heads.sizes[column] > 0; column++)
        for (size_t page = 0, size = heads.sizes[column]; page < heads.count; page++)
            memcpy(heads.columns[column] + page * size, head_of(runs, page, column), size);
    if (status == CLADE_OK)
        status = cld_paged_sort(sort->conveyor, heads, false);
    if (status == CLADE_OK)
        status = trace_heads(runs, heads, sort->runs_by_head);
    cld_host_items_free(heads);
    return status;
}

/* The pages of a run from `first` up to `end` are in the window. */
typedef struct run_window {
    size_t first, end;
    bool has_begun;
} run_window;

static cld_host_items list_window(const paged_sort *sort, const group *runs, const run_window *windows) {
    cld_host_items listed = runs->items;
    listed.pages = sort->window;
    listed.count = 0;
    for (size_t run = 0; run < runs->run_count; run++) {
        size_t length = listed.page_length, pages = windows[run].end - windows[run].first;
        cld_host_items part = cld_host_items_slice(runs->items, windows[run].first * length, pages * length);
        /* Only the last page of the last run can be short. */
        memcpy(sort->window + listed.count / length, part.pages, pages * sizeof *part.pages);
        listed.count += part.count;
    }
    return listed;
}

static clade_status merge_group(paged_sort *sort, const group *runs, size_t *merged_pages) {
    CLADE_TRY(order_pages(sort, runs));
    run_window windows[MOST_RUNS] = {};
    for (size_t run = 0; run < runs->run_count; run++)
        windows[run].first = windows[run].end = run * runs->run_pages;
    cld_host_items merged = runs->items;
    merged.pages = merged_pages;
    size_t length = merged.page_length, step = sort->chunk_pages - 2 * runs->run_count;
    for (size_t page = 0, entered = 0, left = 0; page < runs->page_count;) {
        size_t end = smaller(page + step, runs->page_count);
        for (; entered < smaller(end + runs->run_count - 1, runs->page_count); entered++)
            windows[sort->runs_by_head[entered]].end++;
        cld_chunk chunk = {.input = list_window(sort, runs, windows),
                           .output = cld_host_items_slice(merged, page * length, step * length),
                           .skipped = (page - left) * length};
        for (; page < end; page++) {
            run_window *window = &windows[sort->runs_by_head[page]];
            left += window->has_begun;
            merged_pages[page] =
                window->has_begun ? runs->items.pages[window->first++] : sort->free_pages[--sort->free_count];
            window->has_begun = true;
        }
        CLADE_TRY(cld_conveyor_feed(sort->conveyor, chunk));
    }
    for (size_t run = 0; run < runs->run_count; run++)
        sort->free_pages[sort->free_count++] = runs->items.pages[windows[run].first];
    return cld_conveyor_drain(sort->conveyor);
}

static clade_status merge_pass(paged_sort *sort, size_t run_pages) {
    size_t length = sort->copy.page_length, *merged = sort->next_pages;
    for (size_t first = 0, pages; first < sort->page_count; first += pages) {
        pages = smaller(sort->fan_in * run_pages, sort->page_count - first);
        group runs = {cld_host_items_slice(sort->copy, first * length, pages * length), pages, run_pages,
                      cld_divide_up(pages, run_pages)};
        if (runs.run_count > 1)
            CLADE_TRY(merge_group(sort, &runs, merged + first));
        else
            memcpy(merged + first, runs.items.pages, pages * sizeof *merged);
    }
    sort->next_pages = merged == sort->tables ? merged + sort->page_count : sort->tables;
    sort->copy.pages = merged;
    return CLADE_OK;
}

static clade_status make_runs(const paged_sort *sort, cld_host_items items) {
    size_t length = sort->chunk_pages * sort->copy.page_length;
    for (size_t first = 0; first < items.count; first += length)
        CLADE_TRY(cld_conveyor_feed(sort->conveyor,
                                    (cld_chunk){.input = cld_host_items_slice(items, first, length),
                                                .output = cld_host_items_slice(sort->copy, first, length)}));
    return cld_conveyor_drain(sort->conveyor);
}

/* The fan-in stays so low that a first merge's heads fit in a chunk. */
static clade_status lay_out(paged_sort *sort, cld_host_items items) {
    size_t capacity = sort->conveyor->desc.keys.count;
    sort->fan_in = 2;
    while (sort->fan_in < smaller(items.count / capacity + 2, MOST_RUNS) &&
           CHUNK_PAGES_PER_RUN * (sort->fan_in + 1) * (sort->fan_in + 1) <= capacity)
        sort->fan_in++;
    size_t length = capacity / (CHUNK_PAGES_PER_RUN * sort->fan_in),
           pages = cld_divide_up(items.count, length);
    sort->page_count = pages;
    sort->chunk_pages = capacity / length;
    CLADE_TRY(cld_host_items_allocate(items, (pages + sort->fan_in) * length, &sort->copy));
    sort->copy.count = items.count;
    sort->copy.page_length = length;
    sort->tables = calloc(2 * pages + sort->chunk_pages, sizeof *sort->tables);
    sort->runs_by_head = calloc(pages + 1, sizeof *sort->runs_by_head);
    if (!sort->tables || !sort->runs_by_head)
        return CLD_NO_HOST_MEMORY("listing the pages of a sort in chunks");
    sort->next_pages = sort->tables + pages;
    sort->window = sort->next_pages + pages;
    for (size_t page = 0; page < pages; page++)
        sort->tables[page] = page;
    for (; sort->free_count < sort->fan_in; sort->free_count++)
        sort->free_pages[sort->free_count] = pages + sort->free_count;
    return CLADE_OK;
}

static clade_status sort_copy(paged_sort *sort, cld_host_items items, bool makes_indices) {
    CLADE_TRY(lay_out(sort, items));
    if (makes_indices) {
        cld_host_items_number(sort->copy);
        items.columns[CLD_VALUES] = sort->copy.columns[CLD_VALUES];
    }
    CLADE_TRY(make_runs(sort, items));
    sort->copy.pages = sort->tables;
    for (size_t run_pages = sort->chunk_pages; run_pages < sort->page_count; run_pages *= sort->fan_in)
        CLADE_TRY(merge_pass(sort, run_pages));
    return CLADE_OK;
}

clade_status cld_paged_sort(cld_conveyor *conveyor, cld_host_items items, bool makes_indices) {
    paged_sort sort = {.conveyor = conveyor};
    clade_status status = sort_copy(&sort, items, makes_indices);
    if (status == CLADE_OK)
        cld_host_items_copy(items, sort.copy);
    cld_host_items_free(sort.copy);
    free(sort.tables);
    free(sort.runs_by_head);
    return status;
}
