# shellcheck shell=bash
# Sourced by the tests of whole programs, whose argument is the build directory. They run in an empty folder.
set -euo pipefail
# shellcheck disable=SC2034
root=$(cd "$(dirname "$0")/../.." && pwd) build=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"

# usage: refused WORDS COMMAND...
refused() {
    local status=0
    "${@:2}" >output 2>message || status=$?
    if [ "$status" -ne 1 ] || ! grep -qF -- "$1" message; then
        echo "expected status 1 and '$1' from: ${*:2}; got $status and: $(cat message)" >&2
        return 1
    fi
}
