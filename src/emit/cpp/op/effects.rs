//! `getEffects`, from the side effects of traits, arguments and results.

use super::members::Members;
use super::subject::{Subject, getter};
use crate::emit::cpp::Method;
use crate::emit::writer::Writer;
use crate::ods::Op;
use crate::ods::cpp_details::{Effect, EffectTarget as Target, effect_list_type};

/// The interfaces that the op implements without listing them.
pub(super) fn interface_traits(op: &Op) -> impl Iterator<Item = String> {
    op.effects_on_parts().into_iter().map(|(effect, _)| effect.interface_trait)
}

pub(super) fn add(subject: &Subject, members: &mut Members) {
    for (family, effects) in subject.op.effects_by_family() {
        let method = Method::new("void", "getEffects").param(effect_list_type(family), "effects");
        members.define(method, |w| {
            effects.iter().for_each(|(effect, target)| write_effect(w, effect, *target));
        });
    }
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
