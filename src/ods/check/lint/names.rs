//! Lints on names that differ in the `.td` file and collide later.

use rustc_hash::FxHashMap;

use super::duplicates::both_have;
use super::{finding, lint};
use crate::diagnostic::Diagnostic;
use crate::ods::text::naming::upper_camel;
use crate::ods::{Attribute, Op};

lint! {
    /// Two parts of an op get the same C++ getter.
    ///
    /// ODS makes a getter from each name, so `row_count` and `rowCount` both give `getRowCount`.
    /// One getter is lost, or the C++ does not compile.
    ///
    /// ```diff
    ///  def Shop_StackOp : Shop_Op<"stack"> {
    /// -  let arguments = (ins I32:$row_count, I32Attr:$rowCount);
    /// +  let arguments = (ins I32:$row_count, I32Attr:$max_rows);
    ///  }
    /// ```
    ACCESSOR_CLASH = "accessor-clash", Deny, InOp(accessor_clash)
}

fn accessor_clash(op: &Op) -> Vec<Diagnostic> {
    const PLAIN: &[&str] = &[""];
    let of_attribute = |attribute: &Attribute| -> &[&str] {
        if attribute.constraint.is_derived() {
            &["", "AttrName"]
        } else {
            &["", "Attr", "AttrName"]
        }
    };
    let parts = (op.operands.iter().map(|operand| (operand.name, &["", "Mutable"][..])))
        .chain(op.results.iter().map(|result| (result.name, PLAIN)))
        .chain(op.attributes.iter().map(|attribute| (attribute.name, of_attribute(attribute))))
        .chain(op.properties.iter().map(|property| (property.name, PLAIN)))
        .chain(op.regions.iter().chain(&op.successors).map(|block| (block.name, PLAIN)));
    let mut owners = FxHashMap::default();
    let clash = |(name, suffixes): (_, &[&str])| {
        let camel = upper_camel(name);
        let claim =
            |suffix| Some((owners.insert([camel.as_str(), suffix].concat(), name)?, suffix));
        let (first, suffix) = suffixes.iter().copied().find_map(claim)?;
        let problem =
            format!("has `{first}` and `{name}`, and the getter of both is `get{camel}{suffix}`");
        Some(finding(op, problem, "rename one of them"))
    };
    parts.filter(|(name, _)| !name.is_empty()).filter_map(clash).collect()
}

lint! {
    /// Two ops, or an op and an adaptor, have the same C++ class.
    ///
    /// An op's class is named after its def, without the prefix up to the first `_`. C++ cannot be
    /// generated for both.
    ///
    /// ```diff
    ///  def Shop_SellOp : Shop_Op<"sell">;
    /// -def Online_SellOp : Shop_Op<"sell_online">;
    /// +def Shop_SellOnlineOp : Shop_Op<"sell_online">;
    /// ```
    DUPLICATE_CLASS = "duplicate-class", Deny, InModel(|model| class_clashes(&model.ops().iter().collect::<Vec<_>>()))
}

pub(super) fn class_clashes(ops: &[&Op]) -> Vec<Diagnostic> {
    let mut owners = FxHashMap::default();
    let mut findings = Vec::new();
    for op in ops {
        let class = op.cpp_name();
        let claim = |suffix| {
            let name = [class.trim_start_matches("::"), suffix].concat();
            let other = owners.insert(name, op.record)?;
            Some(both_have(other, op.record, "C++ class", &format!("{class}{suffix}")))
        };
        findings.extend(["", "Adaptor", "GenericAdaptor"].into_iter().find_map(claim));
    }
    findings
}
