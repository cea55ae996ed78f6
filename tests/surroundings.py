"""Makes pytest, and the processes that it starts, quicker. Benchmarks do without this.

pyproject.toml names it as a plugin, since the settings make their scratch folder before conftest.py is read.
"""

import gc
import os
import shutil
import sys
import tempfile
from pathlib import Path

# Many containers forbid it, and then every server, worker and command would compile the whole project.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# With so much imported, a look for garbage is slow. startup/ does the same for other processes.
gc.set_threshold(50_000)
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [os.environ.get("PYTHONPATH"), str(Path(__file__).with_name("startup"))])
)

# In memory, no commit and no browser profile waits for a disk. Docker's default of 64 MB is too small.
_MEMORY = Path("/dev/shm")
if os.access(_MEMORY, os.W_OK) and shutil.disk_usage(_MEMORY).free > 2**31:
    tempfile.tempdir = os.environ.setdefault("TMPDIR", str(_MEMORY))


def pytest_collection_finish():
    gc.freeze()
