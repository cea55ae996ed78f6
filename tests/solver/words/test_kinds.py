from solver.engine.techniques import Difficulty
from solver.words.kinds import describe_kind, describe_shelf, difficulty_name
from tests.pseudo_language import pseudo_language


def test_in_english_every_difficulty_is_named_by_its_key():
    assert [difficulty_name(difficulty.value) for difficulty in Difficulty] == list(Difficulty)


def test_a_kind_is_a_size_and_any_difficulty():
    assert (describe_kind(18, 10, "hard"), describe_kind(18, 10, "")) == ("18×10 hard", "18×10")


def test_a_shelf_is_told_in_the_visitors_language():
    with pseudo_language():
        assert describe_shelf(18, 10, "hard", 6) == "⟦⟦18×10 ⟦hard⟧⟧, rooms up to 6⟧"
