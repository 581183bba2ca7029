"""Sorts a PyOpenCL array where it lies. usage: sort_pyopencl.py PATH_OF_LIBCLADE"""

import ctypes
import sys
from ctypes import Structure, byref, c_bool, c_char_p, c_int, c_size_t, c_uint32, c_void_p

import numpy as np
import pyopencl as cl
import pyopencl.array

TYPES = {"uint32": 1, "int32": 2, "float32": 3, "uint64": 4, "int64": 5, "float64": 6}


class Array(Structure):
    """clade_array"""

    _fields_ = (
        ("type", c_int),
        ("value_type", c_int),
        ("host", c_void_p),
        ("buffer", c_void_p),
        ("first", c_size_t),
        ("count", c_size_t),
        ("live_buffer", c_void_p),
        ("live_index", c_size_t),
        ("struct_size", c_size_t),
    )


class SortDesc(Structure):
    """clade_sort_desc"""

    _fields_ = (
        ("keys", Array),
        ("values", Array),
        ("descending", c_bool),
        ("algorithm", c_int),
        ("indices", Array),
        ("segments", Array),
        ("bit_range", c_uint32 * 2),
        ("before", c_char_p * 3),
    )


def sort(clade: ctypes.CDLL, array: pyopencl.array.Array) -> None:
    """Queues the sort of a contiguous array. A program that sorts often keeps the device."""
    if array.queue is None or not isinstance(array.base_data, cl.Buffer) or not array.flags.c_contiguous:
        raise ValueError("the array must be contiguous, and have a queue and a buffer")
    clade.clade_last_error.restype = c_char_p
    clade.clade_immediate.restype = c_void_p

    def check(status: int) -> None:
        if status != 0:
            raise RuntimeError(clade.clade_last_error().decode())

    device, buffer = c_void_p(), c_void_p()
    try:
        check(clade.clade_device_adopt(c_void_p(array.queue.int_ptr), None, byref(device)))
        check(clade.clade_buffer_adopt(device, c_void_p(array.base_data.int_ptr), None, byref(buffer)))
        keys = Array(
            TYPES[array.dtype.name], 0, None, buffer, array.offset // array.dtype.itemsize, array.size
        )
        check(clade.clade_sort(c_void_p(clade.clade_immediate(device)), byref(SortDesc(keys))))
    finally:
        clade.clade_buffer_release(buffer)
        clade.clade_device_release(device)


def main() -> None:
    queue = cl.CommandQueue(cl.create_some_context(interactive=False))
    array = pyopencl.array.to_device(queue, np.array([9, 3, -1, 2, 0], np.float32))
    sort(ctypes.CDLL(sys.argv[1]), array[1:])
    print(array.get().tolist())


if __name__ == "__main__":
    main()
