//! What a name means at a place in the source.

use rustc_hash::FxHashMap;

use super::{Evaluator, Fallible, Fault};
use crate::diagnostic::{Cause, Hint, Namespace, did_you_mean};
use crate::records::store::{ClassId, FieldDecl, Id, Op, TypeId};
use crate::syntax::ast::{Expr, Name};

/// Who introduces a variable. Each kind has its own bits of `needs::VARIABLES`, so that
/// substituting one kind skips values that hold only the others.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Field,
    Iterator,
    Parameter,
}

/// What a name means that is neither a local nor a field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Names {
    /// A def or a global variable.
    Global,
    /// Its own text, as in a record's name and to the right of `#`.
    Pasted,
}

const ITERATOR_BITS: usize = 9;
const PARAMETER_BITS: usize = 18;

#[derive(Clone, Copy)]
struct Local {
    value: Id,
    /// How many scopes were open when it was bound.
    depth: usize,
    is_used: bool,
    /// Its definition's index among the names that were heard, if it was.
    origin: u32,
}

/// What a name means that is not global.
#[derive(Clone, Copy)]
pub(super) enum Found {
    Local { value: Id, origin: u32 },
    Field(FieldDecl),
}

#[derive(Clone, Default)]
pub(super) struct Scopes {
    locals: FxHashMap<Id, Local>,
    /// Each binding in order, with the one that it hides.
    undo: Vec<(Id, Option<Local>)>,
    depth: usize,
    /// The depth of the open record's body. Its fields hide locals from further out.
    pub record_depth: usize,
    /// The variables of the `!foreach` and the like that enclose the current expression.
    pub iterators: Vec<Id>,
    variable_bits: FxHashMap<Id, u32>,
    variables_made: [usize; 2],
}

impl Scopes {
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn bind(&mut self, name: Id, value: Id) {
        let local = Local { value, depth: self.depth, is_used: false, origin: u32::MAX };
        self.undo.push((name, self.locals.insert(name, local)));
    }

    pub fn set_origin(&mut self, name: Id, origin: usize) {
        self.locals.entry(name).and_modify(|local| local.origin = origin as u32);
    }

    /// The names of the locals, the innermost first.
    pub fn names(&self) -> impl Iterator<Item = Id> {
        self.undo.iter().rev().map(|&(name, _)| name)
    }

    pub fn is_bound_here(&self, name: Id) -> bool {
        self.locals.get(&name).is_some_and(|local| local.depth == self.depth)
    }

    pub fn is_used(&self, name: Id) -> bool {
        self.locals.get(&name).is_some_and(|local| local.is_used)
    }
}

impl Evaluator {
    /// Runs `body` in a new scope.
    pub(super) fn scoped<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.scopes.undo.len();
        self.scopes.depth += 1;
        let result = body(self);
        let Scopes { locals, undo, depth, .. } = &mut self.scopes;
        *depth -= 1;
        for (name, hidden) in undo.drain(mark..).rev() {
            match hidden {
                Some(local) => locals.insert(name, local),
                None => locals.remove(&name),
            };
        }
        result
    }

    /// The variable with this name. Variables are told apart by name alone, as in LLVM.
    pub(super) fn variable(&mut self, name: Id, ty: TypeId, role: Role) -> Id {
        let Scopes { variable_bits, variables_made: [iterators, parameters], .. } =
            &mut self.scopes;
        let next = |count: &mut usize| std::mem::replace(count, *count + 1);
        let bit = *variable_bits.entry(name).or_insert_with(|| match role {
            Role::Field => 1,
            Role::Iterator => 2 << (next(iterators) % ITERATOR_BITS),
            Role::Parameter => 2 << ITERATOR_BITS << (next(parameters) % PARAMETER_BITS),
        });
        self.store.values.variable(name, ty, bit)
    }

    /// A local, a template argument, or a field of the open record.
    pub(super) fn lookup_local(&mut self, name: Id) -> Option<Id> {
        self.find_local(name).map(|found| match found {
            Found::Local { value, .. } => value,
            Found::Field(field) => self.variable(name, field.ty, Role::Field),
        })
    }

    #[inline]
    pub(super) fn find_local(&mut self, name: Id) -> Option<Found> {
        let field = self.open_record.as_ref();
        let field = field.and_then(|(draft, _)| self.store.layouts.find(draft.layout, name));
        match self.scopes.locals.get_mut(&name) {
            Some(local) if field.is_none() || local.depth >= self.scopes.record_depth => {
                local.is_used = true;
                Some(Found::Local { value: local.value, origin: local.origin })
            }
            _ => field.map(Found::Field),
        }
    }

    pub(super) fn lookup_global(&self, name: Id) -> Option<Id> {
        self.store
            .values
            .def_of(name)
            .map(Id::def)
            .or_else(|| self.store.globals.get(&name).copied())
    }

    pub(super) fn lookup(&mut self, text: &str) -> Fallible<Id> {
        let name = self.intern(text);
        if let Some(value) = self.lookup_local(name).or_else(|| self.lookup_global(name)) {
            return Ok(value);
        }
        match &self.open_record {
            // A def may refer to itself; the cast succeeds once it is finished.
            Some((draft, None)) if draft.name == name && self.context.multiclass.is_none() => {
                self.fold(Op::Cast, draft.ty, [name, Id::NONE, Id::NONE])
            }
            _ => Err(self.undefined(name, text)),
        }
    }

    #[cold]
    fn undefined(&self, name: Id, text: &str) -> Fault {
        let known = self.scopes.locals.keys().chain(self.store.globals.keys()).copied();
        let defs = self.store.defs.iter().filter(|def| !def.is_anonymous).map(|def| def.name);
        let fault = self.unknown("", text, known.chain(self.open_field_names()).chain(defs));
        match self.store.class_by_name.get(&name) {
            Some(&class) => fault.with_hint(self.how_to_instantiate(text, class)),
            None if text == "NAME" => fault.with_hint("`NAME` exists in classes and multiclasses"),
            None => fault.with_cause(Cause::Undefined(Namespace::Value, text.into())),
        }
    }

    fn how_to_instantiate(&self, name: &str, class: ClassId) -> String {
        let required = self.store.class(class).params.iter().filter(|param| param.is_required);
        let required = Vec::from_iter(required.map(|param| {
            format!("`{} {}`", self.show_type(param.ty).trim_matches('`'), self.text(param.name))
        }));
        match required.is_empty() {
            true => format!("`{name}` is a class; `{name}<>` makes a record of it"),
            false => format!(
                "`{name}` is a class; to make a record of it, give {} in angle brackets",
                required.join(", ")
            ),
        }
    }

    /// Evaluates what is written for a field. A slip in it cannot mean that field, which may not be
    /// set to itself.
    #[inline]
    pub(super) fn value_for_field(
        &mut self,
        field: Name,
        written: &Expr,
        ty: TypeId,
    ) -> Fallible<Id> {
        self.value_for(written, ty).map_err(|fault| {
            let name = self.intern(field.text);
            match self.find_local(name) {
                Some(Found::Field(_)) => fault.not_suggesting_name(field.text),
                _ => fault,
            }
        })
    }

    pub(super) fn open_field_names(&self) -> impl Iterator<Item = Id> {
        let layout = self.open_record.as_ref().map(|(draft, _)| draft.layout).unwrap_or_default();
        self.store.layouts.fields(layout).iter().map(|field| field.name)
    }

    /// The error for a name that is not among `known`. `what` is its kind and a space.
    #[cold]
    pub(super) fn unknown(&self, what: &str, name: &str, known: impl Iterator<Item = Id>) -> Fault {
        if self.is_broken(name) {
            return Fault::follow_on();
        }
        Fault::new(format!("{what}`{name}` is not defined")).with_hints(self.suggest(name, known))
    }

    pub(super) fn suggest(&self, name: &str, known: impl Iterator<Item = Id>) -> Option<Hint> {
        did_you_mean(
            name,
            known.filter_map(|id| str::from_utf8(self.store.values.text_of(id)).ok()),
        )
    }
}
