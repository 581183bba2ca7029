# shellcheck shell=bash
# Sourced by the other scripts: the Debian and Ubuntu packages that clade needs, and their installation.
# GCC 16 and CMake 4.4 must be on the PATH already.

# shellcheck disable=SC2034
build_packages=(build-essential pkg-config ocl-icd-opencl-dev opencl-headers pocl-opencl-icd
    libxxhash-dev libqhull-dev libassimp-dev libstb-dev libcjson-dev)

install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. clade needs the likes of: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing: ${missing[*]}"
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
