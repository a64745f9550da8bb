"""The model is the JSON, and its classes are those of the schema."""

import json
import pickle
import typing
from typing import Any, Literal

import pytest
import tdr
from setting import MLIR, ODS, ROOT, SHOP, command
from tdr._node import Node

SCHEMA = json.loads((ROOT / "schema/ops.schema.json").read_text())["$defs"]
SCALARS = {"string": str, "integer": int, "boolean": bool, "null": type(None)}


def alternatives(schema: dict[str, Any]) -> list[dict[str, Any]]:
    if "$ref" in schema:
        return alternatives(SCHEMA[schema["$ref"].rpartition("/")[2]])
    if "anyOf" in schema:
        return [one for each in schema["anyOf"] for one in alternatives(each)]
    if isinstance(schema.get("type"), list):
        return [{**schema, "type": one} for one in schema["type"]]
    return [schema]


def options(hint: Any) -> set[Any]:
    """The types and the literals that a hint allows."""
    if typing.get_origin(hint) is Literal:
        return set(typing.get_args(hint))
    if typing.get_origin(hint) in (None, list, dict):
        return {hint}
    return {one for each in typing.get_args(hint) for one in options(each)}


def compare(hint: Any, schema: dict[str, Any], seen: set[type]) -> None:
    if hint is Any:
        return
    allowed, choices = options(hint), alternatives(schema)
    expected: set[Any] = {SCALARS[it["type"]] for it in choices if it.get("type") in SCALARS}
    for value in (one for it in choices for one in it.get("enum", [it.get("const", ...)])):
        expected |= set() if value is ... else {value if isinstance(value, str) else type(value)}
    if not (nested := [it for it in choices if it.get("type") in ("array", "object")]):
        assert allowed == expected, hint
        return
    [inner] = allowed - expected
    assert expected <= allowed, hint
    if typing.get_origin(inner):
        items = nested[0].get("items") or nested[0]["additionalProperties"]
        return compare(typing.get_args(inner)[-1], items, seen)
    hints = {name.rstrip("_"): it for name, it in typing.get_type_hints(inner).items()}
    assert set(hints) == {key for it in nested for key in it["properties"]}, inner
    if inner not in seen:
        seen.add(inner)
        for key, own in hints.items():
            forms = [it["properties"][key] for it in nested if key in it["properties"]]
            absent = [{"type": "null"} for it in nested if key not in it["required"]]
            compare(own, {"anyOf": forms + absent}, seen)


def test_the_classes_have_the_keys_and_types_of_the_schema() -> None:
    seen: set[type] = set()
    compare(tdr.model.Model, SCHEMA["document"], seen)
    public = [it for name, it in vars(tdr.model).items() if not name.startswith("_")]
    assert seen == {it for it in public if isinstance(it, type) and Node in it.__mro__[1:]}


def read_all(value: Any) -> None:
    if isinstance(value, Node):
        assert repr(value).startswith(f"<{type(value).__name__} ")
        for name in typing.get_type_hints(type(value)):
            assert getattr(value, name) == value.get(name.rstrip("_"))
            read_all(getattr(value, name))
    elif isinstance(value, (list, dict)):
        for item in value.values() if isinstance(value, dict) else value:
            read_all(item)


@pytest.mark.parametrize(
    ("file", "include"),
    [
        ("shop.td", ODS),
        ("patterns/json.td", ODS),
        ("mlir/Dialect/Async/IR/AsyncOps.td", MLIR),
        ("mlir/Dialect/Async/Passes.td", MLIR),
    ],
)
def test_the_model_is_what_the_command_prints(file: str, include: Any) -> None:
    model = tdr.load(include / file, include=include).model
    assert model == json.loads(command("ops", "--json", "-I", include, include / file).stdout)
    read_all(model)
    assert pickle.loads(pickle.dumps(model)) == json.loads(json.dumps(model)) == model


def test_an_op_is_found_by_either_name() -> None:
    shop = tdr.load(SHOP)
    op = shop.op("shop.count")
    assert op is shop.op("Shop_CountOp") is shop.ops[1]
    assert (op.def_, op.can_infer_type) == ("Shop_CountOp", True)
    assert op.location == shop.defs[op.def_].location
    assert repr(shop.op("shop.pick")) == (
        "<Op shop.pick(shelf: AnyTensor, place: Variadic<Index>) -> (item: AnyType)>"
    )
    assert "can_infer_type" in dir(op) and not hasattr(op, "can_infer")
    assert shop.describe_op(op.name) == command("eval", SHOP, "--op", op.name).stdout


def test_an_ill_formed_op_leaves_the_records_readable() -> None:
    text = 'include "shop.td" def Bad : Shop_Op<"bad"> { let arguments = (ins 1:$a); }'
    records = tdr.loads(text, include=ODS)
    assert records.defs["Bad"]["opName"] == "bad"
    with pytest.raises(tdr.Error) as caught:
        records.op("shop.count")
    assert [it.file for it in caught.value.diagnostics] == ["<string>"]
