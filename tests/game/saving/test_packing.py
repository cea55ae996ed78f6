"""A finished game takes little room, and shows what it did."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from game.models import Change, Game, HintTaken, PackedHistory
from game.saving import transcript
from game.saving.finishing import pack_history
from tests.game.solves import Solve


@pytest.fixture(params=["as it is", "from release 1", "with no beginning"])
def stored_in_rows(request, client, db):
    """As release 2 left a finished game."""
    solve = Solve(client, 10, "hard").reason(3)
    for do in "fill-blanks", "checkpoint", "clear", "return", "undo", "redo", "tidy":
        solve.move(do)
    solve.wait(40), solve.ask_for_a_hint()
    solve.write(solve.empty[-1], 1), solve.write(solve.puzzle.squares[-1], 0)
    solve.grid = [solve.answer[s] if n == solve.answer[s] else 0 for s, n in enumerate(solve.grid)]
    solve.reason().send()
    if request.param == "from release 1":
        Change.objects.filter(position__lte=20).update(action="", elapsed_ms=None)
    elif request.param == "with no beginning":
        Change.objects.filter(position__lte=5).delete()
    Game.objects.update(finished=timezone.now())
    return solve


def seen(solve):
    pages = [solve.client.get(f"{solve.address}{page}").text for page in ("review/", "review/1/")]
    board = solve.client.get(solve.address).text.partition('class="stage"')[2].partition('class="paused"')[0]
    games = solve.client.get("/games/download/").json()["games"]
    return [page.partition("<main")[2] for page in pages], board, games, transcript.transcript_of(solve.game)


def test_prune_packs_the_games_already_stored_and_nothing_that_is_shown_changes(stored_in_rows):
    before = seen(stored_in_rows)
    call_command("prune", stdout=(said := StringIO()))
    assert seen(stored_in_rows) == before
    assert "Packed finished games: 1." in said.getvalue()
    assert (Change.objects.count(), HintTaken.objects.count(), Game.objects.get().squares) == (0, 0, {})
    assert len(PackedHistory.objects.get().data) < 2000


def test_a_game_is_packed_as_it_is_finished(tab):
    tab.solve()
    assert (Change.objects.count(), PackedHistory.objects.count(), len(tab.entries)) == (0, 1, len(tab.free))


def test_a_game_that_is_packed_while_it_is_being_read_is_read_whole(stored_in_rows, monkeypatch):
    game, read = stored_in_rows.game, transcript._latest_first
    whole = transcript.transcript_of(game)

    def pack_first(game):
        monkeypatch.undo()
        pack_history(stored_in_rows.game)
        return read(game)

    monkeypatch.setattr(transcript, "_latest_first", pack_first)
    pack_history(game)
    assert transcript.transcript_of(game) == whole
