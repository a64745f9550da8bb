//! The lint on uses of defs that are marked `Deprecated<"reason">`.

use super::lint;
use crate::diagnostic::{Diagnostic, sort_by_place};
use crate::ods::one_line;
use crate::ods::reading::accessors::Fields;
use crate::ods::reading::holders::Holders;
use crate::records::{Record, Records};

lint! {
    /// A def uses a trait, constraint or other def that is marked `Deprecated`.
    ///
    /// It will break when that def is removed. The message quotes the reason that the mark gives.
    ///
    /// ```diff
    ///  def Counted : NativeOpTrait<"Counted">;
    ///  def Weighed : NativeOpTrait<"Weighed">, Deprecated<"use Counted">;
    /// -def Shop_SellOp : Shop_Op<"sell", [Weighed]>;
    /// +def Shop_SellOp : Shop_Op<"sell", [Counted]>;
    /// ```
    DEPRECATED = "deprecated", Warn, InModel(|model| uses(model.records()))
}

/// A warning for each named def and each deprecated def that its fields hold, be it inside lists,
/// dags or anonymous defs. No field is searched unless a deprecated def is in use.
pub(crate) fn uses(records: &Records) -> Vec<Diagnostic> {
    let deprecated: Vec<(Record, &str)> = (records.defs_of("Deprecated"))
        .filter_map(|record| Some((record, record.read("odsDeprecated")?)))
        .collect();
    if deprecated.is_empty() || !records.may_hold(deprecated.iter().map(|it| it.0)) {
        return Vec::new();
    }
    let holders = Holders::new(records);
    let mut findings = Vec::new();
    for (used, reason) in deprecated {
        let users = holders.above(used, |it| it.is_anonymous()).filter(|it| !it.is_anonymous());
        findings.extend(users.map(|user| report(user, used, reason)));
    }
    sort_by_place(&mut findings);
    findings
}

fn report(user: Record, used: Record, reason: &str) -> Diagnostic {
    let reason = if reason.trim().is_empty() { String::new() } else { format!(": {reason}") };
    let (name, reason) = (used.as_written(), one_line(&reason));
    let finding =
        user.error(format!("`{}` uses `{name}`, which is deprecated{reason}", user.name()));
    DEPRECATED.label(finding.with_step("the deprecated def", used.location()))
}
