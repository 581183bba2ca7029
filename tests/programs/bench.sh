#!/usr/bin/env bash
# shellcheck source=tests/programs/common.sh
source "$(dirname "$0")/common.sh"
bench=$build/bin/clade-bench

works=sort,sort-pairs,sort-segments,merge-sort,merge,top-k,lower-bound,mask,compact,select,partition,unique,scan
works+=,scan-by-key,sum,min,max,argmin,sum-by-key,run-length,histogram,histogram-edges,gather,scatter
works+=,dispatches,upload,first-sort,pile
"$bench" --work "$works" --size 1000 --repeats 1 --call replay,immediate,host --peer none --stages --json >all.json
jq -e '.copy_bytes_per_second > 0 and (.results | length == 82 and all(.correct and .seconds > 0))' all.json
jq -e '.results[-1] | .work == "pile" and .stage_seconds.solver > 0' all.json

"$bench" --work bin,pyramid,mixed,joints,asleep,first-step,rays,sweeps,overlaps --size 200 --repeats 2 \
    --peer none --json >scenes.json
jq -e '.results | length == 9 and all(.correct and .seconds > 0 and .launches > 0 and .bytes_per_body > 0)' scenes.json
jq -e '.results[:3] | all(.contacts > 0 and .colours > 1)' scenes.json
jq -e '.results[-3:] | all(.hit_share > 0.2 and .waits == 0)' scenes.json
"$bench" --work set-bodies,get-bodies,snapshot,rays,sweeps,overlaps --size 200 --repeats 2 --call host --json >host.json
jq -e '.results | length == 6 and all(.correct and .waits > 0)' host.json
"$bench" --work worlds --size 8 >worlds.txt
grep '^worlds .* 8 .* ok, anchor_gap' worlds.txt
grep '^  launches .*, waits .*, bytes a body .*, contacts [1-9].*, colours [1-9]' worlds.txt

"$bench" --work sort,compact,dispatches,upload --size 5000 --repeats 1 --json >peers.json
jq -e '[.results[].peers[]] | all(.correct and .ratio > 0)' peers.json
"$root/benchmarks/chart.sh" peers.json | grep -c 'upload u32 5000, '

"$bench" --work merge-sort --type f64 --offset 3 --size 2^10 --distribution extremes --peer none | grep 'merge-sort  *f64  extremes .* 1024 .* ok'

"$bench" --work sort --call host --size 2^20 --memory-limit 2^21 --repeats 1 --peer none | grep '^sort .* ok'
refused 'out of device memory' "$bench" --work sort --size 2^20 --memory-limit 2^21

keys=$'my "keys"\\\t%s é.bin'
head -c 8000 "$bench" >"$keys"
"$bench" --input "$keys" --type u64 --work sort --peer none --json >own.json
jq -e --arg name "$keys" '.results[0] | .data == $name and .size == 1000 and .correct' own.json

head -c 7 "$bench" >odd.bin
refused 'has 7 bytes' "$bench" --input odd.bin
refused 'No such file' "$bench" --input absent.bin
refused "there is no 'quick'" "$bench" --work quick
refused 'rays takes no --input' "$bench" --input "$keys" --work rays
refused 'more than a world holds' "$bench" --work worlds --size 2^21
refused "'-5' is not a number" "$bench" --size -5

"$bench" --self-check --size 200 >check.txt
grep '^driver: *[A-Za-z]' check.txt
[ "$(grep -c ' 200  ok$' check.txt)" -eq 41 ]
[ "$(tail -n 1 check.txt)" = 'PASSED: 41 of 41 checks passed' ]

cp -r "$root/cl_kernels" broken
echo '#error on purpose' >>broken/primitives/mask.cl
sed -i 's/] = found\[item\];/] = found[item] + 1;/' broken/primitives/bound.cl
CLADE_KERNEL_DIR=broken refused 'self-check failed' "$bench" --self-check --work lower-bound,mask,gather
grep '^lower-bound .* 1500007  WRONG' output
grep '^mask .* 33  FAILED: .* does not compile' output
grep '^gather .* 1500007  ok$' output
[ "$(tail -n 1 output)" = 'FAILED: 3 of 9 checks passed' ]
refused 'but no --json' "$bench" --self-check --json
refused 'nothing that the self-check covers' "$bench" --self-check --work first-sort

mkdir no-vendors
refused 'apt install pocl-opencl-icd' env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS="$PWD/no-vendors" "$bench"
