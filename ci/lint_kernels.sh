#!/usr/bin/env bash
# Lints every kernel program, with defines that between them reach each branch but those of users' own code.
set -euo pipefail
cd "$(dirname "$0")/.."

# usage: tidy FILE [DEFINE...]
tidy() {
    local defines=("${@:2}")
    clang-tidy-22 --quiet --config-file=cl_kernels/.clang-tidy "$1" -- -x cl -cl-std=CL1.2 -Wall -Icl_kernels \
        -Xclang -finclude-default-header "${defines[@]/#/-D}" 2> >(grep -v 'warnings\? generated' >&2)
}

# usage: order NAME
order() {
    echo "$1_TYPE=uint $1_BITS=32 $1_IS_SIGNED=1 $1_IS_FLOAT=1"
}

read -ra orders <<<"$(order KEY) $(order FIELD) $(order LABEL)"
here=cl_kernels/primitives
for size in 1 64; do
    serial=$((size == 1)) group=$((size > 1))
    tile=("WORKGROUP_SIZE=$size" ITEMS=4 HAS_PTX=0 "${orders[@]}")
    call=("${tile[@]}" {INPUT,KEYS,VALUES,OUTPUT,SECOND_OUTPUT}_TYPE=uint)
    scan=("${call[@]}" SUM_SIZE=32 "LOOKS_BACK=$group" IS_IN_PLACE=0 POLLS=1 REVERSES_TILES=0 SUMS_PER_WORKITEM=2
        "CLEANS_UP=$group" "HAS_FENCE=$group")
    sort=(ELEMENT=uint VALUE=uint "HAS_VALUES=$serial" "IS_BARE=$group" IS_DESCENDING=0 HAS_USER_ORDER=0 IS_RECORD=0
        FIRST_BIT=0 RANK_BITS=32 "IS_SERIAL=$serial")
    radix=("${tile[@]}" "${sort[@]}" DIGIT_BITS=6 LEAF_BINS=256 SUM_COLUMNS=1 COUNTER_COPIES=2 SWAP_ROUNDS=4
        REFINEMENTS=1 "JOINS_LEVELS=$group" POLLS=1)

    tidy $here/mask.cl "${call[@]}" HAS_USER_PREDICATE=0 TESTS_VALUE=0
    tidy $here/bound.cl "${call[@]}" "${sort[@]}" IS_UPPER=0 FAN_BITS=$((3 + serial)) NODE=uint$((8 << serial))
    tidy $here/sort/top_of_tile.cl "${call[@]}" "${sort[@]/IS_SERIAL=1/IS_SERIAL=0}" WRITES_INDICES=0
    tidy $here/sort/indices.cl "${tile[@]}"
    tidy $here/sort/merge_sort.cl "${tile[@]}" "${sort[@]}" OFFSETS_WORKGROUP_SIZE=1 "IS_SHORT=$group" \
        MERGED=4 "MERGES_FOUR=$group"
    tidy $here/sort/radix_leaves.cl "${radix[@]}" IS_ORDERED=0
    tidy $here/sort/segments.cl "${radix[@]}" IS_ORDERED=0 CHECKED_ITEMS=4
    for flag in 0 1; do
        tidy $here/sort/radix_levels.cl "${radix[@]}" "IS_ORDERED=$flag"
        tidy $here/permute.cl "${call[@]}" "IS_GATHER=$flag"
        tidy $here/histogram.cl "${call[@]}" "HAS_EDGES=$serial" "LOCAL_BINS=$flag"
        tidy $here/scan/top_k.cl "${scan[@]}" "${sort[@]}" IS_SCAN=1 WRITES_INDICES=0 "COUNTS_DIGITS=$flag"
        tidy $here/scan/select.cl "${scan[@]}" "IS_SCAN=$flag" "KEEPS=$((flag + group))" KEEPS_REST=0 HAS_VALUES=1 \
            HAS_USER_PREDICATE=0 TESTS_VALUE=0 HAS_USER_EQUALITY=0
        tidy $here/scan/fold.cl "${scan[@]}" "IS_SCAN=$flag" "HAS_KEYS=$flag" IS_REDUCTION=1 IS_INCLUSIVE=0 \
            "OPERATION=$group" IS_EXACT=0 ADDEND=float TOTAL=float COUNTS_ELEMENTS=0 IS_MAXIMUM=0 "GIVES_INDEX=$flag" IS_RECORD=1
    done
done
for program in world collision joints events shelf rays probes; do
    tidy cl_kernels/physics/$program.cl ITEMS=1 HAS_ANY_SHAPE=1
done
tidy examples/crumble/draw.cl
tidy examples/crumble/voxelize.cl

# clade itself supplies <clade/wgsl.cl> to a kernel.
headers=$(mktemp -d)
trap 'rm -r "$headers"' EXIT
mkdir "$headers/clade"
echo '#include "lib/wgsl.cl"' >"$headers/clade/wgsl.cl"
for kernel in examples/tensors/tensors.cl tests/wgsl/*.cl; do
    CPATH=$headers tidy "$kernel"
done
