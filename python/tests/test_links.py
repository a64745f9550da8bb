"""From the model to the records and back, and what else a custom backend asks for."""

import gc
import pickle
import re
import weakref

import pytest
import tdr
from setting import MLIR, ODS, SHOP

MORE = """
include "shop.td" include "mlir/IR/AttrTypeBase.td" include "mlir/Pass/PassBase.td"
def Till_Dialect : Dialect {
  let name = "till";
  let cppNamespace = "::till";
  let dependentDialects = ["::shop::ShopDialect"];
  let extraClassDeclaration = [{ void ring(); }];
}
class Since<int v> : OpVariableDecorator { int version = v; }
def Loud : NativeOpTrait<"Loud"> { let extraConcreteClassDeclaration = "void shout();"; }
def Till_Coin : TypeDef<Till_Dialect, "Coin"> {
  let mnemonic = "coin";
  let hasCustomAssemblyFormat = 1;
  let parameters = (ins "int":$face_value, StringRefParameter<"where it is from">:$mint);
}
def Till_Tag : AttrDef<Till_Dialect, "Tag"> { let mnemonic = "tag"; }
def Till_Unit : I32EnumAttr<"Unit", "a namesake", [I32EnumAttrCase<"Cent", 0>]> {
  let cppNamespace = "::shop";
}
def Till_PayOp : Op<Till_Dialect, "pay", [Loud]> {
  let arguments = (ins Arg<Till_Coin, "", [Since<3>]>:$first_coin, Till_Unit:$unit, I32);
  let extraClassDeclaration = "void count();";
  let extraClassDefinition = "void $cppClass::count() {}";
}
def Restock : Pass<"restock">;
"""


@pytest.fixture(scope="module")
def till() -> tdr.Records:
    return tdr.loads(MORE, include=ODS)


def test_each_kind_leads_to_its_record_and_back(till: tdr.Records) -> None:
    for find, names in [
        (till.op, ["Till_PayOp", "till.pay", "::till::PayOp"]),
        (till.dialect, ["Till_Dialect", "till", "::till::TillDialect"]),
        (till.type, ["Till_Coin", "::till::CoinType"]),
        (till.attribute, ["Till_Tag", "till.tag", "::till::TagAttr"]),
        (till.enum, ["Till_Unit"]),
        (till.interface, ["Shop_Priced", "Priced", "::shop::Priced"]),
        (till.pass_, ["Restock", "restock"]),
        (till.structure, ["I32"]),
    ]:
        record = till.defs[names[0]]
        assert find(record).record == record
        assert all(find(name) is find(record) for name in names)


def test_an_anonymous_pattern_leads_to_its_record_and_back() -> None:
    records = tdr.loads(
        'include "patterns/json.td" def : Pat<(Mix $x, $y), (Mix $y, $x)>;', include=ODS
    )
    patterns = records.model.patterns
    assert any(it.record.is_anonymous for it in patterns)
    assert all(records.pattern(it.record) is it for it in patterns)


def test_a_def_of_another_kind_or_input_is_not_found(till: tdr.Records) -> None:
    for record in (till.defs["I32"], tdr.load(SHOP).defs["Shop_CountOp"], till.classes["Op"]):
        with pytest.raises(tdr.NotFoundError, match=record.name):
            till.op(record)
    with pytest.raises(tdr.NotFoundError, match="did you mean `till.pay`"):
        till.op("till.pax")
    with pytest.raises(tdr.NotFoundError, match="no dialect `bank`"):
        till.dialect("bank")


def test_anonymous_constraints_and_traits_have_their_defs(till: tdr.Records) -> None:
    pick = till.op("shop.pick")
    place = pick.part("place").constraint.record
    assert place.is_anonymous and place == pick.record["arguments"].args[1][0]
    assert till.structure(place).base == "Index"
    declared, matched = pick.traits[:2]
    assert [declared.record, matched.record] == pick.record["traits"]
    assert till.interface(declared.record) is till.interface("Priced")
    face_value, mint = till.type("Till_Coin").parameters
    assert face_value.record is None and mint.record and mint.record.is_a("StringRefParameter")


def test_defs_that_are_written_alike_share_a_structure() -> None:
    text = """include "shop.td"
    class Among<list<Type> all> : Type<Or<!foreach(it, all, it.predicate)>>;
    defvar narrow = [I32]<I>;
    def T : Shop_Op<"t"> { let arguments = (ins Among<narrow>:$a, Among<[I32]<Type>>:$b); }"""
    records = tdr.loads(text, include=ODS)
    first, second = (it for it, _ in records.defs["T"]["arguments"].args)
    assert first != second and records.structure(first) is records.structure(second)
    with pytest.raises(tdr.NotFoundError, match="no structure `I32`"):
        records.structure(tdr.load(SHOP).defs["I32"])


def test_enums_with_one_cpp_type_keep_their_own_defs(till: tdr.Records) -> None:
    enums = [till.op(name).attributes[0].constraint.enum for name in ("shop.count", "till.pay")]
    assert [it and it.record.name for it in enums] == ["Shop_Unit", "Till_Unit"]


def test_parts_and_their_decorators(till: tdr.Records) -> None:
    pay = till.op("till.pay")
    assert [pay.part(it).getter for it in pay.arguments] == ["getFirstCoin", "getUnit", None]
    assert [it.record["version"] for it in pay.operands[0].decorators] == [3]
    for name in ("", "second_coin"):
        with pytest.raises(tdr.NotFoundError, match="till.pay"):
            pay.part(name)


def test_traits_by_any_name(till: tdr.Records) -> None:
    names = "Pure", "Commutative", "::mlir::OpTrait::IsCommutative", "Loud"
    assert [till.op("shop.merge").has_trait(it) for it in names] == [True, True, True, False]


def test_extra_cpp(till: tdr.Records) -> None:
    pay, dialect = till.op("till.pay"), till.dialect("till")
    assert (pay.cpp_namespace, pay.class_name, pay.mnemonic) == ("::till", "PayOp", "pay")
    assert pay.extra_declarations == "void shout();\nvoid count();"
    assert tdr.substitute(pay.extra_definitions, cppClass="PayOp") == "void PayOp::count() {}"
    assert dialect.dependent_dialects == [till.dialect("shop").cpp_class]
    assert dialect.extra_declarations == "void ring();"
    assert tdr.substitute("$0($_self, $_selfish, $$0)", "f", _self="x") == "f(x, $_selfish, $0)"


def test_conditions() -> None:
    text = """include "shop.td"
    def Small : And<[CPred<"a($_self)">, Neg<CPred<"b">>]>;
    def Broken : Pred;
    def T : Shop_Op<"t", [PredOpTrait<"", CPred<"c">>, Commutative]> {
      let arguments = (ins Type<Small>:$x);
    }"""
    records = tdr.loads(text, include=ODS)
    op, small = records.op("T"), "((a($_self))) && (!((b)))"
    assert tdr.condition(records.defs["Small"]) == op.operands[0].constraint.condition == small
    assert [it.condition for it in op.traits] == ["(c)", None]
    assert tdr.condition(op.record) is None
    with pytest.raises(tdr.Error, match="`Broken` has no C\\+\\+ condition"):
        tdr.condition(records.defs["Broken"])


@pytest.mark.parametrize("file", ["GPU/IR/GPUOps.td", "LLVMIR/LLVMOps.td"])
def test_the_generated_cpp_has_the_accessors_that_the_model_names(file: str) -> None:
    records = tdr.load(MLIR / "mlir/Dialect" / file, include=MLIR)
    classes = dict(
        re.findall(
            r"^class (\w+) : (.*?)^};", records.generate("op-decls"), re.MULTILINE | re.DOTALL
        )
    )
    for op in records.ops:
        stored = [it for it in op.attributes if not it.derived]
        names = [it.getter for it in op.operands] + [it.getter for it in op.results]
        names += [it.getter for it in op.regions + op.successors]
        names += [name for it in op.properties for name in (it.getter, it.setter)]
        names += [f"{name}Attr" for it in stored for name in (it.getter, it.setter)]
        assert [it for it in names if it and f"{it}(" not in classes[op.class_name]] == []


def test_the_model_keeps_its_way_to_the_records_and_a_copy_has_none() -> None:
    gc.disable()
    try:
        shop = tdr.load(SHOP)
        op, alive = shop.op("shop.count"), weakref.ref(shop)
        del shop
        assert alive() is None
    finally:
        gc.enable()
    assert op.operands[0].constraint.record.name == "AnyTensor"
    copy = pickle.loads(pickle.dumps(op))
    assert copy == op and copy.operands[0].getter == "getShelf"
    with pytest.raises(ValueError, match="is a copy"):
        copy.operands[0].constraint.record  # noqa: B018
