#!/usr/bin/env python3
"""Compares what one compile costs with mlir-tblgen's generated files and with tdr's.

Generate the files into two folders. In the command, `{}` stands for the folder:

    bench/compile.py theirs ours -- clang++ -O2 -I{} -I"$MLIR/include" -c Ops.cpp -o /dev/null
"""

import sys

from measure import alternate, new_parser, print_header, print_row


def main() -> int:
    parser = new_parser(__doc__)
    parser.add_argument("reference", help="the folder with mlir-tblgen's files")
    parser.add_argument("tdr", help="the folder with tdr's files")
    parser.add_argument("command", nargs="+", help="the compile command, after --")
    parser.add_argument("--runs", type=int, default=3, help="of each side (default: 3)")
    parser.add_argument("--most", type=float, help="fail if the ratio of CPU times is higher")
    args = parser.parse_args()
    if not any("{}" in word for word in args.command):
        parser.error("the command needs a {} for the folder, as in -I{}")

    folders = args.reference, args.tdr
    commands = [[word.replace("{}", folder) for word in args.command] for folder in folders]
    theirs, ours = alternate(commands, args.runs)
    ratio = ours.cpu / theirs.cpu
    print_header([], ["mlir-tblgen CPU s", "tdr CPU s", "Ratio", "mlir-tblgen MiB", "tdr MiB"])
    times = (f"{figure:.2f}" for figure in (theirs.cpu, ours.cpu, ratio))
    print_row(*times, f"{theirs.memory:,.0f}", f"{ours.memory:,.0f}")
    return int(args.most is not None and ratio > args.most)


if __name__ == "__main__":
    sys.exit(main())
