"""Runs WGSL on a real WebGPU, wgpu on Mesa's lavapipe, and its twin on clade."""

import ctypes
import os
from pathlib import Path

import numpy as np
import pytest
import wgpu


class WebGpu:
    def __init__(self):
        adapters = [a for a in wgpu.gpu.enumerate_adapters_sync() if a.info["backend_type"] == "Vulkan"]
        assert adapters, "WebGPU has no Vulkan adapter; install mesa-vulkan-drivers"
        lavapipe = [a for a in adapters if "llvmpipe" in a.info["device"]]
        self.device = (lavapipe or adapters)[0].request_device_sync()

    def run(self, source, entry, arrays, groups):
        """Binds the arrays by their numbers in group 0, and gives what they hold afterwards."""
        usage = wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.UNIFORM | wgpu.BufferUsage.COPY_SRC
        buffers = {n: self.device.create_buffer_with_data(data=a, usage=usage) for n, a in arrays.items()}
        stage = {"module": self.device.create_shader_module(code=source), "entry_point": entry}
        pipeline = self.device.create_compute_pipeline(layout="auto", compute=stage)
        entries = [{"binding": n, "resource": {"buffer": b}} for n, b in buffers.items()]
        group = self.device.create_bind_group(layout=pipeline.get_bind_group_layout(0), entries=entries)
        encoder = self.device.create_command_encoder()
        compute = encoder.begin_compute_pass()
        compute.set_pipeline(pipeline)
        compute.set_bind_group(0, group)
        compute.dispatch_workgroups(groups)
        compute.end()
        self.device.queue.submit([encoder.finish()])
        return {
            n: np.frombuffer(self.device.queue.read_buffer(buffers[n]), a.dtype).reshape(a.shape)
            for n, a in arrays.items()
        }


class Clade:
    def __init__(self):
        self.twins = ctypes.CDLL(Path(os.environ["CLADE_LIBRARIES"]) / "libclade-twins.so")

    def call(self, name, *arguments):
        """Arrays go as pointers, and integers as whole registers."""
        function = getattr(self.twins, "twin_" + name)
        function.restype = ctypes.c_char_p
        passed = [a.ctypes.data if isinstance(a, np.ndarray) else a for a in arguments]
        message = function(*[ctypes.c_size_t(a) if isinstance(a, int) else a for a in passed])
        assert message is None, message.decode()

    def run(self, source, entry, arrays, groups):
        results = {n: a.copy() for n, a in arrays.items()}
        pointers = np.array([a.ctypes.data for a in results.values()], np.uintp)
        sizes = np.array([a.nbytes for a in results.values()], np.uintp)
        self.call("run", source.encode(), entry.encode(), pointers, sizes, len(results), groups)
        return results


@pytest.fixture(scope="session")
def webgpu():
    return WebGpu()


@pytest.fixture(scope="session")
def clade():
    return Clade()


@pytest.fixture
def random():
    return np.random.default_rng(int(os.environ.get("CLADE_TEST_SEED", "1")))


@pytest.fixture
def source():
    return lambda name: (Path(__file__).parent / name).read_text()
