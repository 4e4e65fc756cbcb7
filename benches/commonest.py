"""Lists the sentences of fiction that are in more than one evening in ten, and measures what two adventures share.

    cargo build --release && python3 benches/commonest.py target/release/delvewright

It makes the evenings of seeds v1 to v200 with the default rules and tone, and fails if it lists any sentence.
It then makes 20 default adventures, and gives the share of one's room sentences that are in another, over all pairs.

A sentence ends at a full stop, a colon, a table's cell or a line. Its names and figures are part of it, so one frame
with two names in it counts as two sentences. These are left out, and `--rules` lists them in place of the fiction:

- anything of fewer than five words, headings, and tables' heads;
- the chapters and sections in RULE_PARTS, where the creatures' appendix takes with it the look that heads each block;
- stat lines and the ratings of fights, which the book sets in italics;
- the bullets in RULE_LABELS, and the rows of the tables in RULE_TABLES, of which the tavern's menu is one;
- what a magic item does, in its brackets;
- the domain that labels each of the twenty gods;
- the book's fixed instructions, statements of where things are, and bare figures, in INSTRUCTIONS.

All else counts, even where it holds a rule: gods' gifts, warnings, haggling habits and a creature's look in a room.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from statistics import mean

FEWEST_WORDS = 5
RULE_PARTS = re.compile(
    r"Appendix: (Creatures|Magic Items|People|Spells|B/X on One Page|Optional Rules|The Dungeon Turn)"
    r"|The Travel Day|Travel Times|A Month of Weather|Buying and Haggling|Before They Come|The Rooms at a Glance"
)
RULE_LABELS = re.compile(
    r"- \*\*(Prices|Trade|To|On foot to|Exits|Totals|Ways up|Story|Clues to|Map|Crossings"
    r"|Figures|Background|Abilities|Talents|Spells|Gear|A day afloat|Gales|Sightings|Damage|Rivers):?\*\*"
)
RULE_TABLES = re.compile(r"\| (No\. \| Wage|Price|Vessel|2d6 \| Wind|Room|Hexes) \|")
INSTRUCTIONS = re.compile(
    # How to use a chapter.
    r"A party that enters a keyed hex|A day's search always finds it|A hex's number is|A site's entry says"
    r"|The DM's map shows|Not on the players' map|Its entry, \d+, says|There are \d+ .* in all"
    r"|Ask for a marching order|Roll for one encounter at most|These are the first rooms|If they ask the way"
    r"|With half an hour left|Count the treasure, and|If they then rest for a week|Move the clock on a step"
    r"|Roll on the table for the hex|Each row ends with the hex|Those from a keyed site|Check every second turn"
    r"|Roll wind and meetings|On meeting one, roll|as listed, with the leader first|The further from .*, the worse"
    r"|Hirelings go below with|Mercenaries and specialists do not|mercenaries double in time of war"
    # What is where.
    r"|(Lead|Treasure map), \d+ miles [a-z-]+:|At .* \(T\d+\):|The walk is \d+ miles|leads to \d"
    r"|[A-Z][\w -]*,? \d+ × \d+ ft|Help could come from|Worshipped by the builders of level"
    # Bare figures: a class, a wage, an age, a wound, a bonus.
    r"|(Lawful|Neutral|Chaotic) [a-z -]+ of level \d+\.|[a-z ]+, \d+( [gs]p a day)?\."
    r"|\d+d\d+( damage)?( within \d+ ft)?,? \(?save vs \w+ (avoids|to avoid|for half)\)?\."
    r"|A patrol comes in \w+ minutes\.|[\w ]+ \+\d \(\+\d to [^()]*\)\."
)
LINK = re.compile(r"\[([^\]]*)\]\([^)]*\)")
ITALIC_LINE = re.compile(r"\s*(- )?\*[^*].*\*\s*$|\s*\*\*Deadly fight[^*]*\*\*")
ITEM_RULE = re.compile(r"\b(?:An?|The) [^.:()]*\((?![^()]*\bgp\b)[^()]{15,}(?:\([^()]*\)[^()]*)*\)\.")
DOMAIN = re.compile(r"(?<=:\*\* )[a-z, ]+\.(?= (Symbol:|Priests) )")
ROOM_HEADING = re.compile(r"#+ (<[^>]*>\s*)*\d+\.\d+\b")


def sentences(text: str) -> list[str]:
    pieces = re.split(r"(?<=[.!?:])”?\s+", re.sub(r"[*_`]", "", text))
    return [piece.strip("-| “”") for piece in pieces if len(re.findall(r"[^\s|-]+", piece)) >= FEWEST_WORDS]


def cells(module: str) -> Iterator[tuple[str, bool]]:
    """Each line or table's cell, and whether its place in the book makes it a rule."""
    chapter = section = table = ""
    for line in LINK.sub(r"\1", module).splitlines():
        if line.startswith("#"):
            section = line.lstrip("# ")
            chapter = section if line.startswith("## ") else chapter
            continue
        is_head = line.startswith("|") and not table
        table = (table or line) if line.startswith("|") else ""
        is_rule = is_head or not chapter or any(RULE_PARTS.fullmatch(part) for part in (chapter, section))
        is_rule = is_rule or bool(RULE_TABLES.match(table))
        if RULE_LABELS.match(line):
            # A merchant's habit follows the prices.
            rule, _, line = line.partition("% more.**")
            yield rule, True
        for cell in re.split(r" \| |<br>", line.strip("| ")):
            yield cell, is_rule


def sorted_out(module: str) -> tuple[set[str], set[str]]:
    """The fiction and the rules of one book."""
    fiction: set[str] = set()
    rules: set[str] = set()
    for cell, is_rule in cells(module):
        if is_rule:
            rules.update(sentences(cell))
            continue
        items = ITEM_RULE.finditer(cell) if cell.startswith("- **Treasure:**") else ()
        for rule in filter(None, [ITALIC_LINE.match(cell), DOMAIN.search(cell), *items]):
            rules.update(sentences(rule.group()))
            cell = cell.replace(rule.group(), "")
        for sentence in sentences(cell):
            (rules if INSTRUCTIONS.match(sentence) else fiction).add(sentence)
    return fiction, rules


def room_sentences(module: str) -> list[str]:
    """The sentences of the dungeon's rooms that hold no figure, rules and all."""
    found: list[str] = []
    in_room = False
    for line in LINK.sub(r"\1", module).splitlines():
        if line.startswith("#"):
            in_room = bool(ROOM_HEADING.match(line))
        elif in_room:
            for sentence in re.split(r"(?<=[.!?])\s+", re.sub(r"[*_>`]|<[^>]*>", "", line)):
                words = re.findall(r"[^\W\d]+", sentence.lower())
                if len(words) >= FEWEST_WORDS and not re.search(r"\d", sentence):
                    found.append(" ".join(words))
    return found


def book(program: Path, preset: str, seed: str, folder: Path) -> str:
    module = folder / preset / seed / "module.md"
    if not module.exists():
        options = ["--seed", seed, "--preset", preset, "--only", "md", "--quiet", "--out", str(module.parent)]
        subprocess.run([program, "new", *options], check=True)
    return module.read_text(encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path, help="the delvewright to run")
    parser.add_argument("--evenings", type=int, default=200, help="how many to make (at least 10)")
    parser.add_argument("--adventures", type=int, default=20, help="how many to compare (at least 2)")
    parser.add_argument("--prefix", default="v", help="what each seed's number follows")
    parser.add_argument("--keep", type=Path, help="a folder for the books; those already in it are not made again")
    parser.add_argument("--rules", action="store_true", help="list what is left out")
    args = parser.parse_args()
    if args.evenings < 10 or args.adventures < 2:
        parser.error("it needs at least 10 evenings and 2 adventures")
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        modules, adventures = (
            [book(args.program, preset, f"{args.prefix}{n + 1}", folder) for n in range(count)]
            for preset, count in [("evening", args.evenings), ("full", args.adventures)]
        )

    counts = Counter(sentence for module in modules for sentence in sorted_out(module)[args.rules])
    common = sorted((-times, sentence) for sentence, times in counts.items() if times * 10 > len(modules))
    for times, sentence in common:
        print(f"{-times / len(modules):6.1%} {sentence}")
    print(f"{len(common)} of {len(counts)} sentences are in more than one of ten evenings, out of {len(modules)}")
    rooms = [(found, set(found)) for found in map(room_sentences, adventures)]
    shared = mean(sum(s in other for s in found) / len(found) for (found, _), (_, other) in permutations(rooms, 2))
    print(f"two adventures share {shared:.1%} of their room sentences, on average over the pairs of {len(rooms)}")
    return int(bool(common) and not args.rules)


if __name__ == "__main__":
    sys.exit(main())
