#!/usr/bin/env python3
"""Checks the stories of random fields against the source text, which it reads by itself.

Each piece must stand at its place, in the kind of construct that its role names, and be named by
the expression that reads it. A literal must equal the value that it is said to give, and the
ranges of `bits` must cover the field and add up to its value in a record dump.

  tests/stories.py TDR td-corpus/language
  tests/stories.py TDR RISCV.td -I llvm/include --class Instruction --dumper llvm-tblgen
"""

from __future__ import annotations

import argparse
import functools
import json
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

Piece = dict[str, Any]

NOT_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|\[\{.*?\}\]', re.DOTALL)
STATEMENT = re.compile(r"\b(class|multiclass|defm|def)\b\s*")
FIELD = re.compile(r"  (?:field )?(\S+) (\w+) = ((\"|\[\{|).*)$")
LITERAL = re.compile(r"-?\d+|0x[0-9a-fA-F]+|0b[01]+|true|false")
RANGES = r"(?:[{<]([^{}<>=]*)[}>]\s*)?"
# What stands right before the expression of each role. NAME is the piece's own.
BEFORE = {
    "declaration": r"[\w>]\s*\bNAME\s*=",
    "let": rf"\blet\s+NAME\s*{RANGES}=",
    "let_in": rf"(?:\blet\s|,)\s*NAME\s*{RANGES}=",
    "append": r"\bappend\s+NAME\s*=",
    "prepend": r"\bprepend\s+NAME\s*=",
    "default": r"[\w>]\s*\bNAME\s*=",
    "defvar": r"\bdefvar\s+NAME\s*=",
    "foreach": r"\bforeach\s+NAME\s*=\s*\{?",
    "name": r"\bdefm?",
    "argument": r"[<,=]",
    "arm": r"[,:]",
}


class Field(NamedTuple):
    record: str
    name: str
    type: str
    value: str


class Source(NamedTuple):
    text: str
    # The same, with spaces for comments and for the insides of strings.
    code: str
    line_starts: list[int]


class Mismatch(Exception):
    pass


def require(holds: object, piece: Piece, problem: str) -> None:
    if not holds:
        at = piece["location"]
        raise Mismatch(f"{at['file']}:{at['line']}: {piece['role']} {piece['name']}: {problem}")


@functools.cache
def source(path: str) -> Source:
    def blank(found: re.Match[str]) -> str:
        ends = " " if found[0].startswith("/") else '"'
        return ends + " " * (len(found[0]) - 2) + ends

    text = Path(path).read_text(encoding="utf-8-sig", errors="replace")
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    return Source(text, NOT_CODE.sub(blank, text), starts)


def place(piece: Piece) -> tuple[Source, int]:
    at = piece["location"]
    file = source(at["file"])
    return file, file.line_starts[at["line"] - 1] + at["column"] - 1


def items_before(code: str, end: int) -> tuple[int, int]:
    """The bracket that is open at `end`, and the number of commas in it so far."""
    depth = commas = 0
    for index in range(end - 1, -1, -1):
        depth += (code[index] in ">)]}") - (code[index] in "<([{")
        if depth < 0:
            return index, commas
        commas += depth == 0 and code[index] == ","
    return 0, commas


def check_argument(piece: Piece, reader: Piece) -> None:
    """It must stand in the brackets of its template, where that declares the name."""
    file, start = place(piece)
    bracket, position = items_before(file.code, start)
    template, name = piece["template"], piece["name"]
    head = file.code[max(bracket - 200, 0) : bracket + 1]
    require(re.search(rf"\b{template}\s*<$", head), piece, f"is not in {template}<...>")
    if key := re.search(r'(\w+)"?\s*=\s*$', file.text[bracket:start]):
        require(key[1] == name, piece, f"is given for {key[1]}")
        return
    declaring, use = place(reader)
    heads = list(re.finditer(rf"class\s+{template}\s*<", declaring.code[:use]))
    require(heads, piece, f"is read outside {template}")
    inside = heads[-1].end()
    names = re.compile(rf"\b{name}\s*[,=>]").finditer(declaring.code, inside, use)
    spots = [items_before(declaring.code, found.start()) for found in names]
    require((inside - 1, position) in spots, piece, f"is not argument {position} of {template}")


def check_within(piece: Piece) -> None:
    file, start = place(piece)
    statement, _, multiclass = (piece["within"] or "").partition(" in multiclass ")
    heads = list(STATEMENT.finditer(file.code, 0, start)) if statement else []
    for wanted in filter(None, [statement, multiclass and f"multiclass {multiclass}"]):
        keyword, _, name = wanted.partition(" ")
        fitting = [it for it in heads if keyword != "multiclass" or it[1] == keyword]
        # An include may stand in the middle of a statement.
        if fitting:
            is_it = fitting[-1][1] == keyword and file.text.startswith(name, fitting[-1].end())
            require(is_it or name.endswith("..."), piece, f"is not in {wanted}")


def number(text: str | None) -> int | None:
    if text is None or not LITERAL.fullmatch(text):
        return None
    named = {"true": 1, "false": 0}
    return named[text] if text in named else int(text, 0 if text[1:2] in ("x", "b") else 10)


def check_value(piece: Piece, written: str | None) -> None:
    """`written` is what the piece comes down to."""
    given, value = number(written), number(piece["value"])
    if given is not None and value is not None and piece["role"] != "foreach":
        is_bits = piece["value"].startswith("0b")
        modulus = 2 ** (len(piece["value"]) - 2 if is_bits else 64)
        shifted = given >> (piece["part"][1] if piece["part"] else 0)
        require((shifted - value) % modulus == 0, piece, f"{written} is not {piece['value']}")
    elif written and piece["value"] and re.fullmatch(r'"[^"\\]*"', written):
        # In a multiclass, the name of a def starts with `NAME` even if that is not written.
        is_suffix = piece["name"] == "NAME" and piece["value"].endswith(written[1:])
        require(is_suffix or piece["value"] == written, piece, f"is not {piece['value']}")


def positions(first: int, last: int) -> list[int]:
    return list(range(first, last - 1, -1) if first >= last else range(first, last + 1))


def check_place(piece: Piece, reader: Piece | None) -> None:
    file, start = place(piece)
    role, written = piece["role"], piece["written"]
    name = piece["name"] if role == "arm" else piece["name"].rpartition(".")[2].strip()
    held = name if written is None else written.removesuffix("...")
    require(file.text.startswith(held, start) or name.endswith("..."), piece, f"lacks {held}")
    before = file.code[max(start - 4000, 0) : start].rstrip()[-400:]
    if written is None:
        require(re.search(r"[\w>]$", before), piece, "has no type before it")
    else:
        found = re.search(BEFORE[role].replace("NAME", re.escape(name)) + "$", before)
        require(found or name.endswith("..."), piece, f"comes after {before[-40:]!r}")
        ranges = found[1] if found and found.groups() else None
        if ranges and re.fullmatch(r"[-.,\d\s]+", ranges):
            ends = [re.findall(r"\d+", part) for part in ranges.split(",")]
            set_bits = {bit for it in ends for bit in positions(int(it[0]), int(it[-1]))}
            require(set_bits >= set(positions(*piece["bits"])), piece, "sets other bits")
    check_within(piece)
    check_value(piece, written)
    if reader and role == "argument":
        check_argument(piece, reader)


def names_in(piece: Piece) -> str:
    """An arm's sources include those of the conditions, which stand before it."""
    file, start = place(piece)
    if piece["role"] == "arm":
        return file.code[items_before(file.code, start)[0] : start] + str(piece["written"])
    if piece["written"].endswith("..."):
        return file.text[start:]
    return str(piece["written"])


def check_piece(piece: Piece, reader: Piece | None) -> int:
    """Gives the number of pieces that it has checked."""
    chain = [piece, *piece["through"]]
    for link, user in zip(chain, [*piece["through"], reader]):
        check_place(link, user)
        if user and link["role"] != "arm" and (link["name"], user["role"]) != ("NAME", "name"):
            word = re.escape(link["name"].removesuffix("..."))
            require(re.search(rf"(?<!\w){word}", names_in(user)), link, "is not read there")
        if link is not piece and not piece["part"] and piece["role"] != "foreach":
            check_value(link, piece["written"])
    if len(piece["sources"]) == 1 and piece["role"] != "foreach":
        only = piece["sources"][0]
        if [only, *only["through"]][-1]["name"] == piece["written"] and not only["bits"]:
            is_reversed = piece["part"] and piece["part"][0] < piece["part"][1]
            check_value(piece, None if is_reversed else only["value"])
    return len(chain) + sum(check_piece(it, piece) for it in piece["sources"])


def spelled_out(compact: str) -> list[str]:
    """Bits as a record dump lists them."""
    bits: list[str] = []
    for part in compact.removeprefix("{ ").removesuffix(" }").split(", "):
        if found := re.fullmatch(r"(\w+)\{(\d+)-(\d+)\}", part):
            bits += [f"{found[1]}{{{bit}}}" for bit in positions(int(found[2]), int(found[3]))]
        else:
            bits += part[2:] if part.startswith("0b") else [part]
    return bits


def check_story(story: dict[str, Any], field: Field) -> int:
    pieces = story["pieces"]
    if (story["record"], story["field"]) != field[:2] or not pieces:
        raise Mismatch("the story is missing")
    if field.type.startswith("bits<") and re.fullmatch(r"\{ [\w{}?, ]+ }", field.value):
        dumped = field.value[2:-2].split(", ")[::-1]
        covered: list[int] = []
        for piece in pieces:
            own = positions(*(piece["bits"] or (len(dumped) - 1, 0)))
            told = ["?"] * len(own) if piece["value"] == "?" else spelled_out(piece["value"])
            require(told == [dumped[bit] for bit in own], piece, "differs from the dump")
            covered += own
        require(sorted(covered) == list(range(len(dumped))), pieces[0], "bits are not covered")
    elif field.type in ("int", "bit"):
        require(pieces[0]["value"] == field.value, pieces[0], "differs from the dump")
    return sum(check_piece(piece, None) for piece in pieces + story["overridden"])


def dumped_defs(command: list[str], args: argparse.Namespace) -> list[list[Field]]:
    """The fields of some random defs. A dump can take gigabytes, so only those are kept."""
    kept: list[list[Field]] = []
    current: list[Field] | None = None
    seen, record, closer = 0, "", b""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **pipes) as dumper:  # type: ignore[call-overload]
        for line in dumper.stdout:
            if closer:
                closer = b"" if line.endswith(closer) else closer
            elif line.startswith(b"def ") and (head := re.match(rb"def (\w+) \{(\t//.*)?$", line)):
                current, record = None, head[1].decode()
                if not args.base or args.base.encode() in (head[2] or b"").split():
                    slot, seen = random.randrange(seen + 1), seen + 1
                    if seen <= args.count:
                        kept.append(current := [])
                    elif slot < args.count:
                        kept[slot] = current = []
            elif current is not None and (found := FIELD.match(line.decode(errors="replace"))):
                current.append(Field(record, found[2], found[1], found[3].removesuffix(";")))
                # A text may go on over more lines, which may look like fields.
                closer = {'"': b'";\n', "[{": b"}];\n"}.get(found[4], b";\n")
                closer = b"" if line.endswith(closer) else closer
            else:
                current = None
    return kept if dumper.returncode == 0 else []


def chosen_fields(defs: list[list[Field]], count: int) -> list[Field]:
    """Up to half are `bits`. A field with the commonest value of its name is seldom set."""
    fields = [field for fields in defs for field in fields]
    random.shuffle(fields)
    counts = Counter((field.name, field.value) for field in fields)
    commonest = {name: value for (name, value), _ in reversed(counts.most_common())}
    fields.sort(key=lambda field: (commonest[field.name] == field.value, "?" in field.value[:3]))
    bits = [field for field in fields if field.type.startswith("bits<")][: count // 2]
    others = [field for field in fields if not field.type.startswith("bits<")]
    return bits + others[: count - len(bits)]


def stories_in(output: str) -> Iterator[dict[str, Any]]:
    decoder, start = json.JSONDecoder(), 0
    while start < len(output):
        story, end = decoder.raw_decode(output, start)
        start = end + 1
        yield story


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("tdr")
    add("paths", nargs="+", type=Path, help="files, or folders; what does not evaluate is left out")
    add("-I", dest="includes", action="append", default=[], metavar="DIR")
    add("--class", dest="base", metavar="NAME", help="take only defs of this class")
    add("--count", type=int, default=100, help="fields of each file (default: %(default)s)")
    add("--dumper", metavar="PROGRAM", help="a tblgen to take the records from (default: TDR)")
    add("--seed", type=int, default=0)
    args = parser.parse_args()
    random.seed(args.seed)

    totals: Counter[str] = Counter()
    for file in (it for path in args.paths for it in sorted(path.rglob("*.td")) or [path]):
        flags = [str(file), *(f"-I{folder}" for folder in [file.parent, *args.includes])]
        dumper = [args.dumper] if args.dumper else [args.tdr, "tblgen"]
        fields = chosen_fields(dumped_defs([*dumper, *flags], args), args.count)
        if not fields:
            continue
        asked = [f"--field={field.record}.{field.name}" for field in fields]
        command = [args.tdr, "eval", *flags, "--json", *asked]
        told = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if told.returncode != 0:
            sys.exit(f"{file}: {told.stderr}")
        for field, story in zip(fields, stories_in(told.stdout), strict=True):
            totals.update(stories=1, bits=field.type.startswith("bits<"))
            try:
                totals["pieces"] += check_story(story, field)
            except Mismatch as mismatch:
                totals["wrong"] += 1
                print(f"{file}: {field.record}.{field.name}: {mismatch}")
    print(
        f"{totals['stories']} stories ({totals['bits']} of bits), {totals['pieces']} pieces,",
        f"{totals['wrong']} wrong",
    )
    sys.exit(1 if totals["wrong"] or not totals["stories"] else 0)


if __name__ == "__main__":
    main()
