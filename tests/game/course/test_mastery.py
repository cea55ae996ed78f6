from datetime import timedelta
from random import Random
from statistics import mean

from hypothesis import given
from hypothesis import strategies as st

from game.course.choosing import next_exercise
from game.course.mastery import Outcome, Skill
from game.guide.exercises import line_of
from tests import learners
from tests.learners import START, TECHNIQUE


def skill(*days):
    """Each day is its number and its answers, such as (2, "++-")."""
    outcomes = [Outcome(START + timedelta(days=day), mark == "+") for day, marks in days for mark in marks]
    return Skill(TECHNIQUE, outcomes)


def test_a_technique_is_new_then_growing_then_mastered_and_can_be_lost():
    states = [skill((0, marks)).state for marks in ("", "-", "+++", "++++", "++++-", "++++--")]
    assert states == ["new", "growing", "growing", "mastered", "mastered", "growing"]
    assert [skill((0, marks)).percent for marks in ("-", "++++-")] == [0, 100]


@given(st.text("+-", max_size=50))
def test_a_right_answer_never_sets_back_and_a_miss_never_does_better(marks):
    before, right, wrong = (skill((0, marks + last)).known for last in ("", "+", "-"))
    assert 0 < wrong < right < 1
    assert right >= before


def test_it_comes_due_ever_later_and_sooner_after_a_bad_sitting():
    learnt, again = (0, "++++"), (3, "+++")
    assert not skill(learnt).is_due(START + timedelta(days=1))
    assert skill(learnt).is_due(START + timedelta(days=3))
    assert skill(learnt, again).due > START + timedelta(days=10)
    assert skill(learnt, (3, "++---++--+-++")).due < skill(learnt, again).due


def test_what_is_due_takes_three_exercises_even_across_midnight():
    assert skill((0, "++++"), (3, "++")).is_due(START + timedelta(days=3))
    assert not skill((0, "++++"), (3, "++"), (4, "+")).is_due(START + timedelta(days=4))


def test_simulated_learners_are_called_mastered_and_few_guessers_are():
    rng = Random(0)
    courses = [learners.practise(rng) for _ in range(200)]
    assert mean(course.is_mastered for course in courses) > 0.9
    assert mean(course.knows for course in courses if course.is_mastered) > 0.95
    assert mean(learners.practise(rng, can_learn=False).is_mastered for _ in range(200)) < 0.15


def test_exercises_follow_a_simulated_players_ability_and_do_not_repeat():
    weak, strong = (learners.climb(Random(0), ability)[0] for ability in (20, 1000))
    assert len(set(weak)) == len(set(strong)) == 50
    assert max(weak[:1] + strong[:1]) < 8
    assert mean(strong[10:20]) > mean(weak[10:20]) + 60


def test_a_skipped_exercise_is_not_the_next():
    first = next_exercise(skill(), Random(0))
    following = {line_of(TECHNIQUE, next_exercise(skill(), Random(seed), first)) for seed in range(60)}
    assert len(following) == 8
    assert line_of(TECHNIQUE, first) not in following
