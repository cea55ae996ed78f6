"""The real settings, pointed at a scratch folder."""

import atexit
import os
import shutil
import tempfile

os.environ["RIPPLE_DATA_DIR"] = tempfile.mkdtemp(prefix="ripple-tests-")
atexit.register(shutil.rmtree, os.environ["RIPPLE_DATA_DIR"], ignore_errors=True)

from ripple_site.settings import *  # noqa: E402, F403
from ripple_site.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since threads can't share a database in memory the way they share a real one.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
