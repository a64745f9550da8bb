//! `tdr ops --json` beyond ops.

use serde_json::{Value, json};

use crate::{Folder, ODS_BASE};

const COMMON: &str = r#"
include "mlir/TestDialect.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Pass/PassBase.td"
def U_Dialect : Dialect { let name = "u"; let cppNamespace = "::u"; }
def Mode : I32EnumAttr<"Mode", "a mode", [I32EnumAttrCase<"On", 1, "on">]>;
def Base : OpInterface<"Base">;
def Sized : OpInterface<"Sized", [Base]> { let methods = [InterfaceMethod<"", "int", "size">]; }
def Box : TypeDef<U_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "int":$size, DefaultValuedParameter<"bool", "true">:$open);
  let assemblyFormat = "`<` params `>`";
}
def Tag : AttrDef<T_Dialect, "Tag"> { let mnemonic = "tag"; }
def Fold : Pass<"fold"> { let options = [ListOption<"names", "name", "std::string", "which">]; }
"#;

fn document(first: &str, second: &str, flags: &str) -> Value {
    let input = |text| format!("include \"common.td\"\n{text}");
    let folder = Folder::new().with("common.td", COMMON);
    let folder = folder.with("a.td", input(first)).with("b.td", input(second));
    crate::json(&folder.run(&format!("tdr ops --json a.td b.td -I {ODS_BASE:?} {flags}")).success())
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}

/// The structure of the first operand of the op with this index.
fn operand(document: &Value, op: usize) -> &Value {
    follow(document, &document["ops"][op]["operands"][0]["constraint"]["structure"])
}

fn follow<'d>(document: &'d Value, key: &Value) -> &'d Value {
    &document["structures"][key.as_str().unwrap()]
}

#[test]
fn each_item_comes_once_and_sorted() {
    let all = document("", r#"def Add : Pass<"add">;"#, "");
    assert_eq!(column(&all["types"], "cpp_class"), json!(["::u::BoxType"]));
    assert_eq!(column(&all["types"][0]["parameters"], "default"), json!([null, "true"]));
    assert_eq!(all["types"][0]["assembly_format"], "`<` params `>`");
    assert_eq!(column(&all["attributes"], "mnemonic"), json!(["tag"]));
    assert_eq!(column(&all["enums"], "name"), json!(["Mode"]));
    assert_eq!(column(&all["passes"], "name"), json!(["add", "fold"]));
    assert_eq!(column(&all["passes"][1]["options"], "is_list"), json!([true]));
    let interfaces = all["interfaces"].as_array().unwrap();
    let sized: Vec<_> = interfaces.iter().filter(|it| it["def"] == "Sized").collect();
    assert_eq!((sized.len(), &sized[0]["bases"]), (1, &json!(["Base"])));
    assert_eq!(column(&sized[0]["methods"], "name"), json!(["size"]));
}

#[test]
fn a_dialect_chooses_among_types_and_attributes_only() {
    let chosen = document("", "", "--dialect u");
    let count = |list: &str| chosen[list].as_array().unwrap().len();
    assert_eq!(["types", "attributes", "enums", "passes"].map(count), [1, 0, 1, 1]);
}

#[test]
fn a_faulty_type_is_no_error() {
    let faulty = r#"def Bad : TypeDef<U_Dialect, "Bad"> {
        let mnemonic = "bad"; let parameters = (ins "int"); let assemblyFormat = "$none";
    }"#;
    assert_eq!(column(&document(faulty, "", "")["types"], "def"), json!(["Bad", "Box"]));
}

#[test]
fn constraints_come_apart() {
    let ops = r#"class Small<int w> : AnyTypeOf<[I<w>, Box]>;
        def Either : Type<Or<[I32.predicate, CPred<"c">]>>;
        def a : T_Op<(ins Variadic<Small<7>>:$x, OptionalAttr<Mode>:$m), (outs)>;
        def b : T_Op<(ins Either:$x, Tag:$t), (outs), [DeclareOpInterfaceMethods<Sized, ["size"]>]>;"#;
    let all = document(ops, "", "");
    let small = follow(&all, &operand(&all, 0)["base"]);
    assert_eq!(column(&small["classes"], "name"), json!(["Small", "AnyTypeOf"]));
    let [seven, boxed] = [0, 1].map(|index| follow(&all, &small["any_of"][index]));
    assert_eq!(seven["classes"][0], json!({"name": "I", "arguments": {"width": 7}}));
    assert_eq!(boxed["type_def"], "::u::BoxType");
    assert_eq!(operand(&all, 1)["any_of"], json!(["I32", "CPred<\"c\">"]));

    let attribute =
        |op: usize| follow(&all, &all["ops"][op]["attributes"][0]["constraint"]["structure"]);
    assert_eq!(follow(&all, &attribute(0)["base"])["enum"], all["enums"][0]["cpp_type"]);
    assert_eq!(attribute(1)["attribute_def"], all["attributes"][0]["cpp_class"]);
    let declared = follow(&all, &all["ops"][1]["traits"][1]["structure"]);
    assert_eq!(declared["interface"], "Sized");
    assert_eq!(declared["classes"][0]["arguments"]["names"], json!(["size"]));
}

#[test]
fn one_name_with_two_meanings_gets_two_keys() {
    let input = |op, width| {
        format!("def Word : I<{width}>; def {op} : T_Op<(ins Variadic<Word>:$x, I32:$y), (outs)>;")
    };
    let all = document(&input("a", 16), &input("b", 24), "");
    let word = |op| follow(&all, &operand(&all, op)["base"]);
    assert_eq!([0, 1].map(|op| &word(op)["classes"][0]["arguments"]["width"]), [16, 24]);
    assert_eq!(all["ops"][1]["operands"][1]["constraint"]["structure"], "I32");
}

#[test]
fn a_deep_constraint_takes_room_in_proportion() {
    let deep = "defvar deep = !foldl(AnyTypeOf<[I32]>, !range(299), inner, i, AnyTypeOf<[inner]>);
                def a : T_Op<(ins deep:$x), (outs)>;";
    let all = document(deep, "", "");
    let inner = |it: &&Value| it["any_of"].get(0).map(|key| follow(&all, key));
    let chain: Vec<_> = std::iter::successors(Some(operand(&all, 0)), inner).collect();
    assert_eq!((chain.len(), &chain[300]["def"]), (301, &json!("I32")));
    assert!(all["structures"].to_string().len() < 300 * 600);
}
