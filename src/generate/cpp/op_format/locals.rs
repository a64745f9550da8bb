//! The variables in which a parser keeps what it has read.

use super::Subject;
use crate::generate::cpp::steps::Steps;
use crate::ods::Arity;
use crate::ods::format::{Kind, Typed};

// No name of an op's part gives one of these, as its variables have other suffixes.
pub(super) const ALL_OPERANDS: &str = "odsOperandList";
pub(super) const ALL_OPERAND_TYPES: &str = "odsOperandTypeList";
const ALL_RESULT_TYPES: &str = "odsResultTypeList";
pub(super) const ALL_REGIONS: &str = "odsRegionList";
pub(super) const ALL_SUCCESSORS: &str = "odsSuccessorList";

/// One type, or a list of them, as a C++ expression.
pub(super) enum Types {
    One(String),
    /// It converts to `ArrayRef<Type>`.
    List(String),
}

impl Types {
    /// The expression. One type converts to a list too.
    pub fn text(&self) -> &str {
        let (Types::One(text) | Types::List(text)) = self;
        text
    }
}

/// Users' strings in `custom` can name these variables, so the suffixes are the familiar ones.
impl Subject<'_, '_> {
    pub(super) fn declare_locals(&self, steps: &mut Steps<'_>) {
        let op = self.op;
        for element in &self.elements {
            let mut declare = |ty: &str, name: &str| steps.line(format_args!("{ty} {name};"));
            match element.kind {
                Kind::Operand(index) => {
                    let ty = match op.operands()[index].arity() {
                        Arity::Single => "_ods::Operand",
                        Arity::Optional => "_ods::OptionalOperand",
                        Arity::Variadic => "_ods::Operands",
                        Arity::VariadicOfVariadic => "_ods::OperandGroups",
                    };
                    declare(ty, &self.operand_local(index));
                }
                Kind::Attribute { index, .. } => {
                    let ty = op.attributes()[index].constraint().storage_type();
                    declare(ty, &self.attribute_local(index));
                }
                Kind::Region(index) => {
                    let is_list = op.regions()[index].arity().is_variable();
                    let ty = if is_list { "_ods::Regions" } else { "_ods::OwnedRegion" };
                    declare(ty, &self.region_local(index));
                }
                Kind::Successor(index) if op.successors()[index].arity().is_variable() => {
                    declare("_ods::Successors", &self.successor_local(index));
                }
                Kind::Successor(index) => {
                    declare(
                        "::mlir::Block",
                        &format!("*{} = nullptr", self.successor_local(index)),
                    );
                }
                Kind::Operands => declare("_ods::Operands", ALL_OPERANDS),
                Kind::Regions => declare("_ods::Regions", ALL_REGIONS),
                Kind::Successors => declare("_ods::Successors", ALL_SUCCESSORS),
                Kind::Type { of, .. } => {
                    let ty = match of.arity(op) {
                        Arity::Single | Arity::Optional => "::mlir::Type",
                        Arity::Variadic => "_ods::Types",
                        Arity::VariadicOfVariadic => "_ods::TypeGroups",
                    };
                    declare(ty, &self.type_local(of));
                }
                Kind::FunctionalType { inputs, results } => {
                    for typed in [inputs, results] {
                        declare("::llvm::ArrayRef<::mlir::Type>", &self.type_local(typed));
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn operand_local(&self, index: usize) -> String {
        format!("{}Operands", self.op.operands()[index].name())
    }

    pub(super) fn attribute_local(&self, index: usize) -> String {
        format!("{}Attr", self.op.attributes()[index].name())
    }

    pub(super) fn region_local(&self, index: usize) -> String {
        format!("{}Regions", self.op.regions()[index].name())
    }

    pub(super) fn successor_local(&self, index: usize) -> String {
        format!("{}Successors", self.op.successors()[index].name())
    }

    pub(super) fn type_local(&self, typed: Typed) -> String {
        match typed.part(self.op) {
            Some(part) => format!("{}Types", part.name()),
            None if typed == Typed::AllOperands => ALL_OPERAND_TYPES.to_owned(),
            None => ALL_RESULT_TYPES.to_owned(),
        }
    }

    /// The operands that were read under one name, converting to an `ArrayRef`.
    pub(super) fn parsed_operands(&self, index: usize) -> String {
        let local = self.operand_local(index);
        match self.op.operands()[index].arity() {
            Arity::Single | Arity::Variadic => format!("{local}.value"),
            Arity::Optional => format!("_ods::operandIfAny({local})"),
            Arity::VariadicOfVariadic => format!("_ods::flatten({local}.value)"),
        }
    }

    /// The types that were read. `functional-type` can give any number.
    pub(super) fn parsed_types(&self, typed: Typed) -> Types {
        let local = self.type_local(typed);
        match typed.arity(self.op) {
            _ if self.is_in_functional_type(typed) => Types::List(local),
            Arity::Single => Types::One(local),
            Arity::Optional => Types::List(format!("_ods::typeIfAny({local})")),
            Arity::Variadic => Types::List(local),
            Arity::VariadicOfVariadic => Types::List(format!("_ods::flatten({local})")),
        }
    }

    /// The type of a single or optional value, which is null if none was read.
    pub(super) fn parsed_type(&self, typed: Typed) -> String {
        let local = self.type_local(typed);
        if self.is_in_functional_type(typed) { format!("_ods::firstType({local})") } else { local }
    }

    pub(super) fn is_in_functional_type(&self, typed: Typed) -> bool {
        self.in_functional_type.contains(&typed)
    }
}
