import re
import subprocess
import sys
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont

from solver.training.glyphs import HAND_PACKAGES, PRINT_PACKAGES
from tests.servers import Server, Visitor

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "unpacked")
    return folder / "unpacked"


@pytest.fixture
def metadata(unpacked):
    (wheel,) = distributions(path=[str(unpacked)])
    return wheel.metadata


def test_the_wheel_the_command_and_the_changelog_give_one_version(metadata):
    said = subprocess.check_output([sys.executable, "manage.py", "--version"], cwd=ROOT, text=True).strip()
    assert said == metadata["Version"] == re.search(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text(), re.M)[1]


def test_the_readme_names_the_pythons_and_platforms_whose_wheels_are_checked(metadata):
    readme, check = (ROOT / "README.md").read_text(), (ROOT / ".ci" / "wheels").read_text()
    first, last = map(int, re.search(r"Python 3\.(\d+) to 3\.(\d+)", readme).groups())
    assert set(metadata["Requires-Python"].split(",")) == {f">=3.{first}", f"<3.{last + 1}"}
    assert re.search('pythons="(.*)"', check)[1].split() == [f"3.{minor}" for minor in range(first, last + 1)]
    assert set(re.findall(r"manylinux_2_(\d+)", check)) == set(re.findall(r"glibc 2\.(\d+)", readme))
    assert re.findall(r"MACOSX_DEPLOYMENT_TARGET=(\d+)", check) == re.findall(r"macOS (\d+)", readme)


def test_the_wheel_credits_its_fonts_and_training_data_and_has_no_licence_of_its_own(unpacked, metadata):
    (notices,) = unpacked.glob("*.dist-info/licenses")
    page = (notices / "CREDITS.md").read_text()
    credited = dict(re.findall(r"^\| (.+?) \| .+ \| `(.+)` \|$", page, re.M))
    for notice in credited.values():
        assert "SIL Open Font License" in (notices / notice).read_text()
    fonts = [file for file in unpacked.rglob("*") if file.suffix in (".otf", ".ttf", ".woff", ".woff2")]
    assert fonts
    for font in fonts:
        assert TTFont(font)["name"].getBestFamilyName().startswith(tuple(credited)), font
    assert {"MNIST", *PRINT_PACKAGES.split(), *HAND_PACKAGES.split()} <= set(re.findall(r"[\w-]+", page))
    assert not {"License", "License-Expression"} & set(metadata)


def test_the_wheel_alone_serves_the_whole_site(unpacked, tmp_path):
    with Server(tmp_path, PYTHONPATH=str(unpacked)) as server:
        where = server.run("shell", "-v0", "-c", "import game, solver; print(game.__file__, solver.__file__)")
        assert where.stdout.count("unpacked") == 2
        visitor = Visitor(server)
        visitor.new_game()
        files = set(re.findall(r'"(/static/[^"#]+)', visitor.request("GET", "/guide/?lang=ja")[1]))
        assert "波及効果の解き方" in visitor.request("GET", "/guide/?lang=ja")[1]
        assert "Kopiert" in visitor.request("GET", "/words.js?lang=de")[1]
        assert len(files) > 8
        assert {visitor.request("GET", file)[0] for file in files} == {200}
