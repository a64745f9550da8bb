//! `tdr upgrade`, between two miniatures of MLIR.

mod sides;
mod uses;

use std::collections::BTreeSet;

use crate::{Folder, ODS_BASE, assert_has, json};

const UPGRADE: &str = "tdr upgrade shop --from old --to new";

/// What the two MLIRs have beside the miniature base. `«a¦b»` is `a` in the old and `b` in the new.
const MLIR: &[(&str, &str)] = &[
    (
        "IR/Extras.td",
        r#"
#ifndef EXTRAS
#define EXTRAS
include "mlir/IR/AttrTypeBase.td"
class EnumAttr<Dialect owner, string name> : AttrDef<owner, name> {
  let parameters = (ins "int":$value);
  let mnemonic = !tolower(name);
  let assemblyFormat = "«$value¦`<` $value `>`»";
}
class Marked { bit «isCheapToCopy¦isCheapToClone» = false; }
def «AnyWholeNumber¦AnyWholeNumberType» : Type<Always, "whole">;
def Priced : OpInterface<"Priced"> {
  let cppNamespace = "::mlir";
  let methods = [
    InterfaceMethod<"", "int", "price", (ins "::mlir::«OldRef¦NewRef»":$ref)>,
    InterfaceMethod<"", "void", "rebate", (ins "::mlir::Value":$of«¦, "bool":$twice»), "", "return;">,
    «InterfaceMethod<"Of old.", "bool", "isOnSale", (ins), "", "return false;">¦InterfaceMethod<"", "long", "weigh", (ins "int":$unit)>»
  ];
}
def Named : OpInterface<"Named"> {
  let methods = [
    InterfaceMethod<"", "int", "getLabel", (ins)«, "", "return 0;"¦»>,
    InterfaceMethod<"", "void", "dropLabel", (ins)«, "", "return;"¦»>
  ];
}
«¦// It keeps its label in `label`.
def HasLabel : NativeOpTrait<"HasLabel">;»
#endif"#,
    ),
    (
        "Dialect/Till/Till.td",
        r#"
include "mlir/IR/Extras.td"
include "mlir/IR/EnumAttr.td"
def Till_Dialect : Dialect { let name = "till"; let cppNamespace = "::mlir::till"; }
def Till_Coin : I32EnumAttr<"Coin", "", [I32EnumAttrCase<"Gold", 0, "gold">«, I32EnumAttrCase<"Tin", 1, "tin">¦»]> {
  let cppNamespace = "::mlir::till";
}
def Till_TagAttr : EnumAttr<Till_Dialect, "Tag">;
«def Till_VoidOp : Op<Till_Dialect, "void">;¦»
def Till_KeepOp : Op<Till_Dialect, "keep"> { let results = (outs Type<Always, "«money¦cash»">:$kept); }
def Till_PayOp : Op<Till_Dialect, "pay"> {
  let arguments = (ins I32:$sum, Till_Coin:$coin«, OptionalAttr<I64Attr>:$tip¦»);
  let assemblyFormat = "$coin $sum attr-dict";
}
def Till_CountOp : Op<Till_Dialect, "count"> {
  let arguments = (ins Type<CPred<"«$_self.isSignlessIntOrIndex()¦($_self.isSignlessInteger() && !$_self.isInteger(0)) || ::llvm::isa<::mlir::IndexType>($_self)»">, "whole">:$n«¦, UnitAttr:$exact»);
  let assemblyFormat = "$n «¦(`exactly` $exact^)? »attr-dict `:` type($n)";
}
def Till_RingOp : Op<Till_Dialect, "ring"> {
  let arguments = (ins «¦OptionalAttr<I64Attr>:$delay, »OptionalAttr<I64Attr>:$volume);
}
def Till_OpenOp : Op<Till_Dialect, "open"> {
  let arguments = (ins I32:$«drawer¦tray», OptionalAttr<I64Attr>:$delay);
  let assemblyFormat = "$«drawer¦tray» (`«after¦within»` $delay^)? attr-dict";
}"#,
    ),
    (
        "Dialect/Till/Passes.td",
        r#"
include "mlir/Pass/PassBase.td"
«def TillAuditPass : Pass<"till-audit">;¦»
def TillFoldPass : Pass<"till-fold"> {
  let options = [Option<"deep", "deep", "bool", "false", "a">«, Option<"maxSteps", "max-steps", "int", "1", "b">¦»];
}"#,
    ),
    ("Dialect/Unused/Unused.td", "def Unused_Dialect : Dialect { let name = \"unused\"; } error"),
];

const DIALECT: &str = r#"include "mlir/IR/Extras.td"
def Shop_Dialect : Dialect { let name = "shop"; }
"#;

fn side(template: &str, is_new: bool) -> String {
    let pieces = template.split(['«', '¦', '»']).enumerate();
    pieces.filter(|(at, _)| at % 3 != 2 - usize::from(is_new)).map(|(_, piece)| piece).collect()
}

impl Folder {
    fn with_mlir(self, include_dir: &str, is_new: bool) -> Self {
        let folder = self.with_copy(&format!("{include_dir}/mlir"), format!("{ODS_BASE}/mlir"));
        MLIR.iter().fold(folder, |folder, (name, text)| {
            folder.with(&format!("{include_dir}/mlir/{name}"), side(text, is_new))
        })
    }
}

/// The two MLIRs, and the project `shop` with these files.
fn shop(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new().with_mlir("old", false).with_mlir("new", true);
    files.iter().fold(folder, |folder, (name, text)| folder.with(&format!("shop/{name}"), text))
}

/// Holds the report to the marks in the files: a line that ends in `BREAKS` or `UNKNOWN` has a
/// place with that verdict, and no other line has any. Gives the text of the report.
#[track_caller]
fn assert_marked(files: &[(&str, &str)]) -> String {
    let (folder, mut marked, mut found) = (shop(files), BTreeSet::new(), BTreeSet::new());
    for (name, text) in files {
        for (line, number) in text.lines().zip(1..) {
            let mark = ["BREAKS", "UNKNOWN"].into_iter().find(|mark| line.ends_with(mark));
            marked.extend(mark.map(|it| format!("shop/{name}:{number} {}", it.to_lowercase())));
        }
    }
    let (run, text) = (folder.run(&format!("{UPGRADE} --json")), folder.run(UPGRADE).stdout);
    for finding in json(&run.stdout)["findings"].as_array().unwrap() {
        for place in finding["places"].as_array().unwrap() {
            let [file, verdict] =
                [&place["file"], &finding["verdict"]].map(|it| it.as_str().unwrap());
            found.insert(format!("{}:{} {verdict}", file.replace('\\', "/"), place["line"]));
        }
    }
    assert_eq!(found, marked, "{text}");
    assert_eq!(run.status, Some(marked.iter().any(|it| it.ends_with("breaks")).into()));
    text
}

#[test]
fn only_new_faults_are_reported_each_with_its_successor() {
    let text = assert_marked(&[(
        "Shop.td",
        r#"include "mlir/IR/Extras.td"
def Always2 : Missing;
def A : Marked { let isCheapToCopy = true; } // BREAKS
def B : Marked { let isCheapToCopy = true; } // BREAKS
defvar whole = AnyWholeNumber; // BREAKS
"#,
    )]);
    assert_has(&text, "its likely successor is `isCheapToClone`");
    assert_has(&text, "its likely successor is `AnyWholeNumberType`");
    assert_has(&text, "errors that the project has under old are left out");
    assert_has(&text, "Shop.td:2:15: ");
    assert_has(&text, "old -> new: 2 breaks in 3 places\n");
}

#[test]
fn a_file_that_has_moved_is_followed() {
    let folder = shop(&[("Shop.td", "include \"mlir/IR/Tills.td\"\n")])
        .with("old/mlir/IR/Tills.td", "class Drawer;")
        .with("new/mlir/Support/Furniture.td", "class Drawer;");
    assert_has(&folder.run(UPGRADE).stdout, "its likely successor is `mlir/Support/Furniture.td`");
    assert_eq!(folder.run(&format!("{UPGRADE} --unsafe-fixes")).status, Some(0));
    assert_eq!(folder.read("shop/Shop.td"), "include \"mlir/Support/Furniture.td\"\n");
}

#[test]
fn an_inherited_format_is_spelled_out_wherever_the_def_comes_from() {
    let defs = |[plain, of_class, unnamed, hoisted, value]: [&str; 5]| {
        format!(
            "{DIALECT}def SizeAttr : EnumAttr<Shop_Dialect, \"Size\">{plain}\n\
             class ShopEnum<string name> : EnumAttr<Shop_Dialect, name>{of_class}\n\
             def HueAttr : ShopEnum<\"Hue\">;\n\
             def CutAttr : ShopEnum<\"Cut\">;\n\
             def OwnAttr : EnumAttr<Shop_Dialect, \"Own\"> {{ let assemblyFormat = \"`[` $value `]`\"; }}\n\
             def : EnumAttr<Shop_Dialect, \"Fit\">{unnamed}\n\
             {hoisted}// It sells.\n\
             def SellOp : Op<Shop_Dialect, \"sell\"> {{ let arguments = (ins {value}:$a, {value}:$b); }}\n"
        )
    };
    let (inline, body) =
        ("EnumAttr<Shop_Dialect, \"Age\">", " {\n  let assemblyFormat = \"$value\";\n}");
    let before = defs([";", ";", ";", "", inline]);
    let folder = shop(&[("Shop.td", &before)]);
    let report = folder.run(UPGRADE);
    assert_has(&report.stdout, "changes from \"$value\" to \"`<` $value `>`\" [--fix]");
    assert_has(&report.stdout, "1 break in 5 places");
    let patch = folder.run(&format!("{UPGRADE} --diff"));
    assert!(patch.stdout.starts_with("--- a/shop/Shop.td"), "{patch:?}");
    assert_eq!((patch.status, folder.read("shop/Shop.td")), (Some(1), before));

    let after =
        defs([body, body, body, &format!("def Shop_AgeAttr : {inline}{body}\n\n"), "Shop_AgeAttr"]);
    for _ in 0..2 {
        let run = folder.run(&format!("{UPGRADE} --fix"));
        assert_eq!((run.status, run.stdout.as_str()), (Some(0), "old -> new: no break found\n"));
        assert_eq!(folder.read("shop/Shop.td"), after);
    }
}

#[test]
fn what_a_fixable_fault_hides_is_reported_at_the_unfixed_lines() {
    let text = r#"include "mlir/IR/Extras.td"
def Shop_Dialect : Dialect {
  let name = "shop";
  let usePropertiesForAttributes = 1;
}
def SizeAttr : EnumAttr<Shop_Dialect, "Size">;
def SellOp : Op<Shop_Dialect, "sell", [DeclareOpInterfaceMethods<Priced>]>;
"#;
    let folder = shop(&[("Shop.td", text)]);
    let core = folder.read("new/mlir/IR/MiniCore.td");
    folder.write(
        "new/mlir/IR/MiniCore.td",
        core.replace("bit usePropertiesForAttributes = true;", ""),
    );
    let report = json(&folder.run(&format!("{UPGRADE} --json")).stdout);
    let summary = |it: &serde_json::Value| {
        format!("{} {} {}", it["kind"], it["places"][0]["line"], it["fixable"])
    };
    let found = Vec::from_iter(report["findings"].as_array().unwrap().iter().map(summary));
    assert_eq!(found, ["\"fault\" 4 true", "\"fault\" 6 true", "\"own\" 7 false"]);
    assert_eq!((&report["schema_version"], &report["breaking"]), (&1.into(), &true.into()));
    assert_eq!(folder.read("shop/Shop.td"), text);
}

#[test]
fn a_half_upgraded_project_is_still_compared() {
    let text = assert_marked(&[(
        "Shop.td",
        r#"include "mlir/IR/Extras.td"
def Shop_Dialect : Dialect, Marked { let name = "shop"; let isCheapToClone = true; }
def SellOp : Op<Shop_Dialect, "sell", [DeclareOpInterfaceMethods<Priced>]>; // BREAKS
def FaultyOp : Op<Shop_Dialect, "faulty"> { let assemblyFormat = "$none"; }
"#,
    )]);
    assert_has(&text, "must now define `long weigh(int unit)`");
}

#[test]
fn methods_that_lose_their_defaults_are_one_break_with_the_new_traits() {
    let ops = r#"def SellOp : Op<Shop_Dialect, "sell", [Named]>; // BREAKS
def LendOp : Op<Shop_Dialect, "lend", [DeclareOpInterfaceMethods<Named>]>; // BREAKS
def KeepOp : Op<Shop_Dialect, "keep", [Named]> {
  let extraClassDeclaration = "int getLabel(); void dropLabel();";
}
"#;
    let text = assert_marked(&[("Shop.td", &format!("{DIALECT}{ops}"))]);
    assert_has(&text, "must define more methods of `Named`");
    assert_has(&text, "must now define `void dropLabel()`");
    assert_has(&text, "`HasLabel` may define some of them. It keeps its label in `label`.");
    assert_has(&text, "1 break in 2 places\n");
}

#[test]
fn the_old_op_tells_which_argument_of_a_pattern_is_new() {
    let includes = "include \"mlir/IR/PatternBase.td\"\ninclude \"mlir/Dialect/Till/Till.td\"\n";
    let pattern = "def : Pat<(Till_RingOp $it), (Till_RingOp $it)>;\n";
    let folder = shop(&[("Shop.td", &format!("{includes}{pattern}"))]);
    folder.run(&format!("{UPGRADE} --fix"));
    let fixed = folder.read("shop/Shop.td");
    assert_eq!((fixed.matches(", $it)").count(), fixed.matches("$it").count()), (2, 2), "{fixed}");
}

#[test]
fn an_op_that_has_gone_is_one_entry_in_all_languages() {
    let files = [("a.mlir", "till.void // BREAKS"), ("a.cpp", "till::VoidOp op; // BREAKS")];
    assert_has(&assert_marked(&files), "1 break in 2 places\n");
}

#[test]
fn every_fault_of_a_root_is_listed() {
    let op = |n| {
        format!("def Op{n} : Op<Shop_Dialect, \"op{n}\"> {{ let assemblyFormat = Text.it; }}\n")
    };
    let ops = String::from_iter((0..120).map(op));
    let folder = shop(&[("Shop.td", &format!("{DIALECT}include \"mlir/IR/Text.td\"\n{ops}"))])
        .with("old/mlir/IR/Text.td", "def Text { string it = \"attr-dict\"; }")
        .with("new/mlir/IR/Text.td", "def Text { string it = \"$none attr-dict\"; }");
    let report = folder.run(UPGRADE).stdout;
    assert!(report.contains("1 break in 120 places") && !report.contains("stopping"), "{report}");
}

#[test]
fn an_entry_shows_three_places_and_the_json_all() {
    let folder = shop(&[("a.mlir", &"till.void\n".repeat(50))]);
    let lines = "      shop/a.mlir:1:1: till.void\n      shop/a.mlir:2:1: till.void\n      shop/a.mlir:3:1: till.void";
    assert_eq!(
        folder.run(UPGRADE).stdout.replace('\\', "/"),
        format!(
            "MLIR changes what the project uses:\n  ! till.void: no longer defined\n{lines}\n      and 47 more\n\n\
             old -> new: 1 break in 50 places\n"
        )
    );
    let report = json(&folder.run(&format!("{UPGRADE} --json")).stdout);
    assert_eq!(report["findings"][0]["places"].as_array().unwrap().len(), 50);
}

#[test]
fn a_value_gets_no_name_in_a_branch_if_it_is_also_used_outside() {
    let op = |name| {
        let takes = "(ins EnumAttr<Shop_Dialect, \"Age\">:$a)";
        format!("def {name} : Op<Shop_Dialect, \"{name}\"> {{ let arguments = {takes}; }}\n")
    };
    let text = format!("{DIALECT}#ifndef SMALL\n{}#endif\n{}", op("Buy"), op("Sell"));
    let folder = shop(&[("Shop.td", &text)]);
    assert_eq!(folder.run(&format!("{UPGRADE} --fix")).status, Some(1));
    assert_eq!(folder.read("shop/Shop.td"), text);
}
