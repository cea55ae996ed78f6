"""Python runs this first in each process that a test starts. Most are short-lived, and would spend much of
their time looking for garbage among what they have imported."""

import atexit
import gc

gc.set_threshold(50_000)
atexit.register(gc.freeze)
