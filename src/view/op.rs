//! The text of `tdr eval --op`: an op's parts, traits and effects, and whether it infers its types.

use std::ops::Deref;

use super::columns::align;
use crate::ods::{
    ALL_TYPES_KNOWN, Cause, Constraint, CppTrait, Effect, Named, Op, Origin, Part, Trait, one_line,
    short_place,
};

/// As wide as the longest heading, so that all sections line up.
const HEADING_WIDTH: usize = "attributes".len();

type Row = [String; 3];

impl Op<'_> {
    /// What `tdr eval --op` prints. Needs the feature `cli`.
    pub fn describe(&self) -> String {
        let record = self.record();
        let mut title =
            format!("{}   {}, {}\n", self.name(), record.name(), short_place(&record.location()));
        if !self.summary().trim().is_empty() {
            title = format!("{title}{}\n", self.summary().trim());
        }
        let blocks = [
            title,
            align(&parts(self)),
            align(&traits(self)),
            align(&effects(self)),
            verdict(self),
        ];
        blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

/// Rows of two cells, with `heading` beside the first.
fn section(heading: &str, rows: impl IntoIterator<Item = [String; 2]>) -> Vec<Row> {
    let headings = std::iter::once(heading).chain(std::iter::repeat(""));
    let row = |(heading, [first, second]): (&str, [String; 2])| {
        [format!("{heading:HEADING_WIDTH$}"), first, second]
    };
    headings.zip(rows).map(row).collect()
}

fn part_rows<'r, C: Copy>(
    heading: &str,
    parts: &[Named<'r, C>],
    constraint: impl Fn(&C) -> &Constraint<'r>,
) -> Vec<Row> {
    let row = |(index, part): (usize, &Named<'r, C>)| {
        let name = if part.name().is_empty() { format!("#{index}") } else { part.name().into() };
        [name, one_line(&constraint(&part.constraint()).as_written())]
    };
    section(heading, parts.iter().enumerate().map(row))
}

fn parts(op: &Op) -> Vec<Row> {
    [
        part_rows("operands", op.operands(), Deref::deref),
        part_rows("attributes", op.attributes(), Deref::deref),
        part_rows("properties", op.properties(), Deref::deref),
        part_rows("results", op.results(), Deref::deref),
        part_rows("regions", op.regions(), |constraint| constraint),
        part_rows("successors", op.successors(), |constraint| constraint),
    ]
    .concat()
}

fn traits<'r>(op: &Op<'r>) -> Vec<Row> {
    let mut last_list = None;
    let row = |found: &Trait<'r>| {
        let origin = match found.origin() {
            Origin::Listed => String::new(),
            // A list without a name spells out all its members, so it is written once.
            Origin::List(list) if list.is_anonymous() && last_list.replace(list) == Some(list) => {
                "from the same list".to_owned()
            }
            Origin::List(list) => format!("from {}", one_line(&list.as_written())),
            Origin::Base(interface) => format!("base of {}", interface.name()),
            Origin::Implied => format!("implied: {ALL_TYPES_KNOWN}"),
        };
        [one_line(&found.record().as_written()), origin]
    };
    let mut unlisted = op.cpp_traits();
    unlisted.retain(|it| !matches!(it.cause(), Cause::Trait(_)));
    let (routine, implied): (Vec<_>, Vec<_>) = unlisted.into_iter().partition(CppTrait::is_routine);
    let implied = implied.iter().map(|it| [it.name(), format!("implied: {}", it.reason())]);
    let routine = Vec::from_iter(routine.iter().map(CppTrait::name)).join(", ");
    let mut rows = section("traits", op.traits().iter().map(row).chain(implied));
    rows.extend(section("routine", [[routine, String::new()]]));
    rows
}

fn effects(op: &Op) -> Vec<Row> {
    let row = |(effect, part): (Effect, Option<Part>)| {
        [effect.name(), part.map(|part| format!("on {}", op.label(part))).unwrap_or_default()]
    };
    section("effects", op.effects().into_iter().map(row))
}

fn verdict(op: &Op) -> String {
    let answer = if op.inference().can_infer() { "yes" } else { "no" };
    let reasons: String = op.explain_inference().iter().map(|line| format!("  {line}\n")).collect();
    format!("can infer result types: {answer}\n{reasons}")
}
