"""Each helper of <clade/wgsl.cl> gives what WGSL gives, for edge cases in every combination."""

import itertools
import re

import numpy as np
import pytest
from numpy.testing import assert_array_equal

DTYPES = {"i": np.int32, "u": np.uint32, "f": np.float32}
WORDS = np.array(
    [0, 1, 2, 7, 31, 32, 33, 0x12345678, 2**31 - 1, 2**31, 2**31 + 1, 2**32 - 7, 2**32 - 1], np.uint32
)
ORDINARY = np.float32([-3.5, -2.5, -1, -0.5, -0.3, 0.125, 0.5, 0.7, 1, 1.5, 2.5, 3])
LARGE = np.float32(
    [0, -0.9, 0.9, -1, 2**24, 2147483520, 2**31, -(2**31), -3e9, 4294967040, 2**32, 1e30, -1e30]
)

# Each case is the WGSL, the OpenCL C with T for the type, and for floats the error that WGSL allows: in units
# of the last place of the largest term, which is below 16 here.
EITHER_SIGN = [
    ("a / b", "div_T(a, b)"),
    ("a % b", "rem_T(a, b)"),
    ("clamp(a, b, c)", "clamp_T(a, b, c)"),
    ("select(a, b, (c & T(1)) != T())", "wgsl_select(a, b, c & 1)"),
    ("select(a, b, a < c)", "wgsl_select(a, b, a < c)"),
    ("a << U(b)", "a << b"),
    ("a >> U(b)", "a >> b"),
    ("countLeadingZeros(a)", "countLeadingZeros(a)"),
    ("countOneBits(a)", "countOneBits(a)"),
    ("countTrailingZeros(a)", "countTrailingZeros_T(a)"),
    ("firstLeadingBit(a)", "firstLeadingBit_T(a)"),
    ("firstTrailingBit(a)", "firstTrailingBit_T(a)"),
    ("reverseBits(a)", "reverseBits_T(a)"),
    ("extractBits(a, m, n)", "extractBits_T(a, m, n)"),
    ("insertBits(a, ~a, m, n)", "insertBits_T(a, ~a, m, n)"),
]
SIGNED = [
    ("a + b", "add_T(a, b)"),
    ("a - b", "sub_T(a, b)"),
    ("a * b", "mul_T(a, b)"),
    ("abs(a)", "abs_T(a)"),
    ("sign(a)", "sign_T(a)"),
]
FLOATS = [
    ("round(a)", "wgsl_round(a)", 0),
    ("fract(a)", "fract_T(a)", 0),
    ("saturate(a)", "saturate_T(a)", 0),
    ("clamp(a, min(b, c), max(b, c))", "clamp_T(a, min(b, c), max(b, c))", 0),
    ("select(a, b, a < c)", "wgsl_select(a, b, a < c)", 0),
    ("(a + 0.01) % b", "rem_T(a + 0.01f, b)", 4),
    ("inverseSqrt(abs(a))", "inverseSqrt(fabs(a))", 2),
    ("mix(a, b, c)", "mix_T(a, b, c)", 4),
    ("smoothstep(a, b + 0.25, c)", "smoothstep_T(a, b + 0.25f, c)", 4),
]
GEOMETRY = [
    ("reflect(a, b / 4)", "reflect_T(a, b / 4)", 8),
    ("refract(a / 8, b / 8, 1.3)", "refract_T(a / 8, b / 8, 1.3f)", 8),
    ("faceForward(a, floor(b), floor(c))", "faceForward_T(a, floor(b), floor(c))", 0),
]


def type_name(letter, width):
    return f"{letter}32" if width == 1 else f"vec{width}{letter}"


def triples(values, random):
    """Rows of a, b and c. Every triple of values is in the first element of one; the others are shuffled."""
    every = np.array(list(itertools.product(values, repeat=3)), values.dtype)
    return np.stack([every, *(random.permutation(every) for _ in range(3))], axis=2)


def evaluate(webgpu, clade, cases, rows, width, letter, result_letter=None, result_width=None):
    """Gives both sides' results, by case and row."""
    result_letter, result_width = result_letter or letter, result_width or width
    name, taken, given = type_name(letter, width), "xyzw"[:width], result_width
    names = {"T": name, "U": type_name("u", width), "R": type_name(result_letter, result_width)}

    def body(side, store):
        texts = [re.sub(r"(?<![A-Za-z])[TUR]\b", lambda m: names[m[0]], case[side]) for case in cases]
        return "\n".join(store.format(i=i, text=text) for i, text in enumerate(texts))

    padding = ", 0" * (4 - given)
    store = f"results[{{i}}u * {len(rows)}u + id.x] = vec4{result_letter}({{text}}{padding});"
    wgsl = f"""
        @group(0) @binding(0) var<storage, read> rows: array<array<vec4{letter}, 3>>;
        @group(0) @binding(1) var<storage, read_write> results: array<vec4{result_letter}>;
        @compute @workgroup_size(1) fn compare(@builtin(global_invocation_id) id: vec3u) {{
            let row = rows[id.x];
            let a = row[0].{taken}; let b = row[1].{taken}; let c = row[2].{taken};
            let m = bitcast<u32>(row[1].x); let n = bitcast<u32>(row[2].x);
            {body(0, store)}
        }}"""
    opencl = f"""
        #include <clade/wgsl.cl>
        COMPUTE(compare, WORKGROUP_SIZE(1, 1, 1),
                STORAGE(0, 0, read, vec4{letter}, rows)
                STORAGE(0, 1, read_write, vec4{result_letter}, results)) {{
            u32 id = global_invocation_id.x;
            global const vec4{letter} *row = rows + 3 * id;
            {name} a = row[0].{taken}, b = row[1].{taken}, c = row[2].{taken};
            u32 m = as_uint(row[1].x), n = as_uint(row[2].x);
            {body(1, f"results[{{i}} * {len(rows)} + id].{'xyzw'[:given]} = {{text}};")}
        }}"""
    arrays = {0: rows, 1: np.zeros((len(cases), len(rows), 4), DTYPES[result_letter])}
    return [
        side.run(code, "compare", arrays, len(rows))[1] for side, code in ((clade, opencl), (webgpu, wgsl))
    ]


def expect_same(webgpu, clade, cases, rows, *types):
    for case, ours, theirs in zip(cases, *evaluate(webgpu, clade, cases, rows, *types), strict=True):
        allowed = case[2] * 2.0**-20 if len(case) > 2 else 0
        is_close = (np.abs(ours.astype(float) - theirs) <= allowed).all(axis=1)
        first = np.argmin(is_close)
        assert is_close.all(), f"{case[0]} of {rows[first].tolist()} is {theirs[first]}, not {ours[first]}"


@pytest.mark.parametrize("width", [1, 2, 3, 4])
@pytest.mark.parametrize("letter", "iu")
def test_integers(webgpu, clade, random, letter, width):
    cases = EITHER_SIGN + (SIGNED if letter == "i" else [])
    expect_same(webgpu, clade, cases, triples(WORDS.view(DTYPES[letter]), random), width, letter)


@pytest.mark.parametrize("width", [1, 2, 3, 4])
def test_floats(webgpu, clade, random, width):
    expect_same(
        webgpu, clade, FLOATS + (GEOMETRY if width > 1 else []), triples(ORDINARY, random), width, "f"
    )


@pytest.mark.parametrize("width", [1, 3])
@pytest.mark.parametrize("letter", "iu")
def test_conversions(webgpu, clade, random, letter, width):
    expect_same(webgpu, clade, [("R(a)", "to_R(a)")], triples(LARGE, random), width, "f", letter)


@pytest.mark.parametrize("width", [2, 4])
def test_packing(webgpu, clade, random, width):
    forms = ["4x8unorm", "4x8snorm"] if width == 4 else ["2x16unorm", "2x16snorm", "2x16float"]
    # Implementations round exact halves differently, and WGSL lets inexact halves of floats go either way.
    values = np.float32([-3, -1, -0.75, -0.125, 0, 2**-10, 0.25, 0.875, 1, 65504])
    packs = [(f"pack{form}(a)",) * 2 for form in forms]
    expect_same(webgpu, clade, packs, triples(values, random), width, "f", "u", 1)
    unpacks = [(f"unpack{form}(a & 0xbfffbfffu)", f"unpack{form}(a & 0xbfffbfffu)", 0.25) for form in forms]
    expect_same(webgpu, clade, unpacks, triples(WORDS, random), 1, "u", "f", width)


@pytest.mark.parametrize("size", [2, 3, 4])
def test_matrices(webgpu, clade, random, size):
    name, columns = f"mat{size}x{size}f", ", ".join(["a", "b", "c", "a - b"][:size])
    theirs, ours = f"{name}({columns})", f"({name}){{{{{columns}}}}}"
    cases = [
        (f"{theirs} * c", f"apply_{name}({ours}, c)"),
        (f"({theirs} * transpose({theirs}))[1]", f"mul_{name}({ours}, transpose_{name}({ours})).columns[1]"),
    ]
    expect_same(webgpu, clade, cases, triples(np.float32([-7, -1, 0, 2, 3]), random), size, "f")


def test_layouts(webgpu, clade, source, random):
    words = random.integers(1, 99, (5, 32)).astype(np.float32)
    ours, theirs = (
        side.run(source(f"layouts.{suffix}"), "change", {0: words}, 5)[0]
        for side, suffix in ((clade, "cl"), (webgpu, "wgsl"))
    )
    members = [0, 1, 2, 3, 4, 8, 9, 10, 12, 13, 16, 17, 18, 20, 21, 22, 24, 25, 26, 28]
    assert_array_equal(ours[:, members], theirs[:, members])
    assert (ours[:, [0, 3, 4, 9, 13, 21, 28]] != words[:, [0, 3, 4, 9, 13, 21, 28]]).all()


def test_builtins_and_workgroup_memory(webgpu, clade, source):
    arrays = {0: np.zeros((3 * 24, 4), np.uint32), 1: np.uint32([5, 6, 7])}
    ours, theirs = (
        side.run(source(f"builtins.{suffix}"), "look", arrays, 3)[0]
        for side, suffix in ((clade, "cl"), (webgpu, "wgsl"))
    )
    assert_array_equal(ours[:, :3], theirs[:, :3])
    # Out of bounds, WGSL allows any element of the binding, or zero.
    assert set(ours[:, 3]) | set(theirs[:, 3]) <= {0, 5, 6, 7}
