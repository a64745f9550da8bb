//! Lints on two defs that share the word by which IR or a command line names them.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::lint;
use crate::diagnostic::Diagnostic;
use crate::ods::attr_type::{Def, Kind};
use crate::ods::{Enum, Model, Pass};
use crate::records::Record;

lint! {
    /// Two cases of an enum have the same spelling in IR, and different values.
    ///
    /// Both print as the same word, so one of them is parsed back as the other.
    ///
    /// ```diff
    ///  include "mlir/IR/EnumAttr.td"
    ///  def Shop_Size : I32EnumAttr<"Size", "a size", [
    ///    I32EnumAttrCase<"Small", 0, "small">,
    /// -  I32EnumAttrCase<"Large", 1, "small">,
    /// +  I32EnumAttrCase<"Large", 1, "large">,
    ///  ]>;
    /// ```
    DUPLICATE_CASE = "duplicate-case", Warn, InModel(duplicate_case)
}

fn duplicate_case(model: &Model) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    for enumeration in Enum::all(model.records()) {
        let mut owners = FxHashMap::default();
        for case in enumeration.cases().into_iter().filter(|case| !case.text().is_empty()) {
            let first = *owners.entry(case.text()).or_insert(case);
            if first.value() != case.value() {
                let (one, other, name) = (first.symbol(), case.symbol(), enumeration.name());
                let message = format!(
                    "cases `{one}` and `{other}` of `{name}` are both spelled {:?}",
                    case.text()
                );
                let hint = format!("respell one, or a printed `{other}` is read as `{one}`");
                findings.push(enumeration.record().error(message).with_hint(hint));
            }
        }
    }
    findings
}

lint! {
    /// Two attributes or two types of a dialect have the same mnemonic or name.
    ///
    /// Their registration fails, or only one of them can be parsed.
    ///
    /// ```diff
    ///  include "mlir/IR/AttrTypeBase.td"
    ///  def Shop_Bag : TypeDef<Shop_Dialect, "Bag"> { let mnemonic = "bag"; }
    /// -def Shop_Box : TypeDef<Shop_Dialect, "Box"> { let mnemonic = "bag"; }
    /// +def Shop_Box : TypeDef<Shop_Dialect, "Box"> { let mnemonic = "box"; }
    /// ```
    DUPLICATE_MNEMONIC = "duplicate-mnemonic", Warn, InModel(duplicate_mnemonic)
}

fn duplicate_mnemonic(model: &Model) -> Vec<Diagnostic> {
    let of_kind = |kind| {
        let defs = Vec::from_iter(Def::all(model.records(), kind).flatten());
        let worded =
            defs.iter().filter_map(|it| Some((it.record, it.dialect.name(), it.mnemonic()?)));
        let mut findings = repeats(worded, "mnemonic");
        // The name is made from the mnemonic by default, so it would repeat those findings.
        if findings.is_empty() {
            let named = defs.iter().filter(|it| !it.name().is_empty());
            findings = repeats(named.map(|it| (it.record, (), it.name())), "name");
        }
        findings
    };
    [Kind::Attr, Kind::Type].into_iter().flat_map(of_kind).collect()
}

lint! {
    /// Two ops have the same name in IR.
    ///
    /// The C++ compiles, but registration fails when the dialect is loaded.
    ///
    /// ```diff
    ///  def Shop_SellOp : Shop_Op<"sell">;
    /// -def Shop_RefundOp : Shop_Op<"sell">;
    /// +def Shop_RefundOp : Shop_Op<"refund">;
    /// ```
    DUPLICATE_OP = "duplicate-op", Warn, InModel(|model| {
        repeats(model.ops().iter().map(|op| (op.record, (), op.name())), "name")
    })
}

lint! {
    /// Two passes have the same flag.
    ///
    /// A pipeline names a pass by its flag, so registering the second pass fails.
    ///
    /// ```diff
    ///  include "mlir/Pass/PassBase.td"
    ///  def TidyShelves : Pass<"tidy">;
    /// -def TidyTill : Pass<"tidy">;
    /// +def TidyTill : Pass<"tidy-till">;
    /// ```
    DUPLICATE_PASS = "duplicate-pass", Warn, InModel(duplicate_pass)
}

fn duplicate_pass(model: &Model) -> Vec<Diagnostic> {
    let passes = Pass::all(model.records()).into_iter().filter(|pass| !pass.flag().is_empty());
    repeats(passes.map(|pass| (pass.record(), (), pass.flag())), "flag")
}

/// A finding for each def whose word an earlier def of the same scope has.
fn repeats<'r, Scope: Hash + Eq>(
    defs: impl Iterator<Item = (Record<'r>, Scope, &'r str)>,
    what: &str,
) -> Vec<Diagnostic> {
    let mut owners = FxHashMap::default();
    let claim =
        |(def, scope, word)| Some(both_have(owners.insert((scope, word), def)?, def, what, word));
    defs.filter_map(claim).collect()
}

pub(super) fn both_have(earlier: Record, def: Record, what: &str, word: &str) -> Diagnostic {
    let (first, second) = (earlier.name(), def.name());
    let error = def.error(format!("`{first}` and `{second}` both have the {what} `{word}`"));
    error.with_step(format!("`{first}` is defined here"), earlier.location())
}
