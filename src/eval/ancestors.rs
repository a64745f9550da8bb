//! The template arguments that each class of a finished record was given.
//!
//! A load keeps each argument as it was written, in terms of the variables around it. A resumed
//! evaluator computes them on demand.

use rustc_hash::FxHashSet;

use super::Evaluator;
use super::draft::Bindings;
use crate::records::store::{ClassId, DefId, HistoryId, Id, Step, Store};

/// Classes, each with the value of each of its template arguments.
pub(super) type Lineage = Vec<(ClassId, Vec<Id>)>;

impl Evaluator {
    /// Walks the superclasses depth first. The histories are read from `original`.
    pub(super) fn lineage(
        &mut self,
        original: &Store,
        history: HistoryId,
        def: Option<DefId>,
    ) -> Lineage {
        let (mut lineage, mut pending, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        match def.and_then(|def| original.def(def).instance.present()) {
            Some(instance) => {
                let (class, written) = self.instance_bindings(instance);
                let mut bindings = Bindings::new();
                written.into_iter().for_each(|pair| self.bind(&mut bindings, pair));
                pending.push((class, bindings));
            }
            None => self.push_parents(original, history, Bindings::new(), &mut pending),
        }
        while let Some((class, mut bindings)) = pending.pop() {
            if !seen.insert(class) {
                continue;
            }
            let values = bindings.iter().map(|&(_, value)| self.final_value(value, def));
            lineage.push((class, values.collect()));
            let name = self.class_extras[class.index()].name_variable;
            bindings.extend(def.map(|def| (name, original.def(def).name)));
            self.push_parents(original, original.class(class).history, bindings, &mut pending);
        }
        lineage
    }

    /// Pushes the direct superclasses with their arguments, last first. On the way, `scope` gains
    /// the variables of each `defm` and loop, from the outermost inwards.
    fn push_parents(
        &mut self,
        original: &Store,
        history: HistoryId,
        mut scope: Bindings,
        parents: &mut Vec<(ClassId, Bindings)>,
    ) {
        for (step, _, written) in original.history.steps_with_bindings(history) {
            let outer = scope.len();
            written.iter().for_each(|it| self.bind(&mut scope, (it.variable, it.value)));
            if let Step::Inherited(class, _) = step {
                parents.push((class, scope.drain(outer..).collect()));
            }
        }
    }

    /// Adds a variable to `scope`. If its value fails, it stands for itself and so stays unknown.
    fn bind(&mut self, scope: &mut Bindings, (variable, written): (Id, Id)) {
        let value = match written.is_symbolic() {
            true => self.substitute(written, scope).unwrap_or(variable),
            false => written,
        };
        scope.push((variable, value));
    }

    /// An argument may use the def's fields, or look up records, which only a last pass settles.
    pub(super) fn final_value(&mut self, value: Id, def: Option<DefId>) -> Id {
        let Some(def) = def.filter(|_| value.is_symbolic()) else { return value };
        self.with_fields(def, Id::NONE, |this, pass| this.resolve(value, pass)).unwrap_or(value)
    }
}
