"""The work of a request and the storage of a game are bounded."""

import pytest
from django.db import connection
from django.db.models import Sum, TextField
from django.db.models.functions import Cast, Length
from django.test.utils import CaptureQueriesContext

from game.saving import batches, writing
from tests.servers import news_in


def queries(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    return [query["sql"] for query in captured if "SAVEPOINT" not in query["sql"]]


def test_a_batch_takes_at_most_three_queries_whatever_its_length_or_the_games(tab):
    for length in 1, 50, 100, 1:
        moves = [tab.move("enter", [tab.roomy[0]], 1 + tab.seq % 2) for _ in range(length)]
        version, expected = tab.game.version, 2 if (connection.vendor, length) == ("postgresql", 1) else 3
        assert len(queries(lambda moves=moves: tab.post(moves))) == expected
        assert tab.game.version > version


def test_undoing_takes_as_many_queries_for_fifty_as_for_one(tab):
    tab.post([tab.move("enter", [tab.roomy[0]], 1 + turn % 2) for turn in range(60)])
    counts = set()
    for seqs in [60], range(59, 9, -1):
        moves = [tab.move("undo", target=f"tab:{seq}") for seq in seqs]
        counts.add(len(queries(lambda moves=moves: tab.post(moves))))
    assert len(counts) == 1
    assert tab.game.history_at == 9


@pytest.mark.parametrize("endpoint", ["moves", "check"])
def test_a_request_with_nothing_new_only_reads(tab, endpoint):
    moves = [tab.move("enter", [tab.free[0]], 1)]
    tab.post(moves)
    for sent in [], moves:
        with CaptureQueriesContext(connection) as captured:
            tab.post(sent, endpoint)
        assert all(
            query["sql"].split()[0] == "SELECT" and "FOR UPDATE" not in query["sql"] for query in captured
        )


def test_moves_past_a_requests_share_wait_for_the_next(tab, monkeypatch):
    monkeypatch.setattr(batches, "MOST_SQUARES", 2 * 36)
    moves = [tab.move(do) for do in ("fill-blanks", "clear", "fill-blanks", "clear", "fill-blanks")]
    replies = [tab.post(moves, "check") for _ in range(3)]
    assert [news_in(reply.text)["applied"]["tab"] for reply in replies] == [2, 4, 5]
    assert ['id="panel"' in reply.text for reply in replies] == [False, False, True]


def test_the_history_keeps_to_its_size_and_rewind_still_clears_older_mistakes(tab, monkeypatch):
    monkeypatch.setattr(writing, "HISTORY_BYTES", 5000)
    monkeypatch.setattr(writing, "_TRIMMED_EVERY_BYTES", 500)
    wrong, right = tab.roomy[:2]
    tab.post(
        [tab.move("enter", [right], tab.answer[right]), tab.move("enter", [wrong], tab.wrong_number(wrong))]
    )
    tab.play("checkpoint")
    for _ in range(30):
        tab.post([tab.move("fill-blanks"), tab.move("return")])
    size = tab.game.changes.aggregate(size=Sum(Length(Cast("squares", TextField()))))["size"]
    assert 2500 < size < 7000
    assert "can’t go back to before it was written" in tab.rewind()
    assert tab.entries == {right: tab.answer[right]}


@pytest.mark.parametrize(
    ("costly", "allowed"),
    [
        ({"do": "erase", "squares": [0] * 50}, 2),
        ({"do": "mend-notes", "marks": {str(square): [0, 0, 0] for square in range(50)}}, 2),
        ({"do": "rewind"}, 2),
        ({"do": "undo"}, 4),
    ],
    ids=["squares", "marks", "history", "undone squares"],
)
def test_whatever_a_move_looks_at_counts_against_the_share(tab, monkeypatch, costly, allowed):
    tab.post([tab.move(do) for do in ["fill-blanks", "clear"] * 3])
    monkeypatch.setattr(batches, "MOST_SQUARES", 3 * len(tab.free) + 1)
    reply = tab.post([tab.move("") | costly for _ in range(9)])
    assert 1 <= news_in(reply.text)["applied"]["tab"] - 6 <= allowed
