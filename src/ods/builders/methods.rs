//! Which `build` methods an op has.

use super::covering::{Signatures, covers};
pub(crate) use super::parameters::Style;
use super::parameters::{arguments, has_variadic_region, result_types};
use crate::ods::{Builder, Op, Parameter};

/// Where a generated builder gets the result types from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ResultTypes {
    /// It has a parameter for each result.
    OneByOne,
    /// It has one `TypeRange`.
    AllAtOnce,
    /// It calls `inferReturnTypes`.
    Inferred,
    /// All are the first operand's type.
    FirstOperand,
    /// All come from the first attribute.
    FirstAttribute,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Recipe<'a> {
    Custom(&'a Builder<'a>),
    /// A parameter for each argument.
    Separate(Style, ResultTypes),
    /// A range of operands and a list of attributes, with or without `Properties`.
    Collective {
        takes_properties: bool,
        types: ResultTypes,
    },
}

/// A `build` method of an op's C++ class.
#[derive(Clone, Debug)]
pub struct BuildMethod<'a> {
    pub(crate) recipe: Recipe<'a>,
    pub(crate) parameters: Vec<Parameter<'a>>,
}

impl<'a> BuildMethod<'a> {
    /// The parameters after the `OpBuilder` and the `OperationState`. One that takes a part of the
    /// op has that part's declared name.
    pub fn parameters(&self) -> &[Parameter<'a>] {
        &self.parameters
    }

    /// The custom builder that it is, unless it is generated.
    pub fn custom(&self) -> Option<&'a Builder<'a>> {
        match self.recipe {
            Recipe::Custom(builder) => Some(builder),
            _ => None,
        }
    }

    /// Where it gets the result types from, if it is generated.
    pub fn result_types(&self) -> Option<ResultTypes> {
        self.recipe.types()
    }
}

impl Op<'_> {
    /// The `build` methods of its class: the custom ones, then the generated ones.
    /// One is left out if another takes all its calls.
    pub fn build_methods(&self) -> Vec<BuildMethod<'_>> {
        let mut kept = self.custom_builders();
        for method in self.generated_builders() {
            let is_replaced = |earlier: &BuildMethod| {
                covers(&earlier.parameters, &method.parameters, str::eq)
                    || earlier.recipe.types().is_none()
                        && earlier.parameters.len() == method.parameters.len()
                        && covers(&earlier.parameters, &method.parameters, is_respelling)
            };
            if !kept.iter().any(is_replaced) {
                kept.retain(|earlier| !covers(&method.parameters, &earlier.parameters, str::eq));
                kept.push(method);
            }
        }
        kept
    }

    /// The custom builders that no later one covers.
    fn custom_builders(&self) -> Vec<BuildMethod<'_>> {
        let (mut later, mut kept) = (Signatures::default(), Vec::new());
        for builder in self.builders.iter().rev() {
            if !later.cover(builder.parameters()) {
                later.insert(builder.parameters().to_vec());
                kept.push(Recipe::Custom(builder).method(self));
            }
        }
        kept.reverse();
        kept
    }

    /// The builders that it gets unless others cover them, those that take precedence first.
    pub(crate) fn generated_builders(&self) -> Vec<BuildMethod<'_>> {
        if self.skips_default_builders() {
            return Vec::new();
        }
        let mut recipes = Vec::new();
        let (styles, infers) = (Style::all_of(self), self.inference.has_interface());
        for &style in styles {
            recipes.push(Recipe::Separate(style, ResultTypes::OneByOne));
            recipes.extend(infers.then_some(Recipe::Separate(style, ResultTypes::Inferred)));
            recipes.push(Recipe::Separate(style, ResultTypes::AllAtOnce));
        }
        let takes_whole =
            self.features.ops.builders_take_whole_properties && !self.uses_dictionary();
        let with_or_without: &[bool] = if takes_whole { &[false, true] } else { &[false] };
        let collective = |types| {
            with_or_without
                .iter()
                .map(move |&takes_properties| Recipe::Collective { takes_properties, types })
        };
        recipes.extend(collective(ResultTypes::AllAtOnce));
        if infers && self.successors.is_empty() {
            recipes.extend(collective(ResultTypes::Inferred));
        }
        if !self.results.iter().any(|result| result.arity.is_variable()) {
            if self.has_trait("::mlir::OpTrait::SameOperandsAndResultType") {
                recipes.extend(
                    styles.iter().map(|&it| Recipe::Separate(it, ResultTypes::FirstOperand)),
                );
                recipes.extend(collective(ResultTypes::FirstOperand));
            }
            if self.has_trait("::mlir::OpTrait::FirstAttrDerivedResultType")
                && !self.stored_attributes().is_empty()
            {
                recipes.extend(collective(ResultTypes::FirstAttribute));
            }
        }
        recipes.into_iter().map(|recipe| recipe.method(self)).collect()
    }
}

/// Whether the types differ at most as `Value` and `::mlir::Value` do.
pub(crate) fn is_same_unqualified(one: &str, other: &str) -> bool {
    let parts = ["::mlir::", "mlir::", "::llvm::", "llvm::", " "];
    let bare = |ty: &str| parts.iter().fold(ty.to_owned(), |ty, part| ty.replace(part, ""));
    bare(one) == bare(other)
}

/// Whether a custom builder's type is surely the generated one. C++ would reject such a pair.
fn is_respelling(custom: &str, generated: &str) -> bool {
    let is_in_mlir = generated.starts_with("::mlir::") || generated.starts_with("::llvm::");
    custom == generated || is_in_mlir && is_same_unqualified(custom, generated)
}

impl<'a> Recipe<'a> {
    /// A custom builder has none.
    pub fn types(self) -> Option<ResultTypes> {
        match self {
            Recipe::Custom(_) => None,
            Recipe::Separate(_, types) | Recipe::Collective { types, .. } => Some(types),
        }
    }

    fn method(self, op: &Op<'a>) -> BuildMethod<'a> {
        let mut parameters = match self.types() {
            Some(ResultTypes::OneByOne) => result_types(op),
            Some(ResultTypes::AllAtOnce) => {
                vec![Parameter::new("::mlir::TypeRange", "resultTypes")]
            }
            _ => Vec::new(),
        };
        match self {
            Recipe::Custom(builder) => parameters.extend(builder.parameters()),
            Recipe::Separate(style, _) => parameters.extend(arguments(op, style)),
            Recipe::Collective { takes_properties, types } => {
                parameters.push(Parameter::new("::mlir::ValueRange", "operands"));
                if takes_properties {
                    parameters.push(Parameter::new("const Properties &", "properties"));
                }
                let list = Parameter::new("::llvm::ArrayRef<::mlir::NamedAttribute>", "attributes");
                if takes_region_count(op, types) {
                    parameters.extend([list, Parameter::new("unsigned", "numRegions")]);
                } else {
                    parameters.push(Parameter { default_value: Some("{}"), ..list });
                }
            }
        }
        BuildMethod { recipe: self, parameters }
    }
}

pub(crate) fn takes_region_count(op: &Op, types: ResultTypes) -> bool {
    types != ResultTypes::FirstAttribute && has_variadic_region(op)
}
