"""Nothing that the guide shows is outside a message, even after it has been shown in English."""

import re

import pytest
from django.utils.html import strip_tags

from game.guide.exercises import PRACTISED, exercise
from game.guide.judging import judge
from tests.pseudo_language import pseudo_language, untranslated


def readable(page):
    """The title, the description, and the text and labels of the main part."""
    (main,) = re.findall("<main.*</main>", page, re.S)
    head = re.findall('(?:<title>|"description" content=")(.*?)(?: · Ripple|">)', page)
    return " ".join([*head, strip_tags(main), *re.findall('(?:aria-label|title)="(.*?)"', main)])


@pytest.mark.parametrize(
    "address",
    [
        "/guide/",
        "/guide/wing/",
        "/guide/course/",
        "/guide/try/only-place/?at=1&nudge=1",
        "/guide/try/chain/?show=1",
        *(f"/guide/first-game/?stage={stage}&square=C1&number=2" for stage in range(7)),
    ],
)
def test_the_guides_pages(client, address):
    assert untranslated(readable(client.get(address).text))
    with pseudo_language():
        page = client.get(address).text
    assert untranslated(readable(page)) == []


@pytest.mark.parametrize("technique", PRACTISED[2:7], ids=lambda technique: technique.key)
def test_every_judgement(technique):
    found = exercise(technique, 3)
    with pseudo_language():
        told = [judge(found, square, number) for square in found.puzzle.squares for number in range(7)]
    told = {text for each in told for text in (each.headline, *(frame.text for frame in each.frames))}
    assert len(told) > 50
    assert untranslated(" ".join(told)) == []
