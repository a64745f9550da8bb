//! `tdr diff` on interfaces, on the methods that they make a def define, and on passes.

use crate::{Folder, ODS_BASE, assert_has, json};

const FACES: &str = r#"include "mlir/IR/OpBase.td"
class TypeInterface<string name> : Interface<name>, InterfaceTrait<name>;
class DeclareTypeInterfaceMethods<TypeInterface of>
    : DeclareInterfaceMethods<[]>, TypeInterface<of.cppInterfaceName> {
  let cppNamespace = of.cppNamespace;
  let methods = of.methods;
}
def Named : OpInterface<"Named"> {
  let cppNamespace = "::base";
  let methods = [InterfaceMethod<"Its label.", "int", "getLabel">];
}
def Priced : OpInterface<"Priced"> {
  let cppNamespace = "::base";
  let methods = [
    InterfaceMethod<"What it costs.", "int", "getPrice", (ins "::mlir::Value":$item)>,
    InterfaceMethod<"", "bool", "isFree", (ins), [{}], [{ return false; }]>,
    InterfaceMethod<"", "int", "twice", (ins), [{ return 2; }]>,
  ];
  let extraClassDeclaration = [{ int total(int count); }];
}
def Sized : TypeInterface<"Sized"> {
  let cppNamespace = "::base";
  let methods = [InterfaceMethod<"", "unsigned", "getWidth">];
}
"#;

const SHOP: &str = r#"include "mlir/IR/AttrTypeBase.td"
include "faces.td"
def Shop : Dialect { let name = "shop"; let cppNamespace = "::shop"; }
def BuyOp : Op<Shop, "buy", [DeclareOpInterfaceMethods<Priced, ["isFree"]>]>;
def LendOp : Op<Shop, "lend", [Priced]> {
  let arguments = (ins I32:$rate);
  let extraClassDeclaration = [{ int getPrice(Value); bool isLate(); }];
}
def Box : TypeDef<Shop, "Box", [DeclareTypeInterfaceMethods<Sized>]> { let mnemonic = "box"; }
"#;

const PASSES: &str = r#"include "mlir/Pass/PassBase.td"
def Sort : Pass<"sort", "::mlir::ModuleOp"> {
  let summary = "Sorts the shelves";
  let options = [
    Option<"depth", "depth", "unsigned", "1", "How deep">,
    Option<"mode", "mode", "Mode", "", "", [{llvm::cl::values(
      clEnumValN(Mode::Up, "up", ""), clEnumValN(Mode::Down, "down", ""))}]>,
  ];
}
def Dust : Pass<"dust"> { let constructor = "shop::createDuster()"; }
"#;

/// Two folders, of which the new one has this edit.
#[track_caller]
fn edited(from: &str, to: &str) -> Folder {
    assert_has(&[FACES, SHOP, PASSES].concat(), from);
    let files = [("faces", FACES), ("shop", SHOP), ("passes", PASSES)];
    files.iter().fold(Folder::new(), |folder, (name, text)| {
        let folder = folder.with(&format!("old/{name}.td"), text);
        folder.with(&format!("new/{name}.td"), text.replace(from, to))
    })
}

fn diff(folder: &Folder, flags: &str) -> String {
    folder.run(&format!("tdr diff {flags} -I {ODS_BASE:?}")).success()
}

/// Each detail or whole change, with `!` before whom it hits and `?` before whom it may.
fn outline(folder: &Folder, sides: &str) -> String {
    let mut lines = Vec::new();
    for change in json(&diff(folder, &format!("{sides} --json")))["changes"].as_array().unwrap() {
        let details = change["details"].as_array().unwrap();
        for it in details.iter().chain(details.is_empty().then_some(change)) {
            let words =
                [&change["name"], &it["status"], &it["successor"], &it["aspect"], &it["part"]];
            let mut line = Vec::from_iter(words.iter().filter_map(|it| it.as_str())).join(" ");
            for (key, mark) in [("hits", " !"), ("may_hit", " ?")] {
                let callers = it[key].as_array().unwrap().iter();
                line.extend(callers.flat_map(|it| [mark, it.as_str().unwrap()]));
            }
            lines.push(line.replace("base::", ""));
        }
    }
    lines.join("; ")
}

fn check(file: &str, cases: &[(&str, &str, &str)]) {
    let sides = format!("old/{file}.td new/{file}.td");
    let found = cases
        .iter()
        .map(|&(from, to, expected)| (to, outline(&edited(from, to), &sides), expected));
    let wrong = Vec::from_iter(found.filter(|it| it.1 != it.2));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

const ITEM: &str = r#""::mlir::Value":$item)>,"#;
const REQUIRED: &str = r#""Value":$item)>, InterfaceMethod<"", "int", "getRate">, InterfaceMethod<"", "void", "ring">,"#;
const DEFAULTED: &str = r#""Value":$item), [{}], [{ return 0; }]>,"#;

#[test]
fn an_interface_is_judged_for_callers_and_implementers() {
    check(
        "faces",
        &[
            (ITEM, r#"" Value ":$thing)>,"#, ""),
            (ITEM, r#""Type":$item)>,"#, "Priced signature getPrice !cpp"),
            (ITEM, r#""const Value &":$item)>,"#, "Priced implemented signature getPrice !cpp"),
            (
                ITEM,
                REQUIRED,
                "Priced required method getRate !cpp; Priced required method ring !cpp",
            ),
            (
                ITEM,
                r#""Value":$item)>, InterfaceMethod<"", "void", "ring", (ins), [{}], [{ ; }]>,"#,
                "Priced method ring",
            ),
            (ITEM, DEFAULTED, "Priced implementation getPrice !cpp"),
            ("[{ return false; }]", "[{}]", "Priced implementation isFree !cpp"),
            ("[{ return 2; }]", "[{}], [{ return 2; }]", "Priced implementation twice"),
            (r#""getPrice""#, r#""cost""#, "Priced name getPrice !cpp"),
            (r#""twice""#, r#""half""#, "Priced method twice !cpp; Priced method half ?cpp"),
            (
                r#"InterfaceMethod<"", "bool""#,
                r#"StaticInterfaceMethod<"", "bool""#,
                "Priced implemented signature isFree !cpp",
            ),
            ("total(int count)", "total(int n, bool net = true)", "Priced signature total"),
            ("total(int count)", "total(int n, bool net)", "Priced signature total !cpp"),
            ("total(int count)", "total(Count n)", "Priced signature total ?cpp"),
            (r#"<"Priced">"#, r#"<"Priced", [Named]>"#, "Priced base !cpp"),
            (r#"<"Named">"#, r#"<"Labelled">"#, "Named name !cpp"),
            ("def Named", "def Labelled", "Named def !patterns"),
            (
                r#"Named : OpInterface<"Named">"#,
                r#"HasName : OpInterface<"HasName">"#,
                "HasName added; Named removed HasName !cpp !patterns",
            ),
        ],
    );
}

#[test]
fn a_method_that_moves_to_a_base_is_not_lost() {
    let label = r#"InterfaceMethod<"", "int", "getLabel">,"#;
    let old = FACES.replace(ITEM, &format!("{ITEM} {label}"));
    let folder = edited(r#"<"Priced">"#, r#"<"Priced", [Named]>"#).with("old/faces.td", old);
    assert_eq!(outline(&folder, "old/faces.td new/faces.td"), "Priced base ?cpp");
}

#[test]
fn a_def_is_told_what_it_must_define() {
    check(
        "shop",
        &[
            (ITEM, r#""Value":$thing)>,"#, ""),
            (
                ITEM,
                r#""Value":$item, "int":$count)>,"#,
                "shop.buy definition getPrice !cpp; shop.lend definition getPrice !cpp",
            ),
            (
                ITEM,
                REQUIRED,
                "shop.buy definition getRate !cpp; shop.buy definition ring !cpp; shop.lend definition ring ?cpp",
            ),
            (ITEM, DEFAULTED, "shop.buy definition getPrice !cpp"),
            (
                r#""unsigned", "getWidth""#,
                r#""int64_t", "getWidth""#,
                "!shop.box definition getWidth !cpp",
            ),
            (r#", ["isFree"]"#, "", "shop.buy definition isFree"),
            (" bool isLate();", "", "shop.lend method isLate !cpp"),
        ],
    );
    let text = |to| diff(&edited(ITEM, to), "old/shop.td new/shop.td");
    assert_has(&text(REQUIRED), "must now define `void ring()`");
    assert_has(&text(DEFAULTED), "must drop its definition of `int getPrice(Value item)`");
    assert_has(
        &text(r#""Type":$item)>,"#),
        "must respell `int getPrice(Value item)` as `int getPrice(Type item)`",
    );
}

#[test]
fn a_method_that_a_trait_defines_is_not_the_authors_to_respell() {
    let defined =
        r#"["isFree"]>]> { let extraClassDefinition = "int $cppClass::getPrice(TYPE) {}"; }"#;
    let shop = |ty| SHOP.replace(r#"["isFree"]>]>;"#, &defined.replace("TYPE", ty));
    let folder = edited(ITEM, r#""Type":$item)>,"#).with("old/shop.td", shop("Value"));
    let folder = folder.with("new/shop.td", shop("Type")).with("new/stale.td", shop("Value"));
    assert_eq!(outline(&folder, "old/shop.td new/shop.td"), "shop.lend definition getPrice ?cpp");
    assert_has(&outline(&folder, "old/shop.td new/stale.td"), "shop.buy definition getPrice !cpp");
}

#[test]
fn a_pass_is_judged_for_pipelines_and_cpp() {
    let depth = r#"Option<"depth", "depth", "unsigned", "1", "How deep">,"#;
    let ahead = format!(r#"Option<"all", "all", "bool", "", "">, {depth}"#);
    let constructor = r#"let constructor = "shop::createDuster()";"#;
    check(
        "passes",
        &[
            ("::mlir::ModuleOp", "ModuleOp", ""),
            ("::mlir::ModuleOp", "spirv::ModuleOp", "sort anchor !ir !cpp"),
            ("::mlir::ModuleOp", "", "sort anchor ?ir ?cpp"),
            (r#"<"sort""#, r#"<"order""#, "sort name !ir"),
            ("def Dust", "def DustPass", "dust C++ name !cpp"),
            (
                r#"Sort : Pass<"sort""#,
                r#"Order : Pass<"order""#,
                "order added; sort removed order !ir !cpp",
            ),
            (depth, "", "sort option depth !ir !cpp"),
            (depth, &ahead, "sort option all !cpp"),
            ("))}]>,", r#"))}]>, ListOption<"all", "all", "int", "">"#, "sort option all"),
            (r#""depth", "depth""#, r#""depth", "levels""#, "sort name depth !ir"),
            (
                r#""depth", "depth""#,
                r#""levels", "levels""#,
                "sort name depth !ir; sort C++ name depth !cpp",
            ),
            (r#""unsigned", "1""#, r#""std::string", "1""#, "sort type depth !cpp"),
            (r#""unsigned", "1""#, r#""bool", "1""#, "sort type depth !cpp ?ir"),
            (r#""unsigned", "1""#, r#""unsigned int", "/*default=*/1""#, ""),
            (r#""unsigned", "1""#, r#""unsigned", "2""#, "sort default depth !ir !cpp"),
            (r#""down""#, r#""back""#, "sort value mode !ir"),
            (
                r#"Mode::Down, "down""#,
                r#"Mode::Flat, "flat""#,
                "sort value mode !ir; sort value mode",
            ),
            ("shop::createDuster", "::mlir::shop::createDuster", ""),
            ("createDuster", "createCleaner", "dust constructor !cpp"),
            (constructor, "", "dust constructor !cpp"),
            (
                "let summary",
                r#"let constructor = "createSort()"; let summary"#,
                "sort constructor ?cpp",
            ),
        ],
    );
    let swapped = PASSES.replace(depth, "").replace("))}]>,", &format!("))}}]>, {depth}"));
    assert_eq!(
        outline(&edited(depth, depth).with("new/passes.td", swapped), "old new"),
        "sort option order !cpp"
    );
}

#[test]
fn saved_json_is_a_side_and_an_older_one_is_noted() {
    let folder = edited(r#""unsigned", "1""#, r#""unsigned", "2""#);
    let saved = folder.run(&format!("tdr ops --json old/passes.td -I {ODS_BASE:?}")).success();
    let folder = folder
        .with("older.json", saved.replace("\"anchor\"", "\"unknown\""))
        .with("old.json", saved);
    for side in ["old.json", "older.json"] {
        assert_eq!(
            outline(&folder, &format!("{side} new/passes.td")),
            "sort default depth !ir !cpp"
        );
    }
    assert_has(&diff(&folder, "older.json new/passes.td"), "`older.json` is from an earlier tdr");
}
