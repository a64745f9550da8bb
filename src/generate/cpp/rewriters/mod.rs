//! `rewriters`: a `RewritePattern` for each declarative rule, and `populateWithGenerated`.
//!
//! Users' C++ can see `rewriter`, `op0`, `castedOp0`, `odsLoc` and the bound names. All other
//! variables start with `ods`.

mod build;
mod checks;
mod matcher;
mod misfits;
mod term;

use std::collections::BTreeSet;

use super::helpers::Helpers;
use super::text::INDENT;
use super::{file, literal};
use crate::diagnostic::Error;
use crate::generate::writer::Writer;
use crate::generate::{Generated, Input, generators};
use crate::ods::Model;
use crate::ods::pattern::{Node, NodeKind, Pattern};
use checks::Checks;

generators! {
    /// C++ rewrite patterns, from declarative rules
    "rewriters" => Cpp(rewriters), subjects: &["Pattern"];
}

fn rewriters(input: &Input, (): ()) -> Result<Generated, Error> {
    // A faulty op matters only to the patterns that name it, which report it.
    let model = Model::for_patterns(input.records, input.features);
    let patterns = model.patterns()?;
    let stem = input.records.files().next().and_then(|path| path.file_stem()).unwrap_or_default();
    let helpers = Helpers::for_source(&format!("{} rules", stem.to_string_lossy()));

    let (mut checks, mut classes) = (Checks::new(&helpers), Writer::new(INDENT));
    for pattern in &patterns {
        write_class(&mut classes, pattern, &helpers, &mut checks);
    }
    let mut w = file("Rewrite patterns", input.records);
    checks.write(&mut w);
    helpers.provide(&mut w, |w| w.append(classes.into_pieces()));
    let populate =
        "[[maybe_unused]] void populateWithGenerated(::mlir::RewritePatternSet &patterns) {";
    w.block(populate, "}", |w| {
        for pattern in &patterns {
            w.line(format_args!("patterns.add<{}>(patterns.getContext());", class_name(pattern)));
        }
    });
    Ok(Generated::new(w, Vec::new()))
}

/// The parameter of `populateWithGenerated` would hide a struct of its name.
fn class_name(pattern: &Pattern) -> String {
    let name = pattern.cpp_class();
    if name == "patterns" { format!("struct {name}") } else { name.to_owned() }
}

fn write_class<'m>(
    w: &mut Writer,
    pattern: &Pattern<'m>,
    helpers: &Helpers,
    checks: &mut Checks<'m>,
) {
    let name = pattern.cpp_class();
    w.block(format_args!("struct {name} : ::mlir::RewritePattern {{"), "};\n", |w| {
        let mut built = BTreeSet::new();
        pattern.results().iter().for_each(|result| collect_ops(result, &mut built));
        let built: Vec<_> = built.into_iter().map(|name| literal(name).to_string()).collect();
        let (root, benefit) = (literal(pattern.root().name()), pattern.benefit());
        w.line(format_args!("{name}(::mlir::MLIRContext *context)"));
        w.line(format_args!(
            "    : ::mlir::RewritePattern({root}, {benefit}, context, {{{}}}) {{}}",
            built.join(", ")
        ));
        let open = "::llvm::LogicalResult matchAndRewrite(::mlir::Operation *op0, \
                    ::mlir::PatternRewriter &rewriter) const override {";
        w.block(open, "}", |w| {
            matcher::write(w, pattern, helpers, checks);
            build::write(w, pattern, helpers);
            w.line("return ::mlir::success();");
        });
    });
}

fn collect_ops<'m>(node: &Node<'m>, names: &mut BTreeSet<&'m str>) {
    if let NodeKind::Op(op) = node.kind() {
        names.insert(op.name());
    }
    let types = node.return_types().unwrap_or_default();
    node.children().iter().chain(types).for_each(|child| collect_ops(child, names));
}
