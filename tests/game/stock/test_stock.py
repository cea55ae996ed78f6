import html
import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from game.guide.diagrams import EXAMPLE
from game.management.commands import keep_stocked
from game.models import Game, Player, StoredPuzzle
from game.stock import inventory, restocking
from game.stock.inventory import Count
from solver.engine.grading import grade
from solver.engine.symmetry import fingerprint, orientations
from solver.engine.verdicts import solve
from solver.formats import parse
from solver.generator.shelves import SHELVES
from tests.solver.generator.looks import symmetries

SMALL = ("--size", "6x6", "--biggest-room", "5", "--difficulty", "hard")


def run(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out, stderr=StringIO())
    return out.getvalue()


def test_the_starter_stock_fills_every_shelf_with_what_it_says(db):
    inventory.load_starter_stock()
    inventory.load_starter_stock()
    assert list(inventory.counts().values()) == [Count(5, 5)] * len(SHELVES)
    for stored in StoredPuzzle.objects.order_by("id")[::7]:
        found = grade(stored.parsed)
        assert (found.difficulty, found.effort) == (stored.difficulty, stored.effort)
        assert ",".join(found.techniques) == stored.techniques
        assert (solve(stored.parsed).solution, fingerprint(stored.parsed)) == (
            stored.answer,
            stored.fingerprint,
        )


def test_a_turned_or_mirrored_puzzle_is_not_stored_again(db):
    stored = [inventory.store(image, solve(image).solution, grade(image)) for image in orientations(EXAMPLE)]
    assert stored == [True] + [False] * 7


def test_links_need_no_database_and_do_not_depend_on_the_jobs():
    one, two = (
        run("generate_puzzles", *SMALL, "--links", "--count=6", "--seed=s", f"--jobs={n}") for n in (1, 2)
    )
    assert one == two
    assert [grade(parse(link)).difficulty for link in set(one.split())] == ["hard"] * 6


def test_the_symmetry_is_passed_on_to_the_workers():
    links = run(
        "generate_puzzles", *SMALL, "--links", "--count=4", "--seed=s", "--jobs=2", "--symmetry=top-bottom"
    )
    assert [symmetries(parse(link))["givens agree, top to bottom"] for link in links.split()] == [1] * 4


@pytest.mark.thorough
def test_a_top_up_reaches_the_goal_and_then_adds_nothing(transactional_db):
    for _ in range(2):
        run("generate_puzzles", *SMALL, "--jobs=1")
        assert StoredPuzzle.objects.filter(theme="").count() == 5 * (len(SHELVES) - 1) + restocking.TOTAL_GOAL


def test_what_was_made_before_ctrl_c_is_kept(transactional_db, monkeypatch):
    def store_two(*made, store=inventory.store):
        if StoredPuzzle.objects.filter(theme="").count() == 5 * len(SHELVES) + 2:
            raise KeyboardInterrupt
        return store(*made)

    monkeypatch.setattr(inventory, "store", store_two)
    with pytest.raises(CommandError, match="What was made is kept"):
        run("generate_puzzles", *SMALL, "--count=9", "--jobs=1")
    assert StoredPuzzle.objects.filter(theme="").count() == 5 * len(SHELVES) + 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--size=3x9"], "sizes run from"),
        (["--size=ten"], "not a size"),
        (["--biggest-room=2"], "3 or more"),
        (["--symmetry=spiral"], "half-turn"),
    ],
)
def test_an_impossible_request_names_its_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run("generate_puzzles", "--links", *arguments)


def test_restocking_stops_at_full_shelves_and_at_the_cap():
    full = dict.fromkeys(SHELVES, Count(restocking.TOTAL_GOAL, restocking.FRESH_GOAL))
    assert restocking.neediest_shelf(full) is None
    assert restocking.neediest_shelf(full | {SHELVES[7]: Count(restocking.CAP, 0)}) is None
    assert (
        restocking.neediest_shelf(full | {SHELVES[7]: Count(99, 5), SHELVES[9]: Count(99, 1)}) == SHELVES[9]
    )


def test_prune_takes_only_what_is_old_and_untouched(stocked, open_tab, stranger):
    played, _ = open_tab("/play/", stocked()), open_tab("/play/", stocked(), client=stranger)
    played.play("enter", [played.free[0]], 1)
    printed = inventory.keep_private(EXAMPLE)
    inventory.keep_private(EXAMPLE.with_givens([0] * 25))
    StoredPuzzle.objects.filter(pk=printed.pk).update(is_permanent=True)
    long_ago = timezone.now() - timedelta(days=31)
    for model, field in (Game, "updated"), (Player, "created"), (StoredPuzzle, "created"):
        model.objects.update(**{field: long_ago})
    recent = open_tab("/play/", stocked())
    assert run("prune", "--dry-run") == "Would delete games: 1, players: 1, entered puzzles: 1.\n"
    assert run("prune") == "Deleted games: 1, players: 1, entered puzzles: 1.\n"
    assert set(Game.objects.all()) == {played.game, recent.game}
    assert list(StoredPuzzle.objects.filter(in_stock=False)) == [printed]


def test_the_admin_filters_and_previews_puzzles(admin_client, stocked):
    stocked(count=2), stocked(difficulty="hard")
    hard = StoredPuzzle.objects.get(difficulty="hard")
    listing = admin_client.get("/admin/game/storedpuzzle/?difficulty__exact=hard")
    assert list(listing.context["cl"].result_list) == [hard]
    assert admin_client.get(f"/admin/game/storedpuzzle/{hard.pk}/change/").text.count('class="board"') == 2
    assert admin_client.get("/admin/game/daily/").status_code == 200


def test_the_admin_shows_each_shelfs_total_and_fresh_puzzles(admin_client, client, stocked):
    stocked(count=3), stocked(difficulty="hard")
    inventory.hand_out(StoredPuzzle.objects.filter(difficulty="easy").first())
    address = "/admin/game/storedpuzzle/shelves/"
    assert address in admin_client.get("/admin/game/storedpuzzle/").text
    cells = re.findall(r'href="([^"]+)">(\d+) in all</a>, (\d+) fresh', admin_client.get(address).text)
    assert len(cells) == len(SHELVES)
    (link, *easy), (_, *hard) = (cell for cell in cells if cell[1] != "0")
    assert (easy, hard) == (["3", "2"], ["1", "1"])
    assert admin_client.get(html.unescape(link)).context["cl"].result_count == 3
    assert client.get(address).status_code == 302


def test_the_admin_warns_before_deleting_a_printed_puzzle_and_not_after(admin_client, stocked):
    stocked(count=2)
    printed, other = StoredPuzzle.objects.all()
    inventory.keep_for_good(printed)
    listing, warning = "/admin/game/storedpuzzle/", f"Printed or shared: {printed.slug}."
    assert warning in admin_client.get(f"{listing}{printed.pk}/delete/").text
    assert "Printed or shared" not in admin_client.get(f"{listing}{other.pk}/delete/").text
    both = {"action": "delete_selected", "_selected_action": [printed.pk, other.pk]}
    assert warning in admin_client.post(listing, both).text
    assert warning not in admin_client.post(listing, both | {"post": "yes"}, follow=True).text
    assert not StoredPuzzle.objects.exists()


def test_the_stocker_grades_what_an_earlier_release_stored_and_booklets_do_not_wait_for_it(stocked):
    stocked(count=4)
    graded = list(StoredPuzzle.objects.order_by("effort", "id").values_list("id", "effort", "techniques"))
    StoredPuzzle.objects.update(effort=None, techniques="only place")
    ordered = inventory.lightest_first(StoredPuzzle.objects.order_by("id"))
    assert [stored.pk for stored in ordered] == [pk for pk, *_ in graded] != sorted(pk for pk, *_ in graded)
    keep_stocked._grade_old_puzzles()
    assert set(StoredPuzzle.objects.values_list("id", "effort", "techniques")) == set(graded)
