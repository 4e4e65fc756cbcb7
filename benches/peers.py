"""Times Delvewright beside dungeongen and rot-js, and prints the table in docs/performance.md.

    python3 benches/peers.py

It needs Linux, Python 3.10 or later and npm, and installs the peers under the target folder.
"""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
PEERS, SCRATCH = TARGET / "peers", TARGET / "peers/out"
PROGRAM = TARGET / "release/delvewright"
BUILD = ["--quiet", "--features=bench", "--bench=speed"]
SEEDS = ["owlbear", "bench-2", "bench-3"]
ROUNDS = 5
NO_PDF = "--only md,html,svg,png"
MAPS = "encounters --style colour --only svg,png,md --count"
PAINTED = "encounters --only svg,png,md --count"


@dataclass
class Cost:
    seconds: float
    megabytes: float


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def dungeongen_seconds() -> float:
    """Runs inside the peers' environment. These seeds really give 30 rooms."""
    from dungeongen.layout import DungeonGenerator, GenerationParams  # type: ignore[import-not-found]
    from dungeongen.webview.adapter import convert_dungeon  # type: ignore[import-not-found]

    def level(seed: int) -> float:
        start = time.perf_counter()
        dungeon = DungeonGenerator(GenerationParams(room_count=(30, 30))).generate(seed=seed)
        convert_dungeon(dungeon).render_to_png(str(PEERS / "dungeongen.png"), 1200, 1200)
        assert len(dungeon.rooms) == 30
        return time.perf_counter() - start

    return statistics.median(level(seed) for seed in [1, 2, 3, 5])


def install_peers() -> None:
    output_of(sys.executable, "-m", "venv", PEERS / "python")
    output_of(PEERS / "python/bin/pip", "install", "--quiet", "dungeongen==0.1.14")
    output_of("npm", "install", "--silent", "--prefix", PEERS, "rot-js@2.2.1")


def stages() -> dict[str, float]:
    """The median of each, in seconds."""
    table = output_of("cargo", "bench", *BUILD)
    rows = re.findall(r"─ (\w+) .*?│.*?│ ([\d.]+) (\S+)", table)
    return {name: float(figure) * {"µs": 1e-6, "ms": 1e-3, "s": 1}[unit] for name, figure, unit in rows}


def run(line: str, cores: int = 2) -> Cost:
    chosen = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    os.sync()
    start = time.perf_counter()
    process = subprocess.Popen(["taskset", "-c", chosen, PROGRAM, "-q", *line.split()], cwd=SCRATCH)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, line
    return Cost(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)


def cost(line: str, cores: int = 2, before: str = "", seeds: int = len(SEEDS)) -> Cost:
    """The median time and the most memory, each run in an empty folder."""
    costs = []
    for seed in SEEDS[:seeds]:
        shutil.rmtree(SCRATCH, ignore_errors=True)
        SCRATCH.mkdir()
        if before:
            run(f"{before} --seed {seed} --out a")
        costs.append(run(f"{line} --seed {seed}", cores))
    return Cost(statistics.median(it.seconds for it in costs), max(it.megabytes for it in costs))


def one_round() -> dict[str, float]:
    """The peers and all that is measured against them, in seconds."""
    return {
        "dungeongen": float(output_of(PEERS / "python/bin/python", __file__, "dungeongen").split()[-1]),
        "rot-js": statistics.median(json.loads(output_of("node", "benches/digger.mjs", PEERS))),
        **stages(),
        "no PDFs": cost(f"new {NO_PDF}").seconds,
        "everything": cost("new").seconds,
        "reroll": cost("reroll a level:3", before=f"new {NO_PDF}").seconds,
        "maps": cost(f"{MAPS} 100").seconds,
        "painted": cost(f"{PAINTED} 100", seeds=1).seconds,
    }


def shown(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"


def row(work: str, measured: str, target: str, is_met: bool) -> None:
    print(f"| {work} | {measured} | {target} | {'met' if is_met else 'missed'} |", flush=True)


def timed(work: str, seconds: float, target: str, limit: float) -> None:
    row(work, shown(seconds), f"{target}: {shown(limit)}", seconds <= limit)


def against(work: str, own: list[float], target: str, limits: list[float]) -> None:
    """The medians of the rounds, and how far single rounds agree with them."""
    seconds, limit = statistics.median(own), statistics.median(limits)
    wins = sum(taken <= most for taken, most in zip(own, limits))
    row(work, f"{shown(seconds)} (within it in {wins} of {len(own)})", f"{target}: {shown(limit)}", seconds <= limit)


def scaled(what: str, small: Cost, large: Cost) -> None:
    longer, larger = large.seconds / small.seconds, large.megabytes / small.megabytes
    row(
        f"Ten times the {what}",
        f"{longer:.1f} × time, {larger:.1f} × memory",
        "15 ×, 10 ×",
        longer <= 15 and larger <= 10,
    )


def foundry_module() -> None:
    """The disk counts the loose scenes too."""
    costs, sizes = [], []
    for seed in SEEDS:
        shutil.rmtree(SCRATCH, ignore_errors=True)
        SCRATCH.mkdir()
        run(f"new --only json --seed {seed} --out a")
        costs.append(run("export a --to foundry"))
        sizes.append(sum(file.stat().st_size for file in (SCRATCH / "a/foundry").rglob("*") if file.is_file()) / 1e6)
    timed("Default adventure's Foundry module", statistics.median(it.seconds for it in costs), "fixed", 15)
    memory = max(it.megabytes for it in costs)
    row("Its memory", f"{memory:.0f} MB", "1,000 MB", memory < 1000)
    row("Its disk, with the loose scenes", f"{max(sizes):.0f} MB", "80 MB", max(sizes) < 80)


def main() -> None:
    output_of("cargo", "build", "--release", "--bins", *BUILD)
    install_peers()
    # A shared machine's speed drifts, so the peers and Delvewright take turns.
    rounds = [one_round() for _ in range(ROUNDS)]
    times = {name: [it[name] for it in rounds] for name in rounds[0]}
    for name in ["dungeongen", "rot-js", "encoding_alone"]:
        ordered = sorted(times[name])
        print(f"{name} takes {shown(statistics.median(ordered))} ({shown(ordered[0])} to {shown(ordered[-1])}).")

    def of_p(share: float) -> list[float]:
        return [share * it for it in times["dungeongen"]]

    print("\n| Work | Measured | Target | |\n|---|---|---|---|")
    against("Lay out and stock a 30-room level", times["level_of_30"], "rot-js / 3", [it / 3 for it in times["rot-js"]])
    against("That level, to a PNG of 1200 × 1200 pixels' area", times["level_to_png"], "P / 75", of_p(1 / 75))
    against("Default adventure, all but the PDFs", times["no PDFs"], "P", of_p(1))
    whole = cost("new")
    against("Default adventure, everything", times["everything"], "2.5 P", of_p(2.5))
    row("Its memory", f"{whole.megabytes:.0f} MB", "600 MB", whole.megabytes < 600)
    against("Reroll a level, without the PDFs", times["reroll"], "P / 8", of_p(1 / 8))
    batch = cost(f"{MAPS} 100")
    against("100 encounter maps in colour (SVG, PNG, Markdown)", times["maps"], "2.5 P", of_p(2.5))
    row("Their memory", f"{batch.megabytes:.0f} MB", "300 MB", batch.megabytes < 300)
    painted = cost(f"{PAINTED} 100")
    against("100 painted maps (SVG, PNG, Markdown)", times["painted"], "10 P", of_p(10))
    row("Their memory", f"{painted.megabytes:.0f} MB", "500 MB", painted.megabytes < 500)
    pairs = [[cost(f"{MAPS} 100", cores, seeds=1).seconds for cores in [1, 2]] for _ in range(3)]
    gain = statistics.median(one / two for one, two in pairs)
    row("Two cores against one", f"{gain:.2f} ×", "1.7 ×", gain >= 1.7)
    small = f"new {NO_PDF} --levels 1 --rooms"
    scaled("rooms (30, 300)", cost(f"{small} 30 --scope dungeon"), cost(f"{small} 300 --scope dungeon"))
    scaled("hexes (320, 3,200)", cost(f"{small} 3 --region-size 20x16"), cost(f"{small} 3 --region-size 64x50"))
    town = f"{small} 3 --region-size 8x8 --town-size"
    scaled("people (small town, city)", cost(f"{town} small-town"), cost(f"{town} city"))
    scaled("maps (20, 200)", cost(f"{MAPS} 20"), cost(f"{MAPS} 200", seeds=1))
    timed("Ten levels alone, all but the PDFs", cost(f"new {NO_PDF} --scope dungeon").seconds, "fixed", 3)
    books = cost("new --only pdf")
    timed("Default adventure, the three PDFs", books.seconds, "fixed", 5)
    row("Their memory", f"{books.megabytes:.0f} MB", "500 MB", books.megabytes < 500)
    size = next(SCRATCH.glob("output/*/module.pdf")).stat().st_size / 1e6
    row("The last seed's `module.pdf`", f"{size:.1f} MB", "10 MB", size < 10)
    foundry_module()


if __name__ == "__main__":
    if sys.argv[1:] == ["dungeongen"]:
        print(dungeongen_seconds())
    else:
        main()
