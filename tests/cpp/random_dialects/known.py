"""Differences that the manual lists, and that random IR cannot be kept from meeting."""

import re
from itertools import zip_longest

from .model import Arity, Op

UNEQUAL = re.compile(r"requires (\d+ )?groups of (operands|results) of one size")
PLACE = re.compile(r'loc\("ir":\d+:\d+\)')
WILD_PLACE = re.compile(r'loc\("ir":\d+:\d{5,}\)')


def listed_difference(release: int, op: Op, theirs: str, ours: str) -> str | None:
    """The name of the difference that explains where the two transcripts part, if one does."""
    pairs = zip_longest(theirs.splitlines(), ours.splitlines(), fillvalue="")
    their_line, our_line = next(pair for pair in pairs if pair[0] != pair[1])
    if any(trait.startswith("SameVariadic") for trait in op.traits) and UNEQUAL.search(our_line):
        return "tdr refuses unequal groups"
    if "expected key entry for group_sizes" in their_line and "prop-dict" in (op.format or ""):
        return "tdr counts the groups of a variadic of variadic"
    if "<<NULL ATTRIBUTE>>" in their_line and "<<NULL" not in our_line:
        return "mlir-tblgen prints a placeholder for an absent attribute"
    has_optional = any(operand.arity == Arity.OPTIONAL for operand in op.operands)
    if release == 23 and has_optional and "got 0 operands and 1 types" in our_line:
        return "23 drops the type of an absent operand"
    places = [WILD_PLACE.match(their_line), PLACE.match(our_line)]
    if release <= 20 and all(places) and PLACE.sub("", their_line) == PLACE.sub("", our_line):
        return "19 and 20 give an absent operand a wild place"
    return None
