import re
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.servers import Server, Visitor


def test_the_wheel_alone_serves_the_whole_site(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[2], check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "unpacked")
    with Server(tmp_path, PYTHONPATH=str(tmp_path / "unpacked")) as server:
        where = server.run("shell", "-v0", "-c", "import game, solver; print(game.__file__, solver.__file__)")
        assert where.stdout.count("unpacked") == 2
        visitor = Visitor(server)
        visitor.new_game()
        files = set(re.findall(r'"(/static/[^"#]+)', visitor.request("GET", "/guide/?lang=ja")[1]))
        assert "波及効果の解き方" in visitor.request("GET", "/guide/?lang=ja")[1]
        assert "Kopiert" in visitor.request("GET", "/words.js?lang=de")[1]
        assert len(files) > 8
        assert {visitor.request("GET", file)[0] for file in files} == {200}
