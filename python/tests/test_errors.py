"""Exceptions, and the diagnostics that they carry."""

import json
import pickle
from collections.abc import Callable
from pathlib import Path

import pytest
import tdr
from setting import ODS, SHOP, command


def test_an_error_has_the_diagnostics_of_the_command(tmp_path: Path) -> None:
    file = tmp_path / "menu.td"
    file.write_text('class Dish { int p; }\ndef A : Dihs;\ndef B : Dish { let p = "x"; }\n')
    with pytest.raises(tdr.Error) as caught:
        tdr.load(file)
    printed = command("eval", file, "--error-format=json").stderr.splitlines()
    assert caught.value.diagnostics == [json.loads(line) for line in printed]
    assert [it.line for it in caught.value.diagnostics] == [2, 3]
    assert f"error: {caught.value}\n" == command("eval", file).stderr
    short = command("eval", file, "--error-format=short").stderr
    assert "".join(f"{it}\n" for it in caught.value.diagnostics) == short


def test_errors_and_diagnostics_cross_between_processes() -> None:
    error = tdr.loads("\ndef Soup;").defs["Soup"].error("too cold")
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy)) == (tdr.Error, str(error))
    diagnostic = pickle.loads(pickle.dumps(error.diagnostics[0]))
    assert repr(diagnostic) == "<Diagnostic <string>:2:5: error: too cold>"


def test_a_backend_may_raise_an_error_of_its_own() -> None:
    error = tdr.Error("no soup")
    assert (str(error), error.diagnostics) == ("no soup", [])


def test_warnings_stay_with_the_records() -> None:
    found = tdr.loads('class Dish<int p>; dump "hello";').diagnostics
    assert [it.severity for it in found] == ["warning", "note"]


@pytest.mark.parametrize(
    ("look_up", "said"),
    [
        (lambda shop: shop.defs["Nothing"], "no def `Nothing`"),
        (lambda shop: shop.classes["Nothing"], "no class `Nothing`"),
        (lambda shop: shop.defs_of("Nothing"), "no class `Nothing`"),
        (lambda shop: shop.global_("nothing"), "no global variable `nothing`"),
        (lambda shop: shop.defs["Shop_CountOp"]["opname"], "did you mean `opName`"),
        (lambda shop: shop.defs["Shop_CountOp"].field("opname"), "did you mean `opName`"),
        (lambda shop: shop.op("shop.cuont"), "did you mean `shop.count`"),
    ],
)
def test_an_unknown_name_is_a_key_error(
    look_up: Callable[[tdr.Records], object], said: str
) -> None:
    with pytest.raises(KeyError, match=said) as caught:
        look_up(tdr.load(SHOP))
    assert isinstance(caught.value, tdr.Error)


@pytest.mark.parametrize(
    ("call", "kind", "said"),
    [
        (lambda: tdr.load("nowhere.td"), tdr.Error, "cannot read `nowhere.td`"),
        (lambda: tdr.load(ODS), tdr.Error, "cannot read"),
        (lambda: tdr.loads('include "nowhere.td"'), tdr.Error, "holds it in `include=`"),
        (lambda: tdr.loads('include "mlir/Nowhere.td"'), tdr.Error, "`tdr fetch 22`"),
        (lambda: tdr.loads("", define="A=1"), ValueError, "has no value"),
        (lambda: tdr.loads("", threads=0), ValueError, "at least 1"),
        (lambda: tdr.loads("", limits={"wrok": 1}), ValueError, "no limit `wrok`"),
        (lambda: tdr.loads("", ods_version=3).model, tdr.Error, "14 to 24"),
        (lambda: tdr.loads("defvar a = [1, 2];", limits={"list_length": 1}), tdr.Error, "limit"),
        (lambda: tdr.load(SHOP).generate("jula"), tdr.Error, "did you mean `julia`"),
        (lambda: tdr.load(SHOP).generate("julia", modul="A"), tdr.Error, "no option `modul`"),
        (lambda: tdr.check(SHOP, deny="depricated"), tdr.Error, "did you mean `deprecated`"),
        (lambda: tdr.diff(SHOP, "nowhere.td"), tdr.Error, "cannot read `nowhere.td`"),
        (lambda: tdr.format("def {", name="a.td"), tdr.Error, "a.td:1"),
    ],
)
def test_a_refusal_names_its_cause(
    call: Callable[[], object], kind: type[Exception], said: str
) -> None:
    with pytest.raises(kind, match=said):
        call()


def test_an_option_of_the_wrong_type_is_not_taken_for_its_text() -> None:
    shop = tdr.load(SHOP)
    with pytest.raises(TypeError, match="need their names"):
        shop.generate("julia", "shop")  # type: ignore[arg-type]
    with pytest.raises(TypeError, match="not list"):
        shop.generate("julia", only=["count"])  # type: ignore[arg-type]
