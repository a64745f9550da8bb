//! Which `build` methods an op has.

use super::Subject;
use super::builder_params::{self as params, Style};
use super::parameter_names::{ParameterNames, name_or};
use crate::emit::cpp::{Method, Param};
use crate::ods::Builder;

/// Where a generated builder gets the result types from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Types {
    OneByOne,
    AllAtOnce,
    Inferred,
    FirstOperand,
    FirstAttribute,
}

#[derive(Clone, Copy)]
pub(super) enum Recipe<'a, 'r> {
    Custom(&'a Builder<'r>),
    /// A parameter for each argument.
    Separate(Style, Types),
    /// A range of operands and a list of attributes, with or without `Properties`.
    Collective {
        takes_properties: bool,
        types: Types,
    },
}

/// The custom builders, and the generated ones that no other covers. The class drops a custom
/// builder that a later custom one covers.
pub(super) fn overloads<'a, 'r>(
    subject: &Subject<'a, 'r>,
    names: &ParameterNames,
) -> Vec<(Method, Recipe<'a, 'r>)> {
    let with_signature = |recipe: Recipe<'a, 'r>| (recipe.signature(subject, names), recipe);
    let custom = subject.op.builders().iter().map(Recipe::Custom);
    let mut kept: Vec<_> = custom.map(with_signature).collect();
    for (method, recipe) in generated(subject).into_iter().map(with_signature) {
        let is_replaced = |(earlier, by): &(Method, Recipe)| {
            earlier.covers(&method) || by.types().is_none() && differ_in_spelling(earlier, &method)
        };
        if !kept.iter().any(is_replaced) {
            kept.retain(|(earlier, _)| !method.covers(earlier));
            kept.push((method, recipe));
        }
    }
    kept
}

/// Whether the types differ only as `Value` and `::mlir::Value` do. C++ would reject such a pair.
fn differ_in_spelling(custom: &Method, generated: &Method) -> bool {
    let bare = |ty: &str| {
        ["::mlir::", "mlir::", "::llvm::", "llvm::", " "]
            .iter()
            .fold(ty.to_owned(), |ty, part| ty.replace(part, ""))
    };
    let is_in_mlir = |ty: &str| ty.starts_with("::mlir::") || ty.starts_with("::llvm::");
    custom.params.len() == generated.params.len()
        && (custom.params.iter().zip(&generated.params))
            .all(|(a, b)| a.ty == b.ty || is_in_mlir(&b.ty) && bare(&a.ty) == bare(&b.ty))
}

/// The generated builders, those that take precedence first.
fn generated<'a, 'r>(subject: &Subject<'a, 'r>) -> Vec<Recipe<'a, 'r>> {
    let op = subject.op;
    let mut recipes = Vec::new();
    if op.skips_default_builders() {
        return recipes;
    }
    let (styles, infers) = (Style::all_of(op), op.inference().has_interface());
    for &style in styles {
        recipes.push(Recipe::Separate(style, Types::OneByOne));
        recipes.extend(infers.then_some(Recipe::Separate(style, Types::Inferred)));
        recipes.push(Recipe::Separate(style, Types::AllAtOnce));
    }
    let with_or_without: &[bool] = if subject.uses_dictionary { &[false] } else { &[false, true] };
    let collective = |types| {
        with_or_without
            .iter()
            .map(move |&takes_properties| Recipe::Collective { takes_properties, types })
    };
    recipes.extend(collective(Types::AllAtOnce));
    if infers && op.successors().is_empty() {
        recipes.extend(collective(Types::Inferred));
    }
    if subject.results.is_fixed() {
        if op.has_trait("::mlir::OpTrait::SameOperandsAndResultType") {
            recipes
                .extend(styles.iter().map(|&style| Recipe::Separate(style, Types::FirstOperand)));
            recipes.extend(collective(Types::FirstOperand));
        }
        if op.has_trait("::mlir::OpTrait::FirstAttrDerivedResultType") && !subject.stored.is_empty()
        {
            recipes.extend(collective(Types::FirstAttribute));
        }
    }
    recipes
}

impl Recipe<'_, '_> {
    /// A custom builder has none.
    pub fn types(self) -> Option<Types> {
        match self {
            Recipe::Custom(_) => None,
            Recipe::Separate(_, types) | Recipe::Collective { types, .. } => Some(types),
        }
    }

    fn signature(self, subject: &Subject, names: &ParameterNames) -> Method {
        let method = Method::new("void", "build")
            .static_()
            .param("::mlir::OpBuilder &", "odsBuilder")
            .param("::mlir::OperationState &", "odsState");
        let method = match self.types() {
            Some(Types::OneByOne) => method.params(params::result_types(subject.op, names)),
            Some(Types::AllAtOnce) => method.param("::mlir::TypeRange", "resultTypes"),
            _ => method,
        };
        match self {
            Recipe::Custom(builder) => {
                let own = builder.parameters().iter().enumerate().map(|(index, given)| Param {
                    default: given.default_value.map(str::to_owned),
                    ..Param::new(given.cpp_type, name_or(given.name, "odsArg", index))
                });
                method.params(own).deprecated(builder.deprecation())
            }
            Recipe::Separate(style, _) => {
                method.params(params::arguments(subject.op, names, style))
            }
            Recipe::Collective { takes_properties, types } => {
                let mut method = method.param("::mlir::ValueRange", "operands");
                if takes_properties {
                    method = method.param("const Properties &", "properties");
                }
                let attributes =
                    Param::new("::llvm::ArrayRef<::mlir::NamedAttribute>", "attributes");
                if takes_region_count(subject, types) {
                    method.params([attributes]).param("unsigned", "numRegions")
                } else {
                    method.params([attributes.with_default("{}")])
                }
            }
        }
    }
}

pub(super) fn takes_region_count(subject: &Subject, types: Types) -> bool {
    types != Types::FirstAttribute && params::has_variadic_region(subject.op)
}
