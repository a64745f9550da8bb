//! Hints for a template argument of the wrong record type. They name a class or a def that has a
//! similar name and would fit.

use super::Evaluator;
use crate::diagnostic::{Hint, nearest_relative};
use crate::records::store::{Class, Id, Param, TypeId};
use crate::syntax::ast::ClassRef;

impl Evaluator {
    /// For a `value` that does not fit `params[index]`: a class with a related name that takes
    /// it, a def with a related name that fits, and one that already wraps the value.
    #[cold]
    pub(super) fn relatives_that_fit(
        &self,
        reference: &ClassRef,
        params: &[Param],
        index: usize,
        value: Id,
    ) -> Vec<Hint> {
        let (store, owner) = (&self.store, reference.name.text);
        let (given, wanted) = (store.type_of(value), params[index].ty);
        let is_class = store.find_class(owner).is_some();
        if !is_class || !store.types.is_record(given) || !store.types.is_record(wanted) {
            return Vec::new();
        }
        let fits = |ty: TypeId, target: TypeId| {
            store.types.is_record(target)
                && store.types.classes(target).iter().all(|&class| store.derives_from(ty, class))
        };
        let text = |name: Id| str::from_utf8(store.values.as_text(name)?).ok();

        let count = reference.arguments.len();
        let takes_it = |class: &&Class| {
            class.params.get(index).is_some_and(|param| fits(given, param.ty))
                && class
                    .params
                    .get(count..)
                    .is_some_and(|rest| rest.iter().all(|it| !it.is_required))
        };
        let classes = store.classes.iter().filter(takes_it).filter_map(|class| text(class.name));
        let other_class = nearest_relative(owner, classes).map(|class| {
            let text = format!("did you mean `{class}`, which takes such an argument?");
            Hint::replacing(owner, class, text).guessed()
        });

        let defs = store.named_defs().map(|def| store.def(def));
        let defs = defs.filter(|def| fits(def.ty, wanted)).filter_map(|def| text(def.name));
        let own_name = value.as_def().and_then(|def| text(store.def(def).name));
        let other_def = own_name.and_then(|name| {
            let def = nearest_relative(name, defs)?;
            Some(Hint::replacing(name, def, format!("`{owner}` would take `{def}`")).guessed())
        });

        let holders = store.named_defs().map(|def| store.def(def));
        let holders = holders.filter(|def| store.fields_of(def).contains(&value));
        let ready_made = own_name.filter(|_| other_class.is_none()).and_then(|name| {
            let def = holders.filter_map(|def| text(def.name)).find(|def| widens(def, name))?;
            Some(format!("`{def}` is made from `{name}`, and may serve for `{owner}<{name}>`"))
        });
        other_class.into_iter().chain(other_def).chain(ready_made.map(Hint::from)).collect()
    }
}

/// Whether `longer` is `name` with something put inside it.
fn widens(longer: &str, name: &str) -> bool {
    let surrounds = |(head, tail)| longer.starts_with(head) && longer.ends_with(tail);
    longer.len() > name.len()
        && (1..name.len()).filter_map(|at| name.split_at_checked(at)).any(surrounds)
}
