//! One class or def, and its fields.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::store::{
    ClassId, DefId, FieldDecl, HistoryId, Id, Layout, Printer, Step, Style, TypeId,
};
use super::{FromValue, Records, Type, Value};
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::source::Location;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Which {
    Def(DefId),
    Class(ClassId),
}

/// A def or a class. It displays as `llvm-tblgen` prints it.
#[derive(Clone, Copy)]
pub struct Record<'r> {
    records: &'r Records,
    which: Which,
}

/// What classes and defs have in common.
struct Body<'r> {
    name: Id,
    layout: Layout,
    values: &'r [Id],
    parents: TypeId,
    history: HistoryId,
}

impl<'r> Record<'r> {
    pub(crate) fn of_def(records: &'r Records, def: DefId) -> Self {
        Record { records, which: Which::Def(def) }
    }

    pub(crate) fn of_class(records: &'r Records, class: ClassId) -> Self {
        Record { records, which: Which::Class(class) }
    }

    fn body(self) -> Body<'r> {
        let store = &self.records.store;
        match self.which {
            Which::Def(def) => {
                let def = store.def(def);
                let (name, layout, values) = (def.name, def.layout, store.fields_of(def));
                Body { name, layout, values, parents: def.parents, history: def.history }
            }
            Which::Class(class) => {
                let class = store.class(class);
                let (name, layout, values) = (class.name, class.layout, &class.fields);
                Body { name, layout, values, parents: class.parents, history: class.history }
            }
        }
    }

    pub(crate) fn def_id(self) -> Option<DefId> {
        if let Which::Def(def) = self.which { Some(def) } else { None }
    }

    /// The records that this one is among.
    pub fn records(self) -> &'r Records {
        self.records
    }

    /// The name. That of an anonymous record is `anonymous_N`, numbered as LLVM does.
    pub fn name(self) -> &'r str {
        self.records.text(self.body().name)
    }

    /// The name, or for a record made by `Class<args>`, that expression.
    pub fn as_written(self) -> String {
        match self.which {
            Which::Def(def) => Value::new(self.records, Id::def(def)).as_written(),
            Which::Class(_) => self.name().to_owned(),
        }
    }

    /// Whether this is a class rather than a def.
    pub fn is_class(self) -> bool {
        self.def_id().is_none()
    }

    /// Whether this is a def that was given no name.
    pub fn is_anonymous(self) -> bool {
        self.def_id().is_some_and(|def| self.records.store.def(def).is_anonymous)
    }

    /// Whether the record derives from the class with this name.
    pub fn is_a(self, class: &str) -> bool {
        let class = self.records.class_id(class);
        class.is_some_and(|class| self.records.store.derives_from(self.body().parents, class))
    }

    /// All superclasses, bases first.
    pub fn superclasses(self) -> impl ExactSizeIterator<Item = Record<'r>> {
        let classes = self.records.store.superclasses(self.body().parents);
        classes.into_iter().map(move |class| Record::of_class(self.records, class))
    }

    /// The superclasses that the record names itself, in that order.
    pub fn direct_superclasses(self) -> impl ExactSizeIterator<Item = Record<'r>> {
        let classes = self.records.store.types.classes(self.body().parents);
        classes.iter().map(move |&class| Record::of_class(self.records, class))
    }

    /// The template arguments of a class, in order. A def has none.
    pub fn template_args(self) -> impl ExactSizeIterator<Item = TemplateArg<'r>> {
        let records = self.records;
        let params = match self.which {
            Which::Class(class) => &records.store.class(class).params[..],
            Which::Def(_) => &[],
        };
        params.iter().map(move |param| TemplateArg {
            name: records.text(param.name),
            ty: Type::new(records, param.ty),
            default: (!param.is_required).then(|| Value::new(records, param.default)),
        })
    }

    /// The fields in the order they were declared.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Field<'r>> {
        let body = self.body();
        let declared = self.records.store.layouts.fields(body.layout).iter().zip(body.values);
        declared.map(move |(&decl, &value)| Field { record: self, decl, value })
    }

    /// Each field with its [`Field::location`] and [`Field::set_by`], in linear time.
    pub(crate) fn fields_with_origins(
        self,
    ) -> impl Iterator<Item = (Field<'r>, Location, Option<Record<'r>>)> {
        let records = self.records;
        let origins = records.store.field_origins(self.body().history);
        self.fields().map(move |field| match origins.get(&field.decl.name) {
            Some(&(span, class)) => {
                let class = class.map(|class| Record::of_class(records, class));
                (field, records.sources.locate(span), class)
            }
            None => (field, field.location(), field.set_by()),
        })
    }

    /// The field with this name.
    pub fn field(self, name: &str) -> Option<Field<'r>> {
        let (store, body) = (&self.records.store, self.body());
        let slot = store.layouts.slot(body.layout, store.values.find_string(name.as_bytes())?)?;
        let decl = store.layouts.fields(body.layout)[slot];
        Some(Field { record: self, decl, value: body.values[slot] })
    }

    /// A field's value as a Rust type. Ask for an `Option` if it may be `?`.
    ///
    /// The error is placed at the record if it lacks the field, and at the place that set
    /// the field if its value is not a `T`.
    pub fn get<T: FromValue<'r>>(self, name: &str) -> Result<T, Diagnostic> {
        let field = self.field(name).ok_or_else(|| {
            self.error(format!("`{}` has no field `{name}`", self.as_written()))
                .with_hints(did_you_mean(name, self.fields().map(Field::name)))
        })?;
        T::from_value(field.value()).ok_or_else(|| {
            let (record, value) = (self.as_written(), field.value().brief());
            let message =
                format!("field `{name}` of `{record}` is {value}, but {} is needed", T::describe());
            let error = Diagnostic::error(message).at(field.location());
            error.with_step("in this record", self.location())
        })
    }

    /// Where the record is written. For one from a multiclass, that is the `def` inside it.
    pub fn location(self) -> Location {
        self.records.sources.locate(self.records.store.history.definition(self.body().history))
    }

    /// The multiclasses that made this def and where each was invoked, outermost first.
    pub fn defm_chain(self) -> Vec<(&'r str, Location)> {
        let steps = self.records.store.history.expansions(self.body().history).into_iter();
        steps
            .filter_map(|step| match step {
                Step::Defm(name, span) | Step::ParentMulticlass(name, span) => {
                    Some((self.records.text(name), self.records.sources.locate(span)))
                }
                _ => None,
            })
            .collect()
    }

    /// An error at this record: at the outermost `defm` if it came from one, with the chain
    /// down to the `def` as its trace.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        let mut chain = self.defm_chain().into_iter();
        let Some((_, outermost)) = chain.next() else {
            return Diagnostic::error(message).at(self.location());
        };
        let error = chain.fold(Diagnostic::error(message).at(outermost), |error, (name, at)| {
            error.with_step(format!("through multiclass `{name}`"), at)
        });
        error.with_step(format!("`{}` is defined here", self.name()), self.location())
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.records, other.records) && self.which == other.which
    }
}

impl Eq for Record<'_> {}

impl Hash for Record<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.which.hash(state);
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = Printer::new(&self.records.store, Style::Llvm);
        match self.which {
            Which::Class(class) => printer.class(class),
            Which::Def(def) => {
                printer.text("def ");
                printer.def(def);
            }
        }
        f.write_str(&printer.into_string())
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A template argument of a class.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TemplateArg<'r> {
    /// The name, without the class's.
    pub name: &'r str,
    /// The declared type.
    pub ty: Type<'r>,
    /// The value that it has when it is left out, if it may be.
    pub default: Option<Value<'r>>,
}

/// A field of a record.
#[derive(Clone, Copy, Debug)]
pub struct Field<'r> {
    record: Record<'r>,
    decl: FieldDecl,
    value: Id,
}

impl<'r> Field<'r> {
    /// The name.
    pub fn name(self) -> &'r str {
        self.record.records.text(self.decl.name)
    }

    /// The declared type.
    pub fn ty(self) -> Type<'r> {
        Type::new(self.record.records, self.decl.ty)
    }

    /// The value.
    pub fn value(self) -> Value<'r> {
        Value::new(self.record.records, self.value)
    }

    /// The declaration or `let` that last set the field.
    pub fn location(self) -> Location {
        let records = self.record.records;
        let (span, _) = records.store.field_origin(self.record.body().history, self.decl.name);
        records.sources.locate(span)
    }

    /// The class that last set the field, unless the record or a `let` around it did.
    pub fn set_by(self) -> Option<Record<'r>> {
        let records = self.record.records;
        let (_, through) = records.store.field_origin(self.record.body().history, self.decl.name);
        through.last().map(|&(class, _)| Record::of_class(records, class))
    }
}
