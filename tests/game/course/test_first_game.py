from game.course.first_game import EMPTY, FINALE, STAGES, finale_grid, judge_stage
from game.guide.judging import judge_entry
from tests import brute_force


def test_each_move_is_forced_but_for_the_two_that_break_a_rule_each():
    told = []
    for stage in STAGES:
        solutions = list(brute_force.solutions(stage.puzzle))
        for square in stage.squares:
            (fits,) = {solution[square] == stage.number for solution in solutions}
            told.append("forced" if fits else judge_stage(stage, square, stage.number).frames[0].text)
    assert told == [
        "forced",
        "forced",
        "A2 and C2 are both 3, and a room holds each number once.",
        "The 2s at A1 and C1 need 2 squares between them, and have 1.",
        "The 2s at A1 and A3 need 2 squares between them, and have 1.",
        "forced",
        "forced",
    ]


def test_no_other_move_ends_a_stage_and_one_is_said_to_break_a_rule_only_if_it_does():
    for stage in STAGES:
        allowed = brute_force.Pencil(stage.puzzle).candidates
        for square, number in ((square, number) for square in allowed for number in (1, 2, 3)):
            judgement = judge_stage(stage, square, number)
            assert judgement.ends == (square in stage.squares and number == stage.number)
            assert judgement.ends or ("breaks no rule" in judgement.headline) == (number in allowed[square])


def test_the_5x5_takes_only_its_one_solution_and_draws_why():
    (solution,) = brute_force.solutions(FINALE)
    for square, number in ((square, number) for square in EMPTY for number in range(1, 6)):
        judgement = judge_entry(FINALE, finale_grid([]), solution, square, number)
        assert judgement is None if number == solution[square] else judgement.frames[0].scene


def test_it_is_offered_until_it_is_finished_and_works_without_javascript(client):
    assert 'href="/guide/first-game/">Play now' in client.get("/").text
    assert "That’s it." in client.get("/guide/first-game/", {"number": 1}).text
    client.get("/guide/first-game/", {"stage": 3})
    assert "first-game" in client.get("/").text
    assert "4 / 7" in client.get("/guide/first-game/").text
    last = {"stage": 99, "filled": [*EMPTY[1:], "x", 0], "square": "b1"}
    assert "1 square to go" in client.get("/guide/first-game/", last | {"number": 3}).text
    assert "Solved!" in client.get("/guide/first-game/", last | {"number": 2}).text
    assert "1 / 7" in client.get("/guide/first-game/").text
    assert "first-game" not in client.get("/").text
