"""The model is the JSON, with its keys as attributes."""

import json
import pickle
import typing
from typing import Any

import pytest
import tdr
from setting import MLIR, ODS, SHOP, command
from tdr._node import Node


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
