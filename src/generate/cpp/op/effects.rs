//! `getEffects`, from the side effects of traits, arguments and results.

use super::members::Members;
use super::subject::Subject;
use crate::generate::cpp::{Method, getter};
use crate::generate::writer::Writer;
use crate::ods::op::effect::{Effect, effect_list_type};
use crate::ods::{Op, Part};

pub(super) fn add(subject: &Subject, members: &mut Members) {
    for (family, effects) in subject.op.effects_by_family() {
        let method = Method::new("void", "getEffects").param(effect_list_type(family), "effects");
        members.define(method, |w| {
            effects.iter().for_each(|&(effect, part)| write_effect(w, subject.op, effect, part));
        });
    }
}

fn write_effect(w: &mut Writer, op: &Op, effect: Effect, part: Option<Part>) {
    let (cpp_class, resource) = (effect.cpp_class(), effect.resource());
    let (stage, is_on_full_region) = (effect.stage(), effect.is_on_full_region());
    let (head, on) = match part {
        Some(Part::Attribute(index)) => {
            let getter = getter(op.attributes()[index].name(), "Attr");
            (Some(format!("if (auto symbol = {getter}())")), "symbol, ")
        }
        Some(Part::Operand(at)) => (Some(each_of("Operand", at)), "&(*this)->getOpOperand(at), "),
        Some(Part::Result(at)) => (Some(each_of("Result", at)), "(*this)->getOpResult(at), "),
        _ => (None, ""),
    };
    let parameters = effect.parameters().map(|code| format!("{code}, ")).unwrap_or_default();
    let add = format!(
        "effects.emplace_back({cpp_class}::get(), {on}{parameters}{stage}, {is_on_full_region}, {resource}::get());"
    );
    match head {
        Some(head) => w.block(head + " {", '}', |w| w.line(add)),
        None => w.line(add),
    }
}

fn each_of(kind: &str, index: usize) -> String {
    format!("for (auto [at, left] = getODS{kind}IndexAndLength({index}); left != 0; ++at, --left)")
}
