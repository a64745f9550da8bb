//! Which `build` methods an op has.

pub(crate) use super::build_parameters::Style;
use super::build_parameters::{arguments, has_variadic_region, result_types};
use super::{Builder, Op, Parameter};

/// Where a generated builder gets the result types from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Types {
    OneByOne,
    AllAtOnce,
    Inferred,
    FirstOperand,
    FirstAttribute,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Recipe<'a> {
    Custom(&'a Builder<'a>),
    /// A parameter for each argument.
    Separate(Style, Types),
    /// A range of operands and a list of attributes, with or without `Properties`.
    Collective {
        takes_properties: bool,
        types: Types,
    },
}

/// A `build` method of an op's C++ class.
#[derive(Clone, Debug)]
pub(crate) struct BuildMethod<'a> {
    pub(crate) recipe: Recipe<'a>,
    pub(crate) parameters: Vec<Parameter<'a>>,
}

impl Op<'_> {
    /// The custom builders, and the generated ones that no other covers. The class drops a custom
    /// builder that a later custom one covers.
    pub(crate) fn build_methods(&self) -> Vec<BuildMethod<'_>> {
        let mut kept: Vec<_> =
            self.builders.iter().map(|it| Recipe::Custom(it).method(self)).collect();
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

    /// The builders that it gets unless others cover them, those that take precedence first.
    pub(super) fn generated_builders(&self) -> Vec<BuildMethod<'_>> {
        if self.skips_default_builders() {
            return Vec::new();
        }
        let mut recipes = Vec::new();
        let (styles, infers) = (Style::all_of(self), self.inference.has_interface());
        for &style in styles {
            recipes.push(Recipe::Separate(style, Types::OneByOne));
            recipes.extend(infers.then_some(Recipe::Separate(style, Types::Inferred)));
            recipes.push(Recipe::Separate(style, Types::AllAtOnce));
        }
        let with_or_without: &[bool] =
            if self.uses_dictionary() { &[false] } else { &[false, true] };
        let collective = |types| {
            with_or_without
                .iter()
                .map(move |&takes_properties| Recipe::Collective { takes_properties, types })
        };
        recipes.extend(collective(Types::AllAtOnce));
        if infers && self.successors.is_empty() {
            recipes.extend(collective(Types::Inferred));
        }
        if !self.results.iter().any(|result| result.arity.is_variable()) {
            if self.has_trait("::mlir::OpTrait::SameOperandsAndResultType") {
                recipes.extend(styles.iter().map(|&it| Recipe::Separate(it, Types::FirstOperand)));
                recipes.extend(collective(Types::FirstOperand));
            }
            if self.has_trait("::mlir::OpTrait::FirstAttrDerivedResultType")
                && self.has_stored_attributes()
            {
                recipes.extend(collective(Types::FirstAttribute));
            }
        }
        recipes.into_iter().map(|recipe| recipe.method(self)).collect()
    }
}

/// Whether a function with `own` takes every call of one with `other`, if `same` compares types.
pub(super) fn covers(own: &[Parameter], other: &[Parameter], same: fn(&str, &str) -> bool) -> bool {
    own.split_at_checked(other.len()).is_some_and(|(shared, extra)| {
        shared.iter().zip(other).all(|(ours, theirs)| same(ours.cpp_type, theirs.cpp_type))
            && extra.iter().all(|parameter| parameter.default_value.is_some())
    })
}

/// Whether the types differ at most as `Value` and `::mlir::Value` do.
pub(super) fn is_same_unqualified(one: &str, other: &str) -> bool {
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
    pub fn types(self) -> Option<Types> {
        match self {
            Recipe::Custom(_) => None,
            Recipe::Separate(_, types) | Recipe::Collective { types, .. } => Some(types),
        }
    }

    fn method(self, op: &Op<'a>) -> BuildMethod<'a> {
        let mut parameters = match self.types() {
            Some(Types::OneByOne) => result_types(op),
            Some(Types::AllAtOnce) => vec![Parameter::new("::mlir::TypeRange", "resultTypes")],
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

pub(crate) fn takes_region_count(op: &Op, types: Types) -> bool {
    types != Types::FirstAttribute && has_variadic_region(op)
}
