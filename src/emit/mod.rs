//! Outputs: one file or folder each.

mod cpp;
mod generator;
mod writer;

pub(crate) use generator::{Flavor, Generated, Generator, Options, Run};

/// Every generator, in the order that `--help` lists them.
pub(crate) fn generators() -> impl Iterator<Item = &'static Generator> {
    let families: [&[Generator]; _] = [];
    families.into_iter().flatten()
}
