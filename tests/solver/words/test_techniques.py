import pytest
from django.template import Context, Template

from game.guide.exercises import PRACTISED
from solver.board.scenes import frames
from solver.engine.techniques import TECHNIQUES
from solver.words.steps import describe, nudge
from solver.words.techniques import MISTAKE, WORDS, technique_anchor
from tests.pseudo_language import pseudo_language, untranslated
from tests.solver.example_steps import each_key, steps_of


def test_there_are_words_for_every_technique_and_for_nothing_else():
    assert sorted(WORDS) == sorted(TECHNIQUES)


@pytest.mark.parametrize("key", each_key)
def test_a_technique_has_all_its_words_and_each_is_a_message(key):
    words = WORDS[key]
    assert (words.task is not None) == (TECHNIQUES[key] in PRACTISED)
    with pseudo_language():
        texts = list(map(str, (words.name, words.title, words.gist, words.lesson, words.task or words.name)))
        for puzzle, step in steps_of(key):
            texts += [nudge(puzzle, step), describe(puzzle, step)]
            texts += [frame.text for frame in frames(puzzle, step)]
    assert [text for text in texts if untranslated(text) or not text.strip("⟦⟧") or "{" in text] == []


def test_no_two_techniques_share_an_anchor_a_name_a_lesson_or_a_nudge():
    each = [(technique_anchor(key), w.name, w.title, w.lesson, w.task, w.nudge) for key, w in WORDS.items()]
    assert {len(set(column)) for column in zip(*each, strict=True)} == {len(WORDS)}


@pytest.mark.parametrize(
    ("key", "anchor"), [("one-square room", "one-square-room"), ("chain", "chain"), (MISTAKE, "mistake")]
)
def test_a_page_shows_a_name_in_its_language_and_keeps_the_anchor(key, anchor):
    template = Template("{% load solver_words %}{{ key|technique_name }} #{{ key|technique_anchor }}")
    with pseudo_language():
        assert template.render(Context({"key": key})) == f"⟦{key}⟧ #{anchor}"
