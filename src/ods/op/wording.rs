//! For the editor: the texts in which an op, attribute, type or pattern spells its `$names`.
//! Unlike the model, this also reads a class or an ill-formed def.

use indexmap::IndexSet;

use super::declared::{Role, has_parameters};
use crate::ods::reading::accessors::is_or_derives;
use crate::records::{Field, Record, Value};

const PATTERN_FIELDS: [&str; 5] =
    ["sourcePattern", "resultPatterns", "constraints", "supplementalPatterns", "benefitDelta"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usage {
    /// The text is the name of a part, in the dag that declares it.
    Declaration,
    /// The text is a name in a pattern's dags, perhaps with a suffix such as `__0`.
    Binding,
    /// A format or C++ of the record's own, in which a name stands after `$` or in quotes.
    Code,
    /// It ties parts together, so a name may stand in it in any form.
    Tie,
    /// C++ that ODS puts no names into.
    Native,
}

#[derive(Clone, Copy)]
pub(crate) struct Wording<'r> {
    pub text: &'r str,
    pub usage: Usage,
    /// The record's own field through which the text is reached.
    pub field: Field<'r>,
}

/// Whether the record has `$names` of its own.
pub(crate) fn is_scope(record: Record) -> bool {
    is_or_derives(record, "Op") || has_parameters(record) || is_pattern(record)
}

fn is_pattern(record: Record) -> bool {
    record.field(PATTERN_FIELDS[0]).is_some()
}

fn is_prose(field: &Field) -> bool {
    let name = field.name().to_ascii_lowercase();
    ["summary", "description", "example"].iter().any(|word| name.contains(word))
}

/// Those of a record that [`is_scope`].
pub(crate) fn wordings(record: Record<'_>) -> Vec<Wording<'_>> {
    let (mut all, is_pattern) = (Vec::new(), is_pattern(record));
    for field in record.fields().filter(|field| !is_prose(field)) {
        let mut add = |text, usage| all.push(Wording { text, usage, field });
        let parts = field.value().parts();
        let mut reached = IndexSet::<_>::from_iter(parts.iter().filter_map(|it| it.as_def()));
        if is_pattern {
            if PATTERN_FIELDS.contains(&field.name()) {
                dag_names(&parts).into_iter().for_each(|name| add(name, Usage::Binding));
                let code = reached.into_iter().filter_map(|it| match it.is_a("NativeCodeCall") {
                    true => it.field("expression"),
                    false => it.field("predicate")?.value().as_def()?.field("predExpr"),
                });
                code.filter_map(|it| it.value().as_str()).for_each(|text| add(text, Usage::Native));
            }
            continue;
        }
        // Builders and derived attributes have bodies.
        let bodies = reached.iter().filter_map(|it| it.field("body")?.value().as_str());
        bodies.for_each(|text| add(text, Usage::Native));
        if Role::of_field(field.name()).is_some() {
            dag_names(&parts).into_iter().for_each(|name| add(name, Usage::Declaration));
        } else {
            // LLVM's intrinsics list the names of some attributes.
            let is_list = field.ty().to_string() == "list<string>"
                && field.name().to_ascii_lowercase().contains("attr");
            let usage = if is_list { Usage::Tie } else { Usage::Code };
            parts.iter().filter_map(|it| it.as_str()).for_each(|text| add(text, usage));
        }
        let mut next = 0;
        while let Some(&other) = reached.get_index(next) {
            for part in tying_fields(other).flat_map(|field| field.value().parts()) {
                part.as_str().into_iter().for_each(|text| add(text, Usage::Tie));
                reached.extend(part.as_def());
            }
            next += 1;
        }
    }
    all
}

fn dag_names<'r>(parts: &[Value<'r>]) -> Vec<&'r str> {
    let dags = parts.iter().filter_map(|part| part.as_dag());
    let names = dags.flat_map(|dag| dag.args().map(|it| it.name).chain([dag.operator_name()]));
    names.flatten().collect()
}

/// The fields of a trait or constraint that can name the parts of the op that has it. The format
/// of an attribute that the op takes cannot, and neither can the predicate of a type.
fn tying_fields(record: Record<'_>) -> impl Iterator<Item = Field<'_>> {
    let is_any = |classes: &[&str]| classes.iter().any(|class| record.is_a(class));
    let takes_all = is_any(&["Pred", "PredTrait", "TraitList"]);
    let names: &[&str] = match () {
        _ if takes_all => &[],
        _ if is_any(&["AttrConstraint", "PropConstraint"]) => &["predicate"],
        _ => &["constraint", "segmentAttrName", "dependentTraits"],
    };
    record.fields().filter(move |it| takes_all && !is_prose(it) || names.contains(&it.name()))
}
