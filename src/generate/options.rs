//! The options of generators. Each is declared once, with [`options!`], and from that come its
//! flag in `tdr gen` and the drop-in, its key in `tdr.toml`, and its help.

use std::str::FromStr;

use indexmap::IndexMap;

/// Declares a struct of options. A field's comment is its help, and its type is any `FromStr`.
/// Then come its name, what it [`Takes`], and any `alias` or `default` of its [`Flag`].
macro_rules! options {
    ($(#[$about:meta])* $visibility:vis struct $name:ident {
        $($(#[doc = $help:literal])+ $field:ident: $type:ty = $flag:literal $takes:expr
            $(, $key:ident: $value:literal)*;)*
    }) => {
        $(#[$about])*
        $visibility struct $name { $($visibility $field: $type,)* }

        const _: () = {
            use $crate::generate::options::{Flag, OptionSet, Settings, Takes::*};
            impl OptionSet for $name {
                fn flags() -> Vec<Flag> {
                    vec![$(Flag {
                        $($key: Some($value),)*
                        parses: |text| text.parse::<$type>().map(drop).map_err(|it| it.to_string()),
                        ..Flag::new($flag, $takes, concat!($($help),+))
                    },)*]
                }

                fn read(given: &Settings) -> Self {
                    let [$($field),*] = &Self::flags()[..] else { unreachable!() };
                    $name { $($field: $field.read(given),)* }
                }
            }
        };
    };
}
pub(crate) use options;

/// The options that are given, as text by their names. A switch that is on is `true`.
/// Whoever takes one from a user [checks](Flag::check) it.
pub(crate) type Settings = IndexMap<&'static str, String>;

/// A struct from [`options!`], a pair of them, or `()`.
pub(crate) trait OptionSet: Sized {
    fn flags() -> Vec<Flag>;
    fn read(given: &Settings) -> Self;
}

impl OptionSet for () {
    fn flags() -> Vec<Flag> {
        Vec::new()
    }

    fn read(_: &Settings) -> Self {}
}

impl<A: OptionSet, B: OptionSet> OptionSet for (A, B) {
    fn flags() -> Vec<Flag> {
        [A::flags(), B::flags()].concat()
    }

    fn read(given: &Settings) -> Self {
        (A::read(given), B::read(given))
    }
}

/// How an option is written.
#[derive(Clone, Copy)]
pub(crate) struct Flag {
    pub name: &'static str,
    /// What LLVM's tools call it, if not `name`.
    pub alias: Option<&'static str>,
    pub help: &'static str,
    pub takes: Takes,
    /// The text that stands in if none is given, unless the type's default does.
    pub(super) default: Option<&'static str>,
    pub(super) parses: fn(&str) -> Result<(), String>,
}

#[derive(Clone, Copy)]
pub(crate) enum Takes {
    Nothing,
    /// With the word that stands for it in the help.
    Text(&'static str),
    /// The same, any number of times. [`Settings`] has a line for each.
    Texts(&'static str),
    OneOf(&'static str, &'static [&'static str]),
    /// With the least and the greatest.
    Integer(u32, u32),
}

impl Flag {
    pub(super) fn new(name: &'static str, takes: Takes, help: &'static str) -> Self {
        Flag {
            name,
            alias: None,
            help: help.trim_start(),
            takes,
            default: None,
            parses: |_| Ok(()),
        }
    }

    /// Says what is wrong with a value.
    pub fn check(&self, text: &str) -> Result<(), String> {
        match self.takes {
            Takes::OneOf(_, all) if !all.contains(&text) => {
                Err(format!("expected {}", all.join(" or ")))
            }
            Takes::Integer(least, most) if !text.parse().is_ok_and(|n| least <= n && n <= most) => {
                Err(format!("{text} is not in {least}..={most}"))
            }
            _ => (self.parses)(text),
        }
    }

    pub(super) fn read<T: FromStr + Default>(self, given: &Settings) -> T {
        let text = given.get(self.name).map(String::as_str).or(self.default);
        text.and_then(|text| text.parse().ok()).unwrap_or_default()
    }
}
