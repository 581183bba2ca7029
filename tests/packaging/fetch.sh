#!/usr/bin/env bash
# Builds a user's project that fetches clade from git. That gives static libraries, so it then installs those and
# builds against them. Programs run only after clade's sources, and so its kernel files, are deleted.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

# The working tree rather than its last commit, and without the tests, examples and benchmarks.
mkdir origin
cp -r "$root"/{CMakeLists.txt,cmake,include,src,cl_kernels} origin
export GIT_CONFIG_GLOBAL=/dev/null
git init --quiet --initial-branch main origin
git -C origin add .
git -C origin -c user.name=clade -c user.email= commit --quiet --message clade

without_extras build_consumer fetched -DCLADE_URL="file://$PWD/origin"
mv fetched/sort sort-without-physics
# clade leaves the project's own choices alone, and adds nothing to its installation.
expect 0 awk '/^(BUILD_SHARED_LIBS|CMAKE_BUILD_TYPE|CPACK_.*):.*=./ { n++ } END { print n + 0 }' fetched/CMakeCache.txt
quietly cmake --install fetched --prefix "$PWD/nothing"
test ! -e nothing

build_consumer fetched -DWANTS_PHYSICS=ON -DCLADE_INSTALL=ON
install_from fetched
rm -rf origin fetched/_deps
test -z "$(find . -name '*.cl')"
expect '1 2 3' ./sort-without-physics
run_consumer fetched

# Within a program, the archives' other names must not clash with its own or with each other.
nm --extern-only --defined-only --just-symbols "$libraries"/libclade{,-physics}.a | sort >names
diff names <(grep -E '^(clade|cld)_' names | uniq)

without_extras build_consumer found -DCMAKE_PREFIX_PATH="$PWD/prefix"
without_extras refused 'needs Qhull' cmake found -DWANTS_PHYSICS=ON
build_consumer found -DWANTS_PHYSICS=ON
run_consumer found

mkdir linked
link_with clade cc consumer/sort.c -o linked/sort
link_with '--static clade-physics' cc consumer/fall.c -o linked/fall
run_consumer linked
# The archives can also be part of a shared library.
link_with clade-physics cc -shared -fPIC -Wl,--no-undefined consumer/fall.c -o plugin.so
