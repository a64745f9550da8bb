//! `parse` and `print` from an op's assembly format.
//!
//! The bodies are mostly calls to the functions in `helpers/op_format.h`, which compile once for a file.

mod dictionaries;
mod keyed;
mod locals;
mod parse_attribute;
mod parser;
mod presence;
mod printer;
mod prop_dict;
mod resolve;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Class, EMIT_ERROR, Helpers, Method};
use crate::diagnostic::Diagnostic;
use crate::ods::Op;
use crate::ods::format::{Element, Format, Kind, TypeOrigin, Typed};

const PARSE_RESULT: &str = "::mlir::ParseResult";

/// Adds the methods that the op's format implements, if it has one.
pub(super) fn add_methods(op: &Op, helpers: &Helpers, class: &mut Class) -> Result<(), Diagnostic> {
    let Some(format) = Format::of(op)? else { return Ok(()) };
    let subject = Subject::new(op, &format);

    let mut outcome = Ok(());
    class.add(helpers.implement(parse_method("parse"), |w| outcome = parser::write(w, &subject)));

    if subject.has_prop_dict() {
        let set = from_attribute_method("setPropertiesFromParsedAttr");
        class.add(helpers.implement(set, |w| prop_dict::write(w, &subject)));
        if op.features.formats.keyed_prop_dict {
            keyed::add_methods(&subject, helpers, class);
        }
    }

    let print = Method::new("void", "print").param("::mlir::OpAsmPrinter &", "_odsPrinter");
    class.add(helpers.implement(print, |w| printer::write(w, &subject)));
    outcome
}

/// The signature of a method that reads an op, or a part of it.
pub(super) fn parse_method(name: &str) -> Method {
    let method = Method::new(PARSE_RESULT, name).static_();
    method.param("::mlir::OpAsmParser &", "parser").param("::mlir::OperationState &", "result")
}

/// The signature of a method that sets an op's `Properties` from an attribute.
pub(super) fn from_attribute_method(name: &str) -> Method {
    let method = Method::new("::llvm::LogicalResult", name).static_().param("Properties &", "prop");
    method.param("::mlir::Attribute", "attr").param(EMIT_ERROR, "emitError")
}

/// An op with its format.
struct Subject<'a, 'r> {
    op: &'a Op<'r>,
    format: &'a Format<'r>,
    /// The format's elements at every depth.
    elements: Vec<&'a Element<'r>>,
    attributes: FxHashSet<usize>,
    properties: FxHashSet<usize>,
    in_functional_type: FxHashSet<Typed>,
    /// The C++ that builds each type that the format leaves out.
    built_types: IndexSet<&'r str, FxBuildHasher>,
    /// Whether the format has the directive `operands`.
    has_operand_list: bool,
}

impl<'a, 'r> Subject<'a, 'r> {
    fn new(op: &'a Op<'r>, format: &'a Format<'r>) -> Self {
        let elements = format.all_elements();
        let (mut attributes, mut properties) = (FxHashSet::default(), FxHashSet::default());
        let mut in_functional_type = FxHashSet::default();
        for element in &elements {
            match element.kind {
                Kind::Attribute { index, .. } => attributes.extend([index]),
                Kind::Property(index) => properties.extend([index]),
                Kind::FunctionalType { inputs, results } => {
                    in_functional_type.extend([inputs, results]);
                }
                _ => {}
            }
        }
        let has_operand_list = elements.iter().any(|it| matches!(it.kind, Kind::Operands));
        let origins = format.types.results.iter().chain(&format.types.operands).flatten();
        let built_types = IndexSet::from_iter(origins.filter_map(|origin| match *origin {
            TypeOrigin::Buildable(call) => Some(call),
            _ => None,
        }));
        Subject {
            op,
            built_types,
            format,
            elements,
            attributes,
            properties,
            in_functional_type,
            has_operand_list,
        }
    }

    fn has(&self, wanted: impl Fn(&Kind<'_>) -> bool) -> bool {
        self.elements.iter().any(|element| wanted(&element.kind))
    }

    /// In an op without a `Properties` type, `prop-dict` stands for nothing.
    fn has_prop_dict(&self) -> bool {
        let op = self.op;
        let has_type = match op.features.ops.empty_properties {
            true => !op.uses_dictionary(),
            false => op.has_properties(),
        };
        has_type && self.has(|kind| matches!(kind, Kind::PropDict))
    }

    fn has_attribute(&self, wanted: usize) -> bool {
        self.attributes.contains(&wanted)
    }

    fn has_property(&self, wanted: usize) -> bool {
        self.properties.contains(&wanted)
    }

    /// The class of a type that may be written without `!dialect.mnemonic`.
    fn stripped_class(&self, typed: Typed, qualified: bool) -> Option<&str> {
        let single = typed.part(self.op).filter(|part| !qualified && !part.arity().is_variable());
        single.map(|part| part.constraint().cpp_type()).filter(|&class| class != "::mlir::Type")
    }

    /// Whether the parser counts the operands under each name for `operandSegmentSizes`.
    fn counts_operands(&self) -> bool {
        self.op.operand_sizes().is_some() && !self.has_operand_list
    }

    /// The attributes in which the parser stores the sizes of groups. `operands` shows no groups.
    fn counted_groups(&self) -> impl Iterator<Item = &'r str> {
        let operands = self.op.operands().iter().filter(|_| !self.has_operand_list);
        operands.filter_map(|operand| operand.constraint().segment_attribute())
    }

    /// The members of `Properties` with sizes that the parser cannot count.
    fn uncounted_sizes(&self) -> impl Iterator<Item = &'static str> {
        let operands = self.op.operand_sizes().filter(|_| !self.counts_operands());
        operands.into_iter().chain(self.op.result_sizes().filter(|_| !self.counts_results()))
    }

    /// Whether the parser counts the results under each name for `resultSegmentSizes`.
    fn counts_results(&self) -> bool {
        self.op.result_sizes().is_some() && self.format.types.results.is_some()
    }
}

/// The call of the op's accessor for `name`, such as `getUpperBoundAttr()`.
fn getter(name: &str, suffix: &str) -> String {
    super::getter(name, suffix) + "()"
}
