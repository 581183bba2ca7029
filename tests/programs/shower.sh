#!/usr/bin/env bash
# shellcheck source=tests/programs/common.sh
source "$(dirname "$0")/common.sh"
shower=("$build/bin/shower" --cells 3 --frames 2 --steps 45 --width 160)

for model in '' /usr/share/assimp/models/OBJ/spider.obj; do
    "${shower[@]}" ${model:+"$model"} | grep 'frame-0001.png: [1-9][0-9]* contacts'
    [ "$(wc -c <frames/frame-0001.png)" -gt 3000 ] # an empty picture is far smaller
    "${shower[@]}" --output again ${model:+"$model"} >log
    cmp {frames,again}/frame-0001.png
done

refused 'cannot read absent.obj' "${shower[@]}" absent.obj
