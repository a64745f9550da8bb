"""Small changes to the custom form of an op."""

import re

from .dice import Dice
from .model import Op

TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|->|[%^#!@]?[\w.]+|\S')
STRANGERS = [*",:()[]<>{}=", "7", "-1", '"text"', "word", "i32", "%arg0", "{t.extra}", "<{}>"]


def damaged(dice: Dice, op: Op, printed: str) -> str | None:
    """Drops, repeats, swaps, replaces or adds tokens of the op, which `printed` has somewhere."""
    name = re.search(rf"{re.escape(op.name)}\b", printed)
    if not name:
        return None
    end = re.compile(r'\n  "t\.(use|end)"|\n\^|\n}').search(printed, name.end())
    assert end, printed
    tokens = list(TOKEN.finditer(printed, name.end(), end.start()))
    if not tokens:
        return printed[: name.end()] + f" {dice.choice(STRANGERS)}" + printed[name.end() :]
    first = dice.randrange(len(tokens))
    last = min(len(tokens) - 1, first + dice.weighted({0: 6, 1: 2, 3: 1}))
    start, stop = tokens[first].start(), tokens[last].end()
    old = printed[start:stop]
    entries = [f"{{{one.name} = {dice.choice(one.stored.values)}}}" for one in op.attributes]
    new = dice.choice(
        [
            "",
            "",
            f"{old} {old}",
            f"{old}, {old}",
            dice.choice(tokens)[0],
            dice.choice(STRANGERS),
            f"{dice.choice(STRANGERS)} {old}",
            f"{dice.choice(entries or STRANGERS)} {old}",
            " ".join(token[0] for token in reversed(tokens[first : last + 1])),
        ]
    )
    return printed[:start] + new + printed[stop:]
