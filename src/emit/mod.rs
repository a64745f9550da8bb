//! Outputs: one file or folder each.

mod cpp;
mod columns;
mod generator;
pub(crate) mod op_view;
pub(crate) mod ops_json;
pub(crate) mod ops_table;
mod writer;

pub(crate) use generator::{Flavor, Generated, Generator, Options, Run};

/// Every generator, in the order that `--help` lists them.
pub(crate) fn generators() -> impl Iterator<Item = &'static Generator> {
    let families: [&[Generator]; _] = [cpp::attr_type::GENERATORS];
    families.into_iter().flatten()
}
