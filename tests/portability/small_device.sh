#!/usr/bin/env bash
# What clade makes of the preloaded small device, and of its flaws.
# shellcheck source=tests/programs/common.sh
source "$(dirname "$0")/../programs/common.sh"
bench=$build/bin/clade-bench

"$bench" --self-check --work upload --size 100 >check.txt
grep '^profile: *gpu$' check.txt
grep 'work-groups of 64, no double precision' check.txt
grep 'buffers of 128 MiB, 16 KiB local' check.txt
refused 'no double precision' "$bench" --work sum --type f64 --size 100 --peer none

SMALL_DEVICE_FLAW=no-int64 refused 'has no 64-bit integers' "$bench" --self-check
SMALL_DEVICE_FLAW=big-endian refused 'is not little-endian' "$bench" --self-check
SMALL_DEVICE_FLAW=narrow-kernels "$bench" --self-check --work merge-sort,select,pile --size 1000
