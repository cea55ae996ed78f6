import json
import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from tests import brute_force


def squares_in(response):
    return {int(at) for at in re.findall(r'class="square \w+" data-at="(\d+)"', response.text)}


def test_a_number_is_saved_confirmed_and_there_after_a_reload(tab):
    square = tab.roomy[0]
    reply = tab.play("enter", [square], 2)
    assert squares_in(reply) == {square}
    label = re.search(f'aria-label="({tab.puzzle.name(square)}, [^"]*)"', tab.client.get(tab.address).text)[1]
    assert label.endswith(f"of {len(tab.puzzle.room_at(square))} squares, 2")


def test_right_and_wrong_entries_get_replies_that_differ_only_in_the_number(tab):
    square = tab.roomy[0]
    replies = [tab.play("enter", [square], n).text for n in (tab.answer[square], tab.wrong_number(square))]
    assert len({re.sub(r"\d+", "", reply) for reply in replies}) == 1


def test_moves_that_do_not_fit_the_board_do_nothing_and_block_nothing(tab):
    given = next(square for square in tab.puzzle.squares if tab.puzzle.givens[square])
    misfits = [
        ("enter", [given], 1),
        ("enter", [9999], 1),
        ("enter", [tab.free[0]], 31),
        ("dance",),
        ("return",),
    ]
    tab.post([*(tab.move(*misfit) for misfit in misfits), tab.move("enter", [tab.free[1]], 1)])
    assert tab.entries == {tab.free[1]: 1}


def test_a_batch_sent_again_is_applied_once(tab):
    first = [tab.move("enter", [square], 1, ms=500) for square in tab.free[:3]] + [tab.move("undo")]
    tab.post(first)
    tab.post([*first, tab.move("enter", [tab.free[5]], 1)])
    tab.post(first)
    assert tab.entries == dict.fromkeys([*tab.free[:2], tab.free[5]], 1)
    assert tab.game.elapsed_ms == 1500


def test_a_tab_that_is_behind_gets_the_whole_board(tab):
    tab.twin("other").play("enter", [tab.free[0]], 1)
    assert squares_in(tab.post([tab.move("enter", [tab.free[1]], 1)], version=0)) == set(tab.puzzle.squares)
    assert squares_in(tab.post()) == set()


@pytest.mark.parametrize(
    "moves",
    [
        "",
        "{}",
        "[1]",
        "[" * 100_000,
        '[{"sender": "a", "seq": "1", "do": "undo"}]',
        '[{"sender": "a\\u0000", "seq": 1, "do": "undo"}]',
        '[{"sender": "a", "seq": 1, "do": "enter", "squares": [-1], "number": 1}]',
        '[{"sender": "a", "seq": 1, "do": "tick", "ms": 1e99}]',
        '[{"sender": "a", "seq": 1, "do": "undo\\u0000"}]',
        '[{"sender": "a", "seq": 1, "do": "undo", "target": 1}]',
        '[{"sender": "a", "seq": 1, "do": "enter", "squares": 1}]',
        '[{"sender": "a", "seq": 1, "do": "rewind", "marks": {"1": [1, 0, 0, 0, 0]}}]',
        '[{"sender": "a", "seq": 1, "do": "rewind", "marks": {"-1": [1, 0, 0]}}]',
        '[{"sender": "a", "seq": 2147483648, "do": "undo"}]',
        json.dumps([{"sender": "a", "seq": 1, "do": "undo"}] * 101),
    ],
    ids=lambda moves: re.sub(r"\W+", "-", moves)[:60],
)
def test_malformed_moves_are_refused(tab, moves):
    response = tab.client.post(f"{tab.address}moves/", tab.fields() | {"moves": moves})
    assert (response.status_code, tab.game.senders) == (400, [])


@pytest.mark.parametrize("endpoint", ["moves", "check", "hint"])
@pytest.mark.parametrize(
    "body",
    [
        {"data": "", "content_type": "application/x-www-form-urlencoded"},
        {"data": {"moves": []}, "content_type": "application/json"},
    ],
)
def test_a_post_with_no_readable_body_is_not_taken_for_one_with_no_moves(tab, endpoint, body):
    assert tab.client.post(f"{tab.address}{endpoint}/", **body).status_code == 409


def test_two_windows_share_one_clock_that_never_goes_back(tab):
    for sender, clock in ("a", 15_000), ("b", 15_200), ("a", 30_000), ("b", 29_000):
        tab.post([{"sender": sender, "seq": 0, "do": "tick", "clock": clock}])
    assert (tab.game.elapsed_ms, tab.game.version) == (30_000, 0)


def test_a_change_keeps_when_it_was_made_by_our_clock(tab):
    tab.post([tab.move("enter", [tab.free[0]], 1) | {"made": 1000, "clock": 4000}], now=61_000)
    change = tab.game.changes.get()
    assert (change.action, change.elapsed_ms, (tab.game.updated - change.made).total_seconds()) == (
        "enter",
        4000,
        60,
    )


def test_check_gives_its_rewind_button_the_board_to_go_back_to(tab):
    a, b, c = tab.roomy[:3]
    numbers = [(a, tab.answer[a]), (b, tab.wrong_number(b)), (c, tab.answer[c])]
    tab.post([tab.move("enter", [square], number) for square, number in numbers])
    assert "Rewind goes back to before it was written" in tab.rewind()
    assert tab.entries == {a: tab.answer[a]}


def test_rewind_sees_through_clear_and_back_to_checkpoint(tab):
    wrong = tab.roomy[-1]
    *before, after = [square for square in tab.free if square != wrong][:9]
    tab.post([*tab.right(before), tab.move("enter", [wrong], tab.wrong_number(wrong)), *tab.right([after])])
    tab.post([tab.move(do) for do in ("checkpoint", "clear", "return")])
    tab.rewind()
    assert sorted(tab.entries) == before


def test_notes_wait_under_a_number_and_erase_takes_one_layer_at_a_time(tab):
    a, b = tab.roomy[:2]
    tab.post([tab.move("note", [a, b], 1), tab.move("note", [a], 3), tab.move("unnote", [b], 1)])
    tab.post([tab.move("enter", [a], 2), tab.move("erase", [a])])
    assert (tab.entries, tab.notes) == ({}, {a: [1, 3]})
    tab.play("erase-notes", [a])
    assert tab.notes == {}


def test_fill_notes_writes_the_candidates_but_never_one_that_was_removed(tab):
    tab.play("fill-blanks")
    candidates = {square: sorted(each) for square, each in brute_force.Pencil(tab.puzzle).candidates.items()}
    assert tab.notes == candidates
    square = max(candidates, key=lambda square: len(candidates[square]))
    tab.post([tab.move("unnote", [square], candidates[square][0]), tab.move("fill-blanks")])
    assert tab.notes[square] == candidates[square][1:]


@pytest.mark.parametrize("ways", [["enter", "tidy"], ["enter-and-tidy"]])
def test_tidying_removes_just_the_notes_that_a_number_rules_out(tab, ways):
    square, pencil = tab.roomy[0], brute_force.Pencil(tab.puzzle)
    pencil.place(square, tab.answer[square])
    tab.post([tab.move("fill-blanks"), *(tab.move(way, [square], tab.answer[square]) for way in ways)])
    assert {s: set(notes) for s, notes in tab.notes.items() if s != square} == pencil.candidates


def test_undo_and_redo_retrace_any_run_of_moves(tab):
    rng, history = random.Random(1), [{}]
    for _ in range(80):
        do = rng.choice(
            ["enter"] * 4 + ["note", "unnote", "erase", "erase-notes", "fill-blanks", "tidy", "clear"]
        )
        tab.play(do, rng.sample(tab.free, 1 if do == "enter" else 3), rng.randint(1, 3))
        if (squares := tab.game.squares) != history[-1]:
            history.append(squares)
    assert len(history) > 40
    for do, expected in ("undo", [*history[-2::-1], {}]), ("redo", [*history[1:], history[-1]]):
        for squares in expected:
            tab.play(do)
            assert tab.game.squares == squares


def test_a_new_move_after_undo_drops_what_could_be_redone(tab):
    a, b, c = tab.free[:3]
    moves = [("enter", [a], 1), ("enter", [b], 1), ("undo",), ("undo",), ("enter", [c], 1), ("redo",)]
    tab.post([tab.move(*move) for move in moves])
    assert tab.entries == {c: 1}


def test_returning_to_a_checkpoint_can_itself_be_undone(tab):
    a, b = tab.free[:2]
    tab.post(
        [tab.move("enter", [a], 1), tab.move("checkpoint"), tab.move("clear"), tab.move("enter", [b], 1)]
    )
    tab.play("return")
    assert tab.entries == {a: 1}
    tab.play("undo")
    assert tab.entries == {b: 1}


def test_rewind_passes_over_a_mistake_that_was_mended(tab):
    a, b, c, d = tab.roomy[:4]
    numbers = [(a, tab.wrong_number(a)), (a, tab.answer[a]), (b, tab.answer[b]), (c, tab.wrong_number(c))]
    tab.post([tab.move("enter", [square], number) for square, number in [*numbers, (d, tab.answer[d])]])
    tab.rewind()
    assert tab.entries == {a: tab.answer[a], b: tab.answer[b]}


def test_a_finished_game_takes_no_more_moves(tab):
    tab.solve()
    tab.play("clear")
    assert len(tab.entries) == len(tab.free)


@pytest.mark.django_db(transaction=True)
def test_tabs_that_move_at_once_lose_nothing(tab):
    def fill(index):
        twin = tab.twin(f"tab{index}")
        twin.client = Client()
        twin.client.cookies = tab.client.cookies
        try:
            for square in tab.free[index::4]:
                move = twin.move("enter", [square], 1, ms=10)
                twin.post([move])
                twin.post([move])
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(fill, range(4)))
    assert tab.entries == dict.fromkeys(tab.free, 1)
    assert (tab.game.history_at, tab.game.elapsed_ms) == (len(tab.free), 10 * len(tab.free[::4]))
