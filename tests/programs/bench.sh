#!/usr/bin/env bash
# shellcheck source=tests/programs/common.sh
source "$(dirname "$0")/common.sh"
bench=$build/bin/clade-bench

"$bench" --size 1000 --repeats 1 --call replay,immediate,host --peer none --stages --json >all.json
jq -e '.copy_bytes_per_second > 0 and (.results | length == 82 and all(.correct and .seconds > 0))' all.json
jq -e '.results[-1] | .work == "pile" and .stage_seconds.solver > 0' all.json

"$bench" --work sort,compact,dispatches,upload --size 5000 --repeats 1 --json >peers.json
jq -e '[.results[].peers[]] | all(.correct and .ratio > 0)' peers.json

"$bench" --work merge-sort --type f64 --size 2^10 --distribution extremes --peer none | grep 'merge-sort  *f64  extremes .* 1024 .* ok'

keys=$'my "keys"\\\t%s é.bin'
head -c 8000 "$bench" >"$keys"
"$bench" --input "$keys" --type u64 --work sort --peer none --json >own.json
jq -e --arg name "$keys" '.results[0] | .data == $name and .size == 1000 and .correct' own.json

head -c 7 "$bench" >odd.bin
refused 'has 7 bytes' "$bench" --input odd.bin
refused 'No such file' "$bench" --input absent.bin
refused "there is no 'quick'" "$bench" --work quick
refused "'-5' is not a number" "$bench" --size -5

mkdir no-vendors
refused 'apt install pocl-opencl-icd' env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS="$PWD/no-vendors" "$bench"
