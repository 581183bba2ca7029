#!/usr/bin/env bash
# Installs what is missing, builds with warnings as errors, lints, and runs every test.
set -euo pipefail
cd "$(dirname "$0")/.."
source ci/packages.sh
install_missing "${build_packages[@]}" libcunit1-dev oclgrind assimp-testmodels jq \
    clang-22 clang-format-22 clang-tidy-22 shellcheck libboost-dev libhwy-dev libbullet-dev libclblast-dev \
    python3-venv mesa-vulkan-drivers libvulkan1 mesa-opencl-icd libopenmpi-dev openmpi-bin \
    gcc-mingw-w64-x86-64 file git gnuplot-nox

build() {
    cmake -S . -B "$1" -DCLADE_WERROR=ON "${@:2}"
    cmake --build "$1" --parallel "$(nproc)"
}

run_tests() {
    ctest --test-dir "$1" --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}"
}

python3 -m venv build-python
build-python/bin/pip install --quiet --disable-pip-version-check --requirement ci/requirements.txt
PATH=$PWD/build-python/bin:$PATH

build build-test
ci/lint.sh build-test
run_tests build-test

build build-sanitized -DCLADE_SANITIZE=address,undefined -DCLADE_BUILD_PEERS=OFF -DCMAKE_BUILD_TYPE=RelWithDebInfo
# NVIDIA's driver maps memory where AddressSanitizer keeps a gap. The leak check guesses the bounds of a loaded
# driver's thread-local memory, and crashes when it guesses wrong.
export ASAN_OPTIONS=protect_shadow_gap=0:intercept_tls_get_addr=0
export LSAN_OPTIONS="suppressions=$PWD/tests/leaks.supp:print_suppressions=0"
run_tests build-sanitized --tests-regex '^(runtime|sorts-cpu|primitives-cpu|physics-cpu|chunks-cpu|faults|random-calls|bench)$'

build build-threads -DCLADE_SANITIZE=thread -DCLADE_BUILD_{BENCHMARKS,EXAMPLES}=OFF -DCMAKE_BUILD_TYPE=RelWithDebInfo
# Drivers and OpenMP are not built with the sanitizer, so it cannot see how they order their own threads.
OMP_NUM_THREADS=1 TSAN_OPTIONS=ignore_noninstrumented_modules=1 run_tests build-threads --tests-regex '^runtime$'
