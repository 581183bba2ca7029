#!/usr/bin/env bash
# Makes the .deb, unpacks it, and builds a user's project against it with find_package.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

quietly cpack --config "$build/CPackConfig.cmake" -B packages
package=$(echo packages/clade_*.deb)
dpkg-deb --raw-extract "$package" unpacked
use_prefix unpacked/usr

expect "$(pkg-config --modversion clade)" dpkg-deb --field "$package" Version
for dependency in libopencl libxxhash libqhull; do
    grep -q "^Depends:.*$dependency" unpacked/DEBIAN/control
done
grep -rq ldconfig unpacked/DEBIAN
# It holds no kernel files, and nothing that is not clade's.
test -z "$(find unpacked -name '*.cl' -o -type f ! -path 'unpacked/DEBIAN/*' ! -path '*clade*')"

without_extras build_consumer found -DCMAKE_PREFIX_PATH="$PWD/unpacked/usr" -DWANTS_PHYSICS=OFF
build_consumer found -DWANTS_PHYSICS=ON
grep -qx "clade_DIR:PATH=$libraries/cmake/clade" found/CMakeCache.txt
run_consumer found
