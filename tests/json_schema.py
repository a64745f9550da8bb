#!/usr/bin/env python3
"""Validates tdr's JSON against schema/ops.schema.json. It needs PyPI's jsonschema.

usage: json_schema.py TDR FOLDER [INCLUDE...]

Reads each .td file under FOLDER that `tdr ops` accepts, alone and then all together. Beside the
schema, it checks that every reference leads somewhere, that no template argument is unknown, and
that the lists are sorted and have no repeats.
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

ROOT = Path(__file__).resolve().parent.parent
SCHEMA = json.loads((ROOT / "schema/ops.schema.json").read_text())
VALIDATOR = Draft202012Validator(SCHEMA)
# Each list, and what it is sorted by.
LISTS = {
    "dialects": "name",
    "ops": "name",
    "types": "cpp_class",
    "attributes": "cpp_class",
    "enums": "cpp_type",
    "interfaces": "cpp_class",
    "passes": "name",
}
# The keys of a structure that name an entry of a list.
LINKS = {
    "enum": "enums",
    "type_def": "types",
    "attribute_def": "attributes",
    "interface": "interfaces",
}


def objects(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from objects(item)


class Checker:
    """Validation is slow, and inputs share most of their entries, so each is validated once."""

    def __init__(self) -> None:
        self.seen: set[str] = set()

    def is_new(self, kind: str, entry: Any) -> bool:
        count = len(self.seen)
        self.seen.add(kind + re.sub(r"anonymous_\d+", "", json.dumps(entry)))
        return len(self.seen) > count

    def faults(self, document: dict[str, Any]) -> Iterator[str]:
        structures = document["structures"]
        fresh = dict(document)
        fresh["structures"] = {key: it for key, it in structures.items() if self.is_new("", it)}
        for name in LISTS if "ops" in document else []:
            fresh[name] = [it for it in document[name] if self.is_new(name, it)]
        if error := best_match(VALIDATOR.iter_errors(fresh)):
            yield f"{error.json_path}: {error.message[:200]}"
            return

        keys = [it["structure"] for it in objects(document) if isinstance(it.get("structure"), str)]
        for it in structures.values():
            keys += [*it["any_of"], *it["all_of"], *filter(None, [it["base"]])]
        yield from (f"there is no structure {key}" for key in set(keys) - structures.keys())
        for key, it in fresh["structures"].items():
            if any(part.get("unknown") is True for part in objects(it["classes"])):
                yield f"an argument of {key} is unknown"
        if "ops" in document:
            yield from list_faults(document)


def list_faults(document: dict[str, Any]) -> Iterator[str]:
    for name, key in LISTS.items():
        order = [it[key] for it in document[name]]
        if order != sorted(order):
            yield f"`{name}` is not sorted by `{key}`"
        places = {(it[key], it["def"], *it["location"].values()) for it in document[name]}
        if len(places) < len(order):
            yield f"`{name}` has an entry twice"
    for link, name in LINKS.items():
        listed = {None, *(it[LISTS[name]] for it in document[name])}
        for missing in {it[link] for it in document["structures"].values()} - listed:
            yield f"`{name}` lacks {missing}"


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    tdr, folder = sys.argv[1], Path(sys.argv[2])
    includes = [f"-I{path}" for path in sys.argv[3:]]
    checker = Checker()
    faults: list[str] = []

    def check(*args: str) -> Any:
        done = subprocess.run([tdr, *args, "--json", *includes], check=False, capture_output=True)
        if done.returncode != 0:
            # An input may be faulty, but not for the JSON alone.
            plain = subprocess.run([tdr, *args, *includes], check=False, capture_output=True)
            if plain.returncode != 1:
                faults.append(f"{args[1]}: status {done.returncode}")
            return None
        document = json.loads(done.stdout)
        faults.extend(f"{args[0]} {args[1]}: {fault}" for fault in checker.faults(document))
        return document

    accepted = []
    for file in sorted(map(str, folder.rglob("*.td"))):
        if document := check("ops", file):
            accepted.append(file)
            for op in document["ops"][:1]:
                if checker.is_new("alone", op["name"]):
                    check("eval", file, "--op", op["def"])
    whole = check("ops", *accepted) if accepted else None
    if not whole:
        sys.exit(f"`tdr ops` accepts nothing in {folder}")

    whole["ops"][0]["surprise"] = 1
    if VALIDATOR.is_valid({**whole, **{name: whole[name][:1] for name in LISTS}, "structures": {}}):
        faults.append("the schema lets an unknown key pass")
    for fault in faults[:20]:
        print(fault)
    counts = ", ".join(f"{len(whole[name])} {name}" for name in [*LISTS, "structures"])
    print(f"{len(accepted)} files, with {counts}: {len(faults)} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    Draft202012Validator.check_schema(SCHEMA)
    sys.exit(main())
