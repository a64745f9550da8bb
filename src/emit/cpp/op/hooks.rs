//! What the user writes by hand: hooks, interface methods, and extra declarations and definitions.

use rustc_hash::FxHashSet;

use super::members::{Members, inline_as};
use super::subject::{LOGICAL_RESULT, Side, Subject};
use crate::emit::cpp::{Class, Method, Param, literal, substitute};
use crate::ods::Trait;

pub(super) fn add(subject: &Subject, members: &mut Members) {
    let op = subject.op;
    add_canonicalization(subject, members);
    members.declare(|class| {
        let name = Method::new("::llvm::StringLiteral", "getOperationName")
            .static_()
            .specifier("constexpr");
        inline_as(class, name, format_args!("::llvm::StringLiteral({})", literal(op.name())));
        declare_hooks(subject, class);
        let mut inherited = FxHashSet::default();
        op.traits()
            .iter()
            .for_each(|found| declare_interface(subject, found, &mut inherited, class));
        op.extra_declarations().for_each(|code| class.declare(code));
    });
    if subject.side == Side::Definitions {
        for code in op.extra_definitions() {
            members.class.define(substitute(code, &[("cppClass", subject.name)]));
        }
    }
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
        let parse = Method::new("::mlir::ParseResult", "parse").static_();
        class.add(
            parse
                .param("::mlir::OpAsmParser &", "parser")
                .param("::mlir::OperationState &", "result"),
        );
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

/// `inherited` holds the `using`s so far, which C++ allows once each. An op may list an interface twice.
fn declare_interface(
    subject: &Subject,
    found: &Trait,
    inherited: &mut FxHashSet<String>,
    class: &mut Class,
) {
    let (Some(interface), Some(base), true) =
        (found.interface(), found.cpp_name(), found.declares_methods())
    else {
        return;
    };
    let declared = FxHashSet::from_iter(found.declared_methods());
    for method in interface.methods() {
        if declared.contains(&method) {
            let params =
                method.parameters().into_iter().map(|given| Param::new(given.cpp_type, given.name));
            let declaration = Method::new(method.return_type(), method.name()).params(params);
            class.add(if method.is_static() { declaration.static_() } else { declaration });
        } else if method.body().is_none() {
            // A method of the same name in the op must not hide the default implementation.
            let member = format!("{base}<{}>::{}", subject.name, method.name());
            if inherited.insert(member.clone()) {
                class.using(member);
            }
        }
    }
}
