//! The macros that declare the document's types, and the two kinds of key that can be missing.

use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize};

/// A key that was added after the first document was saved.
///
/// tdr always writes it. It holds `None` if the document was read from JSON that lacks the key,
/// which means that nothing is known, and not that the value is false or empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent, bound(deserialize = "T: Deserialize<'de>"))]
pub struct Newer<T>(#[serde(deserialize_with = "present")] pub Option<T>);

impl<T> From<T> for Newer<T> {
    fn from(value: T) -> Self {
        Newer(Some(value))
    }
}

impl<T> FromIterator<T> for Newer<Vec<T>> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<T> Deref for Newer<T> {
    type Target = Option<T>;

    fn deref(&self) -> &Option<T> {
        &self.0
    }
}

/// A key that an object has only if it applies. A plain `Option` is always there, as `null` or not.
pub type IfApplies<T> = Option<T>;

pub(super) fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// Declares JSON objects. A field's type says whether its key may be missing.
macro_rules! objects {
    ($($(#[$meta:meta])* pub struct $name:ident { $($fields:tt)* })*) => {
        $(objects!(@ [$(#[$meta])* pub struct $name] [] $($fields)*);)*
    };
    (@ [$($head:tt)*] [$($done:tt)*]) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(expecting = "an object")]
        #[non_exhaustive]
        $($head)* { $($done)* }
    };
    (@ $head:tt [$($done:tt)*] $(#[$meta:meta])* pub $key:ident: Newer<$ty:ty>, $($rest:tt)*) => {
        objects!(@ $head [
            $($done)* $(#[$meta])*
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[cfg_attr(test, schemars(!default, !skip_serializing_if))]
            pub $key: $crate::document::Newer<$ty>,
        ] $($rest)*);
    };
    (@ $head:tt [$($done:tt)*] $(#[$meta:meta])* pub $key:ident: IfApplies<$ty:ty>, $($rest:tt)*) => {
        objects!(@ $head [
            $($done)* $(#[$meta])*
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "crate::document::declare::present")]
            pub $key: $crate::document::IfApplies<$ty>,
        ] $($rest)*);
    };
    (@ $head:tt [$($done:tt)*] $(#[$meta:meta])* pub $key:ident: Option<$ty:ty>, $($rest:tt)*) => {
        // Without the attribute, serde would read a missing key as `null`.
        objects!(@ $head [
            $($done)* $(#[$meta])*
            #[serde(deserialize_with = "serde::Deserialize::deserialize")]
            pub $key: Option<$ty>,
        ] $($rest)*);
    };
    (@ $head:tt [$($done:tt)*] $(#[$meta:meta])* pub $key:ident: $ty:ty, $($rest:tt)*) => {
        objects!(@ $head [$($done)* $(#[$meta])* pub $key: $ty,] $($rest)*);
    };
}

/// Declares sets of words. In JSON, `VariadicOfVariadic` is `"variadic_of_variadic"`.
macro_rules! words {
    ($($(#[$meta:meta])* pub enum $name:ident { $($word:ident),* $(,)? })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the enum's own comment explains its words")]
        $(#[$meta])*
        pub enum $name { $($word),* }
    )*};
}
