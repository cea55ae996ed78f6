"""The chart of a game's pace: how many squares were right, against playing time."""

from collections.abc import Sequence
from typing import NamedTuple

from game.moves.marks import grid_of
from game.review.moments import Kind, Moment
from game.saving.transcript import Transcript

WIDTH, HEIGHT = 1000, 100
_BADGES_APART = 8
"""In hundredths of the width: a badge's own, on a phone."""


class Band(NamedTuple):
    """A moment. Its places are percentages of the width, as SVG reads them in any language."""

    kind: Kind
    left: str
    width: str
    badge: str


class Chart(NamedTuple):
    line: str
    bands: list[Band]


def chart_of(transcript: Transcript, moments: Sequence[Moment]) -> Chart | None:
    start_ms, end_ms = transcript.start_ms, transcript.moves[-1].elapsed_ms if transcript.is_timed else None
    if not end_ms or end_ms <= start_ms:
        return None

    def share(ms: int) -> float:
        return (ms - start_ms) / (end_ms - start_ms)

    puzzle, answer = transcript.puzzle, transcript.answer
    free = [square for square in puzzle.squares if not puzzle.givens[square]]
    grid = grid_of(puzzle, transcript.start)
    left = sum(grid[square] != answer[square] for square in free)
    line, heights = f"M0 {HEIGHT * left / len(free):.1f}", {}
    for move in transcript.moves:
        for square, (before, after) in move.squares.items():
            left += (before.number == answer[square]) - (after.number == answer[square])
        heights[round(WIDTH * share(move.elapsed_ms or 0))] = HEIGHT * left / len(free)
    line += "".join(f"H{x}V{y:.1f}" for x, y in heights.items())
    spans = [(100 * share(moment.start_ms), 100 * share(moment.end_ms)) for moment in moments]
    badges = _spread([(start + end) / 2 for start, end in spans])
    bands = [
        Band(moment.kind, f"{start:.2f}%", f"{max(end - start, 0.5):.2f}%", f"{badge:.2f}%")
        for moment, (start, end), badge in zip(moments, spans, badges, strict=True)
    ]
    return Chart(line, bands)


def _spread(places: Sequence[float]) -> list[float]:
    """The badges' places, moved just enough that none covers another or leaves the chart."""
    spread: list[float] = []
    for index, place in enumerate(places):
        least = spread[-1] + _BADGES_APART if spread else 0
        spread.append(min(max(place, least), 100 - _BADGES_APART * (len(places) - 1 - index)))
    return spread
