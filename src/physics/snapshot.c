/* Saving and restoring a world: the frame around a snapshot's contents, and their way to and from the device.
 */
#include "physics/snapshot_layout.h"
#include "physics/stages.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    VERSION = 1,
    CHECKSUM_SIZE = 8,
    LEAST_SIZE = 20 + CHECKSUM_SIZE,
};

#define SIGNATURE 0x646c726f77646c63 /* "cldworld" */

typedef struct header {
    uint64_t signature, size;
    uint32_t version;
} header;

static void pass_header(cld_word_stream *stream, header *head) {
    cld_pass_long(stream, &head->signature);
    cld_pass_words(stream, &head->version, 1);
    cld_pass_long(stream, &head->size);
}

static clade_status transfer(const clade_world *world, const cld_image *image, bool is_upload) {
    const struct {
        cld_store store;
        void *items;
        size_t size;
    } lists[] = {
        {CLD_BODIES, image->bodies, image->body_count * sizeof *image->bodies},
        {CLD_POSES, image->poses, image->body_count * sizeof *image->poses},
        {CLD_MOTIONS, image->motions, image->body_count * sizeof *image->motions},
        {CLD_FORCES, image->forces, (world->has_forces ? image->body_count : 0) * sizeof *image->forces},
        {CLD_JOINTS, image->joints, image->joint_count * sizeof *image->joints},
        {CLD_CONTACTS, image->contacts, image->contact_count * sizeof *image->contacts},
    };
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        clade_buffer *buffer = world->storage.buffers[lists[i].store];
        CLADE_TRY(is_upload ? clade_buffer_write(buffer, 0, lists[i].items, lists[i].size)
                            : clade_buffer_read(buffer, 0, lists[i].items, lists[i].size));
    }
    return CLADE_OK;
}

static int by_bodies_and_parts(const void *left, const void *right) {
    const cld_contact *a = left, *b = right;
    const uint32_t keys[][2] = {{a->a, b->a}, {a->b, b->b}, {a->part_a, b->part_a}, {a->part_b, b->part_b}};
    size_t i = 0;
    while (i < 3 && keys[i][0] == keys[i][1])
        i++;
    return (keys[i][0] > keys[i][1]) - (keys[i][0] < keys[i][1]);
}

/* Gives the size. */
static size_t pass_snapshot(cld_word_stream stream, clade_world *world, cld_image *image) {
    pass_header(&stream, &(header){SIGNATURE, stream.size, VERSION});
    cld_pass_settings(&stream, &world->settings);
    cld_pass_world(&stream, world, image);
    cld_pass_long(&stream, &(uint64_t){stream.output ? XXH64(stream.output, stream.at, 0) : 0});
    return stream.at;
}

static clade_status save(clade_world *world, cld_image *image, void *data, size_t capacity, size_t *size) {
    CLD_REQUIRE(world);
    CLD_REQUIRE(size);
    CLD_REQUIRE_LIST(data, capacity);
    *image = (cld_image){.body_count = world->roster.pool.count,
                         .joint_count = world->joints.pool.count,
                         .contact_count = world->contact_count};
    CLADE_TRY(cld_image_allocate(image));
    *size = pass_snapshot((cld_word_stream){}, world, image);
    if (!data)
        return CLADE_OK;
    if (capacity < *size)
        return CLD_BAD_ARGUMENT("the snapshot takes %zu bytes, but there is room for %zu", *size, capacity);
    CLADE_TRY(cld_apply_edits(world));
    CLADE_TRY(transfer(world, image, false));
    /* So that equal worlds give equal bytes. */
    qsort(image->contacts, image->contact_count, sizeof *image->contacts, by_bodies_and_parts);
    pass_snapshot((cld_word_stream){.output = data, .size = *size}, world, image);
    return CLADE_OK;
}

clade_status clade_world_save(clade_world *world, void *data, size_t capacity, size_t *size) {
    cld_image image = {};
    clade_status status = save(world, &image, data, capacity, size);
    cld_image_release(&image);
    return cld_name_failure(__func__, status);
}

/* Leaves the stream over the contents alone. */
static clade_status check_frame(cld_word_stream *stream) {
    size_t size = stream->size;
    if (size < LEAST_SIZE)
        return CLD_BAD_ARGUMENT("%zu bytes are too few for a snapshot; it may be truncated", size);
    header head = {};
    pass_header(stream, &head);
    if (head.signature != SIGNATURE)
        return CLD_BAD_ARGUMENT("this is not a snapshot: it does not start with \"cldworld\"");
    if (head.version != VERSION)
        return CLD_BAD_ARGUMENT("the snapshot has version %u, but this clade reads version %d", head.version,
                                VERSION);
    if (head.size != size)
        return CLD_BAD_ARGUMENT("the snapshot is %s: it has %zu bytes, but was saved with %" PRIu64,
                                size < head.size ? "truncated" : "too long", size, head.size);
    stream->size -= CHECKSUM_SIZE;
    uint64_t checksum = 0;
    cld_pass_long(&(cld_word_stream){.input = stream->input + stream->size, .size = CHECKSUM_SIZE},
                  &checksum);
    if (checksum != XXH64(stream->input, stream->size, 0))
        return CLD_BAD_ARGUMENT("the snapshot was altered: its checksum does not match");
    return CLADE_OK;
}

static clade_status read_contents(cld_word_stream *stream, clade_world *world, cld_image *image) {
    cld_pass_world(stream, world, image);
    CLADE_TRY(stream->status);
    if (stream->at != stream->size)
        return CLD_BAD_ARGUMENT("%zu bytes follow its last record", stream->size - stream->at);
    CLADE_TRY(cld_pool_count_free(&world->roster.pool));
    return cld_pool_count_free(&world->joints.pool);
}

static clade_status install(clade_world *world, const cld_image *image) {
    CLADE_TRY(cld_reserve(world, CLD_PER_BODY, image->body_count));
    CLADE_TRY(cld_reserve(world, CLD_PER_JOINT, image->joint_count));
    CLADE_TRY(cld_reserve(world, CLD_PER_CONTACT, image->contact_count));
    CLADE_TRY(transfer(world, image, true));
    for (const cld_body *body = image->bodies; body < image->bodies + image->body_count; body++) {
        CLADE_TRY(cld_roster_reserve_scene(&world->roster, body->scene));
        cld_roster_count_body(&world->roster, body->scene, body->type != CLD_EMPTY);
    }
    world->contact_count = (uint32_t)image->contact_count;
    world->joints.is_order_stale = true;
    return cld_run(world, cld_record_earlier_touches);
}

static clade_status restore(clade_device *device, cld_word_stream stream, const clade_world_desc *desc,
                            cld_image *image, clade_world **world) {
    CLADE_TRY(check_frame(&stream));
    clade_world_desc saved = clade_world_defaults();
    cld_pass_settings(&stream, &saved);
    if (stream.status == CLADE_OK) {
        CLADE_TRY(clade_world_create(device, desc ? desc : &saved, world));
        stream.status = read_contents(&stream, *world, image);
    }
    if (stream.status == CLADE_ERROR_INVALID)
        return CLD_BAD_ARGUMENT("the snapshot is not valid: %s", clade_last_error());
    return stream.status == CLADE_OK ? install(*world, image) : stream.status;
}

clade_status clade_world_restore(clade_device *device, const void *data, size_t size,
                                 const clade_world_desc *desc, clade_world **world) {
    if (world)
        *world = nullptr;
    if (!device || !data || !world)
        return CLD_BAD_ARGUMENT("%s: %s is NULL", __func__, !device ? "device" : !data ? "data" : "world");
    cld_image image = {};
    clade_status status =
        restore(device, (cld_word_stream){.input = data, .size = size}, desc, &image, world);
    cld_image_release(&image);
    if (status != CLADE_OK) {
        clade_world_release(*world);
        *world = nullptr;
    }
    return cld_name_failure(__func__, status);
}
