#!/usr/bin/env python3
"""Builds random dialects with mlir-tblgen and with tdr, and compares what the programs do.

Needs `tests/reference/install N` and the Debian packages clang-22 and lld-22.

Each seed gives one dialect. Both programs get IR for each op: valid and faulty in generic form, and
damaged in custom form. They must give the same diagnostics, text, bytecode, effects and rewrites.
An op is dropped if mlir-tblgen refuses it, its code does not compile or crashes, or none of its IR
is valid. The files stay in target/cpp-random, and are compiled again only if their text changes.
"""

import statistics
import sys
from concurrent.futures import ThreadPoolExecutor

from random_dialects.comparison import Outcome, compare
from random_dialects.dialect import random_dialect
from random_dialects.programs import Workshop
from tools import command_line

DROPPED = ("refused", "uncompilable", "crash", "never valid")


def seed_range(text: str) -> range:
    start, end = text.split("..")
    return range(int(start), int(end))


def summary(total: Outcome) -> str:
    counts, shares = total.counts, sorted(total.valid_shares) or [0]
    least, low, median = shares[0], shares[len(shares) // 20], statistics.median(shares)
    lines = [
        f"{counts['agree']} ops agree, {counts['differ']} differ",
        "dropped: " + ", ".join(f"{counts[reason]} {reason}" for reason in DROPPED),
        f"{counts['valid generic']} of {counts['generic']} generic texts are valid",
        f"for one op: at least {least:.0%}, 5th percentile {low:.0%}, median {median:.0%}",
        f"{counts['valid damaged']} of {counts['damaged']} damaged texts are valid",
        f"{counts['rules']} rules rewrite {counts['rewritten']} texts",
        *(f"{name}: {n} texts" for name, n in sorted(counts.items()) if name.startswith("listed")),
    ]
    return "\n  ".join(lines)


def main() -> int:
    parser = command_line(__doc__)
    parser.add_argument("--seeds", type=seed_range, default=range(1), help="default: 0..1")
    parser.add_argument("--ops", type=int, default=250, help="in each dialect (default: 250)")
    parser.add_argument("--dropped", action="store_true", help="say why ops are dropped")
    args = parser.parse_args()
    workshop, total = Workshop(args.release), Outcome()
    workshop.prepare()

    def run(seed: int) -> Outcome:
        dialect = random_dialect(args.release.number, seed, args.ops)
        return compare(workshop, args.tblgen, dialect, seed)

    with ThreadPoolExecutor(args.jobs) as pool:
        for seed, outcome in zip(args.seeds, pool.map(run, args.seeds), strict=True):
            for note in outcome.notes if args.dropped else []:
                print(f"DROPPED in seed {seed}, {note}\n")
            for fault in outcome.faults:
                print(f"FAIL seed {seed}: {fault}\n")
            print(f"seed {seed}: {outcome.counts['agree']} of {args.ops} ops agree", flush=True)
            total.add(outcome)
    print(f"MLIR {args.release.number}: {summary(total)}")
    return 0 if total.counts["agree"] and not total.faults else 1


if __name__ == "__main__":
    sys.exit(main())
