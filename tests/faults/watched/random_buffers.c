/* Random calls of the runtime and the primitives. Each buffer has a mirror on the host, where a primitive
 * runs again on host arrays. */
#include "faults/watched/random_calls.h"
#include "support/kernels.h"
#include "support/repertoire.h"

#include <string.h>

enum {
    BUFFER_SLOTS = 8,
    LISTS = 3,
    MOST_COMMANDS = 6,
    MOST_WORDS = 4000,
    WORD = sizeof(uint32_t),
    ARRAYS = 4, /* that a primitive takes beside the ranks */
};

/* Lists may still use it after its handle is released. */
typedef struct mirrored {
    clade_buffer *buffer;
    uint32_t *words;
    size_t count;
} mirrored;

typedef struct place {
    mirrored *in;
    size_t first;
} place;

typedef enum command_kind {
    FILL,
    COPY,
    ADD,
    PRIMITIVE
} command_kind;

typedef struct command {
    command_kind kind;
    place places[ARRAYS]; /* the first is written */
    size_t count;
    uint32_t word;
    const primitive_call *primitive;
} command;

typedef struct list {
    clade_recorder *recorder;
    command commands[MOST_COMMANDS];
    size_t count;
} list;

struct random_buffers {
    mirrored *slots[BUFFER_SLOTS];
    clade_buffer *handles[BUFFER_SLOTS]; /* theirs, which the end of the test releases */
    list lists[LISTS];
    mirrored ranks;
    clade_buffer *foreign;
    clade_pipeline *adder;
};

static const char source[] =
    "kernel void add(global uint *words, uint term) { words[get_global_id(0)] += term; }";

static mirrored *any_buffer(random_buffers *self) {
    return self->slots[random_below(BUFFER_SLOTS)];
}

/* Mostly inside; at times just outside, or so far that a sum wraps round. */
static place any_place(mirrored *in, size_t count) {
    size_t room = in->count > count ? in->count - count : 0;
    return (place){in, one_in(30)   ? SIZE_MAX / WORD - random_below(4)
                       : one_in(30) ? room + 1
                                    : random_below(room + 1)};
}

static bool fits(place at, size_t count) {
    return at.first <= at.in->count && count <= at.in->count - at.first;
}

static bool overlap(place a, place b, size_t count) {
    return a.in == b.in && a.first < b.first + count && b.first < a.first + count;
}

static clade_array array_at(place at, size_t count, bool is_mirror) {
    return is_mirror ? clade_host_array(CLADE_U32, at.in->words + at.first, count)
                     : clade_device_array(CLADE_U32, at.in->buffer, at.first, count);
}

static call_arrays arrays_of(random_buffers *self, const command *call, bool is_mirror) {
    const place *at = call->places;
    return (call_arrays){array_at(at[1], call->count, is_mirror),
                         array_at((place){&self->ranks}, call->count, is_mirror),
                         array_at(at[0], call->count, is_mirror), array_at(at[2], call->count, is_mirror),
                         array_at(at[3], 1, is_mirror)};
}

static void mirror(random_buffers *self, const command *call) {
    uint32_t *written = call->places[0].in->words + call->places[0].first;
    if (call->kind == PRIMITIVE)
        MUST(call->primitive->record(clade_immediate(device), arrays_of(self, call, true)));
    else if (call->kind == COPY)
        memcpy(written, call->places[1].in->words + call->places[1].first, call->count * WORD);
    else
        for (size_t i = 0; i < call->count; i++)
            written[i] = call->word + (call->kind == ADD ? written[i] : 0);
}

static bool record_fill(random_buffers *self, clade_recorder *recorder, command *call) {
    place to = call->places[0] = any_place(any_buffer(self), call->count);
    size_t odd_bytes = one_in(10) ? 1 + random_below(WORD - 1) : 0;
    return JUDGE(
        clade_fill(recorder, to.in->buffer, to.first * WORD, call->count * WORD + odd_bytes, call->word),
        fits(to, call->count) && odd_bytes == 0);
}

static bool record_copy(random_buffers *self, clade_recorder *recorder, command *call) {
    size_t count = call->count;
    place to = call->places[0] = any_place(any_buffer(self), count),
          from = call->places[1] = any_place(any_buffer(self), count);
    clade_buffer *origin = one_in(10) ? self->foreign : one_in(10) ? nullptr : from.in->buffer;
    return JUDGE(clade_copy(recorder, &(clade_copy_desc){origin, from.first * WORD, to.in->buffer,
                                                         to.first * WORD, count * WORD}),
                 origin == from.in->buffer && fits(to, count) && fits(from, count) &&
                     !overlap(to, from, count));
}

static bool record_add(random_buffers *self, clade_recorder *recorder, command *call) {
    mirrored *in = any_buffer(self);
    size_t alignment = clade_device_get_info(device)->binding_alignment / WORD;
    place to = call->places[0] = (place){in, random_below(3) * alignment + one_in(10)};
    clade_binding binding = {one_in(10), in->buffer, to.first * WORD, call->count * WORD};
    clade_dispatch_desc desc = {self->adder, .inline_data = &call->word, one_in(10) ? WORD - 1 : WORD};
    if (!JUDGE(clade_bind_group_create(device, &(clade_bind_group_desc){nullptr, self->adder, 0, &binding, 1},
                                       desc.groups),
               binding.binding == 0 && to.first % alignment == 0 && fits(to, call->count)))
        return false;
    uint32_t rows = one_in(10) ? UINT32_MAX : 1;
    bool is_recorded = JUDGE(clade_dispatch(recorder, &desc, (uint32_t)call->count, rows, 1),
                             desc.inline_size == WORD && rows == 1);
    clade_bind_group_release(desc.groups[0]);
    return is_recorded;
}

static void spoil(const random_buffers *self, clade_array *array) {
    clade_array spoiled[] = {*array, *array, *array, *array, *array, *array, *array};
    spoiled[0].type = (clade_type)(CLADE_STRUCT + 1 + random_below(99));
    spoiled[1].type = CLADE_STRUCT;
    spoiled[2].buffer = nullptr;
    spoiled[3].buffer = self->foreign;
    spoiled[4].first = clade_buffer_size(array->buffer) / WORD;
    spoiled[5].first = SIZE_MAX - random_below(4);
    spoiled[6].host = self->ranks.words;
    *array = spoiled[random_below(COUNT_OF(spoiled))];
}

static bool record_primitive(random_buffers *self, clade_recorder *recorder, command *call) {
    do
        call->primitive = &repertoire[random_below(repertoire_size)];
    while (call->primitive->needs_finite_floats);
    size_t slot = random_below(BUFFER_SLOTS);
    for (size_t i = 0; i < ARRAYS; i++) {
        mirrored *in = call->places[i].in = self->slots[(slot + i) % BUFFER_SLOTS];
        call->count = call->count < in->count ? call->count : in->count;
    }
    for (place *at = call->places; at < call->places + ARRAYS; at++)
        at->first = random_below(at->in->count - call->count + 1);
    call_arrays arrays = arrays_of(self, call, false);
    bool is_valid = !one_in(4);
    if (!is_valid)
        spoil(self, &arrays.output);
    return JUDGE(call->primitive->record(recorder, arrays), is_valid);
}

static bool record_any(random_buffers *self, clade_recorder *recorder, command *call) {
    *call = (command){one_in(2) ? PRIMITIVE : (command_kind)random_below(PRIMITIVE),
                      .count = 1 + random_size(MOST_WORDS - 1), (uint32_t)next_random(&seed)};
    return (call->kind == FILL   ? record_fill
            : call->kind == COPY ? record_copy
            : call->kind == ADD  ? record_add
                                 : record_primitive)(self, recorder, call);
}

static void run_at_once(random_buffers *self) {
    command call;
    if (record_any(self, clade_immediate(device), &call))
        mirror(self, &call);
}

static void extend_list(random_buffers *self) {
    list *own = &self->lists[random_below(LISTS)];
    if (own->count == MOST_COMMANDS && one_in(2)) {
        clade_recorder_release(own->recorder);
        MUST(clade_recorder_create(device, &own->recorder));
    } else if (own->count == MOST_COMMANDS) {
        clade_recorder_reset(own->recorder);
    }
    own->count %= MOST_COMMANDS;
    own->count += record_any(self, own->recorder, &own->commands[own->count]);
}

static void submit_list(random_buffers *self) {
    list *own = &self->lists[random_below(LISTS)];
    MUST(clade_submit(own->recorder));
    for (size_t i = 0; i < own->count; i++)
        mirror(self, &own->commands[i]);
}

static void make_buffer(random_buffers *self, size_t slot) {
    size_t count = one_in(4) ? 1 + random_size(MOST_WORDS - 1) : MOST_WORDS;
    mirrored *made = test_copy(&(mirrored){nullptr, test_memory(count * WORD), count}, sizeof *made);
    bool has_data = !one_in(4);
    if (has_data)
        generate_keys(CLADE_U32, (key_distribution)random_below(KEY_DISTRIBUTIONS), next_random(&seed),
                      made->words, count);
    MUST(clade_buffer_create(device,
                             &(clade_buffer_desc){"random", count * WORD, has_data ? made->words : nullptr},
                             &made->buffer));
    clade_buffer_release(self->handles[slot]);
    self->handles[slot] = made->buffer;
    self->slots[slot] = made;
}

static void expect_mirrored(const mirrored *in) {
    uint32_t words[MOST_WORDS];
    MUST(clade_buffer_read(in->buffer, 0, words, in->count * WORD));
    EXPECT_BYTES(words, in->words, in->count * WORD);
}

static void replace_buffer(random_buffers *self) {
    clade_buffer_desc bad = {.size = one_in(2) ? SIZE_MAX - random_below(8) : 4};
    bad.usage = bad.size == 4 ? CLADE_USAGE_MAP_READ | CLADE_USAGE_STORAGE : 0;
    JUDGE(clade_buffer_create(device, &bad, &(clade_buffer *){nullptr}), false);
    size_t slot = random_below(BUFFER_SLOTS);
    expect_mirrored(self->slots[slot]);
    make_buffer(self, slot);
}

static void transfer(random_buffers *self) {
    uint32_t words[MOST_WORDS];
    size_t count = random_size(MOST_WORDS);
    place at = any_place(any_buffer(self), count);
    generate_keys(CLADE_U32, KEYS_UNIFORM, next_random(&seed), words, count);
    if (one_in(2) &&
        JUDGE(clade_buffer_write(at.in->buffer, at.first * WORD, words, count * WORD), fits(at, count)))
        memcpy(at.in->words + at.first, words, count * WORD);
    else if (JUDGE(clade_buffer_read(at.in->buffer, at.first * WORD, words, count * WORD), fits(at, count)))
        EXPECT_BYTES(words, at.in->words + at.first, count * WORD);
    expect_mirrored(at.in);
}

static void map(random_buffers *self) {
    place at = any_place(any_buffer(self), 1);
    clade_buffer *buffer = at.in->buffer;
    void *mapped;
    bool is_mapped =
        JUDGE(clade_buffer_map(buffer, CLADE_USAGE_MAP_WRITE, at.first * WORD, WORD), fits(at, 1));
    if (JUDGE(clade_buffer_get_mapped(buffer, &mapped), is_mapped)) {
        JUDGE(clade_buffer_map(buffer, CLADE_USAGE_MAP_READ, 0, 0), false);
        JUDGE(clade_fill(clade_immediate(device), buffer, 0, WORD, 0), false);
        *(uint32_t *)mapped = ++at.in->words[at.first];
    }
    MUST(clade_buffer_unmap(buffer));
}

static void tend_device(random_buffers *self) {
    clade_device_trim(device);
    MUST(clade_check_faults(device));
    MUST(clade_trace_begin(device));
    JUDGE(clade_trace_begin(device), false);
    submit_list(self);
    clade_trace *trace;
    MUST(clade_trace_end(device, &trace));
    clade_trace_release(trace);
    JUDGE(clade_trace_end(device, &trace), false);
}

void call_on_buffers(random_buffers *self) {
    void (*const calls[])(random_buffers *) = {run_at_once, run_at_once, run_at_once,   extend_list,
                                               extend_list, extend_list, submit_list,   transfer,
                                               transfer,    map,         replace_buffer};
    (one_in(50) ? tend_device : calls[random_below(COUNT_OF(calls))])(self);
}

static void end_random_buffers(void *subject) {
    random_buffers *self = subject;
    for (size_t i = 0; i < BUFFER_SLOTS; i++)
        clade_buffer_release(self->handles[i]);
    for (size_t i = 0; i < LISTS; i++)
        clade_recorder_release(self->lists[i].recorder);
}

random_buffers *begin_random_buffers() {
    random_buffers *self = test_memory(sizeof *self);
    release_later(self, end_random_buffers);
    for (size_t i = 0; i < BUFFER_SLOTS; i++)
        make_buffer(self, i);
    for (size_t i = 0; i < LISTS; i++)
        MUST(clade_recorder_create(device, &self->lists[i].recorder));
    self->ranks = (mirrored){nullptr, test_memory(MOST_WORDS * WORD), MOST_WORDS};
    write_ranks(self->ranks.words, MOST_WORDS);
    self->ranks.buffer = test_buffer(self->ranks.words, MOST_WORDS * WORD);
    self->adder =
        test_pipeline((clade_pipeline_desc){.module = module_of(source), "add", .workgroup_size = {1}});
    clade_device *other;
    MUST(clade_device_create(nullptr, &other));
    MUST(clade_buffer_create(other, &(clade_buffer_desc){.size = MOST_WORDS * WORD}, &self->foreign));
    keep_buffer(self->foreign);
    clade_device_release(other);
    return self;
}
