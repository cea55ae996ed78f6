import html
import json
import re

import pytest
from django.db import connection

from game.advice.hints import hint as hint_for
from game.guide.exercises import exercise
from game.models import StoredPuzzle, pack_grid
from game.moves.marks import grid_of
from game.moves.move import Move
from game.moves.rules import State, apply
from game.stock import inventory
from solver.engine.techniques import TECHNIQUES
from solver.formats import to_link
from tests import brute_force
from tests.markup import on_one_line
from tests.strategies import drawn
from tests.variants import thorough


def mistakes(tab):
    """A wrong entry that breaks a rule, and one that doesn't."""
    candidates = brute_force.Pencil(tab.puzzle).candidates
    wrong = [(s, n) for s in tab.roomy for n in (1, 2, 3) if n != tab.answer[s]]
    return (
        next((s, n) for s, n in wrong if n not in candidates[s]),
        next((s, n) for s, n in wrong if n in candidates[s]),
    )


def panel(response):
    return response.text.partition('id="panel"')[2]


def apply_hint(tab):
    """True if it changed notes."""
    text = on_one_line(tab.post(endpoint="hint", stage="why").text)
    square, kind, value = re.search(r'"apply" data-at="(\d+)" data-(\w+)="(.+?)"', text).groups()
    if kind == "notes":
        tab.play("mend-notes", marks=json.loads(html.unescape(value)))
        assert all(tab.answer[square] in noted for square, noted in tab.notes.items())
    else:
        tab.play("enter" if int(value) else "erase", [int(square)], int(value))
    return kind == "notes"


def test_check_on_a_partly_filled_board_that_is_right(tab):
    text = tab.post([tab.move("enter", [tab.free[0]], tab.answer[tab.free[0]])], "check").text
    assert "No mistakes so far" in text
    assert f"{len(tab.free) - 1} squares to go" in text


@pytest.mark.parametrize(("kind", "words"), [(0, "It breaks a rule."), (1, "It breaks no rule yet")])
def test_check_says_what_kind_of_mistake_first_and_where_on_request(tab, kind, words):
    square, number = mistakes(tab)[kind]
    first = panel(tab.post([tab.move("enter", [square], number)], "check"))
    assert "1 number is wrong" in first
    assert words in first
    assert tab.puzzle.name(square) not in first
    assert "panel-scene" not in first
    assert tab.puzzle.name(square) in panel(tab.post(endpoint="check", stage="where"))


def test_a_full_board_is_finished_only_by_asking(tab):
    tab.post([tab.move("enter", [square], tab.answer[square]) for square in tab.free])
    assert not tab.game.finished
    assert "Congratulations" in tab.post([tab.move("tick", ms=65_000)], "check").text
    assert "1:05" in panel(tab.client.get(tab.address))


def test_no_answer_shows_until_it_is_asked_for(tab):
    replies = [tab.client.get(tab.address), tab.post(endpoint="check", version=99), tab.post(endpoint="hint")]
    for reply in replies:
        assert pack_grid(tab.answer) not in reply.text
        assert not re.search(r'class="square free"[^>]*data-number="\d', reply.text)
        assert "data-value" not in reply.text.partition('<template class="why">')[0]


def test_a_hint_is_counted_once_across_its_stages(tab):
    assert "Look at" in tab.post(endpoint="hint").text
    assert 'class="lesson" href="/guide/' in tab.post(endpoint="hint", stage="why").text
    assert tab.game.hints_used == 1
    apply_hint(tab)
    tab.post(endpoint="hint")
    assert tab.game.hints_used == 2


@pytest.mark.parametrize("kind", [0, 1])
def test_a_hint_deals_with_a_mistake_first(tab, kind):
    square, number = mistakes(tab)[kind]
    assert "First, a mistake" in tab.post([tab.move("enter", [square], number)], "hint").text
    apply_hint(tab)
    assert tab.entries == {}


def test_notes_that_are_half_written_do_not_sway_a_hint(tab):
    rooms = {tab.puzzle.room_at(square) for square in tab.free}
    before = panel(tab.post(endpoint="hint", stage="why"))
    tab.post([tab.move("note", [square], tab.wrong_number(square)) for square in tab.free])
    tab.post([tab.move("erase-notes", [next(s for s in room if s in tab.free)]) for room in rooms])
    assert panel(tab.post(endpoint="hint", stage="why")) == before


def test_hints_that_change_notes_finish_a_game_and_each_is_counted_once(stocked, open_tab):
    tab, removals = open_tab("/play/", stocked(difficulty="expert")), 0
    while "Congratulations" not in (nudge := tab.post(endpoint="hint").text):
        assert "Which technique?" in nudge
        removals += apply_hint(tab)
    assert tab.game.hints_used - len(tab.free) == removals > 0


def test_check_and_hint_tell_of_a_true_number_that_was_struck_out(tab):
    square = next(s for s, numbers in brute_force.Pencil(tab.puzzle).candidates.items() if len(numbers) > 1)
    moves = [tab.move("fill-blanks"), tab.move("unnote", [square], tab.answer[square])]
    first = panel(tab.post(moves, "check"))
    assert "Your notes or place marks have a mistake" in first
    assert "Rewind" not in first
    assert (
        f"At {tab.puzzle.name(square)}, your notes leave out"
        in tab.post(endpoint="check", stage="where").text
    )
    assert "look again at your notes" in tab.post(endpoint="hint").text
    assert "data-notes" in panel(tab.post(endpoint="hint", stage="why"))


@pytest.mark.parametrize("widest", [6, thorough(10)])
def test_hints_finish_a_puzzle_of_every_shelf_up_to_a_size_without_search(db, widest):
    inventory.load_starter_stock()
    assert StoredPuzzle.objects.exists()
    for stored in StoredPuzzle.objects.filter(width__lte=widest).order_by("id")[::5]:
        state = State({})
        while not all(grid := grid_of(stored.parsed, state.marks)):
            hint = hint_for(stored, state.marks)
            assert TECHNIQUES[hint.technique].difficulty.rank <= stored.shelf.difficulty.rank
            do = "mend-notes" if hint.notes else "enter"
            state = apply(
                stored.parsed, state, Move("a", 1, do, (hint.square,), hint.number, marks=hint.notes)
            )
        assert brute_force.is_solution(stored.parsed, grid)


def test_a_puzzle_beyond_expert_has_hints_too(db, open_tab):
    tab = open_tab("/play/import/", {"text": to_link(exercise(TECHNIQUES["long chain"], 0).puzzle)})
    assert tab.game.puzzle.difficulty == "beyond"
    while not tab.entries:
        apply_hint(tab)
    assert [tab.answer[square] == number for square, number in tab.entries.items()] == [True]


def test_of_equally_easy_numbers_a_hint_takes_the_one_by_the_selected_square(db, open_tab):
    tab = open_tab("/play/import/", {"text": to_link(drawn("A#B#C#D"))})
    for square in tab.free:
        why = on_one_line(tab.post(endpoint="hint", stage="why", near=square).text)
        assert f'data-at="{square}" data-value="1"' in why
        assert f'data-near="{square}"' in tab.post(endpoint="hint", near=square).text


@pytest.mark.parametrize("endpoint", ["check", "hint"])
def test_a_board_that_another_tab_changes_meanwhile_is_not_finished(tab, endpoint):
    def erase_first(execute, sql, *arguments):
        if re.match(r"\s*UPDATE game_game", sql) and not other.seq:
            other.play("erase", [tab.free[0]])
        return execute(sql, *arguments)

    other = tab.twin("other")
    tab.post([tab.move("enter", [square], tab.answer[square]) for square in tab.free])
    with connection.execute_wrapper(erase_first):
        reply = tab.post(endpoint=endpoint)
    assert (other.seq, tab.game.finished, "Congratulations" in reply.text) == (1, None, False)
