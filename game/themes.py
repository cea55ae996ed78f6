"""The ideas for Saturdays' puzzles. Each is rows, as `generate_puzzles --givens` or `--rooms` reads them."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext, gettext_lazy


class Theme(NamedTuple):
    name: Promise
    givens: str = ""
    rooms: str = ""


def named(name: str, kind: str) -> str:
    return gettext("“{name}”, {kind}").format(name=name, kind=kind) if name else kind


# The keys are stored, so they never change. The weeks go through them in this order.
THEMES = {
    "heart": Theme(
        gettext_lazy("Heart"),
        givens=".......... .###..###. #...##...# #........# #........# "
        ".#......#. ..#....#.. ...#..#... ....##.... ..........",
    ),
    "spiral": Theme(
        gettext_lazy("Spiral"),
        givens=".......... .########. ........#. ..####..#. .#....#.#. "
        ".#..#.#.#. .#..##..#. .#......#. ..######.. ..........",
    ),
    "no-givens": Theme(
        gettext_lazy("Out of nothing"),
        givens=".......... .......... .......... .......... .......... "
        ".......... .......... .......... .......... ..........",
    ),
    "hi": Theme(
        gettext_lazy("The rooms say HI"),
        rooms=".......... .......... .A.A..BBB. .A.A...B.. .AAA...B.. "
        ".A.A...B.. .A.A..BBB. .......... .......... ..........",
    ),
    "counting": Theme(
        gettext_lazy("Counting up"),
        givens=".......... 123456.... .......... .......... ...123.... "
        "......1234 .......... .......... 12345..... ..........",
    ),
    "stairs": Theme(
        gettext_lazy("Staircase"),
        givens=".......... ........## .......##. ......##.. .....##... "
        "....##.... ...##..... ..##....#. .##....##. ##........",
    ),
    "diamond": Theme(
        gettext_lazy("Diamond"),
        givens="....##.... ...#..#... ..#....#.. .#......#. #........# "
        "#........# .#......#. ..#....#.. ...#..#... ....##....",
    ),
    "ripples": Theme(
        gettext_lazy("Ripples on a pond"),
        givens="...####... .#......#. .......... #...##...# #..#..#..# "
        "#..#..#..# #...##...# .......... .#......#. ...####...",
    ),
    "cross": Theme(
        gettext_lazy("X marks the spot"),
        givens="#........# .#......#. ..#....#.. ...#..#... ....##.... "
        "....##.... ...#..#... ..#....#.. .#......#. #........#",
    ),
    "smile": Theme(
        gettext_lazy("Smile"),
        givens=".......... ..##..##.. ..##..##.. .......... .......... "
        "#........# .#......#. ..##..##.. ....##.... ..........",
    ),
    "fun": Theme(
        gettext_lazy("The rooms spell FUN"),
        rooms="AAA....... A......... AA.B.B.... A..B.B.... A..B.B.... "
        "...BBB.... .......CCC .......C.C .......C.C .......C.C",
    ),
    "waves": Theme(
        gettext_lazy("Waves"),
        givens=".......... .##...##.. #..#.#..#. ....#....# .......... "
        ".......... .##...##.. #..#.#..#. ....#....# ..........",
    ),
    "arrow": Theme(
        gettext_lazy("Arrow"),
        givens=".......... ....#####. .......##. ......#.#. .....#..#. "
        "....#...#. ...#...... ###....... .##....... ..#.......",
    ),
    "hourglass": Theme(
        gettext_lazy("Hourglass"),
        givens=".########. ..#....#.. ...#..#... ....##.... .......... "
        ".......... ....##.... ...#..#... ..#....#.. .########.",
    ),
    "house": Theme(
        gettext_lazy("House"),
        givens="....##.... ...#..#... ..#....#.. .#......#. #........# "
        ".#......#. .#......#. .#..##..#. .#..##..#. .#......#.",
    ),
    "tree": Theme(
        gettext_lazy("Fir tree"),
        givens="....##.... ...#..#... ..#....#.. ...#..#... ..#....#.. "
        ".#......#. #........# .###..###. ....##.... ....##....",
    ),
    "fish": Theme(
        gettext_lazy("Fish"),
        givens=".......... .......... ..###....# .#...#..## #.#...##.# "
        "#.....##.# .#...#..## ..###....# .......... ..........",
    ),
    "windows": Theme(
        gettext_lazy("Four windows"),
        rooms=".......... .AAA..BBB. .A.A..B.B. .AAA..BBB. .......... "
        ".......... .CCC..DDD. .C.C..D.D. .CCC..DDD. ..........",
    ),
    "moon": Theme(
        gettext_lazy("Crescent moon"),
        givens="...####... ..#..#.... .#..#...#. #...#..... #...#..... "
        "#...#....# #....#..## .#....##.. ..#....#.. ...####...",
    ),
    "umbrella": Theme(
        gettext_lazy("Umbrella"),
        givens="...####... .##....##. #........# #........# .###.####. "
        "....#..... ....#..... ....#..... ....#.#... .....#....",
    ),
    "boat": Theme(
        gettext_lazy("Sailing boat"),
        givens="....#..... ....##.... ....#.#... ....#..#.. ....####.. "
        "....#..... #........# .#......#. ..######.. ..........",
    ),
    "windmill": Theme(
        gettext_lazy("Pinwheel"),
        givens="..###..... ....#..... ....#....# ....#....# .....##### "
        "#####..... #....#.... #....#.... .....#.... .....###..",
    ),
    "corners": Theme(
        gettext_lazy("Four corners"),
        givens="###....### ##......## #........# .......... .......... "
        ".......... .......... #........# ##......## ###....###",
    ),
    "island": Theme(
        gettext_lazy("Island"),
        givens=".......... .......... ....##.... ...####... ..##..##.. "
        "..##..##.. ...####... ....##.... .......... ..........",
    ),
    "pluses": Theme(
        gettext_lazy("Five pluses"),
        rooms=".A......B. AAA....BBB .A......B. ....C..... ...CCC.... "
        "....C..... .......... .D......E. DDD....EEE .D......E.",
    ),
    "fives": Theme(
        gettext_lazy("Nothing but fives"),
        givens="5.......5. ...5...... ......5... .5.......5 ....5..... "
        ".......5.. ..5....... .....5.... 5.......5. ...5......",
    ),
    "note": Theme(
        gettext_lazy("Music"),
        givens=".......... ...######. ...#....#. ...#....#. ...#....#. "
        "...#....#. .###..###. .###..###. .......... ..........",
    ),
    "question": Theme(
        gettext_lazy("Question mark"),
        givens="...####... ..#....#.. ..#....#.. .......#.. ......#... "
        ".....#.... ....##.... .......... ....##.... ....##....",
    ),
}
