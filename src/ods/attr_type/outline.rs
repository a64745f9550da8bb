//! Attributes and types of any MLIR release, read only as far as documentation needs.

use super::{Dialect, Fields, Kind, Trait, traits};
use crate::{Dag, DagArg, Error, Records};

/// An `AttrDef` or `TypeDef`. It may break today's rules for C++, which older releases lack.
pub(crate) struct Outline<'r> {
    pub kind: Kind,
    pub dialect: Dialect<'r>,
    pub cpp_class: &'r str,
    pub mnemonic: Option<&'r str>,
    pub assembly_format: Option<&'r str>,
    pub summary: &'r str,
    pub description: &'r str,
    pub parameters: Vec<ParameterOutline<'r>>,
    pub traits: Vec<Trait<'r>>,
}

/// What is absent is empty.
pub(crate) struct ParameterOutline<'r> {
    pub name: &'r str,
    pub cpp_type: &'r str,
    pub syntax: &'r str,
    pub default_value: &'r str,
    pub summary: &'r str,
}

pub(crate) fn outlines(records: &Records, kind: Kind) -> Result<Vec<Outline<'_>>, Error> {
    let mut outlines = Vec::new();
    for record in records.defs_of(kind.pick("AttrDef", "TypeDef")) {
        let parameters = record.read("parameters").into_iter().flat_map(Dag::args);
        outlines.push(Outline {
            kind,
            dialect: Dialect::new(record.get("dialect")?),
            cpp_class: record.text("cppClassName"),
            mnemonic: record.read("mnemonic"),
            assembly_format: record.read("assemblyFormat"),
            summary: record.text("summary"),
            description: record.text("description"),
            parameters: parameters.map(parameter).collect(),
            // A trait of no known kind has nothing to say on a page.
            traits: traits::flatten(record, &mut Vec::new()),
        });
    }
    Ok(outlines)
}

fn parameter(arg: DagArg<'_>) -> ParameterOutline<'_> {
    let text = |field| arg.value.as_def().map_or("", |record| record.text(field));
    ParameterOutline {
        name: arg.name.unwrap_or(""),
        cpp_type: arg.value.as_str().unwrap_or_else(|| text("cppType")),
        syntax: text("syntax"),
        default_value: text("defaultValue"),
        summary: text("summary"),
    }
}
