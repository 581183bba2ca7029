#!/usr/bin/env bash
# The installed headers compile as C and C++, and the shared libraries export what they declare and nothing else.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"
install_from "$build"

for header in prefix/include/clade/*.h; do
    for language in 'c -std=c11' 'c -std=c23' 'c++ -std=c++11' 'c++ -std=c++20' 'c++ -std=c++23'; do
        read -ra options <<<"$language"
        cc -x "${options[@]}" -fsyntax-only -Wall -Wextra -pedantic-errors -Werror -Iprefix/include - \
            <<<"#include <clade/${header##*/}>"
    done
done

version=$(pkg-config --modversion clade)
for library in clade clade-physics; do
    readelf --dynamic "$libraries/lib$library.so" | grep -F "soname: [lib$library.so.${version%.*}]" >/dev/null
    nm --dynamic --defined-only --just-symbols "$libraries/lib$library.so" | check_exports $library
done
needed=$(ldd "$libraries/libclade.so")
[[ $needed != *qhull* ]]

# A function outside extern "C" would not link.
{
    printf '#include <clade/%s.h>\n' opencl physics
    declared_in prefix/include/clade/*.h | sed 's/.*/auto *address_of_& = &;/'
    echo 'int main() { return *clade_last_error(); }'
} >everything.cpp
link_with clade-physics c++ everything.cpp -o everything
./everything
