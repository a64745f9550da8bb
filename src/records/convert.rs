//! Values as Rust types.

use super::{Dag, Record, Value};

/// A Rust type that [`Record::get`] can read a field as.
pub trait FromValue<'r>: Sized {
    /// The value as this type, if it is one.
    fn from_value(value: Value<'r>) -> Option<Self>;

    /// What to call the type in an error, such as "an integer".
    fn describe() -> String;
}

macro_rules! from_value {
    ($($ty:ty, $description:literal, $convert:expr;)*) => {$(
        impl<'r> FromValue<'r> for $ty {
            fn from_value(value: Value<'r>) -> Option<Self> {
                $convert(value)
            }

            fn describe() -> String {
                $description.to_owned()
            }
        }
    )*};
}

from_value! {
    Value<'r>, "a value", Some;
    bool, "a bit", Value::as_bool;
    i64, "an integer", Value::as_int;
    &'r str, "a string", Value::as_str;
    String, "a string", |value: Value<'r>| value.as_str().map(str::to_owned);
    Record<'r>, "a record", Value::as_def;
    Dag<'r>, "a dag", Value::as_dag;
}

/// `?` reads as `None`.
impl<'r, T: FromValue<'r>> FromValue<'r> for Option<T> {
    fn from_value(value: Value<'r>) -> Option<Self> {
        if value.is_unset() { Some(None) } else { T::from_value(value).map(Some) }
    }

    fn describe() -> String {
        format!("{} or `?`", T::describe())
    }
}

impl<'r, T: FromValue<'r>> FromValue<'r> for Vec<T> {
    fn from_value(value: Value<'r>) -> Option<Self> {
        value.as_list()?.map(T::from_value).collect()
    }

    fn describe() -> String {
        format!("a list in which each element is {}", T::describe())
    }
}
