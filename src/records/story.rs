//! How a field got its value, as plain data. The evaluator fills it in.

use std::fmt;

use super::store::Id;
use super::{Field, Record, Records, TypeKind};
use crate::diagnostic::Diagnostic;
use crate::source::{Location, Sources};

/// How a field got its value. [`Field::story`] tells it.
///
/// ```
/// let text = "class Dish<int p> { int price = !mul(p, 2); }\ndef Soup : Dish<4>;";
/// let records = tdr::Loader::new().source("menu.td", text).load("menu.td")?;
/// let story = records.def("Soup").unwrap().field("price").unwrap().story()?;
/// assert_eq!(story.pieces[0].written.as_deref(), Some("!mul(p, 2)"));
/// let argument = &story.pieces[0].sources[0];
/// assert_eq!((argument.name.as_str(), argument.location.line()), ("p", 2));
/// # Ok::<(), tdr::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Story {
    /// The name of the def or class.
    pub record: String,
    /// The name of the field.
    pub field: String,
    /// The bits that were asked for, unless the story is that of the whole field.
    pub bits: Option<BitRange>,
    /// Their value or the field's, as [`Value::compact`](super::Value::compact) writes it.
    pub value: String,
    /// What makes the value: a declaration or `let`, and then each `let append` or `prepend`.
    /// For `bits`, there is one piece for each range, the highest first.
    pub pieces: Vec<Piece>,
    /// The values that later ones replaced, the newest first. They have no sources.
    pub overridden: Vec<Piece>,
}

/// An expression that a value was made from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// What the expression is written for.
    pub role: Role,
    /// What it gives a value to, such as `opcode`, `Inst` or `OP_IMM.Value`. For an arm, why that
    /// is taken.
    pub name: String,
    /// The bits of the field that it sets, unless it sets all of them.
    pub bits: Option<BitRange>,
    /// The bits of the expression that go there, unless all of them do.
    pub part: Option<BitRange>,
    /// The expression, cut short with `...` after 2,000 bytes. A `defset` has none, nor has a
    /// declaration without a value.
    pub written: Option<String>,
    /// The value that it has here, cut short likewise. It has none if it depends on the variable
    /// of a `!foreach`, or if computing it fails or passes a limit.
    pub value: Option<String>,
    /// Where the expression stands, or else the name.
    pub location: Location,
    /// The statement that it stands in, such as `class Inst` or `defm _rr in multiclass Alu`.
    pub within: Option<String>,
    /// For a template argument, the class or multiclass that has it.
    pub template: Option<String>,
    /// The pieces that only pass the value on under another name, from this one to its use.
    pub through: Vec<Piece>,
    /// The pieces that the expression reads.
    pub sources: Vec<Piece>,
    /// Whether the story has told this piece before, and so leaves out its sources here.
    pub is_repeat: bool,
    /// Whether sources are missing because the story has reached a limit.
    pub is_cut: bool,
}

impl Piece {
    /// The name that the value has where it is used.
    pub fn used_as(&self) -> &str {
        &self.through.last().unwrap_or(self).name
    }
}

/// What the expression of a [`Piece`] is written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The declaration of a field.
    Declaration,
    /// A `let` in a record's body.
    Let,
    /// A `let ... in` around records.
    LetIn,
    /// A `let append`.
    Append,
    /// A `let prepend`.
    Prepend,
    /// A template argument that is given.
    Argument,
    /// The default of a template argument.
    Default,
    /// A `defvar`.
    Defvar,
    /// A `defset`.
    Defset,
    /// The list of a `foreach`. The piece's value is the element.
    Foreach,
    /// The name of a `def` or `defm`, which `NAME` stands for.
    Name,
    /// The arm that an `!if`, `!cond` or `!switch` takes.
    Arm,
}

impl Role {
    /// Its name in JSON, such as `let_in`.
    pub fn name(self) -> &'static str {
        match self {
            Role::Declaration => "declaration",
            Role::Let => "let",
            Role::LetIn => "let_in",
            Role::Append => "append",
            Role::Prepend => "prepend",
            Role::Argument => "argument",
            Role::Default => "default",
            Role::Defvar => "defvar",
            Role::Defset => "defset",
            Role::Foreach => "foreach",
            Role::Name => "name",
            Role::Arm => "arm",
        }
    }
}

/// Neighbouring bits in the order they are written. It displays as `{6-0}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitRange {
    /// The position that is written first, which is mostly the higher one.
    pub first: u32,
    /// The position that is written last.
    pub last: u32,
}

impl fmt::Display for BitRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.first == self.last {
            true => write!(f, "{{{}}}", self.first),
            false => write!(f, "{{{}-{}}}", self.first, self.last),
        }
    }
}

/// What `--def` needs to know of a field, which is far less than its story.
#[derive(Default)]
pub(crate) struct Outline<'r> {
    /// Whether the field has the value that a class declares for it.
    pub has_default: bool,
    /// Empty unless the field is `bits` that were set in parts. The highest range is first.
    pub ranges: Vec<SetRange<'r>>,
}

pub(crate) struct SetRange<'r> {
    pub bits: BitRange,
    pub value: String,
    /// The name in the declaration or `let`.
    pub location: Location,
    pub class: Option<Record<'r>>,
}

/// Evaluates an input again from its texts, with a listener. The loader supplies it.
pub(crate) trait Replay:
    Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe
{
    fn run(&self, texts: &Sources) -> Result<Records, Diagnostic>;
}

impl Field<'_> {
    /// How the field got its value.
    ///
    /// Unless the records come from [`Loader::with_stories`](crate::Loader::with_stories), the first
    /// call evaluates the input again, from the texts that were read. Only that can fail. The first
    /// call also copies the tables of the records, as [`Record::ancestors`] does.
    pub fn story(self) -> Result<Story, Diagnostic> {
        self.tell(None)
    }

    /// Like [`Self::story`], for some bits of the field. It is an error if it lacks them.
    pub fn story_of_bits(self, bits: BitRange) -> Result<Story, Diagnostic> {
        let highest = bits.first.max(bits.last);
        if !matches!(self.ty().kind(), TypeKind::Bits(width) if width > highest as usize) {
            let message =
                format!("`{}` has type `{}`, so it has no bit {highest}", self.name(), self.ty());
            return Err(Diagnostic::error(message));
        }
        self.tell(Some(bits))
    }

    fn tell(self, bits: Option<BitRange>) -> Result<Story, Diagnostic> {
        let record = self.record().with_notes()?;
        let name = record.records.store.values.find_string(self.name().as_bytes());
        Ok(record.records.origins.story(record, name.unwrap_or(Id::NONE), bits))
    }
}

impl<'r> Record<'r> {
    /// One for each field, in order.
    pub(crate) fn outlines(self) -> Result<Vec<Outline<'r>>, Diagnostic> {
        self.with_notes().map(|record| record.records.origins.outlines(record))
    }

    /// This record in a run that had a listener.
    fn with_notes(self) -> Result<Self, Diagnostic> {
        let Records { replay, lazy, sources, .. } = self.records;
        let Some(replay) = replay else { return Ok(self) };
        let again = lazy.replayed.get_or_init(|| replay.run(sources).map(Box::new));
        let again = again.as_ref().map_err(Diagnostic::clone)?;
        let same = if self.is_class() { again.class(self.name()) } else { again.def(self.name()) };
        // A listener goes on past errors, so after one it may number anonymous records otherwise.
        same.filter(|same| {
            same.location() == self.location() && same.as_written() == self.as_written()
        })
        .ok_or_else(|| self.error("this record has no story, because of the errors before it"))
    }
}
