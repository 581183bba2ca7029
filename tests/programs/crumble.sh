#!/usr/bin/env bash
# shellcheck source=tests/programs/common.sh
source "$(dirname "$0")/common.sh"
crumble=("$build/bin/crumble" --cells 10 --frames 2 --steps 30 --width 160)
models=/usr/share/assimp/models

# A cube's surface fills just the outer cells.
"${crumble[@]}" "$models/OBJ/box.obj" | grep "12 triangles, $((10 ** 3 - 8 ** 3)) boxes"

for model in '' OBJ/spider.obj STL/Spider_binary.stl PLY/Wuson.ply Collada/duck.dae FBX/spider.fbx; do
    rm -r frames
    "${crumble[@]}" ${model:+"$models/$model"} >log
    grep 'physics: solver' log
    for frame in frames/frame-000{0,1}.png; do
        [ "$(head -c 4 "$frame" | tail -c 3)" = PNG ]
        [ "$(wc -c <"$frame")" -gt 3000 ] # an empty picture is far smaller
    done
    if cmp -s frames/frame-000{0,1}.png; then
        echo "nothing fell in '$model'" >&2
        exit 1
    fi
done

"${crumble[@]}" --output again "$models/FBX/spider.fbx" >log
cmp frames/frame-0001.png again/frame-0001.png

echo 'not a model' >notes.txt
printf 'v 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3\n' >nan.obj
refused 'cannot read absent.obj' "${crumble[@]}" absent.obj
refused 'cannot read notes.txt' "${crumble[@]}" notes.txt
refused 'not finite' "${crumble[@]}" nan.obj
refused 'cannot write notes.txt/' "${crumble[@]}" --output notes.txt
refused "'0' is not a number" "${crumble[@]}" --cells 0
