//! Attributes that a rule gives to an op whose properties may be unable to hold them.

use super::matcher::fail_if;
use super::term::variable;
use crate::generate::cpp::{Helpers, if_then, literal};
use crate::generate::writer::Writer;
use crate::ods::pattern::{Bound, BuildCall, Node, NodeKind, Pattern, Yield};
use crate::ods::{Argument, Op};

/// An argument of a new op whose class is known only when the rule runs.
pub(super) struct Misfit {
    pub position: usize,
    /// Whether the source has bound it, so that it can be tested before anything is built.
    pub is_matched: bool,
    class: String,
    problem: String,
}

impl Misfit {
    /// A builder that takes each argument by itself has the C++ compiler check their classes.
    pub fn all<'m>(node: &Node<'m>, op: &Op<'m>) -> impl Iterator<Item = Self> {
        let is_unchecked =
            node.build_call(op) != BuildCall::Separate && op.keeps_attributes_in_properties();
        let given = op.arguments().iter().zip(node.children()).filter(move |_| is_unchecked);
        given.enumerate().filter_map(|(position, (argument, child))| {
            let Argument::Attribute(attribute) = argument else { return None };
            let (name, class) = (attribute.name(), attribute.constraint().storage_type());
            let is_matched = matches!(child.kind(), NodeKind::Use)
                && matches!(child.symbol()?.binding.bound, Bound::Attribute(_));
            (class != "::mlir::Attribute" && child.yields() != Yield::Attribute(class)).then(|| {
                let problem = format!("the value for `{name}` of `{}` is no `{class}`", op.name());
                // The class as it is written may mean something only in the op's namespace.
                let class = format!("{}::Properties::{name}Ty", op.cpp_name());
                Misfit { position, is_matched, class, problem }
            })
        })
    }

    pub fn write_test(&self, w: &mut Writer, value: &str, helpers: &Helpers, can_decline: bool) {
        let test = format_args!("{helpers}::isMisfit<{}>({value})", self.class);
        if can_decline {
            fail_if(w, test, &self.problem);
        } else {
            if_then(w, test, format_args!("op0->emitError({});", literal(&self.problem)));
        }
    }
}

/// Keeps the rule from applying where it would drop an attribute of the source.
pub(super) fn refuse_matched(w: &mut Writer, pattern: &Pattern, helpers: &Helpers) {
    let mut nodes = Vec::from_iter(pattern.results().iter().chain(pattern.supplemental()));
    while let Some(node) = nodes.pop() {
        nodes.extend(node.children().iter().chain(node.return_types().unwrap_or_default()));
        let NodeKind::Op(op) = node.kind() else { continue };
        for misfit in Misfit::all(node, op).filter(|it| it.is_matched) {
            if let Some(symbol) = node.children()[misfit.position].symbol() {
                misfit.write_test(w, &variable(symbol.binding), helpers, true);
            }
        }
    }
}
