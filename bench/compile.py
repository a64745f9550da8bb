#!/usr/bin/env python3
"""Compares what one compile costs with mlir-tblgen's generated files and with tdr's.

Generate the files into two folders. In the command, `{}` stands for the folder:

    bench/compile.py theirs ours -- clang++ -O2 -I{} -I"$MLIR/include" -c Ops.cpp -o /dev/null

To find what a part of the file adds, such as the op classes, let a macro leave it out, and pass
--without=-DMACRO. The time of that compile is subtracted.
"""

import sys

from measure import alternate, new_parser, print_header, print_row


def main() -> int:
    parser = new_parser(__doc__)
    parser.add_argument("reference", help="the folder with mlir-tblgen's files")
    parser.add_argument("tdr", help="the folder with tdr's files")
    parser.add_argument("command", nargs="+", help="the compile command, after --")
    parser.add_argument("--without", metavar="FLAG", help="leaves out the part to measure")
    parser.add_argument("--runs", type=int, default=3, help="of each side (default: 3)")
    parser.add_argument("--most", type=float, help="fail if the ratio of CPU times is higher")
    args = parser.parse_args()
    if not any("{}" in word for word in args.command):
        parser.error("the command needs a {} for the folder, as in -I{}")

    folders = args.reference, args.tdr, args.reference
    commands = [[word.replace("{}", folder) for word in args.command] for folder in folders]
    rests = [[*command, args.without] for command in commands[:2] if args.without]
    costs = alternate(commands + rests, args.runs)
    their_rest, our_rest = [cost.cpu for cost in costs[3:]] or [0, 0]
    theirs, ours, again = (
        cost.cpu - rest for cost, rest in zip(costs, [their_rest, our_rest, their_rest])
    )
    times = ["mlir-tblgen CPU s", "tdr CPU s", "Ratio", "mlir-tblgen again"]
    print_header([], [*times, "mlir-tblgen MiB", "tdr MiB"])
    figures = (f"{figure:.2f}" for figure in (theirs, ours, ours / theirs, again / theirs))
    print_row(*figures, *(f"{cost.memory:,.0f}" for cost in costs[:2]))
    return int(args.most is not None and ours / theirs > args.most)


if __name__ == "__main__":
    sys.exit(main())
