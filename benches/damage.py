"""Damages adventure.json in many ways, and measures how the command takes it under a cap of 1 GB.

    cargo build --release && python3 benches/damage.py [CASES]

It needs Linux and Python 3.10 or later. It fails on a crash, a hang, or a write outside the adventure's folder.
"""

import json
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release/delvewright"
COMMANDS = ["check a", "render a --only md,svg", "reroll a level:1", "export a --to plan", "playtest a"]
CAP_BYTES = 1 << 30
HANG_SECONDS = 30

Place = tuple[str | int, ...]


def places(value: Any, above: Place = ()) -> Iterator[Place]:
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in inner:
        yield (*above, key)
        yield from places(item, (*above, key))


def damaged(text: str, place: Place, rng: random.Random) -> tuple[str, str]:
    """What was done, and the new text."""
    if rng.random() < 0.05:
        return "truncated", text[: rng.randrange(len(text))]
    whole = parent = json.loads(text)
    for key in place[:-1]:
        parent = parent[key]
    old = parent[place[-1]]
    if rng.random() < 0.2:
        del parent[place[-1]]
        return f"{place} removed", json.dumps(whole)
    if isinstance(old, int | float) and not isinstance(old, bool):
        new: Any = rng.choice([0, -1, 999, 32_000, -32_000, 2**31 - 1, 2**32 - 1, 10**18])
    elif isinstance(old, str):
        new = rng.choice(["", "nothing-of-the-kind", "../../outside", "9999d9999"])
    else:
        new = rng.choice([[], old * 20]) if isinstance(old, list) else None
    parent[place[-1]] = new
    return f"{place} = {new!s:.30}", json.dumps(whole)


def run(line: str, desk: Path) -> tuple[int, str, float]:
    """The exit code, the errors and the seconds."""
    start = time.perf_counter()
    try:
        ran = subprocess.run(
            [PROGRAM, *line.split()],
            cwd=desk,
            capture_output=True,
            text=True,
            check=False,
            timeout=HANG_SECONDS,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES)),
        )
    except subprocess.TimeoutExpired:
        return -1, "it hung", HANG_SECONDS
    return ran.returncode, ran.stderr, time.perf_counter() - start


def main(cases: int, outer: Path) -> int:
    desk, rng = outer / "desk", random.Random(1)
    desk.mkdir()
    assert run("new --seed damage --preset evening --levels 2 --only json --out a", desk)[0] == 0
    text = (desk / "a/adventure.json").read_text()
    # Each kind of field is as likely as the next, however many of it there are.
    kinds: dict[Place, list[Place]] = {}
    for place in places(json.loads(text)):
        kinds.setdefault(tuple(key for key in place if isinstance(key, str))[-2:], []).append(place)
    refused: list[float] = []
    taken: list[float] = []
    faults = 0
    for _ in range(cases):
        what, new = damaged(text, rng.choice(rng.choice(list(kinds.values()))), rng)
        shutil.rmtree(desk / "a")
        (desk / "a").mkdir()
        (desk / "a/adventure.json").write_text(new)
        for line in COMMANDS:
            code, errors, seconds = run(line, desk)
            (refused if code else taken).append(seconds)
            if code not in (0, 1, 2) or os.listdir(outer) != ["desk"] or os.listdir(desk) != ["a"]:
                faults += 1
                print(f"{line}, with {what}: {errors:.300}", flush=True)
            if "adventure.json is" in errors:
                break
    print(f"{cases} files. {len(refused)} commands were refused, the slowest after {max(refused):.2f} s.")
    print(f"{len(taken)} ran, the slowest in {max(taken):.2f} s. {faults} crashed, hung or wrote outside.")
    return 1 if faults else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1000, Path(folder)))
