/* Long runs hold no more at their end than early on. CLADE_TEST_FULL makes the steps 100,000 from 3,000. */
#include "faults/watched/sweep.h"
#include "support/fairground.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int SORTS = 10000;
constexpr int LONGEST_SORT = 20000;
constexpr int VISITORS = 16;
constexpr int STEPS_PER_VISITOR = 5;
constexpr int PROBES = 100;           /* in a run */
constexpr int HOST_SLACK = 16 << 10;  /* a step's list of launches varies in length */
constexpr int HEAP_SLACK = 256 << 10; /* PoCL's share wanders by some 70 KB */

typedef struct footprint {
    double host_bytes, driver_references, device_bytes;
    double heap_bytes; /* the driver's too; 0 under a sanitizer, whose own check finds what it leaks */
} footprint;

static void raise_peak(double *peak, double value) {
    *peak = value > *peak ? value : *peak;
}

static void note_footprint(footprint *peak) {
    MUST(clade_device_wait(device));
    holdings now = current_holdings();
    struct mallinfo2 heap = mallinfo2();
    raise_peak(&peak->host_bytes, (double)now.host_bytes);
    raise_peak(&peak->driver_references, (double)now.driver_references);
    raise_peak(&peak->device_bytes, (double)clade_device_get_usage(device).buffer_bytes);
    raise_peak(&peak->heap_bytes, (double)(heap.uordblks + heap.hblkhd));
}

/* The first half of the run lets buffers grow and kernels compile. */
static void expect_flat(size_t rounds, void (*work)(void *subject, size_t round), void *subject) {
    footprint peaks[2] = {};
    for (size_t round = 0; round < rounds; round++) {
        work(subject, round);
        if ((round + 1) % (rounds / PROBES) == 0)
            note_footprint(&peaks[round >= rounds / 2]);
    }
    printf("%zu rounds; bytes by half: host %.0f, %.0f; device %.0f, %.0f; heap %.0f, %.0f ... ", rounds,
           peaks[0].host_bytes, peaks[1].host_bytes, peaks[0].device_bytes, peaks[1].device_bytes,
           peaks[0].heap_bytes, peaks[1].heap_bytes);
    EXPECT_BETWEEN(peaks[1].host_bytes, 1, peaks[0].host_bytes + HOST_SLACK);
    EXPECT_BETWEEN(peaks[1].driver_references, 1, peaks[0].driver_references);
    EXPECT_BETWEEN(peaks[1].device_bytes, 1, peaks[0].device_bytes);
    EXPECT_BETWEEN(peaks[1].heap_bytes, 0, peaks[0].heap_bytes + HEAP_SLACK);
}

typedef struct sorter {
    uint32_t *pool, *words;
    size_t wrong_results;
} sorter;

static void sort_once(void *subject, size_t round) {
    sorter *self = subject;
    size_t count = round % 1000 == 0 ? LONGEST_SORT : random_size(LONGEST_SORT),
           size = count * sizeof(uint32_t);
    const uint32_t *input = self->pool + random_below(LONGEST_SORT);
    memcpy(self->words, input, size);
    clade_buffer *buffer = nullptr;
    if (round % 2)
        MUST(clade_buffer_create(device, &(clade_buffer_desc){.size = size, input}, &buffer));
    clade_sort_desc desc = {buffer ? clade_device_array(CLADE_U32, buffer, 0, count)
                                   : clade_host_array(CLADE_U32, self->words, count),
                            .algorithm = (clade_sort_algorithm)(round % 3)};
    MUST(clade_sort(clade_immediate(device), &desc));
    if (buffer)
        MUST(clade_buffer_read(buffer, 0, self->words, size));
    clade_buffer_release(buffer);
    uint64_t balance = 0;
    for (size_t i = 0; i < count; i++) {
        balance += mix_bits(self->words[i]) - mix_bits(input[i]);
        self->wrong_results += i > 0 && self->words[i - 1] > self->words[i];
    }
    self->wrong_results += balance != 0;
}

static void sorts_of_varying_size_keep_memory_flat() {
    switch_to_watched_device((clade_device_desc){});
    sorter self = {test_memory(2 * sizeof(uint32_t[LONGEST_SORT])),
                   test_memory(sizeof(uint32_t[LONGEST_SORT]))};
    generate_keys(CLADE_U32, KEYS_UNIFORM, seed, self.pool, 2 * LONGEST_SORT);
    expect_flat(SORTS, sort_once, &self);
    CU_ASSERT_EQUAL(self.wrong_results, 0);
}

typedef struct crowd {
    fairground scene;
    clade_body_id visitors[VISITORS];
    size_t events;
} crowd;

/* Each visitor drops on a spot of its own, and every other one is tied to its neighbour. */
static void swap_visitor(crowd *self, size_t arrival) {
    clade_world *world = self->scene.world;
    size_t spot = arrival % VISITORS;
    clade_body_id *id = &self->visitors[spot];
    if (arrival >= VISITORS)
        MUST(clade_world_remove_bodies(world, id, 1));
    clade_vec3 at = {3 * (float)spot, random_between(0.3f, 1), 6};
    /* Not through the helpers, which keep their memory until the test ends. */
    clade_body_desc body =
        body_at(self->scene.shapes[random_below(COUNT_OF(self->scene.shapes))], at.x, at.y, at.z);
    MUST(clade_world_add_bodies(world, &body, 1, id));
    if (spot % 2 == 0)
        return;
    clade_body_state neighbour;
    MUST(clade_world_get_bodies(world, id - 1, 1, &neighbour));
    join(world, (clade_joint_desc){CLADE_JOINT_DISTANCE, id[-1], *id, neighbour.position, at});
}

static void step_once(void *subject, size_t round) {
    crowd *self = subject;
    if (round % STEPS_PER_VISITOR == 0)
        swap_visitor(self, round / STEPS_PER_VISITOR);
    MUST(clade_world_step(self->scene.world, STEP));
    size_t events;
    MUST(clade_world_get_contact_events(self->scene.world, nullptr, 0, &events));
    self->events += events;
}

static void steps_with_bodies_coming_and_going_keep_memory_flat() {
    switch_to_watched_device((clade_device_desc){});
    size_t steps = getenv("CLADE_TEST_FULL") ? 100000 : 3000;
    crowd self = {build_fairground(clade_world_defaults(), 4)};
    expect_flat(steps, step_once, &self);
    clade_world_stats stats = clade_world_get_stats(self.scene.world);
    CU_ASSERT(stats.bodies == self.scene.body_count + VISITORS && stats.non_finite_bodies == 0);
    CU_ASSERT(self.events > steps / STEPS_PER_VISITOR);
}

CU_TestInfo soak_tests[] = {
    TEST(sorts_of_varying_size_keep_memory_flat),
    TEST(steps_with_bodies_coming_and_going_keep_memory_flat),
    CU_TEST_INFO_NULL,
};
