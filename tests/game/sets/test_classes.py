import csv
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.models import Change, Game, Member
from game.players.pupils import COOKIE as MEMBER_COOKIE
from solver.engine.explanation import next_steps
from tests.game.printing.test_printing import pages
from tests.game.sets.people import LINKS, Guest, Owner
from tests.markup import on_one_line


@pytest.fixture
def owner(client, db):
    return Owner(client, sharing="class")


def rows(owner):
    return {pupil.name: pupil for pupil in owner.client.get(f"{owner.address}class/").context["pupils"]}


def idle(tab, minutes):
    then = timezone.now() - timedelta(minutes=minutes)
    (
        Change.objects.filter(game=tab.game).update(made=then),
        Game.objects.filter(pk=tab.game.pk).update(started=then),
    )


def test_a_code_as_pupils_type_it_leads_to_the_warning_before_any_puzzle(owner, stranger):
    code = owner.set.code
    typed = f" {code[:4]}\uff0d{code[4:]}".lower().replace("0", "o").replace("1", "l")
    page = stranger.post("/class/", {"code": typed}, follow=True).text
    assert "will see your nickname" in page and "thumbnail" not in page
    assert (
        stranger.post(f"{owner.address}play/", {"after": 0}).url
        == stranger.get(f"{owner.address}print/").url
        == owner.address
    )
    assert "that has 7" in stranger.post("/class/", {"code": code[1:]}).text
    owner.post("share/", sharing="link")
    assert "No class has that code" in stranger.post("/class/", {"code": code}).text


def test_guessing_codes_is_soon_refused(owner, stranger, settings):
    settings.RATE_LIMITS = True
    stranger.get("/class/")
    assert [stranger.post("/class/", {"code": "AAAAAAAA"}).status_code for _ in range(21)][-2:] == [200, 429]


def test_the_table_says_who_is_where_who_has_gone_wrong_and_what_holds_them_up(owner):
    ann, ben, cem, dot, eve = (Guest(owner.address, name) for name in ("Ann", "Ben", "Cem", "Dot", "Eve"))
    latecomer = Guest(owner.address)
    assert "is taken" in latecomer.join("ann").text
    latecomer.join("Ann B")
    ann.play(1).solve()
    second = ann.play(2)
    second.post(second.right(second.free[: len(second.free) // 2]), "hint")
    wrong = ben.play(1)
    wrong.play("enter", [wrong.roomy[0]], wrong.wrong_number(wrong.roomy[0]))
    for pupil, minutes in (cem, 3), (dot, 4), (eve, 40):
        idle(tab := pupil.play(3), minutes)
        tab.play("tick", ms=1000)
    found = rows(owner)
    states = {
        name: pupil.current and (pupil.current.entry.number, pupil.current.state)
        for name, pupil in found.items()
    }
    assert states == {
        "Ann": (2, "playing"),
        "Ann B": None,
        "Ben": (1, "wrong"),
        "Cem": (3, "stuck"),
        "Dot": (3, "stuck"),
        "Eve": (3, "away"),
    }
    assert (found["Ann"].solved, found["Ann"].hints, 45 <= found["Ann"].current.percent <= 50) == (1, 1, True)
    square = tab.puzzle.name(next_steps(tab.puzzle, tab.puzzle.givens, tab.answer)[-1].squares[0])
    assert f"2 pupils are held up by one kind of step in no. 3, most often at {square}" in on_one_line(
        owner.table().text
    )
    board = owner.client.get(f"{owner.address}class/{found['Ben'].member.pk}/").text
    assert 'class="mistake"' in board and wrong.key not in board
    assert owner.client.get(wrong.address).status_code == 404


def test_the_table_takes_as_many_queries_for_many_pupils_as_for_one(owner):
    counts = []
    for names in "A", "BCDEF":
        for name in names:
            pupil = Guest(owner.address, name)
            pupil.play(1).solve(), idle(pupil.play(2), 5)
        with CaptureQueriesContext(connection) as queries:
            owner.table()
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 6


def test_the_owner_sees_nothing_outside_the_set_and_pupils_nothing_of_each_other(owner, open_tab):
    ann, ben = Guest(owner.address, "Ann"), Guest(owner.address, "Ben")
    open_tab("/play/import/", {"text": LINKS[0]}, client=ann.client).solve()
    assert rows(owner)["Ann"].standings == []
    ann.play(1).solve()
    ben.client.cookies[MEMBER_COOKIE] = ann.client.cookies[MEMBER_COOKIE].value
    ben.client.post(f"{owner.address}join/", {"member": Member.objects.get(nickname="Ann").pk})
    ben.client.post(f"{owner.address}leave/", {"member": Member.objects.get(nickname="Ann").pk})
    assert not any("Ann<" in page.text for page in (ben.page(), ben.client.get(f"{owner.address}join/")))
    assert rows(owner)["Ann"].solved == 1


def test_pupils_who_share_a_tablet_each_have_their_own_games(owner):
    tablet = Guest(owner.address, "Ann")
    anns = tablet.play(1)
    anns.solve()
    tablet.join("Ben")
    assert anns.key not in tablet.client.get("/games/").text
    assert tablet.client.post(f"{anns.address}remove/").status_code == 404
    assert "0 of 3 solved" in tablet.page().text
    bens = tablet.play(1)
    del tablet.client.cookies[MEMBER_COOKIE]  # The next lesson.
    assert "Who is playing?" in tablet.page().text
    assert "1 of 3 solved" in tablet.join("ann").text
    bens.play("enter", [bens.free[0]], bens.answer[bens.free[0]])
    assert {name: pupil.current.state for name, pupil in rows(owner).items()} == {
        "Ann": "solved",
        "Ben": "playing",
    }


def test_only_the_owner_prints_the_answers(owner):
    clients = owner.client, Guest(owner.address, "Ann").client
    replies = (
        each.post(f"{owner.address}print/", {"paper": "A4", "per_page": 4, "answers": "on"})
        for each in clients
    )
    assert ["Answers" in pages(reply)[-1].extract_text() for reply in replies] == [True, False]


def test_a_closed_class_keeps_its_pupils_and_takes_no_more(owner):
    ann = Guest(owner.address, "Ann")
    owner.post("share/", is_closed="yes")
    assert "closed to newcomers" in Guest(owner.address).join("Ben").text
    assert (ann.play(1).game.member.nickname, list(rows(owner))) == ("Ann", ["Ann"])


@pytest.mark.parametrize("how", ["leaves", "is removed", "deletes everything", "loses the set"])
def test_a_pupil_who_goes_is_gone_from_the_table_and_keeps_their_games(owner, how):
    ann = Guest(owner.address, "Ann")
    tab, member = ann.play(1), Member.objects.get().pk
    {
        "leaves": lambda: ann.client.post(f"{owner.address}leave/", {"member": member}),
        "is removed": lambda: owner.post(f"class/{member}/", remove=""),
        "deletes everything": lambda: ann.client.post("/games/delete/"),
        "loses the set": lambda: owner.client.post("/games/delete/"),
    }[how]()
    assert not Member.objects.exists()
    if how != "deletes everything":
        assert "Congratulations" in tab.solve().text


def test_nicknames_stay_text_on_the_page_and_in_a_spreadsheet(owner):
    for name in "=1+1", "007", '<b>"Ö,;</b>', "はな":
        tab = Guest(owner.address, name).play(1)
    tab.solve(ms=61_000)
    owner.post(f"class/{Member.objects.get(nickname='007').pk}/", nickname="@Bond")
    assert "<b>&quot;" not in owner.table().text and "&lt;b&gt;" in owner.table().text
    _, *lines = csv.reader(
        owner.client.get(f"{owner.address}results.csv").content.decode("utf-8-sig").splitlines()
    )
    assert {line[0] for line in lines} == {"'=1+1", "'@Bond", "'<b>\"Ö,;</b>", "はな"}
    assert (len(lines), lines[-3]) == (12, ["はな", "1", "", "1", "100", "0", "0", "61", "0"])
