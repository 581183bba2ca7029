#!/usr/bin/env bash
# Checks layout and lints the host code, kernels and scripts. It needs ci/requirements.txt.
# usage: ci/lint.sh BUILD_DIRECTORY
set -euo pipefail
cd "$(dirname "$0")/.."
build=$1

find include src cl_kernels tests benchmarks examples -regextype egrep -regex '.*\.(c|h|cl|cpp|hpp|cu)' -print0 |
    xargs -0 clang-format-22 --dry-run --Werror
find ci tests benchmarks -name '*.sh' -print0 | xargs -0 shellcheck --external-sources .ci/run

ruff format --no-cache --check examples tests
ruff check --no-cache examples tests
mypy --strict --cache-dir "$build/mypy" examples

jq -r '.[].file | select(test("\\.(c|cpp)$") and (contains("/embedded/") | not))' "$build/compile_commands.json" |
    xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-22 --quiet -p "$build" 2> >(grep -v 'warnings\? generated' >&2)

ci/lint_kernels.sh
echo "Lint is clean"
