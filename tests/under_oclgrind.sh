#!/usr/bin/env bash
# Runs a command on Oclgrind, and fails on any race or bad access that it reports.
set -euo pipefail
log=$(mktemp)
trap 'rm -f "$log"' EXIT
unset CLADE_DEVICE
status=0
# The optimiser and the inliner make intrinsics that Oclgrind cannot interpret.
oclgrind --build-options '-cl-opt-disable -DINLINE=static' \
    --data-races --uniform-writes --max-errors 20 --num-threads 1 --log "$log" "$@" || status=$?
cat "$log"
[ "$status" -eq 0 ] && [ ! -s "$log" ]
