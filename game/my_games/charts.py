"""A player's latest times on one shelf, as bars."""

from typing import NamedTuple

from game.players.times import Times

_LATEST = 30
_FEWEST_SLOTS = 10
_WIDTH, _HEIGHT = 300, 60


class Chart(NamedTuple):
    times: Times
    shown: int
    longest_ms: int
    first_ms: int
    last_ms: int
    unhinted: str
    """An SVG path, as are `hinted` and `usual`."""
    hinted: str
    usual: str


def chart_of(times: Times) -> Chart:
    solves = times.solves[-_LATEST:]
    longest = max(times.typical_ms, *(ms for ms, _ in solves))
    slot = _WIDTH // max(_FEWEST_SLOTS, len(solves))

    def top(ms: int) -> int:
        return _HEIGHT - max(1, _HEIGHT * ms // max(1, longest))

    bars = {False: "", True: ""}
    for index, (ms, is_hinted) in enumerate(solves):
        bars[is_hinted] += f"M{index * slot} {_HEIGHT}V{top(ms)}h{slot * 3 // 4}V{_HEIGHT}z"
    usual = f"M0 {top(times.typical_ms)}H{_WIDTH}"
    return Chart(times, len(solves), longest, solves[0][0], solves[-1][0], bars[False], bars[True], usual)
