"""Where a record and its values came from."""

import json
import pickle
from pathlib import Path

import pytest
import tdr
from setting import command

MENU = """def with;
class Dish<int p, list<string> tags = ["hot"], dag side = (with 1), int share = !div(8, p)> {
  int price = !mul(p, 2);
  bits<4> table = 0;
}
class Soup<int p> : Dish<!add(p, 1)> { let table{3-2} = 0b10; }
multiclass Sizes<int p> { def _small : Soup<p>; }
multiclass Meals<int p> { defm _lunch : Sizes<p>; }
defm Pea : Meals<3>;
"""


def test_the_defm_chain() -> None:
    menu = tdr.loads(MENU)
    chain = menu.defs["Pea_lunch_small"].defm_chain
    assert [(it.multiclass, it.location.line) for it in chain] == [("Meals", 9), ("Sizes", 8)]
    assert repr(chain[0]).startswith("<Invocation Meals at <string>:9:")
    assert menu.defs["with"].defm_chain == []


def test_the_arguments_of_classes() -> None:
    menu = tdr.loads(MENU)
    pea = menu.defs["Pea_lunch_small"]
    soup, dish = pea.ancestors
    assert (soup.name, soup.record, soup.arguments) == ("Soup", menu.classes["Soup"], {"p": 3})
    given = pea.arguments_of("Dish")
    assert given == dish.arguments
    assert [given["p"], given["tags"], str(given["side"]), given["share"]] == [
        4,
        ["hot"],
        "(with 1)",
        2,
    ]
    assert isinstance(menu.classes["Soup"].arguments_of("Dish")["p"], tdr.Unresolved)
    with pytest.raises(tdr.NotFoundError, match="does not derive from `Cake`"):
        pea.arguments_of("Cake")


@pytest.mark.parametrize(
    ("name", "bits", "flag"),
    [("price", None, "price"), ("table", None, "table"), ("table", (2, 1), "table{2-1}")],
)
def test_a_story_is_what_the_command_prints(
    name: str, bits: tuple[int, int] | None, flag: str, tmp_path: Path
) -> None:
    (file := tmp_path / "menu.td").write_text(MENU)
    story = tdr.load(file).defs["Pea_lunch_small"].field(name).story(bits)
    flags = "--def=Pea_lunch_small", f"--field={flag}"
    assert story == json.loads(command("eval", file, *flags, "--json").stdout)
    assert str(story) == command("eval", file, *flags, "--full").stdout
    assert set(story) == set(tdr.Story.__annotations__)
    assert set(story.pieces[0]) == set(tdr.Piece.__annotations__)
    assert str(pickle.loads(pickle.dumps(story))) == str(story)


def test_a_story_has_typed_pieces() -> None:
    pea = tdr.loads(MENU).defs["Pea_lunch_small"]
    [piece] = pea.field("price").story().pieces
    [origin] = piece.sources[0].sources
    assert isinstance(origin, tdr.Piece)
    assert (origin.role, origin.written, origin.location.line) == ("argument", "3", 9)
    assert repr(pea.field("table").story(3)).startswith("<Story Pea_lunch_small.table{3} = ")
    with pytest.raises(tdr.Error, match="no bit 4"):
        pea.field("table").story((4, 0))


def test_defs_in_the_order_of_llvm() -> None:
    records = tdr.loads("class R; def R10 : R; def R9 : R;")
    assert [it.name for it in records.defs_of("R")] == ["R10", "R9"]
    assert [it.name for it in records.defs_of("R", numeric=True)] == ["R9", "R10"]
