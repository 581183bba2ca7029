#!/usr/bin/env bash
# For an x86-64 Debian that lacks them: installs GCC 16 and CMake 4.4 with micromamba. Put FOLDER/bin on the PATH.
# usage: ci/toolchain.sh FOLDER
set -euo pipefail
mkdir -p "$1/bin"
folder=$(realpath "$1")

micromamba create --yes --quiet --prefix "$folder/gcc" --channel conda-forge gxx_impl_linux-64=16
micromamba create --yes --quiet --prefix "$folder/cmake" --channel conda-forge cmake=4.4
ln -sf "$folder"/cmake/bin/{cmake,ctest,cpack} "$folder/bin"

# These compilers would otherwise see none of the system's headers and libraries.
system=x86_64-linux-gnu
options="--sysroot=/ -idirafter /usr/include/$system -B/usr/lib/$system -Wl,-rpath-link,/usr/lib/$system"
for names in gcc:gcc cc:gcc g++:g++ c++:g++; do
    wrapper=$folder/bin/${names%:*}
    printf '#!/bin/sh\nexec "%s" %s "$@"\n' "$folder/gcc/bin/x86_64-conda-linux-gnu-${names#*:}" "$options" >"$wrapper"
    chmod +x "$wrapper"
done
