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
    ["/guide/", "/guide/try/only-place/?at=1", "/guide/try/chain/?at=1", "/guide/try/chain/?show=1"],
)
def test_the_guides_pages(client, address):
    assert untranslated(readable(client.get(address).text))
    with pseudo_language():
        page = client.get(address).text
    assert untranslated(readable(page)) == []


@pytest.mark.parametrize("technique", PRACTISED[2:5], ids=lambda technique: technique.key)
def test_every_judgement(technique):
    found = exercise(technique, 3)
    names = ["", *map(found.puzzle.name, found.puzzle.squares)]
    with pseudo_language():
        told = {judge(found, name, number).message for name in names for number in range(1, 7)}
    assert len(told) > 50
    assert untranslated(" ".join(told)) == []
