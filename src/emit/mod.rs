//! Outputs: one file or folder each.

mod columns;
mod cpp;
pub(crate) mod def_view;
mod doc;
pub(crate) mod dump;
mod generator;
mod julia;
pub(crate) mod op_view;
pub(crate) mod ops_json;
pub(crate) mod ops_table;
mod writer;

pub(crate) use generator::{Flavor, Generated, Generator, NamePattern, Options, Run};

/// Every generator, in the order that `--help` lists them.
pub(crate) fn generators() -> impl Iterator<Item = &'static Generator> {
    julia::GENERATORS.iter().chain(doc::GENERATORS).chain(cpp_generators())
}

pub(crate) fn cpp_generators() -> impl Iterator<Item = &'static Generator> {
    let families: [&[Generator]; _] = [
        cpp::op::GENERATORS,
        cpp::dialect::GENERATORS,
        cpp::attr_type::GENERATORS,
        cpp::enums::GENERATORS,
        cpp::interface::GENERATORS,
        cpp::pass::GENERATORS,
    ];
    families.into_iter().flatten()
}
