"""Differences that the manual lists, and that random IR cannot be kept from meeting."""

import re
from itertools import zip_longest

from .model import Op

UNEQUAL = re.compile(r"requires (\d+ )?groups of (operands|results) of one size")


def listed_difference(release: int, op: Op, theirs: str, ours: str) -> str | None:
    """The name of the difference that explains where the two transcripts part, if one does."""
    pairs = zip_longest(theirs.splitlines(), ours.splitlines(), fillvalue="")
    our_line = next(second for first, second in pairs if first != second)
    if any(trait.startswith("SameVariadic") for trait in op.traits) and UNEQUAL.search(our_line):
        return "tdr refuses unequal groups"
    return None
