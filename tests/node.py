"""Running the browser's modules outside a browser, on the Node that comes with Playwright."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

from playwright._impl._driver import compute_driver_executable

_SERVE = """
import { createInterface } from "node:readline";
const functions = await import(process.argv[1]);
for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...values] = JSON.parse(line);
  console.log(JSON.stringify((await functions[name](...values)) ?? null));
}
"""


@contextmanager
def javascript(module: Path):
    """Gives a function that calls the module's exports, with JSON both ways."""
    command = [compute_driver_executable()[0], "--no-warnings", "--input-type=module", "-e", _SERVE]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, module.resolve().as_uri()], **pipes) as node:

        def call(*name_and_values):
            print(json.dumps(name_and_values), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield call


def described(puzzle):
    """What `makePuzzle` takes."""
    return {"width": puzzle.width, "height": puzzle.height, "roomOf": puzzle.room_of, "givens": puzzle.givens}
