//! What the user writes by hand: hooks, interface methods, and extra declarations.

use super::members::{Members, inline_as};
use super::subject::{LOGICAL_RESULT, Subject};
use crate::generate::cpp::op_format::parse_method;
use crate::generate::cpp::{Class, Method, literal};

pub(super) fn add(subject: &Subject, members: &mut Members) {
    let op = subject.op;
    add_canonicalization(subject, members);
    members.declare(|class| {
        let name = Method::new("::llvm::StringLiteral", "getOperationName")
            .static_()
            .specifier("constexpr");
        inline_as(class, name, literal(op.name()));
        declare_hooks(subject, class);
        class.declare_interfaces(
            op.traits(),
            |method| method,
            None,
            subject.facts().names_inherited_methods,
        );
        op.extra_declarations().for_each(|code| class.declare(code));
    });
}

fn add_canonicalization(subject: &Subject, members: &mut Members) {
    let hooks = subject.op.hooks();
    let patterns = || {
        let method = Method::new("void", "getCanonicalizationPatterns").static_();
        method
            .param("::mlir::RewritePatternSet &", "results")
            .param("::mlir::MLIRContext *", "context")
    };
    if hooks.canonicalize_method {
        let method =
            Method::new(LOGICAL_RESULT, "canonicalize").static_().param(subject.name, "op");
        members.class.add(method.param("::mlir::PatternRewriter &", "rewriter"));
    }
    if hooks.canonicalizer {
        members.class.add(patterns());
    } else if hooks.canonicalize_method {
        members.define(patterns(), |w| w.line("results.add(canonicalize);"));
    }
}

fn declare_hooks(subject: &Subject, class: &mut Class) {
    let (op, hooks) = (subject.op, subject.op.hooks());
    if op.has_custom_assembly_format() && op.assembly_format().is_none() {
        class.add(parse_method("parse"));
        class.add(Method::new("void", "print").param("::mlir::OpAsmPrinter &", "p"));
    }
    if hooks.verifier {
        class.add(Method::new(LOGICAL_RESULT, "verify"));
    }
    if hooks.region_verifier {
        class.add(Method::new(LOGICAL_RESULT, "verifyRegions"));
    }
    if hooks.folder {
        let fold = |returns| Method::new(returns, "fold").param("FoldAdaptor", "adaptor");
        class.add(if op.results().len() == 1 && subject.results.is_fixed() {
            fold("::mlir::OpFoldResult")
        } else {
            fold(LOGICAL_RESULT).param("::llvm::SmallVectorImpl<::mlir::OpFoldResult> &", "results")
        });
    }
}
