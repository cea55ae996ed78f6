"""What happened at a moment, in words."""

from django.utils.translation import gettext, ngettext

from game.review.moments import Kind, Moment
from game.review.scenarios import Scenario
from solver.language import sentences
from solver.words.notes import describe_left_out
from solver.words.phrases import a_number

_MOST_TOLD = 3


def title_of(moment: Moment) -> str:
    if moment.kind is Kind.MISTAKE:
        return gettext("A wrong turn")
    return gettext("A hint") if moment.kind is Kind.HINT else gettext("A pause")


def story_of(scenario: Scenario) -> str:
    moment = scenario.moment
    before, after = _span(moment.at_ms - moment.start_ms), _span(moment.end_ms - moment.at_ms)
    if moment.kind is Kind.MISTAKE:
        told = _mistake(scenario, before, after)
    elif moment.kind is Kind.PAUSE:
        told = gettext("You went {span} without writing a number.").format(span=after)
    elif before:
        told = gettext("You took a hint here, after {span} without writing a number.").format(span=before)
    else:
        told = gettext("You took a hint here.")
    return sentences(told, warning_about_notes(scenario))


def warning_about_notes(scenario: Scenario) -> str:
    return sentences(*describe_left_out(scenario.puzzle, scenario.notes.left_out[:_MOST_TOLD]))


def _mistake(scenario: Scenario, before: str, after: str) -> str:
    moment = scenario.moment
    assert moment.square is not None
    slots = {
        "span": before,
        "a_number": a_number(moment.number),
        "square": scenario.puzzle.name(moment.square),
    }
    if moment.followed_a_hint:
        wrote = gettext("You took a hint here, and then wrote {a_number} at {square}.")
    elif before:
        wrote = gettext("After a pause of {span}, you wrote {a_number} at {square}.")
    else:
        wrote = gettext("You wrote {a_number} at {square}.")
    count, hints = moment.written_since, moment.hints_since
    others = ngettext(
        "With a mistake still there, you wrote in {count} other square.",
        "With a mistake still there, you wrote in {count} other squares.",
        count,
    )
    helped = ngettext("You took {count} hint on the way.", "You took {count} hints on the way.", hints)
    return sentences(
        wrote.format(**slots),
        gettext("The board was wrong for {span}.").format(span=after) if after else None,
        others.format(count=count) if count else None,
        helped.format(count=hints) if hints else None,
    )


def _span(ms: int) -> str:
    """A length of time in words, or blank for less than a second."""
    seconds = ms // 1000
    if seconds < 120:
        return ngettext("{count} second", "{count} seconds", seconds).format(count=seconds) if seconds else ""
    minutes = round(seconds / 60)
    return ngettext("about {count} minute", "about {count} minutes", minutes).format(count=minutes)
