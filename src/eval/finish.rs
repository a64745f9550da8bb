//! Stores a finished draft as a def, and makes the anonymous def for each `Class<args>`.

use super::draft::{Bindings, Check, Draft};
use super::{Evaluator, Fallible, Fault};
use crate::diagnostic::{Diagnostic, Severity};
use crate::records::store::{ClassId, Def, DefId, HistoryId, Id, Kind, Run, TypeId};

impl Evaluator {
    pub(super) fn next_anonymous_number(&mut self) -> usize {
        self.anonymous_count += 1;
        self.anonymous_count - 1
    }

    pub(super) fn anonymous_text(&mut self, number: usize) -> Id {
        let mut text = smallvec::SmallVec::<[u8; 32]>::from_slice(b"anonymous_");
        text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        self.store.values.string(&text)
    }

    /// `Class<args>`, which becomes a record as soon as no argument has a free variable.
    pub(super) fn fold_instance(
        &mut self,
        ty: TypeId,
        items: &[Id],
        site: HistoryId,
    ) -> Fallible<Id> {
        let instance = self.store.values.sequence(Kind::Instance, ty, items, site);
        if self.store.values.is_open(instance) { Ok(instance) } else { self.instantiate(instance) }
    }

    pub(super) fn instantiate(&mut self, instance: Id) -> Fallible<Id> {
        if let Some(def) = self.store.values.def_of(instance) {
            return Ok(Id::def(def));
        } else if self.guards.is_deferring {
            return Ok(self.defer(instance));
        }
        let outer = self.finishing.take();
        let def = self.instantiating(|this| this.make_instance(instance));
        self.finishing = outer;
        let def = def?;
        self.store.values.set_def_of(instance, def);
        Ok(Id::def(def))
    }

    #[inline(never)]
    fn make_instance(&mut self, instance: Id) -> Fallible<DefId> {
        let node = *self.store.values.node(instance);
        let (class, bindings) = self.instance_bindings(instance);
        self.publish_open_class(class);
        let number = self.next_anonymous_number();
        let name = self.anonymous_text(number);
        let (extras, class) = (&self.class_extras[class.index()], self.store.class(class));
        let mut draft = Draft {
            layout: class.layout,
            values: class.fields.clone(),
            parents: extras.ty,
            ty: extras.ty,
            checks: extras.checks.clone(),
            is_anonymous: true,
            ..Draft::new(name, node.site())
        };
        self.with_bindings(None, &bindings, |this, pass| this.resolve_draft(&mut draft, pass))?;
        let def = self.store_def(&mut draft, name, instance)?;
        self.register(def);
        self.run_checks(&draft.checks, draft.history);
        Ok(def)
    }

    /// The class of `Class<args>`, and each of its variables with its argument or its default.
    #[inline]
    pub(super) fn instance_bindings(&self, instance: Id) -> (ClassId, Bindings) {
        let values = &self.store.values;
        let items = values.items(values.node(instance).seq());
        let class = ClassId::new(items[0].as_number());
        let params = self.store.class(class).params.iter();
        let mut bindings: Bindings = params.map(|param| (param.variable, param.default)).collect();
        for argument in items[1..].chunks_exact(2) {
            let is_named = |binding: &(Id, Id)| values.as_variable(binding.0) == Some(argument[0]);
            let index = match argument[0].is_node() {
                true => {
                    self.budget.add(bindings.len() / 4);
                    bindings.iter().position(is_named).unwrap_or_default()
                }
                false => argument[0].as_number(),
            };
            bindings[index].1 = argument[1];
        }
        (class, bindings)
    }

    /// Finishes a record from a `def` statement.
    pub(super) fn add_def(&mut self, mut draft: Draft) -> Fallible<()> {
        let history = draft.history;
        let name = self.final_name(&draft).map_err(|fault| self.in_def(fault, history))?;
        let added = self.store_def(&mut draft, name, Id::NONE).and_then(|def| {
            self.check_resolved(def)?;
            let is_sound = self.run_checks(&draft.checks, history);
            self.add_to_defsets(def).map_err(|fault| self.in_def(fault, history))?;
            if is_sound {
                self.register(def);
            } else {
                self.mark_broken(&self.text(name), false);
            }
            Ok(())
        });
        if added.is_err() {
            self.mark_broken(&self.text(name), false);
        }
        added
    }

    /// The name as far as it is known without the record's fields.
    fn final_name(&mut self, draft: &Draft) -> Fallible<Id> {
        let values = &self.store.values;
        let name = match values.kind(draft.name) {
            Kind::AnonymousName => {
                self.anonymous_text(values.node(draft.name).words[0].as_number())
            }
            Kind::Code | Kind::String => self.plain_string(draft.name),
            _ => return Ok(draft.name),
        };
        match self.store.values.def_of(name) {
            None => Ok(name),
            // A `def` without a name in a loop or multiclass is numbered anew for each copy.
            Some(_) if draft.is_anonymous => {
                let number = self.next_anonymous_number();
                Ok(self.anonymous_text(number))
            }
            Some(earlier) => {
                let earlier = self.store.history.definition(self.store.def(earlier).history);
                let fault = Fault::new(format!("`{}` is already defined", self.text(name)));
                Err(fault.with_note(earlier, "the first definition is here"))
            }
        }
    }

    /// Stores the draft's fields, and resolves their references to one another.
    pub(super) fn store_def(
        &mut self,
        draft: &mut Draft,
        name: Id,
        instance: Id,
    ) -> Fallible<DefId> {
        let Draft { layout, parents, ty, history, is_anonymous, .. } = *draft;
        let (def, first) = (DefId::new(self.store.defs.len()), self.store.def_fields.len());
        let first_field = first as u32;
        self.store.defs.push(Def {
            name,
            layout,
            first_field,
            parents,
            ty,
            history,
            instance,
            is_anonymous,
        });
        self.store.def_fields.extend_from_slice(&draft.values);
        self.spend(16).map_err(|fault| self.in_def(fault, history))?;
        if !name.is_symbolic() && draft.checks.is_empty() && !Id::any_symbolic(&draft.values) {
            return Ok(def);
        }

        let outer = std::mem::replace(&mut self.in_record, true);
        let result = self.with_fields(def, draft.name, |this, pass| {
            if name.is_symbolic() {
                let name = this.resolve(name, pass).and_then(|name| this.require_name(name));
                this.store.defs[def.index()].name =
                    name.map_err(|fault| this.in_def(fault, history))?;
            }
            for (slot, &value) in draft.values.iter().enumerate() {
                if value.is_symbolic() {
                    this.store.def_fields[first + slot] =
                        this.resolve_field(value, layout, slot, history, pass)?;
                }
            }
            this.resolve_checks(&mut draft.checks, history, pass)
        });
        self.in_record = outer;
        result.map(|()| def)
    }

    fn require_name(&mut self, name: Id) -> Fallible<Id> {
        if self.store.values.as_text(name).is_some() {
            return Ok(self.plain_string(name));
        }
        let fault =
            Fault::new(format!("the record's name {} is not a known string", self.show(name)));
        Err(fault.with_hints(name.is_symbolic().then(|| self.why_unresolved(name))))
    }

    fn register(&mut self, def: DefId) {
        let Def { name, history, .. } = *self.store.def(def);
        if self.store.values.as_text(name).is_none() {
            let fault =
                Fault::new(format!("the record's name {} is not a string", self.show(name)));
            self.report(self.in_def(fault, history));
        } else if self.store.values.def_of(name).is_none() {
            self.store.values.set_def_of(name, def);
        } else {
            // The name was not known in time to refuse it, and LLVM drops such a record.
            let message =
                format!("`{}` is already defined, so this record is dropped", self.text(name));
            let fault = Fault::from(Diagnostic::warning(message).with_lint("dropped-record"));
            self.report(self.in_def(fault.with_hint("give the `defm` a name"), history));
        }
    }

    /// Checks that each field is concrete, apart from those marked `field`, and from bits
    /// that stand for bits of other fields.
    fn check_resolved(&self, def: DefId) -> Fallible<()> {
        let (def, values) = (self.store.def(def), &self.store.values);
        if !Id::any_symbolic(self.store.fields_of(def)) {
            return Ok(());
        }
        let is_reference = |run: Run| match (run, values.as_variable(run.source())) {
            (Run::Slice { .. }, Some(name)) => self.store.layouts.slot(def.layout, name).is_some(),
            (Run::Slice { .. } | Run::Single(_), name) => name.is_some(),
            _ => true,
        };
        let fields = self.store.layouts.fields(def.layout).iter().zip(self.store.fields_of(def));
        for (field, &value) in
            fields.filter(|(field, value)| value.is_symbolic() && !field.is_marked)
        {
            let culprit = match values.kind(value) {
                Kind::Bits => values.runs(value).find(|&run| !is_reference(run)).map(Run::source),
                _ => Some(value),
            };
            if let Some(culprit) = culprit {
                let (name, record) = (self.text(field.name), self.text(def.name));
                let reason = self.why_unresolved(culprit);
                let fault = Fault::new(format!(
                    "field `{name}` of `{record}` cannot be resolved: {reason}"
                ));
                return Err(self.in_field(fault, field.name, def.history));
            }
        }
        Ok(())
    }

    /// Whether none gave an error.
    fn run_checks(&mut self, checks: &[Check], history: HistoryId) -> bool {
        let mut all_hold = true;
        for &check in checks {
            if let Some(fault) = self.outcome_of(check) {
                all_hold &= !fault.is_error();
                self.report(self.in_def(fault, history));
            }
        }
        all_hold
    }

    /// What a resolved `assert` or `dump` has to say.
    pub(super) fn outcome_of(&self, check: Check) -> Option<Fault> {
        let is_text = self.store.values.as_text(check.message).is_some();
        let fault = match (check.condition, self.store.values.to_int(check.condition)) {
            (Id::NONE, _) if is_text => {
                Diagnostic::error(self.text(check.message)).with_severity(Severity::Note).into()
            }
            (Id::NONE, _) => {
                let message =
                    format!("`dump` needs a string, but got {}", self.show_typed(check.message));
                Fault::new(message).with_hint("`!repr` turns any value into a string")
            }
            (_, Some(0)) => Fault::new(format!("assertion failed: {}", self.text(check.message))),
            (_, Some(_)) => return None,
            (condition, None) => {
                let message = format!(
                    "an assertion needs a known bit or integer, but got {}",
                    self.show_typed(condition)
                );
                Fault::new(message)
                    .with_hints(condition.is_symbolic().then(|| self.why_unresolved(condition)))
            }
        };
        let keyword = if check.condition == Id::NONE { "dump" } else { "assertion" };
        Some(fault.in_site(check.span, format!("the {keyword} is here")))
    }
}
