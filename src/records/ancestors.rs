//! The classes that a def derives from, with the template arguments that each was given.

use std::borrow::Cow;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::store::{ClassId, Id, Kind, Printer, Store, Style};
use super::{BitRange, Outline, Record, Records, Story, Value};

/// The values, and words of text, that the arguments of one def may take together. The store
/// shares equal parts, so a value can be far larger here than there.
const MOST_VALUES: usize = 1 << 18;
const BYTES_PER_WORD: usize = 8;
/// How deep lists may nest.
const DEEPEST: usize = 32;

/// Answers questions about how the records came about. Whoever made them supplies it.
pub(crate) trait Origins: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// See [`Record::ancestors`].
    fn ancestors<'r>(&self, record: Record<'r>) -> Vec<Ancestor<'r>>;

    /// See [`Field::story`](super::Field::story). The run must have had a listener.
    fn story(&self, record: Record, field: Id, bits: Option<BitRange>) -> Story;

    /// See [`Record::outlines`]. The run must have had a listener.
    fn outlines<'r>(&self, record: Record<'r>) -> Vec<Outline<'r>>;

    /// Frees the memory that the answers so far have taken.
    fn release(&self);
}

/// A class that a def derives from, directly or not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ancestor<'r> {
    /// The class.
    pub class: Record<'r>,
    /// The name and the value of each template argument, defaults included.
    pub arguments: Vec<(&'r str, ArgumentValue<'r>)>,
}

impl<'r> Ancestor<'r> {
    /// The value of the template argument with this name.
    pub fn argument(&self, name: &str) -> Option<&ArgumentValue<'r>> {
        self.arguments.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    /// Reads classes and their arguments from `extended`, a copy of the records' store that has
    /// gained values.
    pub(crate) fn from_values(
        records: &'r Records,
        extended: &Store,
        lineage: &[(ClassId, Vec<Id>)],
    ) -> Vec<Self> {
        let mut reader = Reader { records, extended, room: MOST_VALUES };
        let ancestor = |(class, values): &(ClassId, Vec<Id>)| {
            let class = Record::of_class(records, *class);
            let values = values.iter().map(|&value| reader.argument(value, 0));
            Ancestor {
                class,
                arguments: class.template_args().map(|it| it.name).zip(values).collect(),
            }
        };
        lineage.iter().map(ancestor).collect()
    }
}

/// What an [`Ancestor`] was given for one template argument.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArgumentValue<'r> {
    /// `?`
    Unset,
    /// A `bit`.
    Bit(bool),
    /// An `int`, or `bits` that are all known.
    Int(i64),
    /// A string or code.
    Text(Cow<'r, str>),
    /// A def, named or made by `Class<args>`.
    Def(Record<'r>),
    /// A list.
    List(Vec<ArgumentValue<'r>>),
    /// A dag, or `bits` with unset parts.
    Other(Value<'r>),
    /// The source text of a dag, `bits` or `Class<args>` that is not among the records, because
    /// no field needed it.
    Written(String),
    /// It has no value: computing it fails or passes a limit, or it depends on a template
    /// argument of the class that was asked.
    Unknown,
}

impl<'r> ArgumentValue<'r> {
    /// The def that it is, or those in it if it is a list.
    pub fn defs(&self) -> Vec<Record<'r>> {
        match self {
            ArgumentValue::Def(def) => vec![*def],
            ArgumentValue::List(items) => items.iter().flat_map(Self::defs).collect(),
            _ => Vec::new(),
        }
    }
}

impl<'r> Record<'r> {
    /// All superclasses with their template arguments, each once and depth first: for
    /// `def I32 : I<32>`, first `I` with a `width` of 32.
    ///
    /// The arguments are evaluated on demand, and that never changes the records. The first call
    /// copies the tables of the [`Records`], and so about doubles their memory.
    pub fn ancestors(self) -> Vec<Ancestor<'r>> {
        self.records.origins.ancestors(self)
    }

    /// For a def made by `Class<args>`, the class and the defs that stand in `args`.
    pub(crate) fn instance_parts(self) -> Option<(Record<'r>, Vec<Record<'r>>)> {
        let instance = self.records.store.def(self.def_id()?).instance.present()?;
        let defs = Value::new(self.records, instance).parts().into_iter().filter_map(Value::as_def);
        Some((self.direct_superclasses().next()?, defs.collect()))
    }
}

impl Records {
    /// Frees the copy that [`Record::ancestors`] works on. A later call makes a new one.
    pub(crate) fn release_copy(&self) {
        self.origins.release();
    }
}

struct Reader<'r, 's> {
    records: &'r Records,
    extended: &'s Store,
    /// What is left of [`MOST_VALUES`].
    room: usize,
}

impl<'r> Reader<'r, '_> {
    fn argument(&mut self, id: Id, depth: usize) -> ArgumentValue<'r> {
        self.known_argument(id, depth).unwrap_or(ArgumentValue::Unknown)
    }

    fn known_argument(&mut self, id: Id, depth: usize) -> Option<ArgumentValue<'r>> {
        let values = &self.extended.values;
        let own = self.records.store.holds(id).then(|| Value::new(self.records, id));
        Some(match (values.kind(id), own, values.to_int(id)) {
            (Kind::List, ..) => {
                let items = values.items(values.as_list(id).filter(|_| depth < DEEPEST)?);
                self.take(items.len())?;
                ArgumentValue::List(items.iter().map(|&it| self.argument(it, depth + 1)).collect())
            }
            _ if id.is_symbolic() => return None,
            (Kind::Unset, ..) => ArgumentValue::Unset,
            (Kind::Bit, ..) => ArgumentValue::Bit(id == Id::TRUE),
            (.., Some(number)) => ArgumentValue::Int(number),
            (Kind::String | Kind::Code, Some(own), _) => ArgumentValue::Text(own.as_str()?.into()),
            (Kind::String | Kind::Code, None, _) => {
                self.take(values.text_of(id).len() / BYTES_PER_WORD)?;
                ArgumentValue::Text(String::from_utf8_lossy(values.text_of(id)).into_owned().into())
            }
            (_, Some(own), _) => own.as_def().map_or(ArgumentValue::Other(own), ArgumentValue::Def),
            (_, None, _) => {
                let longest = self.room * BYTES_PER_WORD;
                let mut printer = Printer::new(self.extended, Style::Written).with_limit(longest);
                printer.value(id);
                self.room = self.room.saturating_sub(printer.out.len().div_ceil(BYTES_PER_WORD));
                (!printer.is_full()).then(|| ArgumentValue::Written(printer.into_string()))?
            }
        })
    }

    fn take(&mut self, count: usize) -> Option<()> {
        self.room.checked_sub(count).map(|left| self.room = left)
    }
}
