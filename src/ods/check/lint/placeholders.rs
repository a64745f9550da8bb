//! The lint on a `$name` in a constraint that the verifier has no C++ for.

use rustc_hash::FxHashMap;

use super::{finding, lint};
use crate::diagnostic::Diagnostic;
use crate::ods::{Constraint, Model};

lint! {
    /// A constraint of an op uses a placeholder that stands for nothing there.
    ///
    /// A `$name` that ODS does not know stays in the verifier, so the C++ does not compile. What is
    /// constrained is `$_self`, and the op is `$_op`.
    ///
    /// ```diff
    /// -def Shop_Money : Type<CPred<"$self.isInteger(64)">, "money">;
    /// +def Shop_Money : Type<CPred<"$_self.isInteger(64)">, "money">;
    ///  def Shop_PayOp : Shop_Op<"pay"> { let arguments = (ins Shop_Money:$sum); }
    /// ```
    UNKNOWN_PLACEHOLDER = "unknown-placeholder", Warn, InModel(unknown_placeholder)
}

fn unknown_placeholder(model: &Model) -> Vec<Diagnostic> {
    let (mut names_in, mut findings) = (FxHashMap::default(), Vec::new());
    for op in model.ops() {
        let values =
            op.operands.iter().chain(&op.results).map(|it| (it.name, *it.constraint, false));
        let blocks =
            op.regions.iter().chain(&op.successors).map(|it| (it.name, it.constraint, false));
        let attributes = op.stored_attributes().iter().map(|it| (it.name, *it.constraint, true));
        for (part, constraint, sees_parts) in values.chain(blocks).chain(attributes) {
            let Some(predicate) = Constraint::predicate(constraint) else { continue };
            let names = names_in.entry(predicate).or_insert_with(|| {
                let mut names = predicate.used_names();
                names.retain(|name| !["_self", "_op", "_ctxt"].contains(&name.as_str()));
                names
            });
            let is_part = |name: &str| sees_parts && op.named_parts().any(|(it, _)| it == name);
            if let Some(name) = names.iter().filter(|name| !is_part(name)).min() {
                let problem =
                    format!("constrains `{part}` with C++ in which `${name}` means nothing");
                let hint = "what is constrained is `$_self`, and the op `$_op`";
                let step = constraint.record().location();
                findings.push(finding(op, problem, hint).with_step("the constraint", step));
            }
        }
    }
    findings
}
