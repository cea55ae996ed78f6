"""Joining, pruning, the download and deleting cover all that a player owns."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from game.guide.diagrams import EXAMPLE
from game.models import Change, Game, HintTaken, Player, Tombstone
from game.my_data.belongings import BELONGINGS
from game.players.streaks import streak_of
from game.saving.transcript import transcript_of
from tests.game.my_data.keys import join, key_on
from tests.game.sets.people import Guest, Owner
from tests.game.setting.benches import Bench, drawing_of


def test_every_table_that_points_at_a_player_has_its_rules():
    owned = {
        model
        for model in apps.get_models(include_auto_created=True)
        if any(field.related_model is Player for field in model._meta.concrete_fields)
    }
    assert owned == BELONGINGS.keys()


def own_one_of_each(client, open_tab, stocked):
    open_tab("/play/", stocked(), client=client).solve()
    Player.objects.latest("id").attempts.create(technique="chain", is_right=True)
    bench = Bench(client)
    bench.draw(**drawing_of(EXAMPLE))
    bench.publish()
    Guest(Owner(client, sharing="class").address, "Ann", client)
    key_on(client)


def counts():
    return {model: model.objects.count() for model in BELONGINGS}


def test_joining_loses_no_row_and_deleting_leaves_none(client, stranger, open_tab, stocked):
    for each in client, stranger:
        own_one_of_each(each, open_tab, stocked)
    before = counts()
    join(stranger, client)
    assert counts() == before and all(before.values()) and Player.objects.count() == 1
    download = client.get("/games/download/").json()
    assert (len(download["games"]), len(download["keys"]), download["devices"]) == (2, 2, 2)
    assert [each["title"] for each in download["published"]] == ["Heart"] * len(download["drafts"])
    stranger.post("/games/delete/")
    left = {model.__name__ for model in apps.get_app_config("game").get_models() if model.objects.exists()}
    assert left == {"StoredPuzzle", "Tombstone"}


def test_a_player_with_only_a_key_is_never_pruned_and_a_tombstone_is_in_the_end(tab):
    key_on(tab.client)
    tab.client.post(f"{tab.address}remove/")
    Player.objects.update(created=(long_ago := timezone.now() - timedelta(days=401)))
    call_command("prune")
    assert Player.objects.exists() and Tombstone.objects.update(made=long_ago)
    call_command("prune")
    assert not Tombstone.objects.exists()


@pytest.fixture(params=["by a key", "in an upgrade"])
def bring_together(request, client, stranger, stocked):
    """Makes one player of the two, as today or as release 2 did."""
    if request.param == "in an upgrade":
        request.getfixturevalue("transactional_db")
    stocked(), stocked(8), stocked(8, 5, "medium")

    def as_release_2():
        for game in Game.objects.all():
            Game.objects.filter(pk=game.pk).update(squares={s: mark[:3] for s, mark in game.squares.items()})
        for change in Change.objects.all():
            change.squares = {s: [mark[:3] for mark in pair] for s, pair in change.squares.items()}
            change.save()
        MigrationExecutor(connection).migrate([then := ("game", "0007_keys_aliases_and_packed_histories")])
        state = MigrationExecutor(connection).loader.project_state(then)
        owner, other = state.apps.get_model("game", "Player").objects.order_by("id")
        other.games.update(player=owner), other.devices.update(player=owner), other.delete()
        call_command("migrate", verbosity=0)

    return as_release_2 if request.param == "in an upgrade" else lambda: join(stranger, client)


DAY = "/daily/2026-03-02/"


@pytest.mark.django_db(transaction=True)
def test_two_games_for_a_day_become_one_with_nothing_lost(bring_together, open_tab, stranger):
    mine, theirs = open_tab(DAY), open_tab(DAY, client=stranger)
    theirs.sender, (a, b, c, d, e) = "other", mine.roomy[:5]
    mine.post([*mine.right([a, b]), mine.move("note", [d], 1, ms=5000)], "hint")
    theirs.post([*theirs.right([c, b]), theirs.move("erase", [b]), theirs.move("note", [d], 2)], "hint")
    theirs.post([theirs.move("checkpoint"), theirs.move("enter", [a], mine.wrong_number(a), ms=7000)])
    waiting = theirs.right([e])
    bring_together()

    game = Game.objects.get()
    assert mine.entries == {a: mine.wrong_number(a), b: mine.answer[b], c: mine.answer[c]}
    assert (mine.notes, game.elapsed_ms, game.hints_used) == ({d: [1, 2]}, 12_000, 2)
    assert (Change.objects.count(), HintTaken.objects.count()) == (9, 2)
    assert stranger.get(theirs.address).url == mine.address
    mine.play("undo"), theirs.post(waiting)
    assert mine.entries == {square: mine.answer[square] for square in (a, b, c, e)}
    mine.solve()
    found = transcript_of(mine.game)
    times = [move.elapsed_ms for move in found.moves]
    assert (found.start, found.is_whole, len(found.hints), times) == ({}, True, 2, sorted(times))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("other_is", "games"), [("empty", 1), ("begun", 2), ("solved", 2)])
def test_a_solved_game_keeps_the_day_and_the_streak(bring_together, open_tab, stranger, other_is, games):
    other, solved = open_tab(DAY), open_tab(DAY, client=stranger)
    solved.solve()
    Game.objects.filter(key=solved.key if other_is == "solved" else other.key).update(started_on_the_day=True)
    if other_is != "empty":
        other.solve() if other_is == "solved" else other.post(other.right(other.free[:1]))
    day = solved.game.day
    bring_together()
    assert (open_tab(DAY).key, streak_of(Player.objects.get(), day)) == (solved.key, 1)
    assert Game.objects.count() == games and other.client.get(other.address, follow=True).status_code == 200
