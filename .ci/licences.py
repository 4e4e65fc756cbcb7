"""Gathers the licences that must go with a built program: python3 .ci/licences.py FOLDER TARGET..."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import TypedDict

ROOT = Path(__file__).resolve().parent.parent
NOTICE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
# Debian's musl-tools brings it.
MUSL = Path("/usr/share/doc/musl/copyright")
RULE = "=" * 79


class Package(TypedDict):
    name: str
    version: str
    license: str | None
    authors: list[str]
    manifest_path: str
    source: str | None


def output(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip()


def linked(target: str) -> list[Package]:
    """The libraries in the program. Those that only build or test it are left out."""
    tree = output("cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", f"--target={target}")
    names = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = output("cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={target}")
    packages: list[Package] = json.loads(metadata)["packages"]
    return [it for it in packages if it["source"] and (it["name"], "v" + it["version"]) in names]


def notices(package: Package) -> list[str]:
    """Its own, and those of any code or data that it carries."""
    folder = Path(package["manifest_path"]).parent
    files = [it for it in sorted(folder.rglob("*")) if NOTICE.match(it.name) and it.suffix != ".rs" and it.is_file()]
    texts = [read(file) for file in files]
    if any(file.parent == folder for file in files):
        return texts
    if "MIT" not in re.split(r" OR |/", package["license"] or ""):
        sys.exit(f"error: {package['name']} has no licence file, and is not offered under the MIT licence")
    holders = ", ".join(package["authors"]) or f"the authors of {package['name']}"
    mit = read(ROOT / "LICENSE-MIT")
    return [re.sub(r"Copyright \(c\).*", lambda _: f"Copyright (c) {holders}", mit, count=1), *texts]


def libraries(targets: list[str]) -> str:
    """Each text once, under the names of all that use it."""
    packages = {f"{it['name']} {it['version']} ({it['license']})": it for target in targets for it in linked(target)}
    users: dict[str, list[str]] = {}
    for name in sorted(packages):
        for text in dict.fromkeys(notices(packages[name])):
            users.setdefault(text, []).append(name)
    parts = ["\n".join([RULE, *names, RULE, "", text]) for text, names in users.items()]
    return "\n\n".join([f"Delvewright is built with these {len(packages)} libraries.", *parts]) + "\n"


def gather(folder: Path, targets: list[str]) -> None:
    rust = Path(output("rustc", "--print", "sysroot").strip()) / "share/doc/rust/COPYRIGHT-library.html"
    copies = {"rust.html": rust, "credits.txt": ROOT / "docs/credits.md"}
    copies |= {font.name: font for font in (ROOT / "assets/fonts").glob("OFL-*.txt")}
    if any(target.endswith("-musl") for target in targets):
        copies["musl.txt"] = MUSL
    folder.mkdir(parents=True, exist_ok=True)
    for name, source in copies.items():
        if not source.is_file():
            sys.exit(f"error: {source} must go with the program, and is not there")
        shutil.copyfile(source, folder / name)
    (folder / "libraries.txt").write_text(libraries(targets), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    gather(Path(sys.argv[1]), sys.argv[2:])
