"""Whether a random forest can tell our puzzles from published ones by looking. An AUC of 0.5 is a guess."""

from statistics import mean

from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from solver.engine.grading import grade
from solver.engine.symmetry import fingerprint
from solver.formats import parse
from solver.generator import generate
from solver.generator.shelves import Shelf
from tests import shared_puzzles
from tests.benchmarks.report import figure, heading
from tests.solver.generator.looks import looks, symmetries

DRAWS = 5
FOLDS = 10
TREES = 300


def symmetric_published():
    """Each once, whichever way up, so that no puzzle is both learnt and tested."""
    puzzles = [parse(record["link"]) for record in shared_puzzles.records("published")]
    return list({fingerprint(puzzle): puzzle for puzzle in puzzles if is_symmetric(puzzle)}.values())


def is_symmetric(puzzle):
    return any(share == 1 for name, share in symmetries(puzzle).items() if name.startswith("givens"))


def twins(published, seed):
    """For each, one of ours with the same size, biggest room and grade."""
    shelves = [Shelf(p.width, p.height, p.biggest_room, grade(p).difficulty) for p in published]
    return [generate(shelf, f"{seed}/{index}").puzzle for index, shelf in enumerate(shelves)]


def chances_of_being_ours(published, ours):
    """Each puzzle is judged by a forest that has seen neither it nor its twin."""
    rows = [[p.width, p.height, p.biggest_room, *looks(p).values()] for p in (*published, *ours)]
    is_ours = [False] * len(published) + [True] * len(ours)
    chances = cross_val_predict(
        RandomForestClassifier(TREES, random_state=0),
        rows,
        is_ours,
        groups=[*range(len(published))] * 2,
        cv=GroupKFold(FOLDS, shuffle=True, random_state=0),
        method="predict_proba",
    )
    return is_ours, chances[:, 1]


def main():
    heading("Likeness: a random forest on givens, room sizes, room shapes and symmetry")
    if not shared_puzzles.FOLDER.is_dir():
        print("  Skipped: the published puzzles are not in ../shared/puzzles.")
        return
    published = symmetric_published()
    scores = []
    for draw in range(1, DRAWS + 1):
        scores.append(roc_auc_score(*chances_of_being_ours(published, twins(published, f"twins {draw}"))))
        figure(f"{len(published)} pairs, {len(looks(published[0]))} features, draw {draw}", scores[-1], "AUC")
    figure("mean", mean(scores), "AUC", 0.7)


if __name__ == "__main__":
    main()
