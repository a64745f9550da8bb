//! The generators, which write files for other programs from the records or the model.
//!
//! Each has a module here, and an entry in [`FAMILIES`]. `generator` runs them, and `writer` is the
//! code writer that they share. `docs/architecture.md` shows how to add one.

mod binding;
mod capi;
mod catalogue;
mod cpp;
mod directive;
pub(crate) mod doc;
pub(crate) mod dump;
mod generator;
mod job;
mod julia;
pub(crate) mod ops_json;
pub(crate) mod options;
mod python;
pub(crate) mod writer;

use crate::diagnostic::{Diagnostic, did_you_mean};
use generator::Function::Dump;
pub(crate) use generator::Generator;
use generator::{Common, Generated, Input, generators, new};
pub use job::{Job, Output};
use options::{Flag, OptionSet, options};

/// The registry, in the order that `--help` lists it.
const FAMILIES: &[&[Generator]] = &[
    julia::GENERATORS,
    python::GENERATORS,
    capi::GENERATORS,
    doc::GENERATORS,
    cpp::op::GENERATORS,
    cpp::dialect::GENERATORS,
    cpp::attr_type::GENERATORS,
    cpp::enums::GENERATORS,
    cpp::interface::GENERATORS,
    cpp::pass::GENERATORS,
    cpp::bytecode::GENERATORS,
    cpp::rewriters::GENERATORS,
    cpp::translation::GENERATORS,
    directive::GENERATORS,
    DUMPS,
];

const DUMPS: &[Generator] = &[
    new("print-records", "All records", Dump(|records, out| dump::write_text(records, None, out))),
    new("dump-json", "All records as JSON", Dump(|all, out| dump::write_json(all, None, out))),
    new("null-backend", "Nothing: only evaluate", Dump(|_, _| Ok(()))),
];

pub(crate) fn generators() -> impl Iterator<Item = &'static Generator> + Clone {
    FAMILIES.iter().copied().flatten()
}

/// The generators that mlir-tblgen has for some of MLIR's own dialects, and that tdr leaves to it.
#[rustfmt::skip]
const LEFT_TO_MLIR: &[(&str, &str)] = &[
    ("LLVM dialect", "convertible-llvmir-intrinsics intr-from-llvmir-conversions \
        llvmir-intrinsics op-from-llvmir-conversions"),
    ("SPIR-V dialect", "spirv-attr-utils spirv-avail-impls spirv-capability-implication \
        spirv-enum-avail-decls spirv-enum-avail-defs spirv-serialization"),
    ("SPIR-V and TOSA dialects", "avail-interface-decls avail-interface-defs"),
    ("TOSA dialect", "tosa-avail-impls"),
    ("OpenMP dialect", "openmp-clause-ops verify-openmp-ops"),
];

pub(crate) fn generator_named(name: &str) -> Result<&'static Generator, Diagnostic> {
    generators().find(|generator| generator.name == name).ok_or_else(|| {
        let mut left = LEFT_TO_MLIR.iter();
        if let Some((owner, _)) = left.find(|(_, names)| names.split(' ').any(|it| it == name)) {
            let message = format!("tdr has no generator `{name}`, which serves MLIR's own {owner}");
            return Diagnostic::error(message).with_hint("keep mlir-tblgen for this output");
        }
        let names: Vec<_> = generators().map(|generator| generator.name).collect();
        Diagnostic::error(format!("tdr has no generator `{name}`"))
            .with_hint(format!("it has: {}", names.join(", ")))
            .with_hints(did_you_mean(name, names))
    })
}

/// The options of all generators, each once.
pub(crate) fn flags() -> impl Iterator<Item = Flag> {
    let own = generators().flat_map(|generator| (generator.own_flags)());
    let all = Common::flags().into_iter().chain(own).map(|flag| (flag.name, flag));
    indexmap::IndexMap::<_, _>::from_iter(all).into_values()
}

/// The warning for an option that is given to a generator which does not use it.
pub(crate) fn unused_option(generator: &Generator, name: &str) -> Option<Diagnostic> {
    generator.flag(name).is_none().then(|| {
        let users = generators().filter(|user| user.flag(name).is_some()).map(|user| user.name);
        Diagnostic::warning(format!("`{}` does not use the option `{name}`", generator.name))
            .with_hint(format!("it is for: {}", Vec::from_iter(users).join(", ")))
    })
}
