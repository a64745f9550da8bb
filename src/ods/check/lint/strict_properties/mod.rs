//! The lint on what stands in the way of strict properties, and the fixes that clear the way.
//!
//! `insertion` finds what a format needs, `pieces` where it is written, and `rewrite` the edit.

mod insertion;
mod pieces;
mod rewrite;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashSet;

use super::{is_own, lint};
use crate::diagnostic::{Diagnostic, Edit, Fix, Hint};
use crate::ods::format::{Format, Kind, STRICT_FIELD, turning_off};
use crate::ods::{Model, Op};
use crate::records::Record;
use insertion::{holds_attr_dict, why_no_prop_dict};
use rewrite::{Rewrite, Rewriter, Subject};

lint! {
    /// A format leaves an op's own attributes to `attr-dict`, or a dialect turns strict properties off.
    ///
    /// MLIR 24 refuses such a format unless the dialect opts out, and opting out is deprecated. The lint
    /// works on every version. With `--unsafe-fixes` it [rewrites the formats](strict-properties.md),
    /// and shows each op's text before and after.
    ///
    /// ```diff
    ///  def Shop_WeighOp : Shop_Op<"weigh"> {
    ///    let arguments = (ins I32:$goods, I32Attr:$grams);
    /// -  let assemblyFormat = "$goods attr-dict";
    /// +  let assemblyFormat = "$goods prop-dict attr-dict";
    ///  }
    /// ```
    STRICT_PROPERTIES = "strict-properties", Allow, InModel(findings)
}

fn findings(model: &Model) -> Vec<Diagnostic> {
    let is_own = is_own(model);
    let obstacles = obstacles(model, |op| is_own(op.dialect()));
    // Without its ops, nothing shows whether a dialect can do without its opt-out.
    let dialects = model.ops().iter().map(Op::dialect).filter(|&it| is_own(it));
    let blocked = FxHashSet::from_iter(obstacles.iter().map(|it| it.op.dialect()));
    let dialects = IndexSet::<_>::from_iter(dialects).into_iter();
    let of_dialects = dialects.filter_map(|it| opt_out(it.record(), blocked.contains(&it)));
    obstacles.into_iter().map(at_op).chain(of_dialects).collect()
}

fn at_op(Obstacle { op, names, rewrites, remarks }: Obstacle) -> Diagnostic {
    // mlir-tblgen does not ask for the sizes of groups.
    let is_let_through = op.has_strict_properties() && Format::of(op).is_ok();
    let problem = match is_let_through {
        true => format!("loses {names} from its text, because its properties are strict"),
        false => format!("has no place for {names} in its format under strict properties"),
    };
    let opt_out = turning_off(op.dialect().record()).filter(|_| is_let_through);
    let finding = op.record().error(format!("`{}` {problem}", op.name()));
    finding.with_hints(rewrites).with_hints(remarks).with_hints(opt_out)
}

fn opt_out(dialect: Record, is_needed: bool) -> Option<Diagnostic> {
    let field = dialect.field(STRICT_FIELD).filter(|it| it.value().as_bool() == Some(false))?;
    let name = dialect.name();
    let message = format!("`{name}` turns strict properties off, which is deprecated");
    let finding = Diagnostic::error(message).at(field.location());
    let title = format!("Turn strict properties on for `{name}`");
    let fix = Fix::risky(title, [Edit::DropLet(field.location())]);
    Some(match is_needed {
        true => finding.with_hint("first rewrite the formats that stand in the way"),
        false => finding.with_hints([Hint::fixing("remove this `let`", fix)]),
    })
}

/// The first fault in each op's format. One that strict properties make has the rewrites as its
/// first fixes, so that they are preferred to an opt-out.
pub(in super::super) fn format_errors(model: &Model) -> Vec<Diagnostic> {
    let faulty = model.ops().iter().filter_map(|op| Some((op.record(), Format::of(op).err()?)));
    let mut errors = IndexMap::<_, _>::from_iter(faulty);
    if errors.is_empty() {
        return Vec::new();
    }
    // The ops of a loop share one error, which then tells of them all.
    let mut alike = IndexMap::<_, (Record, Vec<Hint>)>::new();
    for Obstacle { op, rewrites, .. } in obstacles(model, |op| errors.contains_key(&op.record())) {
        let (_, hints) =
            alike.entry(errors[&op.record()].identity()).or_insert((op.record(), vec![]));
        match hints.first_mut().and_then(|hint| hint.fix.as_mut()) {
            Some(first) => {
                let fixes = rewrites.into_iter().filter_map(|hint| hint.fix);
                first
                    .effects
                    .extend(fixes.filter(|it| it.edits == first.edits).flat_map(|it| it.effects));
            }
            None => *hints = rewrites,
        }
    }
    for (op, rewrites) in alike.into_values() {
        // The error's first hint already says what the best rewrite does.
        let (hints, mut rewrites) = (errors[&op].hints_mut(), rewrites.into_iter());
        hints[0].fix = rewrites.next().and_then(|best| best.fix);
        hints.splice(1..1, rewrites);
    }
    errors.into_values().collect()
}

/// An op that stands in the way.
struct Obstacle<'a, 'r> {
    op: &'a Op<'r>,
    /// What its format lacks, as a message lists it.
    names: String,
    /// Best first.
    rewrites: Vec<Hint>,
    remarks: Vec<String>,
}

fn obstacles<'a, 'r>(
    model: &'a Model<'r>,
    is_wanted: impl Fn(&Op<'r>) -> bool,
) -> Vec<Obstacle<'a, 'r>> {
    let subjects = Vec::from_iter(model.ops().iter().filter_map(Subject::of));
    let mut rewriter = None;
    let wanted = subjects.iter().enumerate().filter(|(_, it)| it.is_in_the_way && is_wanted(it.op));
    let describe = |(index, subject)| {
        obstacle(subject, rewriter.get_or_insert_with(|| Rewriter::new(&subjects)).rewrites(index))
    };
    wanted.map(describe).collect()
}

fn obstacle<'a, 'r>(subject: &Subject<'a, 'r>, rewrites: Vec<Rewrite>) -> Obstacle<'a, 'r> {
    let Subject { op, text, ref format, .. } = *subject;
    let names = Vec::from_iter(format.unnamed(op).iter().map(|it| format!("`{}`", it.name())));
    let names = names.join(", ");
    let by_hand = by_hand(op, format, &names);
    let change = |rewrite: &Rewrite| {
        [
            format!("before: {}", subject.sample(text)),
            format!("after:  {}", subject.sample(&rewrite.format)),
        ]
    };
    let mut remarks = match rewrites.first() {
        Some(best) => Vec::from(change(best)),
        None => vec![why_no_prop_dict(op, format).unwrap_or(NO_REWRITE).to_owned()],
    };
    remarks.extend(by_hand.clone());
    let hint = |rewrite: Rewrite| {
        let effects = change(&rewrite).into_iter().chain(by_hand.clone()).collect();
        let what = if rewrite.added == "prop-dict" { "`prop-dict`" } else { "optional groups" };
        let title = match rewrite.edit {
            Edit::InString { .. } => format!("Add {what} to the format"),
            _ => format!("Add {what} in an `assemblyFormat` of the op's own"),
        };
        Hint::fixing(
            title.replacen("Add", "add", 1),
            Fix { effects, ..Fix::risky(title, [rewrite.edit]) },
        )
    };
    Obstacle { op, names, rewrites: rewrites.into_iter().map(hint).collect(), remarks }
}

const NO_REWRITE: &str = "tdr finds no edit that is safe from ambiguity and suits all ops that \
    share the format; add `prop-dict` or the variables by hand";

/// What to look at in the C++ that has so far found the attributes in the dictionary.
fn by_hand(op: &Op, format: &Format, names: &str) -> Vec<String> {
    let op = op.name();
    let directives = format.elements.iter().filter_map(|element| match element.kind {
        Kind::Custom { name, .. } if holds_attr_dict(element) => Some(format!(
            "by hand: `parse{name}` and `print{name}` may handle {names} of `{op}` too; take that \
             out of them, or keep the old text by passing `prop-dict` to `custom<{name}>` instead"
        )),
        _ => None,
    });
    let inference = format.types.infers_results.then(|| {
        format!(
            "by hand: `inferReturnTypes` of `{op}` must read {names} from its properties, \
             not from its attributes"
        )
    });
    directives.chain(inference).collect()
}
