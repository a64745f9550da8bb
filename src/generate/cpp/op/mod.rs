//! `-gen-op-decls` and `-gen-op-defs`: the classes of ops and of their adaptors.
//!
//! The output is made to compile quickly. Each op describes itself in a constant table
//! (`table.rs`), and its methods hand that to a few plain functions (`helpers/op_*.h`) that each
//! file of definitions carries once.

mod adaptor;
mod attributes;
mod builders;
mod bytecode;
mod constraints;
mod create;
mod effects;
mod element_tests;
mod hooks;
mod infer;
mod inherent;
mod members;
mod parameter_names;
mod properties;
mod quick_tests;
mod shards;
mod subject;
mod table;
mod values;
mod verifier;

use super::helpers::Searched;
use super::text::INDENT;
use super::{
    Class, Helpers, Method, code, doc_comment, file, namespace, op_format, section, substitute,
    type_id,
};
use crate::diagnostic::{Diagnostic, Error};
use crate::generate::writer::Writer;
use crate::generate::{Generated, Input, generators, options};
use crate::ods::{Model, Op};
use constraints::Constraints;
use members::Members;
use shards::Shards;
use subject::{Side, Subject};
pub(super) use table::{name_indices, string_ref};

const FEWEST_OPS_PER_THREAD: usize = 8;
const USUAL_BYTES_PER_OP: usize = 16 << 10;

generators! {
    /// C++ declarations of ops
    "op-decls" => Cpp(decls), selects: OPS, subjects: &["Op"];
    /// C++ definitions of ops
    "op-defs" => Cpp(defs), selects: OPS, subjects: &["Op"];
}

options! {
    struct Options {
        /// C++: split op definitions into this many parts
        shard_count: u32 = "op-shard-count" Integer(1, u16::MAX.into());
    }
}

fn decls(input: &Input, options: Options) -> Result<Generated, Error> {
    let models = input.models()?;
    let ops = select(&models, input)?;
    let mut w = file("Op declarations", input.records);
    for neighbours in ops.chunk_by(|a, b| a.cpp_namespace() == b.cpp_namespace()) {
        namespace(&mut w, neighbours[0].cpp_namespace(), |w| {
            for op in neighbours {
                doc_comment(w, op.summary());
                doc_comment(w, op.description());
                w.line(format_args!("class {};", op.cpp_class()));
            }
        });
    }
    w.blank();
    section(&mut w, "GET_OP_CLASSES", |w| {
        let Some(first) = ops.first() else { return Ok(()) };
        // The id of a class in a namespace can only be declared at global scope.
        let helpers = match ops.iter().any(|op| !op.cpp_namespace().is_empty()) {
            true => Helpers::for_global_header(&first.cpp_name()),
            false => Helpers::for_header(&first.cpp_name()),
        };
        declare_all(w, &ops, &helpers)
    })?;
    if let Some(shards) = Shards::new(&ops, options.shard_count) {
        shards.declare(&mut w);
    }
    Ok(finish(w, &ops))
}

fn defs(input: &Input, options: Options) -> Result<Generated, Error> {
    let models = input.models()?;
    let ops = select(&models, input)?;
    let mut w = file("Op definitions", input.records);
    if let Some(shards) = Shards::new(&ops, options.shard_count) {
        shards.define(&mut w, define_all)?;
    } else {
        let names: Vec<_> = ops.iter().map(|op| op.cpp_name()).collect();
        section(&mut w, "GET_OP_LIST", |w| w.line(names.join(",\n")));
        section(&mut w, "GET_OP_CLASSES", |w| define_all(w, &ops))?;
    }
    Ok(finish(w, &ops))
}

fn finish(w: Writer, ops: &[&Op]) -> Generated {
    let warnings = ops.iter().filter_map(|op| attributes::derivation_warning(op)).collect();
    Generated::new(w, warnings)
}

/// The ops that the options ask for, if all of them can be C++ classes.
fn select<'m, 'r>(
    models: &'m [Model<'r>],
    input: &Input<'_, 'r>,
) -> Result<Vec<&'m Op<'r>>, Error> {
    let ops = input.selection.select(models)?.ops;
    input.contexts[0].require_sound_classes(&ops)?;
    Ok(ops)
}

fn declare_all(w: &mut Writer, ops: &[&Op], helpers: &Helpers) -> Result<(), Diagnostic> {
    let subjects = ops.iter().map(|op| Subject::new(op, Side::Declarations, helpers));
    helpers.provide_for(w, on_threads(ops, helpers, subjects, |subject| declare(&subject))?);
    Ok(())
}

/// The text that `write` makes of each of `items`, of which there is one for each op.
fn on_threads<T: Send>(
    ops: &[&Op],
    helpers: &Helpers,
    items: impl Iterator<Item = T>,
    write: impl Fn(T) -> Result<String, Diagnostic> + Sync,
) -> Result<Vec<Searched>, Diagnostic> {
    let Some(first) = ops.first() else { return Ok(Vec::new()) };
    let threads = &first.record().records().threads;
    let write = |item| write(item).map(|text| helpers.search(text));
    threads.map(ops.len() / FEWEST_OPS_PER_THREAD, items, write).into_iter().collect()
}

fn declare(subject: &Subject) -> Result<String, Diagnostic> {
    let (adaptors, class) = (adaptor::classes(subject)?, class(subject)?);
    let mut w = Writer::with_capacity(INDENT, USUAL_BYTES_PER_OP);
    namespace(&mut w, subject.op.cpp_namespace(), |w| {
        namespace(w, "detail", |w| adaptors.base.write_declaration(w));
        for class in [&adaptors.generic, &adaptors.of_values, &class] {
            w.blank();
            class.write_declaration(w);
        }
    });
    type_ids(&mut w, "DECLARE", subject);
    w.blank();
    Ok(w.finish())
}

fn define_all(w: &mut Writer, ops: &[&Op]) -> Result<(), Diagnostic> {
    let Some(first) = ops.first() else { return Ok(()) };
    let helpers = Helpers::for_source(&first.cpp_name());
    let mut constraints = Constraints::new(&helpers, first.features.ops.expressions_in_summaries);
    // The ops share their constraints. The rest of each op depends on no other.
    let subjects = ops.iter().map(|op| {
        let constraints = constraints.of_parts(op)?;
        Ok(Subject { constraints, ..Subject::new(op, Side::Definitions, &helpers) })
    });
    let mut pieces = on_threads(ops, &helpers, subjects, |it: Result<_, _>| define(&it?))?;
    let mut tests = Writer::new(INDENT);
    constraints.write(&mut tests);
    pieces.insert(0, helpers.search(tests.finish()));
    helpers.provide_for(w, pieces);
    Ok(())
}

fn define(subject: &Subject) -> Result<String, Diagnostic> {
    let (adaptors, class) = (adaptor::classes(subject)?, class(subject)?);
    let mut w = Writer::with_capacity(INDENT, USUAL_BYTES_PER_OP);
    namespace(&mut w, subject.op.cpp_namespace(), |w| {
        table::write(w, subject);
        w.blank();
        namespace(w, "detail", |w| adaptors.base.write_definitions(w));
        adaptors.of_values.write_definitions(w);
        class.write_definitions(w);
        for text in subject.op.extra_definitions() {
            code(w, &substitute(text, &[("cppClass", subject.name)]));
        }
    });
    type_ids(&mut w, "DEFINE", subject);
    w.blank();
    Ok(w.finish())
}

/// Without an id of its own, `Properties` would instantiate the templates that make one from its name.
fn type_ids(w: &mut Writer, verb: &str, subject: &Subject) {
    let (namespace, class) = (subject.op.cpp_namespace(), subject.op.cpp_name());
    type_id(w, verb, namespace, &class);
    if subject.op.has_properties() && !subject.uses_dictionary {
        type_id(w, verb, namespace, &format!("{class}::Properties"));
    }
}

fn class(subject: &Subject) -> Result<Class, Diagnostic> {
    let traits = (subject.side == Side::Declarations).then(|| subject.op.generated_traits());
    let arguments: String = traits.iter().flatten().flat_map(|it| [", ", it.cpp_name()]).collect();
    let base = format!("::mlir::Op<{}{arguments}>", subject.name);
    let mut members = Members::new(Class::new(subject.name).parent(base), subject);
    members.declare(|class| add_constructors(subject, class));
    adaptor::add_aliases(subject, &mut members);
    op_format::add_methods(subject.op, subject.helpers, &mut members.class)?;
    values::add(subject, &mut members);
    attributes::add(subject, &mut members);
    properties::add(subject, &mut members);
    inherent::add(subject, &mut members);
    bytecode::add(subject, &mut members);
    builders::add(subject, &mut members);
    verifier::add(subject, &mut members)?;
    infer::add(subject, &mut members);
    effects::add(subject, &mut members);
    // After the generated methods, which win over an interface's declarations of them.
    hooks::add(subject, &mut members);
    Ok(members.class)
}

/// Repeats the constructors of `Op`. To inherit them, the compiler would declare the constructors of
/// every trait, in every file. As templates, they cost that only where the op is used.
fn add_constructors(subject: &Subject, class: &mut Class) {
    let start = || Method::constructor(subject.name).template("typename OdsBase = Op");
    for (constructor, argument) in [
        (start(), ""),
        (start().param("::std::nullptr_t", "none"), "none"),
        (start().specifier("explicit").param("::mlir::Operation *", "op"), "op"),
    ] {
        class.add(constructor.initialize("OdsBase", argument).inline_body(|_| {}));
    }
}
