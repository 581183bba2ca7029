#!/usr/bin/env bash
# shellcheck source=tests/programs/common.sh
source "$(dirname "$0")/common.sh"

# Each depth occurs 1000 times, and the lowest id at depth 100 comes first.
diff <("$build/bin/cull") - <<END
frame 0: 100000 visible, mean depth 50.5, particle 300 first
frame 1: 76000 visible, mean depth 62.5, particle 725 first
frame 2: 51000 visible, mean depth 75.0, particle 150 first
END
