//! The traits, interfaces and effects of an op, attribute or type.

use std::collections::BTreeSet;

use super::Style;
use super::markdown::{Page, code, text};
use crate::ods::op::effect::Effect;
use crate::ods::{Trait, TraitKind};

pub(super) fn write(page: &mut Page, traits: &[Trait], style: &Style) {
    let of = |kind| traits.iter().filter(move |it| it.kind() == kind);
    let plain = of(TraitKind::Native).chain(of(TraitKind::Internal));
    page.fact("Traits", BTreeSet::from_iter(plain.map(|it| code(it.title()))));
    page.fact("Interfaces", BTreeSet::from_iter(of(TraitKind::Interface).map(interface)));
    page.fact("Effects", traits.iter().flat_map(|it| effects(it, style)));
}

pub(super) fn conditions(page: &mut Page, traits: &[Trait]) {
    let predicates = traits.iter().filter(|it| it.kind() == TraitKind::Predicate);
    let conditions = predicates.map(|it| text(it.summary()));
    let conditions: Vec<_> = conditions.filter(|summary| !summary.is_empty()).collect();
    if !conditions.is_empty() {
        page.paragraph("**Verified:**");
        page.bullets(conditions);
    }
}

/// The def's name, and the C++ class if that is another.
fn interface(it: &Trait) -> String {
    let class = it.cpp_name().map(|name| name.trim_end_matches("::Trait"));
    match class.and_then(|class| class.rsplit("::").next()) {
        Some(class) if !it.title().ends_with(class) => {
            format!("{} ({})", code(it.title()), code(class))
        }
        _ => code(it.title()),
    }
}

fn effects(it: &Trait, style: &Style) -> Vec<String> {
    let Some((family, effects)) = it.side_effects() else { return Vec::new() };
    let listed: Vec<_> = effects.map(|it| effect(it, style)).collect();
    let family = family.trim_end_matches("::Effect");
    if listed.is_empty() { vec![format!("no {}", style.class(family))] } else { listed }
}

pub(super) fn effect(effect: Effect, style: &Style) -> String {
    format!("{} on {}", style.class(effect.cpp_class()), style.class(effect.resource()))
}
