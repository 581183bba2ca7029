#!/usr/bin/env bash
# Installs clade, then builds and runs each whole program in the docs against that copy.
# shellcheck source=tests/programs/common.sh
source "$(dirname "$0")/common.sh"

cmake --install "$build" --prefix "$PWD/prefix" >/dev/null
PKG_CONFIG_PATH=$(dirname "$(find "$PWD/prefix" -name clade.pc)")
export PKG_CONFIG_PATH LD_LIBRARY_PATH=$PKG_CONFIG_PATH/..${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

# usage: check_sample PAGE PACKAGE OUTPUT
check_sample() {
    local flags
    awk '/^```/ { inside = !seen && $0 == "```c"; seen = seen || inside; next } inside' "$root/$1" >sample.c
    read -ra flags < <(pkg-config --cflags --libs "$2")
    cc -std=c11 -Wall -Werror sample.c "${flags[@]}" -o sample
    diff <(./sample) <(echo "$3")
}

check_sample README.md clade '-1 0.5 2 3'
check_sample docs/runtime.md clade '4 8 12 16'
check_sample docs/physics.md clade-physics '0.50'
check_sample docs/snapshots.md clade-physics '1 body'
