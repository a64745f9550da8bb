//! Lints on traits that do not fit their op.

use rustc_hash::FxHashSet;

use super::{finding, lint};
use crate::diagnostic::{Diagnostic, Hint, did_you_mean};
use crate::ods::text::naming::label;
use crate::ods::{Arity, Interface, Method, Op, Operand, Origin, Trait};

lint! {
    /// An op is `ConstantLike`, but has operands, or not exactly one result.
    ///
    /// The trait checks both with a `static_assert`, so the C++ does not compile. A constant keeps
    /// its value in an attribute.
    ///
    /// ```diff
    ///  def Shop_PriceOp : Shop_Op<"price", [ConstantLike]> {
    /// -  let arguments = (ins I32:$value);
    /// +  let arguments = (ins I32Attr:$value);
    ///    let results = (outs AnyType:$price);
    ///  }
    /// ```
    CONSTANT_LIKE_SHAPE = "constant-like-shape", Warn, InOp(constant_like_shape)
}

fn constant_like_shape(op: &Op) -> Vec<Diagnostic> {
    let operands = match op.operands.len() {
        0 => None,
        1 => Some("an operand".to_owned()),
        count => Some(format!("{count} operands")),
    };
    let results = match &op.results[..] {
        [only] if only.arity == Arity::Single => None,
        [_] => Some("a result of variable length".to_owned()),
        results => Some(format!("{} results", results.len())),
    };
    let faults: Vec<_> = operands.into_iter().chain(results).collect();
    if faults.is_empty() || !op.has_trait("::mlir::OpTrait::ConstantLike") {
        return Vec::new();
    }
    let problem = format!("is `ConstantLike`, but has {}", faults.join(" and "));
    vec![finding(op, problem, "a constant has one result and no operands")]
}

lint! {
    /// An op is `Pure` or has `NoMemoryEffect`, and also lists an effect.
    ///
    /// MLIR sees the effect, so the trait does not mean what it says. `Pure` still lets passes run
    /// the op speculatively.
    ///
    /// ```diff
    ///  include "mlir/Interfaces/SideEffectInterfaces.td"
    /// -def Shop_FillOp : Shop_Op<"fill", [Pure]> {
    /// +def Shop_FillOp : Shop_Op<"fill"> {
    ///    let arguments = (ins Arg<AnyType, "the shelf", [MemWrite]>:$shelf);
    ///  }
    /// ```
    CONTRADICTORY_EFFECTS = "contradictory-effects", Warn, InOp(contradictory_effects)
}

fn contradictory_effects(op: &Op) -> Vec<Diagnostic> {
    let report = |found: &Trait| {
        let (family, mut effects) = found.side_effects()?;
        let denial = match found.origin() {
            _ if effects.next().is_some() => return None,
            Origin::List(list) => list.as_written(),
            _ => found.record().as_written(),
        };
        let effect = op.effects_by_family().get(family)?.first()?.0.name();
        let problem = format!("has `{denial}`, but also the effect `{effect}`");
        Some(finding(
            op,
            problem,
            format!("MLIR sees the effect, so remove `{denial}` or the effect"),
        ))
    };
    op.traits.iter().find_map(report).into_iter().collect()
}

lint! {
    /// A stock trait needs an operand, result, region or attribute that the op lacks.
    ///
    /// `Symbol` needs an attribute `sym_name`, `SymbolTable` exactly one region, and a trait such
    /// as `SameOperandsShape` an operand. Without it, no such op is valid.
    ///
    /// ```diff
    ///  include "mlir/IR/SymbolInterfaces.td"
    ///  def Shop_CatalogOp : Shop_Op<"catalog", [SymbolTable]> {
    ///    let summary = "Holds the articles";
    /// +  let regions = (region SizedRegion<1>:$body);
    ///  }
    /// ```
    UNMET_TRAIT = "unmet-trait", Warn, InOp(unmet_trait)
}

/// What stock traits need, the test for it, and the C++ names of those traits.
type Need = (&'static str, fn(&Op) -> bool, &'static [&'static str]);

const NEEDS: [Need; 4] = [
    ("an attribute `sym_name`", may_name_itself, &["SymbolOpInterface::Trait"]),
    (
        "an operand",
        |op| !op.operands.is_empty(),
        &[
            "OpTrait::IsIdempotent",
            "OpTrait::IsInvolution",
            "OpTrait::SameOperandsAndResultElementType",
            "OpTrait::SameOperandsAndResultShape",
            "OpTrait::SameOperandsElementType",
            "OpTrait::SameOperandsShape",
        ],
    ),
    (
        "a result",
        |op| !op.results.is_empty(),
        &[
            "OpTrait::IsIdempotent",
            "OpTrait::IsInvolution",
            "OpTrait::SameOperandsAndResultElementType",
            "OpTrait::SameOperandsAndResultShape",
            "OpTrait::SameOperandsAndResultType",
        ],
    ),
    (
        "exactly one region",
        |op| op.regions.len() == 1 || op.regions.iter().any(|it| it.arity.is_variable()),
        &["OpTrait::SymbolTable"],
    ),
];

/// Hand-written C++ can give a symbol its name in other ways.
fn may_name_itself(op: &Op) -> bool {
    let signs = ["isOptionalSymbol", "getNameAttr", "sym_name"];
    op.named_parts().any(|(name, _)| name == "sym_name")
        || op.has_custom_assembly_format()
        || !op.builders().is_empty()
        || op.assembly_format().is_some_and(|format| format.contains("custom<"))
        || op.extra_declarations().any(|code| signs.iter().any(|sign| code.contains(sign)))
        || op.traits.iter().flat_map(Trait::requested_methods).any(|name| signs.contains(&name))
}

fn unmet_trait(op: &Op) -> Vec<Diagnostic> {
    let report = |found: &Trait| {
        let name = found.cpp_name()?.strip_prefix("::mlir::")?;
        let (need, ..) =
            NEEDS.iter().find(|(_, is_met, names)| names.contains(&name) && !is_met(op))?;
        let problem = format!("has `{}`, which needs {need}", found.record().as_written());
        Some(finding(op, problem, "without it no such op is valid, so add it or remove the trait"))
    };
    op.traits.iter().filter_map(report).collect()
}

/// The operands or the results of an op, and the two traits that can size their groups.
struct Side {
    what: &'static str,
    variable: Vec<String>,
    size_traits: [&'static str; 2],
    present: Vec<&'static str>,
}

fn sides(op: &Op) -> [Side; 2] {
    let side = |what, values: &[Operand], size_traits: [&'static str; 2]| {
        let variable = values.iter().enumerate().filter(|(_, value)| value.arity.is_variable());
        let variable = variable.map(|(index, value)| label(index, value.name)).collect();
        let is_present = |name: &&str| op.has_trait(&format!("::mlir::OpTrait::{name}"));
        let present = size_traits.into_iter().filter(is_present).collect();
        Side { what, variable, size_traits, present }
    };
    [
        side("operand", &op.operands, ["AttrSizedOperandSegments", "SameVariadicOperandSize"]),
        side("result", &op.results, ["AttrSizedResultSegments", "SameVariadicResultSize"]),
    ]
}

lint! {
    /// Several operand or result groups have a variable length, and no trait gives their sizes.
    ///
    /// The getters cannot tell where a group ends, so C++ cannot be generated.
    /// `AttrSizedOperandSegments` stores the sizes, and `SameVariadicOperandSize` says that they
    /// are equal. Results have two such traits too.
    ///
    /// ```diff
    /// -def Shop_SwapOp : Shop_Op<"swap"> {
    /// +def Shop_SwapOp : Shop_Op<"swap", [AttrSizedOperandSegments]> {
    ///    let arguments = (ins Variadic<I32>:$given, Variadic<I32>:$taken);
    ///  }
    /// ```
    MISSING_SIZE_TRAIT = "missing-size-trait", Deny, InOp(missing_size_trait)
}

fn missing_size_trait(op: &Op) -> Vec<Diagnostic> {
    let report = |Side { what, variable, size_traits: [stored, equal], present }| {
        (variable.len() > 1 && present.is_empty()).then(|| {
            let names = variable.join(", ");
            let problem =
                format!("has several {what}s of variable length ({names}) and no size trait");
            finding(op, problem, format!("add `{stored}`, or `{equal}` if all have one length"))
        })
    };
    sides(op).into_iter().filter_map(report).collect()
}

lint! {
    /// An op stores the sizes of its operand or result groups, though they are known.
    ///
    /// `AttrSized...Segments` needs two or more groups of variable length, and cannot stand beside
    /// `SameVariadic...Size`. Otherwise C++ cannot be generated.
    ///
    /// ```diff
    /// -def Shop_SellOp : Shop_Op<"sell", [AttrSizedOperandSegments]> {
    /// +def Shop_SellOp : Shop_Op<"sell"> {
    ///    let arguments = (ins I32:$till, Variadic<I32>:$items);
    ///  }
    /// ```
    NEEDLESS_SIZE_TRAIT = "needless-size-trait", Deny, InOp(needless_size_trait)
}

fn needless_size_trait(op: &Op) -> Vec<Diagnostic> {
    let report = |Side { what, variable, size_traits: [stored, equal], present }| {
        if present == [stored, equal] {
            Some(finding(op, format!("has both `{stored}` and `{equal}`"), "keep one of them"))
        } else if present == [stored] && variable.len() < 2 {
            let problem = format!("has `{stored}`, but fewer than two {what}s of variable length");
            Some(finding(op, problem, "remove the trait"))
        } else {
            None
        }
    };
    sides(op).into_iter().filter_map(report).collect()
}

lint! {
    /// `DeclareOpInterfaceMethods` names a method that the interface lacks.
    ///
    /// The name declares nothing, so your definition of the method in C++ does not compile.
    ///
    /// ```diff
    ///  def Priced : OpInterface<"Priced"> {
    ///    let methods = [InterfaceMethod<"", "int", "getPrice", (ins), "", "return 0;">];
    ///  }
    /// -def Shop_SellOp : Shop_Op<"sell", [DeclareOpInterfaceMethods<Priced, ["getPrize"]>]>;
    /// +def Shop_SellOp : Shop_Op<"sell", [DeclareOpInterfaceMethods<Priced, ["getPrice"]>]>;
    /// ```
    UNKNOWN_INTERFACE_METHOD = "unknown-interface-method", Warn, InOp(unknown_interface_method)
}

/// A search for a similar name looks at all methods, so only an op's first findings get one.
const MOST_SUGGESTIONS: usize = 20;

fn unknown_interface_method(op: &Op) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    for found in &op.traits {
        let mut requested = found.requested_methods();
        let Some(interface) = found.interface().filter(|_| !requested.is_empty()) else { continue };
        let known: FxHashSet<_> = interface.methods().into_iter().map(Method::name).collect();
        requested.retain(|name| !known.contains(name));
        for name in requested {
            let hint = (findings.len() < MOST_SUGGESTIONS).then(|| suggestion(interface, name));
            let hint =
                hint.flatten().unwrap_or_else(|| "the name declares nothing, so remove it".into());
            let problem =
                format!("asks for `{name}`, which is no method of `{}`", interface.name());
            findings.push(finding(op, problem, hint));
        }
    }
    findings
}

fn suggestion(interface: Interface, name: &str) -> Option<Hint> {
    let has_it = |base: &Interface| base.methods().iter().any(|method| method.name() == name);
    let in_base = interface.bases().into_iter().find(has_it).map(|base| {
        format!("it belongs to the base `{}`, so declare that one's methods", base.name()).into()
    });
    in_base.or_else(|| did_you_mean(name, interface.methods().into_iter().map(Method::name)))
}
