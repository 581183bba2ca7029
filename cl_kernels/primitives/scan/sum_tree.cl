/* The sums that a scan's tiles share. Level 0 has one for each tile, and each level above one for every FAN
 * of the level below. What lies before a tile is a few sums from each level, always the same ones, so floats
 * repeat.
 *
 * With LOOKS_BACK the tiles fill the tree while they run. Each word then holds 16 bits of a sum and a flag,
 * since OpenCL orders nothing between two words. A tile polls for POLLS turns, and then works out a missing
 * sum itself. */
#ifndef CLADE_KERNELS_SCAN_SUM_TREE_CL
#define CLADE_KERNELS_SCAN_SUM_TREE_CL

#include "primitives/scan/tile.cl"

#define FAN (1U << CLD_SCAN_FAN_BITS)
#define SUM_WORDS ((sizeof(sum_t) + 1) / 2)
#define IS_READY 0x10000U

/* A node packs its index and its level. These two are none of the tree's. */
#define NO_NODE 0U
#define ALL_BEFORE UINT_MAX

INLINE uint node_at(uint level, uint index) {
    return index * 8 + level + 1;
}

INLINE uint level_of(uint node) {
    return (node - 1) % 8;
}

INLINE uint index_of(uint node) {
    return (node - 1) / 8;
}

typedef struct sum_tree {
    global uint *words;
    uint tiles;
} sum_tree;

typedef union sum_parts {
    sum_t sum;
    ushort parts[SUM_WORDS];
} sum_parts;

INLINE global uint *words_of(sum_tree tree, uint node) {
    uint index = index_of(node);
    for (uint level = 0; level < level_of(node); level++)
        index += tree.tiles >> level * CLD_SCAN_FAN_BITS;
    return tree.words + CLD_SUMS_OFFSET + (ulong)index * SUM_WORDS;
}

INLINE void empty_tree(sum_tree tree) {
    for (uint i = get_local_id(0); i < (tree.tiles + tree.tiles / (FAN - 1)) * SUM_WORDS; i += WORKGROUP_SIZE)
        tree.words[CLD_SUMS_OFFSET + i] = 0;
}

INLINE void write_node(sum_tree tree, uint node, sum_t sum) {
    global uint *words = words_of(tree, node);
    sum_parts split = {sum};
    UNROLL
    for (uint i = 0; i < SUM_WORDS; i++) {
        if (LOOKS_BACK)
            store_for_all_groups(words + i, IS_READY | split.parts[i]);
        else
            words[i] = IS_READY | split.parts[i];
    }
}

/* Gives whether the sum was there by the last of 1 + `polls` tries. */
INLINE bool read_node(sum_tree tree, uint node, uint polls, sum_t *sum) {
    global uint *words = words_of(tree, node);
    sum_parts split;
    uint flags;
    do {
        flags = IS_READY;
        UNROLL
        for (uint i = 0; i < SUM_WORDS; i++) {
            uint word = LOOKS_BACK ? load_from_all_groups(words + i) : words[i];
            split.parts[i] = (ushort)word;
            flags &= word;
        }
    } while (flags == 0 && polls-- > 0);
    *sum = split.sum;
    return flags != 0;
}

/* The newest nodes above level 0 are still being worked out, so a tile takes more of the level below instead.
 */
INLINE uint slots_at(uint level) {
    return FAN * (LOOKS_BACK && level == 0 ? 4 : LOOKS_BACK && level == 1 ? 2 : 1);
}

/* The nodes that cover the tiles before `tile` take slots from the newest back. Gives how many slots that
 * makes, and the node in `slot`. */
INLINE uint cover_tiles(uint tile, uint slot, uint *node) {
    uint slots = 0;
    for (uint level = 0, end = tile; end > 0; slots += slots_at(level++)) {
        uint above = sub_sat(end / FAN, slots_at(level) / FAN - 1);
        if (slot - slots < end - above * FAN)
            *node = node_at(level, end - 1 - (slot - slots));
        end = above;
    }
    return slots;
}

/* Adds up the nodes that make `wanted`. If any is not there, `missing` is raised to one that is not. */
INLINE sum_t sum_nodes(local group_scan_memory *memory, local uint *missing, sum_tree tree, uint wanted,
                       uint tile, uint polls) {
    uint unused, slots = wanted == ALL_BEFORE ? cover_tiles(tile, 0, &unused) : FAN;
    sum_t sum = no_sum();
    for (uint first = 0; first < slots; first += WORKGROUP_SIZE) {
        uint place = first + fresh_local_id(), node = NO_NODE;
        if (place < slots && wanted == ALL_BEFORE)
            cover_tiles(tile, slots - 1 - place, &node);
        else if (place < slots)
            node = node_at(level_of(wanted) - 1, index_of(wanted) * FAN + place);
        sum_t own = no_sum(), total;
        if (node != NO_NODE && !read_node(tree, node, polls, &own))
            atomic_max(missing, node);
        group_scan(memory, own, &total);
        sum = sum_of(sum, total);
        /* With a barrier here, PoCL 7 runs a lone work-item's scan twice, which spoils one in place. */
        if (WORKGROUP_SIZE > 1)
            local_barrier();
    }
    return sum;
}

#if LOOKS_BACK
/* A tile that is scanned in place writes its sum before its output. So if the sum is still missing after its
 * input was read, that input was whole. */
INLINE void stand_in_for(sum_tree tree, uint node, sum_t sum) {
    sum_t theirs;
    if (IS_IN_PLACE)
        fence_for_all_groups();
    if (!IS_IN_PLACE || !read_node(tree, node, 0, &theirs))
        write_node(tree, node, sum);
}

/* The sum before `tile`, whose own is written. The last tile under a node first writes that node. */
INLINE sum_t look_back(local group_scan_memory *memory, local uint *missing, const call_arrays *arrays,
                       ends_t ends, sum_tree tree, uint tile) {
    uint level = 1, helped = NO_NODE, polls = POLLS;
    for (;;) {
        uint bits = level * CLD_SCAN_FAN_BITS;
        bool is_last_under = ((tile + 1) & ((1U << bits) - 1)) == 0;
        uint wanted = helped != NO_NODE ? helped : is_last_under ? node_at(level, tile >> bits) : ALL_BEFORE;
        sum_t sum;
        if (wanted != ALL_BEFORE && level_of(wanted) == 0)
            sum = sum_tile_directly(memory, arrays, ends, (size_t)index_of(wanted) * TILE);
        else
            sum = sum_nodes(memory, missing, tree, wanted, tile, polls);
        uint absent = *missing;
        if ((absent == NO_NODE) & (wanted == ALL_BEFORE))
            return sum;
        local_barrier();
        if (get_local_id(0) == 0) {
            if (absent == NO_NODE)
                stand_in_for(tree, wanted, sum);
            *missing = NO_NODE;
        }
        global_barrier();
        level += (absent == NO_NODE) & (helped == NO_NODE);
        polls = absent == NO_NODE ? polls : 0;
        helped = absent;
    }
}
#endif

#endif
