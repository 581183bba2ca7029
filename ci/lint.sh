#!/usr/bin/env bash
# Checks layout and lints the host code, kernels and scripts. usage: ci/lint.sh BUILD_DIRECTORY
set -euo pipefail
cd "$(dirname "$0")/.."
build=$1

find include src cl_kernels tests benchmarks examples -regextype egrep -regex '.*\.(c|h|cl|cpp|hpp|cu)' -print0 |
    xargs -0 clang-format --dry-run --Werror
find ci tests -name '*.sh' -print0 | xargs -0 shellcheck --external-sources .ci/run

jq -r '.[].file | select(test("\\.(c|cpp)$") and (contains("/embedded/") | not))' "$build/compile_commands.json" |
    xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy --quiet -p "$build" 2> >(grep -v 'warnings\? generated' >&2)

# usage: tidy_kernel FILE [DEFINE...]
tidy_kernel() {
    local defines=("${@:2}")
    clang-tidy --quiet --config-file=cl_kernels/.clang-tidy "$1" -- -x cl -cl-std=CL1.2 -Wall -Icl_kernels \
        -Xclang -finclude-default-header "${defines[@]/#/-D}" 2> >(grep -v 'warnings\? generated' >&2)
}

keys=(KEY_BITS=32 KEY_IS_SIGNED=1 KEY_IS_FLOAT=1)
for size in 1 64; do
    shape=("WORKGROUP_SIZE=$size" ITEMS=3)
    tidy_kernel cl_kernels/primitives/mask.cl "${shape[@]}" "${keys[@]}" FIELDS_PER_ELEMENT=2
    tidy_kernel cl_kernels/primitives/scan.cl "${shape[@]}" SUM=float SUM_IS_FLOAT=1
    tidy_kernel cl_kernels/primitives/compact.cl "${shape[@]}" ELEMENT=ulong SUM_IS_FLOAT=0
    tidy_kernel cl_kernels/primitives/merge_sort.cl "${keys[@]}" ITEMS=3 "IS_SERIAL=$((size == 1))" \
        {BLOCK,MERGE,OFFSETS}_WORKGROUP_SIZE="$size" ELEMENT=uint IS_RECORD=0 VALUE=uint HAS_VALUES=1 IS_DESCENDING=0
done
tidy_kernel cl_kernels/physics/world.cl ITEMS=1
tidy_kernel examples/crumble/draw.cl
tidy_kernel examples/crumble/voxelize.cl
echo "Lint is clean"
