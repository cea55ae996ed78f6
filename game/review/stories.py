"""What happened at a moment, in words."""

from django.utils.translation import gettext, ngettext

from game.review.moments import Kind, Moment
from game.review.sights import Standing
from solver.words.phrases import a_number, sentences, some_names


def title_of(moment: Moment) -> str:
    if moment.kind is Kind.MISTAKE:
        return gettext("A wrong turn")
    return gettext("A hint") if moment.kind is Kind.HINT else gettext("A pause")


def story_of(standing: Standing) -> str:
    moment = standing.moment
    span = _span(moment.duration_ms)
    if moment.kind is Kind.MISTAKE:
        told = _mistake(standing, span)
    elif moment.kind is Kind.PAUSE:
        told = gettext("You went {span} without writing a number.").format(span=span)
    elif span:
        told = gettext("You took a hint here, after {span} without writing a number.").format(span=span)
    else:
        told = gettext("You took a hint here.")
    return sentences(told, warning_about_notes(standing))


def warning_about_notes(standing: Standing) -> str:
    struck = standing.wrongly_struck
    message = ngettext(
        "At {squares}, you had struck out the number that belongs there.",
        "At {squares}, you had struck out the numbers that belong there.",
        len(struck),
    )
    return message.format(squares=some_names(standing.puzzle, struck)) if struck else ""


def _mistake(standing: Standing, span: str) -> str:
    square, count = standing.moment.square, standing.moment.written_since
    assert square is not None
    wrote = gettext("You wrote {a_number} at {square}.")
    meanwhile = ngettext(
        "You wrote in {count} other square before it was all right again.",
        "You wrote in {count} other squares before it was all right again.",
        count,
    )
    return sentences(
        wrote.format(a_number=a_number(standing.moment.number), square=standing.puzzle.name(square)),
        gettext("The board was wrong for {span}.").format(span=span) if span else None,
        meanwhile.format(count=count) if count else None,
    )


def _span(ms: int) -> str:
    """Empty for less than a second."""
    seconds = ms // 1000
    if seconds < 120:
        return ngettext("{count} second", "{count} seconds", seconds).format(count=seconds) if seconds else ""
    minutes = round(seconds / 60)
    return ngettext("about {count} minute", "about {count} minutes", minutes).format(count=minutes)
