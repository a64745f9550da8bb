"""Reads the code blocks, code spans, table cells, links and anchors of a Markdown page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")
HEADING = re.compile(r"^#+ (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    """A fenced block, and the line of prose that introduces it."""

    language: str
    text: str
    introduction: str

    def commands(self) -> Iterator[tuple[str, str]]:
        """Each command of a `console` block, and the output that stands under it."""
        for part in re.split(r"^\$ ", self.text, flags=re.MULTILINE)[1:]:
            command, _, output = part.partition("\n")
            yield command, output


@dataclass(frozen=True)
class Page:
    path: str
    text: str

    @property
    def prose(self) -> str:
        return FENCED.sub("", self.text)

    def blocks(self, *languages: str) -> Iterator[Block]:
        """The blocks in these languages, or all of them."""
        for it in FENCED.finditer(self.text):
            if not languages or it[1] in languages:
                yield Block(it[1], it[2], self.text[: it.start()].rstrip().rpartition("\n")[2])

    def column(self, title: str) -> Iterator[str]:
        """The cells under this title, in every table that has it."""
        for table in re.findall(r"(?:^\|.*\n)+", self.prose, re.MULTILINE):
            head, _, *rows = (re.split(r" ?(?<!\\)\| ?", row) for row in table.splitlines())
            if title in head:
                yield from (row[head.index(title)] for row in rows)

    def links(self) -> list[str]:
        return re.findall(r"\]\(([^)\s]+)\)", SPAN.sub("", self.prose))

    def anchors(self) -> set[str]:
        """The anchors that GitHub gives the headings."""
        found = set[str]()
        for heading in HEADING.findall(self.prose):
            anchor = base = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            repeats = 0
            while anchor in found:
                repeats += 1
                anchor = f"{base}-{repeats}"
            found.add(anchor)
        return found


def spans(text: str) -> list[str]:
    return [it[2] for it in SPAN.finditer(text)]
