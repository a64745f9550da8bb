//! The fields and template arguments of a record.

use std::hash::Hash;

use super::store::{FieldDecl, Id};
use super::{FromValue, Record, Type, Value};
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::source::Location;

impl<'r> Record<'r> {
    /// The template arguments of a class, in order. A def has none.
    pub fn template_args(self) -> impl ExactSizeIterator<Item = TemplateArg<'r>> {
        let records = self.records;
        self.body().params.iter().map(move |param| TemplateArg {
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

    /// It is equal for fields with the same name and type, and quick to hash.
    pub(crate) fn declaration(self) -> impl Eq + Hash + use<> {
        self.decl
    }

    /// The def or class that has the field.
    pub fn record(self) -> Record<'r> {
        self.record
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
