//! `getEffects`, from the side effects of traits, arguments and results.

use indexmap::IndexMap;

use super::members::Members;
use super::subject::{Subject, getter};
use crate::Diagnostic;
use crate::emit::cpp::Method;
use crate::emit::writer::Writer;
use crate::ods::cpp_details::Effect;
use crate::ods::{Argument, Op};

/// What an effect is on.
#[derive(Clone, Copy)]
enum Target<'r> {
    Nothing,
    Operands(usize),
    Results(usize),
    /// The symbol that this attribute names.
    Symbol(&'r str),
}

/// The effects that `Arg<...>` and `Res<...>` give.
fn on_parts<'r>(op: &Op<'r>) -> Vec<(Effect<'r>, Target<'r>)> {
    let mut found = Vec::new();
    let mut operand_index = 0;
    for argument in op.arguments() {
        match argument {
            Argument::Operand(operand) => {
                found.extend(
                    operand.side_effects().map(|effect| (effect, Target::Operands(operand_index))),
                );
                operand_index += 1;
            }
            Argument::Attribute(attribute) => {
                let effects =
                    attribute.side_effects().filter(|_| attribute.constraint().names_symbol());
                found.extend(effects.map(|effect| (effect, Target::Symbol(attribute.name()))));
            }
            Argument::Property(_) => {}
        }
    }
    for (index, result) in op.results().iter().enumerate() {
        found.extend(result.side_effects().map(|effect| (effect, Target::Results(index))));
    }
    found
}

/// The interfaces that the op implements without listing them.
pub(super) fn interface_traits(op: &Op) -> impl Iterator<Item = String> {
    on_parts(op).into_iter().map(|(effect, _)| effect.interface_trait)
}

pub(super) fn add(subject: &Subject, members: &mut Members) -> Result<(), Diagnostic> {
    let op = subject.op;
    let mut families: IndexMap<&str, Vec<_>> = IndexMap::new();
    for (family, effects) in op.traits().iter().filter_map(|found| found.side_effects()) {
        families.entry(family).or_default().extend(effects.map(|effect| (effect, Target::Nothing)));
    }
    for (effect, target) in on_parts(op) {
        families.entry(effect.family).or_default().push((effect, target));
    }
    for (family, effects) in families {
        let list =
            format!("::llvm::SmallVectorImpl<::mlir::SideEffects::EffectInstance<{family}>> &");
        if declares_by_hand(op, &list) {
            let message =
                format!("`{}` lists its side effects, and also declares `getEffects`", op.name());
            let hint = "either remove `DeclareOpInterfaceMethods`, or report all effects by hand";
            return Err(op.record().error(message).with_hint(hint));
        }
        members.define(Method::new("void", "getEffects").param(list, "effects"), |w| {
            effects.iter().for_each(|(effect, target)| write_effect(w, effect, *target));
        });
    }
    Ok(())
}

fn declares_by_hand(op: &Op, list_type: &str) -> bool {
    op.traits().iter().flat_map(|found| found.declared_methods()).any(|method| {
        method.name() == "getEffects"
            && matches!(&method.parameters()[..], [only] if only.cpp_type == list_type)
    })
}

fn write_effect(w: &mut Writer, effect: &Effect, target: Target) {
    let Effect { cpp_class, stage, is_on_full_region, resource, .. } = effect;
    let (head, on) = match target {
        Target::Nothing => (None, ""),
        Target::Symbol(name) => {
            (Some(format!("if (auto symbol = {}())", getter(name, "Attr"))), "symbol, ")
        }
        Target::Operands(index) => {
            (Some(each_of("Operand", index)), "&(*this)->getOpOperand(at), ")
        }
        Target::Results(index) => (Some(each_of("Result", index)), "(*this)->getOpResult(at), "),
    };
    let add = format!(
        "effects.emplace_back({cpp_class}::get(), {on}{stage}, {is_on_full_region}, {resource}::get());"
    );
    match head {
        Some(head) => w.block(head + " {", '}', |w| w.line(add)),
        None => w.line(add),
    }
}

fn each_of(kind: &str, index: usize) -> String {
    format!("for (auto [at, left] = getODS{kind}IndexAndLength({index}); left != 0; ++at, --left)")
}
