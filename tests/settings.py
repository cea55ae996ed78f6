"""The real settings, pointed at a scratch folder, and the surroundings that the tests run in."""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path

# Many containers forbid it, and then every server, worker and command would compile the whole project.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [os.environ.get("PYTHONPATH"), str(Path(__file__).with_name("startup"))])
)

# In memory, no commit and no browser profile waits for a disk. Docker's default of 64 MB is too small.
_MEMORY = Path("/dev/shm")
if os.access(_MEMORY, os.W_OK) and shutil.disk_usage(_MEMORY).free > 2**31:
    tempfile.tempdir = os.environ.setdefault("TMPDIR", str(_MEMORY))

os.environ["RIPPLE_DATA_DIR"] = tempfile.mkdtemp(prefix="ripple-tests-")
atexit.register(shutil.rmtree, os.environ["RIPPLE_DATA_DIR"], ignore_errors=True)

from ripple_site.settings import *  # noqa: E402, F403
from ripple_site.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since threads can't share a database in memory the way they share a real one.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
