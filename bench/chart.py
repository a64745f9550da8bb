"""Draws tdr's time and memory as shares of the reference's, in SVG."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from measure import Cost

LABELS, PANEL, BAR, ROW, TOP = 320, 310, 210, 36, 62
GREY, BLUE = "#afb8c1", "#0969da"


class Result(NamedTuple):
    label: str
    reference: Cost
    tdr: Cost


def text(x: float, y: float, content: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(content)}</text>'


def bar(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.1f}" height="12" fill="{colour}"/>'


def pair(x: int, y: int, values: tuple[float, float], labels: tuple[str, str]) -> Iterator[str]:
    """The reference's bar over tdr's, with the longer one at full width."""
    for offset, value, label, colour in zip((0, 14), values, labels, (GREY, BLUE)):
        width = max(BAR * value / max(values), 1)
        yield bar(x, y + offset, width, colour)
        yield text(x + width + 5, y + offset + 10, label, 'font-size="11"')


def draw(results: Sequence[Result]) -> str:
    width, height = LABELS + 2 * PANEL, TOP + ROW * len(results) + 4
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img"',
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="#1f2328">',
        "<title>Wall time and peak memory of tdr beside LLVM's tools</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        bar(LABELS, 12, 12, GREY),
        text(LABELS + 18, 23, "llvm-tblgen or mlir-tblgen"),
        bar(LABELS + 220, 12, 12, BLUE),
        text(LABELS + 238, 23, "tdr"),
        text(LABELS + PANEL, 23, "Each pair has its own scale.", 'fill="#59636e"'),
        text(LABELS, TOP - 10, "Wall time", 'font-weight="bold"'),
        text(LABELS + PANEL, TOP - 10, "Peak memory", 'font-weight="bold"'),
    ]
    for index, (label, theirs, ours) in enumerate(results):
        y = TOP + ROW * index
        times = f"{theirs.wall:.3g} s", f"{ours.wall:.3g} s, {theirs.wall / ours.wall:.1f}x"
        sizes = f"{theirs.memory:,.0f} MiB", f"{ours.memory:,.0f} MiB"
        parts.append(text(LABELS - 12, y + 17, label, 'text-anchor="end"'))
        parts += pair(LABELS, y, (theirs.wall, ours.wall), times)
        parts += pair(LABELS + PANEL, y, (theirs.memory, ours.memory), sizes)
    return "\n".join([*parts, "</svg>\n"])
