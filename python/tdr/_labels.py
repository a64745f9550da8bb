"""What `repr` shows of the model's objects, by class. Any other shows its `name` or `def`."""

from collections.abc import Callable
from typing import Any


def _model(model: Any) -> str:
    lists = [(key, it) for key, it in model.items() if isinstance(it, list) and it]
    return ", ".join(f"{key}: {len(it)}" for key, it in lists) or "of nothing"


def _op(op: Any) -> str:
    lists = {"operand": op.operands, "attribute": op.attributes, "property": op.properties}
    inputs = ", ".join(_part(lists[it.kind][it.index]) for it in op.arguments)
    return f"{op.name}({inputs}) -> ({', '.join(map(_part, op.results))})"


def _part(part: Any) -> str:
    return f"{part.name}: " * bool(part.name) + str(part.constraint.name)


def _parameter(parameter: Any) -> str:
    return f"{parameter.cpp_type} {parameter.name}".rstrip()


def _function(function: Any) -> str:
    return f"{function.get('name', 'build')}({', '.join(map(_parameter, function.parameters))})"


def _node(node: Any) -> str:
    return " ".join(filter(None, [node.kind, node.op, node.symbol and f"${node.symbol.name}"]))


def _structure(structure: Any) -> str:
    made_by = "".join(f"{it.name}<...>" for it in structure.classes[:1])
    return f"{structure.kind} {structure.def_ or made_by}"


LABELS: dict[str, Callable[[Any], str]] = {
    **dict.fromkeys(["Operand", "Result", "Attribute", "Property", "RegionOrSuccessor"], _part),
    **dict.fromkeys(["Builder", "DefBuilder", "BuildMethod"], _function),
    **dict.fromkeys(["Method", "DeclaredMethod"], _function),
    **dict.fromkeys(["Parameter", "DefParameter"], _parameter),
    "Model": _model,
    "Location": str,
    "Op": _op,
    "Part": lambda it: f"{it.kind} {it.name or it.index}",
    "TypeSource": lambda it: f"{it.kind} {it.name or it.builder_call or ''}".rstrip(),
    "Inference": lambda it: it.rule or "by no rule",
    "CppTrait": lambda it: it.cpp,
    "EnumCase": lambda it: f"{it.symbol} = {it.value}",
    "Pattern": lambda it: f"{it.def_} on {it.root}",
    "PatternCondition": lambda it: it.constraint.name,
    "PatternPlace": lambda it: ", ".join(filter(None, [it.text, *(s.name for s in it.symbols)])),
    "PatternNode": _node,
    "Structure": _structure,
}
