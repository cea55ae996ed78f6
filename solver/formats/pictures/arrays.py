from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
"""Pictures are rows of RGB or grey bytes. Points are (x, y), in pixels."""
