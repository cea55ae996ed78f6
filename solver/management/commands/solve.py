import argparse
import json
import os
import sys
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandParser

from solver.board import terminal
from solver.engine.deadline import DEFAULT_TIMEOUT
from solver.engine.explanation import Analysis, analyse
from solver.engine.oddities import is_sound_with
from solver.engine.puzzle import Puzzle, PuzzleError
from solver.engine.verdicts import Verdict
from solver.formats import MAX_PICTURE_BYTES, Reading, read, to_link
from solver.formats.several import read_every
from solver.language import gettext
from solver.words.kinds import difficulty_name
from solver.words.oddities import describe_oddity, describe_swap
from solver.words.slips import question
from solver.words.steps import describe
from solver.words.verdicts import describe_result, describe_suspected

_UNREADABLE: dict[str, Any] = {
    "verdict": "unreadable",
    "link": None,
    "solution": None,
    "difficulty": None,
    "score": None,
    "effort": None,
    "conflict": [],
    "undecided": [],
    "suspects": [],
    "warnings": [],
    "entries": None,
    "doubtful": [],
}


class Command(BaseCommand):
    help = "Solve puzzles. Exit status: 0 if all are unique, 2 if any is unreadable, otherwise 1."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "sources", nargs="+", metavar="SOURCE", help="a file, a picture, a link, or - for standard input"
        )
        parser.add_argument("--steps", action="store_true", help="explain each step")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each puzzle")
        pages = parser.add_mutually_exclusive_group()
        pages.add_argument("--page", type=int, help="the page of a PDF (default: search the first few)")
        pages.add_argument("--all", action="store_true", help="every puzzle of a book, or of a list of links")
        parser.add_argument(
            "--timeout", type=_seconds, default=DEFAULT_TIMEOUT, help="seconds for each puzzle (default: 5)"
        )

    def handle(self, *args: Any, sources: list[str], steps: bool, timeout: float, **options: Any) -> None:
        status = 0
        for source in sources:
            for index, (page, reading) in enumerate(_readings(source, options), 1):
                where = {"page": page} if options["all"] else {}
                name = source[:100] + (f", page {page}" if page else "")
                if (len(sources) > 1 or options["all"]) and not options["json"]:
                    self.stdout.write(f"== {name}" + f" ({index})" * options["all"])
                if isinstance(reading, str):
                    status = 2
                    if options["json"]:
                        no_steps: dict[str, Any] = {"steps": []} if steps else {}
                        self.stdout.write(json.dumps(_UNREADABLE | {"message": reading} | no_steps | where))
                    else:
                        self.stderr.write(f"{name}: {reading}")
                    continue
                analysis = analyse(reading.puzzle, timeout, with_steps=steps, with_suspects=True)
                warned = reading.warn(*_oddities(reading, analysis))
                status = max(status, int(analysis.result.verdict is not Verdict.UNIQUE))
                if options["json"]:
                    self.stdout.write(json.dumps(_record(warned, analysis, with_steps=steps) | where))
                else:
                    self.stdout.write(_report(warned, analysis))
        if status:
            sys.exit(status)


def _seconds(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("must be more than 0 seconds")
    return float(text)


def _readings(source: str, options: dict[str, Any]) -> Iterator[tuple[int | None, Reading | str]]:
    """Each puzzle, or why it is unreadable, after its page if it is from a book."""
    try:
        data = _contents(source)
        yield from read_every(data) if options["all"] else [(None, read(data, page=options["page"]))]
    except PuzzleError as error:
        yield None, str(error)


def _contents(source: str) -> str | bytes:
    # One byte past the limit is enough for the reader to refuse it.
    if source == "-":
        return sys.stdin.buffer.read(MAX_PICTURE_BYTES + 1)
    # Not Path.exists, which raises when a link is too long to be a file name.
    if not os.path.exists(source) and any(sign in source for sign in ("?", "=", "%", "\n", "ripple/", "://")):  # noqa: PTH110
        return source
    try:
        with open(source, "rb") as file:  # noqa: PTH123
            return file.read(MAX_PICTURE_BYTES + 1)
    except OSError as error:
        raise PuzzleError(
            gettext("That is not a link, and can’t be opened as a file: {cause}.").format(
                cause=error.strerror
            )
        ) from error


def _oddities(reading: Reading, analysis: Analysis) -> Iterator[str]:
    if analysis.result.is_broken and is_sound_with(reading.puzzle, reading.entries):
        yield describe_swap(has_entries=any(reading.entries))
    if oddity := describe_oddity(reading.puzzle, analysis):
        yield oddity


def _record(reading: Reading, analysis: Analysis, *, with_steps: bool) -> dict[str, Any]:
    puzzle, result, grade = reading.puzzle, analysis.result, analysis.grade
    record: dict[str, Any] = {
        "verdict": result.verdict,
        "message": _message(puzzle, analysis),
        "link": to_link(puzzle),
        "solution": result.solution and puzzle.rows(result.solution),
        "difficulty": grade and grade.difficulty,
        "score": grade and grade.score,
        "effort": grade and grade.effort,
        "conflict": [puzzle.name(square) for square in result.conflict],
        "undecided": [puzzle.name(square) for square in result.undecided],
        "suspects": [
            {
                "squares": [puzzle.name(square) for square in suspect.squares],
                "text": question(puzzle, suspect),
                "link": suspect.mended and to_link(suspect.mended),
            }
            for suspect in analysis.suspects
        ],
        "warnings": reading.warnings,
        "entries": puzzle.rows(reading.entries) if any(reading.entries) else None,
        "doubtful": [puzzle.name(square) for square in sorted(reading.doubtful)],
    }
    if with_steps:
        record["steps"] = [
            {
                "technique": step.technique,
                "text": describe(puzzle, step),
                "place": _named(puzzle, step.place),
                "remove": _named(puzzle, step.remove),
            }
            for step in analysis.steps
        ]
    return record


def _message(puzzle: Puzzle, analysis: Analysis) -> str:
    return (describe_suspected if analysis.suspects else describe_result)(puzzle, analysis.result)


def _named(puzzle: Puzzle, candidates: tuple[tuple[int, int], ...]) -> list[tuple[str, int]]:
    return [(puzzle.name(square), number) for square, number in candidates]


def _report(reading: Reading, analysis: Analysis) -> str:
    puzzle, result, grade = reading.puzzle, analysis.result, analysis.grade
    lines = [gettext("Note: {warning}").format(warning=warning) for warning in reading.warnings]
    lines += [f"{i}. [{step.technique}] {describe(puzzle, step)}" for i, step in enumerate(analysis.steps, 1)]
    lines += [
        terminal.draw(puzzle, result.solution or result.proved or puzzle.givens),
        _message(puzzle, analysis),
    ]
    lines += [f"- {question(puzzle, suspect)}" for suspect in analysis.suspects]
    if grade:
        lines.append(
            gettext("Difficulty: {level} (effort {effort} of 10).").format(
                level=difficulty_name(grade.difficulty), effort=grade.effort
            )
        )
    # A solved grid does not show which numbers were given. With its link, all of this reads back.
    return "\n".join([*lines, to_link(puzzle)])
