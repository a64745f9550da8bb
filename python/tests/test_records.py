"""Loading, records and their values."""

import gc
from collections.abc import Mapping
from pathlib import Path

import pytest
import tdr
from setting import SHOP, command

MENU = """
class Food;
class Dish<int p, string note = "plain"> : Food { int price = p; string remark = note; }
def Soup : Dish<4> { let price = 5; }
def Pie : Dish<7, "warm">;
def Tray { Dish on = Dish<1>; }
defvar prices = [4, 7];
"""


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("int x = ?", None),
        ("bit x = 1", True),
        ("bit x = false", False),
        ("int x = true", 1),
        ("int x = -9223372036854775808", -(2**63)),
        ('string x = "caf\u00e9"', "caf\u00e9"),
        ('string x = !substr("\u00e9", 0, 1)', "\ufffd"),
        ("code x = [{ a\n}]", " a\n"),
        ("list<list<int>> x = [[1, 2], [], [?]]", [[1, 2], [], [None]]),
        ("bits<4> x = 0b1100", 12),
        ("bits<64> x = -1", 2**64 - 1),
        ("bits<70> x = 5; let x{69} = 1", 2**69 + 5),
        ("bits<2> x", [None, None]),
        ("bits<2> rd; bits<4> x; let x{3-2} = rd; let x{0} = 1", [1, None, ("rd", 0), ("rd", 1)]),
    ],
)
def test_a_value_becomes_a_python_value(field: str, expected: object) -> None:
    value = tdr.loads(f"def A {{ {field}; }}").defs["A"]["x"]
    assert (value, type(value)) == (expected, type(expected))


def test_a_dag_is_taken_apart() -> None:
    defs = tdr.loads("def add; def A { dag x = (add:$sum 1:$a, $b, (add 2)); }").defs
    dag = defs["A"]["x"]
    assert (dag.operator, dag.operator_name) == (defs["add"], "sum")
    assert dag.args[:2] == [(1, "a"), (None, "b")]
    assert dag.args[2][0].args == [(2, None)]
    assert dag == defs["A"]["x"] != dag.args[2][0]
    assert len({dag, defs["A"]["x"]}) == 1
    assert repr(dag) == "<dag (add:$sum 1:$a, ?:$b, (add 2))>"


def test_defs_and_classes_are_mappings() -> None:
    menu = tdr.loads(MENU)
    assert list(menu.defs) == ["Pie", "Soup", "Tray", "anonymous_0"]
    assert list(menu.defs.items()) == [(it.name, it) for it in menu.defs.values()]
    assert repr(menu.classes) == "<classes: Dish, Food>"
    assert "Dish" not in menu.defs and menu.defs.get("Dish") is None
    assert [it.name for it in menu.defs_in_order()][:2] == ["Soup", "Pie"]
    assert [it.as_written for it in menu.defs_of("Food")] == ["Pie", "Soup", "Dish<1>"]
    assert menu.global_("prices") == [4, 7]


def test_a_record_is_a_mapping_of_its_fields() -> None:
    menu = tdr.loads(MENU)
    soup = menu.defs["Soup"]
    assert isinstance(soup, Mapping)
    assert dict(soup) == dict(soup.items()) == {"price": 5, "remark": "plain"}
    assert (list(soup), list(soup.values()), len(soup)) == (["price", "remark"], [5, "plain"], 2)
    assert "price" in soup and "cost" not in soup
    assert (soup.get("cost"), soup.get("cost", 0), soup.get("price", 0)) == (None, 0, 5)
    assert menu.classes["Food"], "a record without fields is true"
    assert len({soup, menu.defs["Soup"], menu.defs["Pie"], tdr.loads(MENU).defs["Soup"]}) == 3


def test_a_record_knows_its_classes_and_places() -> None:
    menu = tdr.loads(MENU, name="menu.td")
    soup, food, dish = menu.defs["Soup"], menu.classes["Food"], menu.classes["Dish"]
    assert (soup.superclasses, soup.direct_superclasses) == ([food, dish], [dish])
    assert soup.is_a("Food") and not soup.is_a("Drink")
    assert (soup.is_class, dish.is_class) == (False, True)
    assert (soup.is_anonymous, menu.defs["Tray"]["on"].is_anonymous) == (False, True)
    assert str(soup.location) == "menu.td:4:5"
    fields = [(it.name, it.type, it.value, it.bits, it.set_by) for it in soup.fields]
    assert fields == [("price", "int", 5, None, None), ("remark", "string", "plain", None, dish)]
    assert soup.field("remark").location.line == 3
    arguments = [(it.name, it.type, it.required, it.default) for it in dish.template_args]
    assert arguments == [("p", "int", True, None), ("note", "string", False, "plain")]
    assert isinstance(dish["price"], tdr.Unresolved) and str(dish["price"]) == "Dish:p"


def test_a_record_prints_as_the_command_shows_it() -> None:
    shown = command("eval", SHOP, "--def", "Shop_CountOp").stdout
    assert str(tdr.load(SHOP).defs["Shop_CountOp"]) == shown


def test_views_keep_their_records_alive() -> None:
    record, field = tdr.loads(MENU).defs["Tray"]["on"], tdr.loads(MENU).defs["Pie"].fields[1]
    dag = tdr.loads('def op; def A { dag x = (op "kept"); }').defs["A"]["x"]
    gc.collect()
    others = [tdr.loads(f"def B{number};") for number in range(20)]
    assert (record["price"], field.value, dag.args) == (1, "warm", [("kept", None)])
    del others


def test_includes_come_from_folders_sources_and_the_environment(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    folder = tmp_path / "caf\u00e9 base"
    folder.mkdir()
    (folder / "base.td").write_text("#ifdef HOT\ndef Soup;\n#endif\n")
    text = 'include "base.td"'
    assert tdr.loads(text, include=folder).files == [Path("<string>"), folder / "base.td"]
    assert list(tdr.loads(text, include=str(folder), define="HOT").defs) == ["Soup"]
    assert list(tdr.loads(text, include=[folder], sources={"base.td": "def A;"}).defs) == ["A"]
    monkeypatch.setenv("TDR_INCLUDE", str(folder))
    assert list(tdr.loads(text, define=iter(["COLD", "HOT"]), threads=1).defs) == ["Soup"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_text_may_be_as_it_was_saved(encoding: str) -> None:
    text = 'def A {\r\n  string x = "\u00e9";\r\n}'.encode(encoding)
    assert tdr.loads(text).defs["A"]["x"] == "\u00e9"
