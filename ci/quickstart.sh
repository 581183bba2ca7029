#!/usr/bin/env bash
# Installs what is missing, builds clade and runs crumble. Arguments go to crumble; try --help.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=ci/packages.sh
source "$root/ci/packages.sh"
install_missing "${build_packages[@]}"

cmake -S "$root" -B "$root/build" --log-level=WARNING -DCLADE_BUILD_EXAMPLES=ON
cmake --build "$root/build" --target crumble --parallel "$(nproc)"
"$root/build/bin/crumble" "$@"
