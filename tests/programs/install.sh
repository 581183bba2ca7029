#!/usr/bin/env bash
# Installs clade, then compiles every ```c sample of the manual against that copy, and runs the whole programs.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/../packaging/common.sh"
install_from "$build"

# What the programs of a page print. Those of other pages need only succeed.
declare -A outputs=([README]='-1 0.5 2 3' [runtime]='4 8 12 16' [physics]='0.50' [snapshots]='1 body')

# usage: run_program FILE
run_program() {
    local package=clade
    if grep -qF '<clade/physics.h>' "$1"; then package=clade-physics; fi
    link_with $package cc -std=c11 "$1" -o program
    ./program
}

# usage: compile_fragment FILE
compile_fragment() {
    printf 'clade_status fragment(void) {\n#include "%s"\nreturn CLADE_OK;\n}\n' "$1" >fragment.c
    link_with clade-physics cc -std=c11 -include "$here/fragment_names.h" -Wno-unused -c fragment.c
}

link_with clade cc "$here/compile_kernel.c" -o compile_kernel
shopt -s nullglob
for page in "$root"/README.md "$root"/docs/*.md; do
    name=$(basename "$page" .md)
    mkdir "$name"
    awk -v name="$name" '
        /^ *```/ { file = "" }
        file { print >file }
        /^ *```c$/ { file = sprintf("%s/%04d.c", name, FNR); printf "#line %d \"%s\"\n", FNR + 1, FILENAME >file }' "$page"
    for sample in "$name"/*.c; do
        if grep -q '^int main(' "$sample"; then
            run_program "$sample"
        elif grep -qE '^(COMPUTE\(|kernel )' "$sample"; then
            ./compile_kernel "$(cat "$here/fragment_names.cl" "$sample")"
        else
            compile_fragment "$sample"
        fi
    done >"$name/printed"
done
for name in "${!outputs[@]}"; do
    expect "${outputs[$name]}" cat "$name/printed"
done
