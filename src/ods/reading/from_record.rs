//! The conversions from a record to a view of it, such as `Dialect::of`.

use crate::ods::attr_type::{Def, Kind};
use crate::ods::{
    AttrConstraint, Constraint, Dialect, Enum, Interface, Pass, Predicate, PropConstraint,
    TypeConstraint, enums,
};
use crate::records::{FromValue, Record, Value};

macro_rules! from_record {
    ($($view:ident, $what:literal, $test:expr;)*) => {$(
        impl<'r> $view<'r> {
            #[doc = concat!("The def as ", $what, ", if it is one. [`Record::get`] reads a field as one.")]
            pub fn of(record: Record<'r>) -> Option<Self> {
                let test: fn(Record) -> bool = $test;
                (!record.is_class() && test(record)).then(|| Self::new(record))
            }
        }

        impl<'r> FromValue<'r> for $view<'r> {
            fn from_value(value: Value<'r>) -> Option<Self> {
                Self::of(value.as_def()?)
            }

            fn describe() -> String {
                $what.to_owned()
            }
        }
    )*};
}

from_record! {
    Dialect, "a dialect", |it| it.is_a("Dialect");
    Enum, "an enum", |it| it.is_a(enums::class_name(it.records()));
    Interface, "an interface", |it| it.is_a("Interface");
    Pass, "a pass", |it| it.is_a("PassBase");
    Predicate, "a predicate", |it| it.is_a("Pred");
    Constraint, "a constraint", |it| it.is_a("Constraint");
    TypeConstraint, "a type constraint", |it| it.is_a("TypeConstraint");
    AttrConstraint, "an attribute constraint", |it| it.is_a("AttrConstraint");
    PropConstraint, "a property", |it| it.is_a("Property");
}

impl<'r> Def<'r> {
    /// The def as an attribute or type, if it is an `AttrDef` or `TypeDef` with a dialect.
    pub fn of(record: Record<'r>) -> Option<Self> {
        let is_of =
            |kind: &Kind| !record.is_class() && record.is_a(kind.pick("AttrDef", "TypeDef"));
        Def::read(record, [Kind::Attr, Kind::Type].into_iter().find(is_of)?).ok()
    }
}
