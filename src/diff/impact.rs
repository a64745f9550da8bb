//! Whom a change breaks, and how sure that is.

use std::ops::{BitOr, BitOrAssign};

use serde::ser::{Serialize, SerializeMap, Serializer};

/// Something that was written against the old side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Caller {
    /// IR text in an op's usual form, which no longer parses or verifies, or now means something
    /// else.
    Ir,
    /// The same for the generic form, `"dialect.op"(...)`.
    GenericIr,
    /// C++ that uses or implements the generated classes.
    Cpp,
    /// Rewrite patterns and other uses in `.td` files.
    Patterns,
    /// Code that calls the generated Python, Julia or C functions.
    Bindings,
}

impl Caller {
    /// All of them, in the order in which they are listed.
    pub const ALL: [Caller; 5] =
        [Caller::Ir, Caller::GenericIr, Caller::Cpp, Caller::Patterns, Caller::Bindings];

    /// Its name in text for people.
    pub fn word(self) -> &'static str {
        match self {
            Caller::Ir => "IR",
            Caller::GenericIr => "generic IR",
            Caller::Cpp => "C++",
            Caller::Patterns => "patterns",
            Caller::Bindings => "bindings",
        }
    }
}

/// Whether a change breaks a caller. A graver verdict is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It breaks nobody.
    Harmless,
    /// The answer lies in C++, or in something else that the two sides do not tell.
    Unknown,
    /// Some caller that worked no longer does.
    Breaks,
}

impl Verdict {
    /// It breaks unless what callers need is kept.
    pub(super) fn unless(is_kept: bool) -> Self {
        if is_kept { Verdict::Harmless } else { Verdict::Breaks }
    }
}

/// The verdict of a change for each [`Caller`]. `|` gives the graver verdict for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Impact {
    /// A bit for each caller that breaks.
    sure: u8,
    /// A bit for each caller that breaks or may break.
    possible: u8,
}

impl Impact {
    /// Breaks nobody.
    pub const NONE: Impact = Impact::on(&[]);
    /// Breaks IR text.
    pub const IR: Impact = Impact::on(&[Caller::Ir]);
    /// Breaks IR text in the generic form.
    pub const GENERIC_IR: Impact = Impact::on(&[Caller::GenericIr]);
    /// Breaks IR text in either form.
    pub const ANY_IR: Impact = Impact::on(&[Caller::Ir, Caller::GenericIr]);
    /// Breaks C++.
    pub const CPP: Impact = Impact::on(&[Caller::Cpp]);
    /// Breaks rewrite patterns.
    pub const PATTERNS: Impact = Impact::on(&[Caller::Patterns]);
    /// Breaks the callers of bindings.
    pub const BINDINGS: Impact = Impact::on(&[Caller::Bindings]);
    /// Breaks everybody.
    pub const ALL: Impact = Impact::on(&Caller::ALL);

    const fn on(callers: &[Caller]) -> Self {
        let bits = match callers {
            [] => 0,
            [first, rest @ ..] => 1 << *first as u8 | Impact::on(rest).sure,
        };
        Impact { sure: bits, possible: bits }
    }

    /// Itself if the condition holds, and otherwise harmless.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Impact::NONE }
    }

    /// Harmless for all but these callers.
    pub fn only_for(self, callers: &[Caller]) -> Self {
        let kept = Impact::on(callers).sure;
        Impact { sure: self.sure & kept, possible: self.possible & kept }
    }

    /// The same callers, with no verdict graver than this one.
    pub fn at_most(self, verdict: Verdict) -> Self {
        match verdict {
            Verdict::Harmless => Impact::NONE,
            Verdict::Unknown => Impact { sure: 0, ..self },
            Verdict::Breaks => self,
        }
    }

    /// The same callers, though it cannot be known whether they break.
    pub fn unsure(self) -> Self {
        self.at_most(Verdict::Unknown)
    }

    /// The gravest verdict for any caller.
    pub fn verdict(self) -> Verdict {
        self.verdict_of_bits(u8::MAX)
    }

    /// The verdict for one caller.
    pub fn verdict_for(self, caller: Caller) -> Verdict {
        self.verdict_of_bits(1 << caller as u8)
    }

    /// The callers that have this verdict.
    pub fn callers(self, verdict: Verdict) -> impl Iterator<Item = Caller> {
        Caller::ALL.into_iter().filter(move |&caller| self.verdict_for(caller) == verdict)
    }

    /// Whether it breaks a caller or may do so.
    pub fn is_breaking(self) -> bool {
        self.possible != 0
    }

    fn verdict_of_bits(self, bits: u8) -> Verdict {
        match (self.sure & bits, self.possible & bits) {
            (0, 0) => Verdict::Harmless,
            (0, _) => Verdict::Unknown,
            _ => Verdict::Breaks,
        }
    }
}

impl BitOr for Impact {
    type Output = Impact;

    fn bitor(self, other: Impact) -> Impact {
        Impact { sure: self.sure | other.sure, possible: self.possible | other.possible }
    }
}

impl BitOrAssign for Impact {
    fn bitor_assign(&mut self, other: Impact) {
        *self = *self | other;
    }
}

impl Serialize for Impact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("verdict", &self.verdict())?;
        map.serialize_entry("hits", &Vec::from_iter(self.callers(Verdict::Breaks)))?;
        map.serialize_entry("may_hit", &Vec::from_iter(self.callers(Verdict::Unknown)))?;
        map.end()
    }
}
