"""Python runs this first in each process that a test starts. Most end within a second, half of it spent
looking for garbage among what they have imported."""

import atexit
import gc

gc.set_threshold(50_000)
atexit.register(gc.freeze)
