"""clade's own kernels give what their WGSL versions give."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

TILE = 64


def tiles(count):
    return -(-count // TILE)


@pytest.mark.parametrize("field", range(3))
@pytest.mark.parametrize("comparison", range(7))
def test_mask(webgpu, clade, source, random, field, comparison):
    count = int(random.integers(500, 3000))
    words = random.choice(
        np.array([0, 1, 7, 2**31 - 1, 2**31, 2**32 - 1], np.uint32), count * (2 if field else 1)
    )
    for operand, upper in (7, 2**31), (2**32 - 1, 0):
        mask = np.full(count, 9, np.uint32)
        test = np.array([field, comparison, operand, upper], np.uint32)
        expected = webgpu.run(source("mask.wgsl"), "main", {0: words, 1: mask, 2: test}, tiles(count))[1]
        clade.call("mask", words, count, field, comparison, operand, upper, mask)
        assert_array_equal(mask, expected)


def merge_sort(webgpu, code, keys):
    groups, run = tiles(len(keys)), TILE
    spare, offsets = np.zeros_like(keys), np.zeros(groups, np.uint32)
    keys = webgpu.run(code, "block_sort", {0: keys, 1: spare, 2: np.uint32([len(keys), 0])}, groups)[1]
    while run < len(keys):
        shared = {0: keys, 2: np.uint32([len(keys), run])}
        offsets = webgpu.run(code, "find_merge_offsets", {**shared, 5: offsets}, tiles(groups))[5]
        keys = webgpu.run(code, "merge_tiles", {**shared, 1: spare, 5: offsets}, groups)[1]
        run *= 2
    return keys


@pytest.mark.parametrize("count", [1, 63, 64, 65, 1000, 20011])
def test_merge_sort(webgpu, clade, source, random, count):
    keys = random.integers(0, 2**64, count, np.uint64)
    keys[::3] = random.choice(np.array([0, 2**32 - 1, 2**32, 2**64 - 1], np.uint64), len(keys[::3]))
    expected = merge_sort(webgpu, source("merge_sort.wgsl"), keys)
    clade.call("merge_sort", keys, count)
    assert_array_equal(keys, expected)


def test_integration(webgpu, clade, source, random):
    count, steps = 100, 10
    bodies = random.uniform(-5, 5, (count, 13)).astype(np.float32)
    bodies[:, 0] = 4 * np.arange(count)  # so that none meet
    bodies[:, 3:7] /= np.linalg.norm(bodies[:, 3:7], axis=1, keepdims=True)
    fields = [0, 1, 2, 4, 5, 6, 7, 8, 9, 10, 12, 13, 14]
    padded = np.zeros((count, 16), np.float32)
    padded[:, fields] = bodies
    for _ in range(steps):
        padded = webgpu.run(source("integrate.wgsl"), "main", {0: padded}, tiles(count))[0]
    clade.call("integrate", bodies, count, steps)
    expected = padded[:, fields]
    # WGSL rounds each sum and product correctly, and promises its sine and cosine to within 2^-11.
    ulps = 8 * steps * 2.0**-24
    assert_allclose(bodies[:, :3], expected[:, :3], rtol=ulps, atol=5 * ulps)
    assert_allclose(bodies[:, 7:], expected[:, 7:], rtol=ulps, atol=5 * ulps)
    assert_allclose(bodies[:, 3:7], expected[:, 3:7], atol=2.0**-11)
