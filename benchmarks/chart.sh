#!/usr/bin/env bash
# Draws each result of clade-bench --json against its fastest peer. It needs jq and gnuplot.
# usage: benchmarks/chart.sh RESULTS.json... >CHART.svg
set -euo pipefail
[ $# -gt 0 ] || { echo "usage: $0 RESULTS.json... >CHART.svg" >&2 && exit 1; }

# The first row is the title. Text reaches gnuplot as data, never as commands.
rows=$(mktemp)
trap 'rm -f "$rows"' EXIT
jq -rs 'def plain: tostring | gsub("[\"[:cntrl:]]"; "?");
    ([.[].results[] | select(.peers != [])] | if . == [] then error("no result has a peer") else . end) as $results
    | "\([.[].device] | unique | join(", ") | plain): the time of the fastest peer over that of clade\t1",
      ($results | map(.peer = (.peers | min_by(.ratio))) | sort_by(-.peer.ratio)[]
       | "\([.work, .type, (.data | select(. != "uniform")), .size] | map(values) | join(" ") | plain), \(.peer.name)\t\(.peer.ratio)")' \
    "$@" >"$rows"

gnuplot -c /dev/stdin "$rows" <<'PLOT'
set datafile separator "\t"
stats ARG1 using 2 every ::1 nooutput
set terminal svg size 860, 90 + 18 * STATS_records font "sans,12" noenhanced background "white"
set logscale x 2
set xrange [STATS_min < 0.6 ? STATS_min / 1.3 : 0.5 : STATS_max < 1.5 ? 2 : STATS_max * 1.4]
set yrange [STATS_records - 0.3 : -2]
set grid xtics
set tics nomirror
set ytics scale 0
set border 1
set style fill solid noborder
unset key
plot ARG1 every ::1 using 2:0:(1):2:($0 - 0.35):($0 + 0.35):($2 < 1 ? 0xc0504d : 0x3b7bbf):ytic(1) with boxxyerror linecolor rgb variable, \
     ARG1 every ::1 using ($2 < 1 ? 1 : $2):0:(sprintf(" %.2fx", $2)) with labels left, \
     ARG1 every ::0::0 using 2:(-1.5):1 with labels left
PLOT
