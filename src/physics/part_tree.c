/* The tree over the triangles of a mesh or the parts of a compound, by halving along the longest side. */
#include "physics/checks.h"
#include "physics/geometry.h"

#include <stdlib.h>

typedef struct entry {
    double key;
    uint32_t item;
} entry;

typedef struct builder {
    const cld_box *boxes;
    entry *entries;
    cld_node *nodes;
    uint32_t count;
} builder;

static int by_key(const void *left, const void *right) {
    const entry *a = left, *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->item > b->item) - (a->item < b->item);
}

/* A leaf has the number of its entry, and an inner node comes after the leaves, by the place where it splits.
 */
static uint32_t node_of(const builder *tree, uint32_t first, uint32_t count) {
    return count == 1 ? first : tree->count + first + count / 2 - 1;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the count. */
static cld_box build(const builder *tree, uint32_t first, uint32_t count, uint32_t next) {
    entry *own = tree->entries + first;
    cld_box all = CLD_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        cld_enclose(&all, tree->boxes[own[i].item].lower);
        cld_enclose(&all, tree->boxes[own[i].item].upper);
    }
    cld_node *node = &tree->nodes[node_of(tree, first, count)];
    cld_vector sides = cld_add(all.upper, -1, all.lower);
    int longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        node->lower[axis] = nextafterf((float)all.lower.at[axis], -INFINITY);
        node->upper[axis] = nextafterf((float)all.upper.at[axis], INFINITY);
        longest = sides.at[axis] > sides.at[longest] ? axis : longest;
    }
    node->content = count == 1 ? own->item : node_of(tree, first, count / 2);
    node->next = next;
    if (count == 1)
        return all;
    for (uint32_t i = 0; i < count; i++)
        own[i].key = tree->boxes[own[i].item].lower.at[longest] + tree->boxes[own[i].item].upper.at[longest];
    qsort(own, count, sizeof *own, by_key);
    uint32_t half = count / 2;
    build(tree, first, half, node_of(tree, first + half, count - half));
    build(tree, first + half, count - half, next);
    return all;
}

void cld_draft_add_parts(cld_draft *draft, const void *items, size_t item_size, const cld_box *boxes,
                         size_t count) {
    cld_geometry *geometry = &draft->shape.geometry;
    geometry->items = cld_draft_add(draft, items, count * item_size);
    if (draft->status != CLADE_OK)
        return;
    builder tree = {boxes, calloc(count, sizeof *tree.entries), calloc(2 * count, sizeof *tree.nodes),
                    (uint32_t)count};
    if (tree.entries && tree.nodes) {
        for (uint32_t i = 0; i < count; i++)
            tree.entries[i].item = i;
        draft->bounds = build(&tree, 0, tree.count, CLD_TREE_END);
        geometry->item_count = tree.count;
        geometry->root = node_of(&tree, 0, tree.count);
        geometry->nodes = cld_draft_add(draft, tree.nodes, (2 * count - 1) * sizeof *tree.nodes);
    } else {
        draft->status = CLD_OUT_OF_MEMORY();
    }
    free(tree.entries);
    free(tree.nodes);
}
