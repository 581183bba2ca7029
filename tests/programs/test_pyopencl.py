import os
import subprocess
import sys
from pathlib import Path


def test_the_example_sorts_part_of_an_array():
    example = Path(__file__).parents[2] / "examples" / "sort_pyopencl.py"
    library = Path(os.environ["CLADE_LIBRARIES"]) / "libclade.so"
    assert (
        subprocess.check_output([sys.executable, example, library], text=True)
        == "[9.0, -1.0, 0.0, 2.0, 3.0]\n"
    )
