#!/usr/bin/env bash
# shellcheck source=tests/programs/common.sh
source "$(dirname "$0")/common.sh"

diff <("$build/bin/hello") <(echo '2 4 6 8')
[ "$(wc -l <"$root/examples/hello.c")" -lt 40 ]
diff <("$build/bin/tensors") <(echo '-1 -1 12 30 2 0 -6 2')
diff <("$build/bin/beside-clblast") <(echo '0 2 4 6 8')
