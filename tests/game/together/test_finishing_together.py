"""What a solve by a party counts for, and where it leads."""

import re
from datetime import UTC, date, datetime

import pytest
from django.test import Client
from django.utils import timezone

from game.course.attempts import credit_games
from game.players.dates import OFFSET_COOKIE
from game.players.streaks import days_solved
from game.players.times import times_by_shelf
from tests.game.sets.people import Guest, Owner
from tests.game.together.friends import Friend


def test_the_finish_is_everybodys_and_says_who_found_what(ann, ben):
    ann.write(0, ms=9000), ann.write(1, ann.wrong_number(ann.roomy[1])), ann.play("erase", [ann.roomy[0]])
    ben.solve()
    assert ann.look().json()["isFinished"] and ann.game.finished == ben.game.finished
    for page in ann.post().text, ann.client.get(ann.address).text:
        assert "Solved together" in page
        assert re.findall(r"<bdi>(\w+)</bdi>\s*<b>(\d+)", page) == [
            ("You", "1"),
            ("Ben", str(len(ann.free) - 1)),
        ]
    review = ben.client.get(f"{ben.address}review/").text
    assert re.search(rf"Ann</bdi>.*?<small>{ann.puzzle.name(ann.roomy[0])}</small>", review, re.S)
    assert "evidently" not in review and ben.client.get(f"{ben.address}review/1/").status_code == 404
    assert not ann.game.changes.exists() and ann.game.elapsed_ms == 9000


@pytest.mark.parametrize("has_a_guest", [False, True])
def test_it_is_a_time_and_evidence_only_if_nobody_came(ann, has_a_guest):
    everybody = [ann, ann.invite()] if has_a_guest else [ann]
    ann.solve(ms=60_000)
    for each in everybody:
        player = each.game.player
        credit_games(player)
        assert (each.game.is_credited, len(times_by_shelf(player.games.all()))) == (not has_a_guest,) * 2
        assert f"{each.address}review/" in each.client.get("/games/").text


@pytest.mark.parametrize(
    ("hour", "east", "counts"), [(12, 0, True), (23, 120, True), (1, -300, True), (47, 0, False)]
)
def test_a_daily_counts_for_each_streak_while_it_is_that_day_anywhere(
    stocked, monkeypatch, hour, east, counts
):
    stocked(count=2)
    ann, client = Friend.starting("/daily/"), Client()
    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 1, 4 + hour // 24, hour % 24, tzinfo=UTC))
    client.cookies[OFFSET_COOKIE] = east
    ben = ann.invite(client=client)
    ben.solve()
    day = {date(2027, 1, 4)}
    assert [days_solved(each.game.player) for each in (ann, ben)] == [day, day if counts else set()]


@pytest.mark.parametrize("is_solved_together", [False, True])
def test_a_daily_that_a_guest_had_begun_is_kept_and_either_solve_counts(stocked, is_solved_together):
    stocked()
    ann, own = Friend.starting("/daily/"), Friend.starting("/daily/")
    own.write(0)
    assert "stays in My games" in own.client.get(ann.link()).text
    ben = ann.invite(client=own.client)
    assert (own.written, ben.written) == ([0], [])
    (ann if is_solved_together else own).solve()
    assert days_solved(own.game.player) == {ann.game.day} and bool(own.game.finished) != is_solved_together


def test_one_tap_leads_everybody_to_one_new_puzzle_as_they_were(ann, ben):
    link = ann.link()
    assert ben.go_on().address == ben.address
    ann.solve()
    assert "solved already" in Client().get(link).text and not ann.look().json()["hasNext"]
    later = ben.go_on()
    later.write(0)
    assert ann.look().json()["hasNext"]
    hers = ann.go_on()
    assert (hers.puzzle, hers.written, hers.link("")) == (
        later.puzzle,
        [0],
        link,
    ) and hers.puzzle != ann.puzzle
    assert [(person["name"], person["shape"]) for person in hers.look().json()["people"]] == [
        ("Ann", 1),
        ("Ben", 2),
    ]
    assert [each.go_on().address for each in (ann, ben)] == [hers.address, later.address]


def test_one_who_stayed_behind_catches_up_and_one_who_was_removed_cannot(ann, ben):
    cy = ann.invite("Cy")
    ann.solve()
    second, his = ann.go_on(), ben.go_on()
    second.sheet("remove", seat=his.game.seat.pk)
    assert "no longer with them" in ben.client.post(f"{ben.address}together/next/", follow=True).text
    second.solve()
    third = second.go_on()
    assert (cy.go_on().puzzle, third.names) == (third.puzzle, ["Ann", "Cy"])


@pytest.mark.parametrize("sharing", ["private", "link"])
def test_a_party_goes_through_a_set_that_its_guests_never_see(db, client, sharing):
    owner = Owner(client, sharing=sharing)
    ann = Friend(client, Guest(owner.address, client=client).play(1).address)
    ben = ann.invite()
    for link in owner.links[1:]:
        ann.solve()
        ben, ann = ben.go_on(), ann.go_on()
        assert ben.game.puzzle.link == ann.game.entry.puzzle.link == link
        seen = "".join(ben.client.get(address).text for address in (ben.address, "/", "/sets/", "/games/"))
        assert owner.set.key not in seen and "Week 1" not in seen


def test_two_pupils_solve_is_each_ones_in_the_class_and_is_marked_as_shared(db, client):
    owner = Owner(client, sharing="class")
    first, second = Guest(owner.address, "Ann"), Guest(owner.address, "Ben")
    Friend(first.client, first.play(1).address).invite(client=second.client).solve()
    rows = [row.split(",") for row in client.get(f"{owner.address}results.csv").text.splitlines()[1:]]
    assert [(row[0], row[-1]) for row in rows if row[3] == "1"] == [('"Ann"', "1"), ('"Ben"', "1")]
    assert "together" in owner.table().text


def test_a_finished_board_is_marked_as_its_counts_go(ann, ben):
    ann.write(0), ben.post(), ben.play("clear"), ben.solve()
    writers, first = ann.look(since=1).json()["writers"], ann.roomy[0]
    assert writers.pop(f"{first} {ann.answer[first]}") is None
    assert list(writers.values()) == [ben.game.seat.pk] * (len(ann.free) - 1)
    assert "writers" not in ann.look(since=None).json()


def test_one_who_is_left_behind_is_told(ann, ben):
    ann.solve()
    review = f"{ben.address}review/"
    assert "have gone on" not in ben.client.get(review).text
    ann.go_on().solve()
    assert "have gone on" in ben.client.get(review).text
    assert "between puzzles" in ben.client.post(f"{ben.address}together/next/", follow=True).text
    assert ben.game.player.games.count() == 1
