"""The house's rules that import-linter can't see."""

import re
import tomllib
from pathlib import Path

from solver import urls

ROOT = Path(__file__).parents[1]


def test_the_architecture_page_has_the_layers_of_the_import_contract():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    page = (ROOT / "docs" / "architecture.md").read_text()
    layered = [contract for contract in contracts if "containers" in contract]
    assert len(layered) == 3
    for contract in layered:
        section = page.split(f"### `{contract['containers'][0]}`")[1].split("\n#")[0]
        documented = {}
        for layer, names in re.findall(r"^\| (\d+) \| (.*?) \|", section, re.M):
            documented.setdefault(layer, set()).update(re.findall(r"`(\w+)", names))
        assert list(documented.values()) == [set(layer.split(" | ")) for layer in contract["layers"]]


def test_the_solver_knows_no_route_or_template_of_the_game():
    templates = [file for name in ("solver", "board") for file in (ROOT / "templates" / name).rglob("*.*")]
    text = "".join(file.read_text() for file in [*templates, *(ROOT / "solver").rglob("*.py")])
    routes = set(re.findall(r"""(?:{% url |reverse\(|redirect\()["']([\w:]+)""", text))
    assert {"solver:page"} < routes <= {f"solver:{route.name}" for route in urls.urlpatterns}
    assert set(re.findall(r'"(\w+)/[\w.]+\.(?:html|svg)', text)) == {"board", "solver"}


def test_the_browsers_core_touches_no_page():
    for file in (modules := list((ROOT / "static" / "js" / "core").iterdir())):
        assert not re.search(
            r'\b(?:document|window|localStorage|navigator)\.|from "\.\./', file.read_text()
        ), file
    assert modules
