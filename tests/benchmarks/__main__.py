"""`make bench`, or for some of them, `make bench ONLY="engine play"`. docs/benchmarks.md has the methods."""

import subprocess
import sys

NAMES = (
    "engine",
    "slips",
    "effort",
    "generator",
    "likeness",
    "setting",
    "play",
    "review",
    "course",
    "paper",
    "pictures",
    "sets",
    "together",
    "scale",
    "storage",
    "load",
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark called {', '.join(unknown)}. Choose from {', '.join(NAMES)}.")
for name in sys.argv[1:] or NAMES:
    # A process for each, so that none starts with another's caches or memory.
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)
