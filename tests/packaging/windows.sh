#!/usr/bin/env bash
# Cross-compiles both libraries as DLLs for MinGW-w64, with warnings as errors, and links programs to them. Nothing is
# run. Debian's MinGW GCC is too old for the libraries, so Clang builds those, and that GCC the programs.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"
tools=x86_64-w64-mingw32

# Gives Windows this system's headers of a dependency, and an import library with the names of its functions.
# usage: import LIBRARY PACKAGE HEADER...
import() {
    local header
    for header in "${@:3}"; do
        ln -s "$(pkg-config --variable includedir "$2")/$header" windows/include
    done
    {
        echo EXPORTS
        nm --dynamic --defined-only "$(cc -print-file-name="lib$1.so")" | awk -F '[ @]' '$2 == "T" { print $3 }'
    } >"$1.def"
    $tools-dlltool --input-def "$1.def" --dllname "$1.dll" --output-lib "windows/lib/lib$1.dll.a"
    printf '%s\n' "Name: $2" Description: 'Version: 0' "Cflags: -I$PWD/windows/include" "Libs: -L$PWD/windows/lib -l$1" \
        >"windows/lib/$2.pc"
}

mkdir -p windows/{include,lib}
import OpenCL OpenCL CL
import xxhash libxxhash xxhash.h
import qhull_r qhull_r libqhull_r

export PKG_CONFIG_LIBDIR=$PWD/windows/lib PKG_CONFIG_PATH=''
for_windows=(-DCMAKE_SYSTEM_NAME=Windows "-DCMAKE_PREFIX_PATH=$PWD/windows;$PWD/prefix")
# MinGW 10's intrin.h includes one header that Clang calls deprecated, and clashes with another.
quietly cmake -S "$root" -B dlls "${for_windows[@]}" -DCMAKE_BUILD_TYPE=None -DCLADE_WERROR=ON \
    -DCMAKE_C_COMPILER=clang-22 -DCMAKE_C_COMPILER_TARGET=$tools -DCMAKE_RC_COMPILER=$tools-windres \
    -DCMAKE_C_FLAGS='-Wno-#warnings -D__CPUID_H' \
    -DCLADE_BUILD_{TESTS,EXAMPLES,BENCHMARKS}=OFF
quietly cmake --build dlls
install_from dlls

for library in clade clade-physics; do
    $tools-objdump --private-headers "prefix/bin/lib$library.dll" |
        awk '/Name Pointer\] Table/ { inside = 1; next } !NF { inside = 0 } inside { print $NF }' | check_exports $library
done
build_consumer programs "${for_windows[@]}" -DCMAKE_C_COMPILER=$tools-gcc -DWANTS_PHYSICS=ON
# windows.h defines macros with names such as `near` and `interface`.
printf '#include <%s.h>\n' windows clade/opencl clade/physics |
    $tools-gcc -x c -std=c11 -fsyntax-only -Wall -Wextra -Wpedantic -Werror -Iprefix/include -isystem windows/include -
