//! All traits of an op's C++ class: those that its def lists, and those that MLIR adds.

use rustc_hash::FxHashSet;

use super::names_cpp_trait;
use crate::ods::{Arity, Effect, Named, Op, Operand, Origin, Part, Trait, TraitKind, one_line};

const ASM_INTERFACE: &str = "::mlir::OpAsmOpInterface::Trait";

/// One template argument of the `::mlir::Op<...>` that an op's class derives from.
#[derive(Clone, Debug)]
pub struct CppTrait<'a> {
    op: &'a Op<'a>,
    cpp_name: String,
    cause: Cause<'a>,
}

/// Why an op's class has a [`CppTrait`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Cause<'a> {
    /// It states the number of regions.
    RegionCount,
    /// It states the number of results.
    ResultCount,
    /// It states the number of successors.
    SuccessorCount,
    /// It states the number of operands.
    OperandCount,
    /// It states the C++ type of the only result.
    ResultType,
    /// Every op has `OpInvariants`, which verifies its constraints.
    Invariants,
    /// The op has properties, which the bytecode interface reads and writes.
    Properties,
    /// It is among [`Op::traits`]: listed, or implied by inference.
    Trait(&'a Trait<'a>),
    /// The op has several results, and this is the first with a name.
    ResultName(Part),
    /// This is the op's first derived attribute.
    DerivedAttribute(Part),
    /// This is the first effect of its family on a part of the op.
    Effect(Effect<'a>, Part),
    /// This is the op's first operand, or its first result, that is a token.
    Token(Part),
}

impl Op<'_> {
    /// The traits of the C++ class that the input's MLIR release makes, in the class's order.
    /// A trait that has several causes comes once, with the first.
    pub fn cpp_traits(&self) -> Vec<CppTrait<'_>> {
        let is_admitted = self.dialect_uses_properties() || !self.properties.is_empty();
        self.class_traits(self.features.ops.properties && is_admitted)
    }

    /// The traits of the class that tdr writes. It keeps group sizes
    /// in properties whatever the dialect says.
    pub(crate) fn generated_traits(&self) -> Vec<CppTrait<'_>> {
        self.class_traits(true)
    }

    fn class_traits(&self, may_have_properties: bool) -> Vec<CppTrait<'_>> {
        let (mut traits, mut seen) = (Vec::new(), FxHashSet::default());
        let mut add = |cpp_name: &str, cause| {
            if seen.insert(cpp_name.to_owned()) {
                traits.push(CppTrait { op: self, cpp_name: cpp_name.to_owned(), cause });
            }
        };
        let listed = self.traits.iter().filter(|it| it.has_class());
        let listed = listed.filter_map(|it| Some((it, it.cpp_name()?)));

        let is_plural = self.features.ops.invariants_trait;
        // Traits are verified in order. Counts come first, so that all others can rely on them.
        add(&Count::of("Region", &self.regions).cpp_name(is_plural), Cause::RegionCount);
        add(&Count::of("Result", &self.results).cpp_name(is_plural), Cause::ResultCount);
        if let [only @ Named { arity: Arity::Single, .. }] = self.results[..] {
            let ty = only.constraint.cpp_type();
            add(&format!("::mlir::OpTrait::OneTypedResult<{ty}>::Impl"), Cause::ResultType);
        }
        add(&Count::of("Successor", &self.successors).cpp_name(is_plural), Cause::SuccessorCount);
        add(&Count::of("Operand", &self.operands).cpp_name(is_plural), Cause::OperandCount);
        for (found, cpp_name) in listed.clone() {
            if found.kind() == TraitKind::Native && found.record().is_a("StructuralOpTrait") {
                add(cpp_name, Cause::Trait(found));
            }
        }
        if self.features.ops.invariants_trait {
            add("::mlir::OpTrait::OpInvariants", Cause::Invariants);
        }
        if may_have_properties && self.has_properties() {
            add("::mlir::BytecodeOpInterface::Trait", Cause::Properties);
        }
        listed.for_each(|(found, cpp_name)| add(cpp_name, Cause::Trait(found)));
        if let Some(at) = self.first_token(&self.operands) {
            add("::mlir::OpTrait::TokenConsumerTrait", Cause::Token(Part::Operand(at)));
        }
        if let Some(at) = self.first_token(&self.results) {
            add("::mlir::OpTrait::TokenProducerTrait", Cause::Token(Part::Result(at)));
        }
        if let Some(result) = self.first_printed_result_name() {
            add(ASM_INTERFACE, Cause::ResultName(result));
        }
        if let Some(at) = self.attributes.iter().position(|it| it.constraint.is_derived()) {
            let cause = Cause::DerivedAttribute(Part::Attribute(at));
            add("::mlir::DerivedAttributeOpInterface::Trait", cause);
        }
        for (effect, part) in self.effects_on_parts() {
            add(&effect.interface_trait(), Cause::Effect(effect, part));
        }
        traits
    }

    /// A constraint that only admits tokens among other types, such as an `AnyTypeOf`, is none.
    fn first_token(&self, values: &[Operand]) -> Option<usize> {
        let is_token = |value: &Operand| value.constraint.cpp_type() == "::mlir::TokenType";
        self.features.ops.token_traits.then(|| values.iter().position(is_token))?
    }

    /// The first result that the printer shows under its declared name.
    pub(crate) fn first_printed_result_name(&self) -> Option<Part> {
        let named = self.results.iter().position(|result| !result.name.is_empty());
        named.filter(|_| self.results.len() > 1 && !self.has_trait(ASM_INTERFACE)).map(Part::Result)
    }
}

impl<'a> CppTrait<'a> {
    /// The C++, such as `::mlir::OpTrait::NOperands<2>::Impl`.
    pub fn cpp_name(&self) -> &str {
        &self.cpp_name
    }

    /// Why the class has it.
    pub fn cause(&self) -> Cause<'a> {
        self.cause
    }

    /// Whether it only restates the op's shape, as the counts and `OpInvariants` do.
    pub(crate) fn is_routine(&self) -> bool {
        !matches!(
            self.cause,
            Cause::Trait(_)
                | Cause::ResultName(_)
                | Cause::DerivedAttribute(_)
                | Cause::Effect(..)
                | Cause::Token(_)
        )
    }

    /// The name that a `.td` file would use, or else a short form of the C++: `NOperands<2>`.
    pub fn name(&self) -> String {
        let record = match self.cause {
            Cause::Trait(found) => Some(found.record()),
            Cause::Effect(effect, _) => effect.interface(),
            _ => None,
        };
        record.map(|it| one_line(&it.as_written())).unwrap_or_else(|| {
            let name = self.cpp_name.trim_start_matches("::mlir::").trim_start_matches("OpTrait::");
            name.trim_end_matches("::Impl").trim_end_matches("::Trait").to_owned()
        })
    }

    /// The cause in words, such as ``operand `memref` has MemRead``.
    pub fn reason(&self) -> String {
        let op = self.op;
        match self.cause {
            Cause::RegionCount => Count::of("Region", &op.regions).reason(),
            Cause::ResultCount => Count::of("Result", &op.results).reason(),
            Cause::SuccessorCount => Count::of("Successor", &op.successors).reason(),
            Cause::OperandCount => Count::of("Operand", &op.operands).reason(),
            Cause::ResultType => {
                format!("the only result is {}", one_line(&op.results[0].constraint.as_written()))
            }
            Cause::Invariants => "every op has it, to verify its constraints".to_owned(),
            Cause::Properties => "the op keeps data in properties".to_owned(),
            Cause::Trait(found) => match found.origin() {
                Origin::Listed => format!("the op lists {}", self.name()),
                // A list without a name would spell out all its members for each of them.
                Origin::List(list) if list.is_anonymous() => {
                    format!("the op has {} from a list", self.name())
                }
                Origin::List(list) => format!("the op has {} from {}", self.name(), list.name()),
                Origin::Base(of) => {
                    format!("the op has {} as a base of {}", self.name(), of.name())
                }
                Origin::Implied => ALL_TYPES_KNOWN.to_owned(),
            },
            Cause::ResultName(part) => format!("{} is one of several, and named", op.label(part)),
            Cause::DerivedAttribute(part) => format!("{} is derived", op.label(part)),
            Cause::Effect(effect, part) => format!("{} has {}", op.label(part), effect.name()),
            Cause::Token(part) => format!("{} is a token", op.label(part)),
        }
    }

    pub(crate) fn answers_to(&self, name: &str) -> bool {
        names_cpp_trait(name, &self.cpp_name)
    }
}

/// Why inference implies its interface.
pub(crate) const ALL_TYPES_KNOWN: &str = "ODS knows every result type";

/// How many parts of one kind an op has.
struct Count {
    kind: &'static str,
    fixed: usize,
    may_be_more: bool,
}

impl Count {
    fn of<C>(kind: &'static str, groups: &[Named<C>]) -> Self {
        let fixed = groups.iter().filter(|group| group.arity == Arity::Single).count();
        Count { kind, fixed, may_be_more: fixed < groups.len() }
    }

    fn cpp_name(self, is_plural: bool) -> String {
        let Count { kind, fixed, may_be_more } = self;
        match (fixed, may_be_more) {
            (0, true) => format!("::mlir::OpTrait::Variadic{kind}s"),
            (_, true) => format!("::mlir::OpTrait::AtLeastN{kind}s<{fixed}>::Impl"),
            (0, false) if !is_plural && kind != "Operand" => {
                format!("::mlir::OpTrait::Zero{kind}")
            }
            (0, false) => format!("::mlir::OpTrait::Zero{kind}s"),
            (1, false) => format!("::mlir::OpTrait::One{kind}"),
            (_, false) => format!("::mlir::OpTrait::N{kind}s<{fixed}>::Impl"),
        }
    }

    fn reason(self) -> String {
        let (noun, plural) = (self.kind.to_lowercase(), if self.fixed == 1 { "" } else { "s" });
        match (self.fixed, self.may_be_more) {
            (0, true) => format!("the op has only optional or variadic {noun}s"),
            (0, false) => format!("the op has no {noun}s"),
            (fixed, true) => format!("the op has at least {fixed} {noun}{plural}"),
            (fixed, false) => format!("the op has {fixed} {noun}{plural}"),
        }
    }
}
