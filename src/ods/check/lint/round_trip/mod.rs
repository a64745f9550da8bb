//! The lints on formats that cannot parse what they print.
//!
//! A format is reduced to a [`Sketch`], which prints and parses sample values as its C++ would.

mod defs;
mod neighbours;
mod op_values;
mod ops;
mod sample;
mod sketch;
mod trial;

use rustc_hash::FxHashSet;

pub(super) use neighbours::may_confuse_prop_dict;
pub(super) use sample::sample;

use super::{is_own, lint};
use crate::diagnostic::Diagnostic;
use crate::ods::attr_type::Syntax;
use crate::ods::format::{Format, FormatError};
use crate::ods::reading::accessors::Fields;
use crate::ods::{Model, Op};
use crate::records::Record;
use sketch::Sketch;
use trial::{Cause, Fault};

/// The elements that all samples of one format may go through.
const MOST_STEPS: usize = 1 << 17;
const LONGEST_SAMPLE: usize = 200;
const MOST_NAMES: usize = 4;

lint! {
    /// An assembly format cannot parse some value that it prints.
    ///
    /// The printed IR is refused, or is read as something else. Below, an op with only a `tip`
    /// prints it after a comma, and the parser takes it for the `fee`. The manual lists
    /// [the cases](assembly-formats.md#formats-that-cannot-parse-what-they-print).
    ///
    /// ```diff
    ///  def Shop_PayOp : Shop_Op<"pay", [AttrSizedOperandSegments]> {
    ///    let arguments = (ins I32:$sum, Optional<I32>:$fee, Optional<I32>:$tip);
    /// -  let assemblyFormat = "$sum (`,` $fee^)? (`,` $tip^)? attr-dict";
    /// +  let assemblyFormat = "$sum (`fee` $fee^)? (`tip` $tip^)? attr-dict";
    ///  }
    /// ```
    FORMAT_ROUND_TRIP = "format-round-trip", Warn, InModel(|model| findings(model, usual_fault))
}

lint! {
    /// An assembly format cannot parse what it prints for an empty list.
    ///
    /// These are the faults of `format-round-trip` that need an empty list where the format does not
    /// provide for one. Such a list is seldom written. Below, an op with no `items` prints a `:`
    /// and no type. A level that is chosen for `format-round-trip` holds for this lint too, unless
    /// it has its own.
    ///
    /// ```diff
    ///  def Shop_WrapOp : Shop_Op<"wrap"> {
    ///    let arguments = (ins Variadic<AnyType>:$items);
    /// -  let assemblyFormat = "`(` $items `)` attr-dict `:` type($items)";
    /// +  let assemblyFormat = "`(` $items `)` attr-dict (`:` type($items)^)?";
    ///  }
    /// ```
    FORMAT_EMPTY_LIST = "format-empty-list", Allow, InModel(|model| findings(model, rare_fault))
}

fn usual_fault(mut sketch: Sketch) -> Option<FormatError> {
    sketch.keep_usual_samples();
    first_fault(&sketch)
}

/// A format that has a usual fault is reported for that alone.
fn rare_fault(sketch: Sketch) -> Option<FormatError> {
    first_fault(&sketch).filter(|_| usual_fault(sketch).is_none())
}

fn findings(model: &Model, fault: fn(Sketch) -> Option<FormatError>) -> Vec<Diagnostic> {
    let is_own = is_own(model);
    let ops = model.ops().iter().filter(|op| is_own(op.dialect()));
    let of_ops = ops.filter_map(|op| {
        let format = Format::of(op).ok()??;
        Some((op.record(), fault(ops::sketch(op, &format))?))
    });
    let defs = model.attributes_and_types().filter(|def| def.errors().is_empty());
    let of_defs = defs.filter(|def| is_own(def.dialect)).filter_map(|def| {
        let Syntax::Format(elements) = &def.syntax else { return None };
        Some((def.record, fault(defs::sketch(&def, elements, model.features))?))
    });
    // A class may give one format to many defs.
    let mut reported = FxHashSet::default();
    let mut is_new = |record: Record| {
        let field = record.field("assemblyFormat");
        reported.insert((
            field.map(|it| it.location().to_string()),
            record.text("assemblyFormat").to_owned(),
        ))
    };
    of_ops
        .chain(of_defs)
        .filter(|&(record, _)| is_new(record))
        .map(|(record, fault)| fault.locate(record))
        .collect()
}

/// Whether either lint would report this format.
pub(super) fn has_fault<'r>(op: &Op<'r>, format: &Format<'r>) -> bool {
    first_fault(&ops::sketch(op, format)).is_some()
}

/// Tries no part, each part and each pair, which is enough to bring any two elements together.
fn first_fault(sketch: &Sketch) -> Option<FormatError> {
    let free = &sketch.free_parts();
    let singles = free.iter().map(|&part| vec![part]);
    let pairs = (1..free.len())
        .flat_map(|gap| free.iter().zip(&free[gap..]).map(|(&one, &other)| vec![one, other]));
    // A verifier often asks for one part out of several, so the bare value is the worst to show.
    let bare = |is_its_turn: bool| is_its_turn.then(Vec::new);
    let singles = bare(!sketch.is_verified).into_iter().chain(singles);
    let samples = singles.chain(bare(sketch.is_verified)).chain(pairs);
    samples.take(1 + MOST_STEPS / (1 + sketch.size + sketch.parts.len())).find_map(|chosen| {
        let mut present: Vec<_> = sketch.parts.iter().map(|part| part.is_held).collect();
        chosen.iter().for_each(|&part| present[part] = true);
        let fault = trial::run(sketch, &present)?;
        Some(describe(sketch, &present, fault))
    })
}

fn describe(sketch: &Sketch, present: &[bool], fault: Fault) -> FormatError {
    let Fault { text, cause } = fault;
    let (reason, remedy) = match cause {
        Cause::Missing { name, is_list: true } => (
            format!("the parser needs at least one element of {name}"),
            "put it in an optional group, or refuse an empty list in a verifier",
        ),
        Cause::Missing { name, is_list: false } => (
            format!("the parser needs {name}"),
            "make it the anchor of an optional group that starts with a literal",
        ),
        Cause::Taken { token, name } => (
            format!("the parser takes `{token}` for the start of {name}"),
            "start each optional part with a keyword of its own",
        ),
        Cause::Continued { name } => (
            format!("the parser takes the `,` after {name} for a part of it"),
            "put it in brackets, or follow it with something else",
        ),
        Cause::Unrecognized { name } => (
            format!(
                "{name} is printed in a short form, but where it may be absent only the full form is parsed"
            ),
            "put it in an optional group that starts with a literal",
        ),
        Cause::Glued { word } => {
            (format!("the parser reads `{word}` as one word"), "put ` ` between the two")
        }
        Cause::Lost { name } => (
            format!("{name} is not in the text"),
            "give it an optional group of its own, or refuse such a value in a verifier",
        ),
    };
    let cut = if text.chars().nth(LONGEST_SAMPLE).is_some() { " ..." } else { "" };
    let (name, value) = (&sketch.name, describe_value(sketch, present));
    FormatError::whole(format!("`{name}` cannot parse what it prints{value}"))
        .with_hint(format!("it prints `{text:.LONGEST_SAMPLE$}{cut}`, and {reason}"))
        .with_hint(remedy)
}

/// Such as " with `floor` and without `clerk`".
fn describe_value(sketch: &Sketch, present: &[bool]) -> String {
    let phrase = |word: &str, wanted: bool| {
        let parts = sketch.free_parts().into_iter().filter(|&part| present[part] == wanted);
        let parts = parts.filter(|&part| wanted || !sketch.parts[part].is_dictionary);
        let names: Vec<_> = parts.map(|part| sketch.parts[part].name.as_str()).collect();
        match names.len() {
            0 => None,
            1..=MOST_NAMES => Some(format!(" {word} {}", names.join(", "))),
            _ if present.contains(&true) => Some(format!(" {word} its other optional parts")),
            _ => Some(format!(" {word} its optional parts")),
        }
    };
    let phrases = [phrase("with", true), phrase("without", false)];
    phrases.into_iter().flatten().collect::<Vec<_>>().join(" and")
}
