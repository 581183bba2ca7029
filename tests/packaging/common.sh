# shellcheck shell=bash
# Sourced by the tests of what clade installs.
# shellcheck source=tests/programs/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../programs/common.sh"
set -E
here=$root/tests/packaging
unset CLADE_KERNEL_DIR

# Shows the output only on failure.
quietly() {
    "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" - <<<"failed: $*" >&2 && exit 1; }
}

# usage: expect OUTPUT COMMAND...
expect() {
    "${@:2}" >"$scratch/output"
    diff <(echo "$1") "$scratch/output"
}

# Has pkg-config find the copy under PREFIX, and sets `libraries` to its folder. usage: use_prefix PREFIX
use_prefix() {
    libraries=$(dirname "$(dirname "$(find "$(realpath "$1")" -name clade.pc)")")
    export PKG_CONFIG_PATH=$libraries/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
}

# Installs a build, and moves it to ./prefix to show that it holds no path of its own. usage: install_from BUILD
install_from() {
    quietly cmake --install "$1" --prefix "$PWD/first"
    mv first prefix
    use_prefix prefix
}

# usage: link_with PKG_CONFIG_ARGUMENTS COMPILER ARGUMENT...
link_with() {
    local wanted flags
    read -ra wanted <<<"$1"
    read -ra flags < <(pkg-config --cflags --libs "${wanted[@]}")
    "${@:2}" -Wall -Wextra -Werror "${flags[@]}" -Wl,-rpath,"$libraries"
}

# usage: build_consumer FOLDER CMAKE_ARGUMENT...
build_consumer() {
    cp -ru "$here/consumer" .
    quietly cmake -S consumer -B "$@"
    quietly cmake --build "$1"
}

# usage: run_consumer FOLDER
run_consumer() {
    expect '1 2 3' "$1/sort"
    expect -0.16 "$1/fall"
}

# Runs a command with no C++ compiler, and with Qhull and every other pkg-config package but xxHash hidden.
without_extras() {
    mkdir -p bare/libqhull_r
    cp "$(pkg-config --variable pcfiledir libxxhash)/libxxhash.pc" bare
    echo '#error Qhull is hidden' >bare/libqhull_r/qhull_ra.h
    PKG_CONFIG_LIBDIR=$PWD/bare PKG_CONFIG_PATH='' CPATH=$PWD/bare CXX=false "$@"
}

# The functions that these public headers declare. usage: declared_in HEADER...
declared_in() {
    cat "$@" | tr '\n' ' ' | grep -oP 'CLADE_API [\w *]*?\K\bclade_\w+(?=\()' | sort
}

# Reads the names that a library exports, and compares them with its headers. usage: check_exports LIBRARY
check_exports() {
    local headers=("$root"/include/clade/physics.h)
    [ "$1" = clade-physics ] || mapfile -t headers < <(find "$root/include/clade" -name '*.h' ! -name physics.h)
    diff <(declared_in "${headers[@]}") <(sort)
}
