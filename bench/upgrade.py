#!/usr/bin/env python3
"""Times `tdr upgrade` on a project such as CIRCT. Fails if a median is 5 s or more.

No run writes to the project: `--diff` does all the work of `--fix` in memory.

  bench/upgrade.py circt --from 23 --to 24
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

from measure import RELEASE_BUILD, new_parser, print_header, print_row, require, seconds

MOST_SECONDS = 5


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--from", dest="old", required=True, help="as `tdr upgrade` takes it")
    parser.add_argument("--to", dest="new", required=True)
    parser.add_argument("--tdr", default=str(RELEASE_BUILD), help="default: the release build")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    require(args.tdr)
    command = [args.tdr, "upgrade", args.project, "--from", args.old, "--to", args.new]

    # A break and a failure have the same status, but only the first comes with a report.
    first = subprocess.run([*command, "--json"], capture_output=True, check=False)
    if not first.stdout:
        sys.exit(first.stderr.decode(errors="replace"))
    findings = json.loads(first.stdout)["findings"]
    places = sum(len(finding["places"]) for finding in findings)

    print_header(["Project", "Flags"], ["Findings", "Places", "Wall s", "CPU s"])
    slowest = 0.0
    for flags in ([], ["--diff"]):
        runs = [seconds([*command, *flags], statuses=(0, 1)) for _ in range(args.runs)]
        wall, cpu = map(statistics.median, zip(*runs))
        figures = [str(len(findings)), str(places), f"{wall:.2f}", f"{cpu:.2f}"]
        print_row(args.project.resolve().name, " ".join(flags), *figures)
        slowest = max(slowest, wall)
    if slowest >= MOST_SECONDS:
        sys.exit(f"it takes {slowest:.1f} s, and may take {MOST_SECONDS}")


if __name__ == "__main__":
    main()
