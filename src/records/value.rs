//! The value of a field.

use std::fmt;

use super::store::{Id, Kind, Printer, Run, Style};
use super::{Record, Records};

/// Records that take each other as arguments can be exponentially long when written out.
const LONGEST_WRITTEN_FORM: usize = 1 << 20;

/// A TableGen value. It displays as `llvm-tblgen` prints it.
#[derive(Clone, Copy)]
pub struct Value<'r> {
    records: &'r Records,
    id: Id,
}

/// What a [`Value`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueKind {
    /// `?`
    Unset,
    /// A `bit`.
    Bit,
    /// `bits<n>`; some may be unset or refer to other fields.
    Bits,
    /// An `int`.
    Int,
    /// A string that was written in quotes.
    String,
    /// A string that was written as `[{ }]`.
    Code,
    /// A list.
    List,
    /// A dag.
    Dag,
    /// A reference to a def.
    Def,
    /// An expression that still has variables, as in a class.
    Unresolved,
}

impl<'r> Value<'r> {
    pub(crate) fn new(records: &'r Records, id: Id) -> Self {
        Value { records, id }
    }

    /// What the value is.
    pub fn kind(self) -> ValueKind {
        match self.records.store.values.kind(self.id) {
            Kind::Unset => ValueKind::Unset,
            Kind::Bit => ValueKind::Bit,
            Kind::Bits => ValueKind::Bits,
            Kind::Int => ValueKind::Int,
            Kind::String => ValueKind::String,
            Kind::Code => ValueKind::Code,
            Kind::List => ValueKind::List,
            Kind::Dag => ValueKind::Dag,
            Kind::Def => ValueKind::Def,
            _ => ValueKind::Unresolved,
        }
    }

    /// Whether the value is `?`.
    pub fn is_unset(self) -> bool {
        self.id == Id::UNSET
    }

    /// An `int`, a `bit`, or `bits` that are all known, as a number.
    pub fn as_int(self) -> Option<i64> {
        self.records.store.values.to_int(self.id)
    }

    /// Whether a number is other than 0.
    pub fn as_bool(self) -> Option<bool> {
        self.as_int().map(|number| number != 0)
    }

    /// The text of a string or of code.
    pub fn as_str(self) -> Option<&'r str> {
        self.records.store.values.as_text(self.id).map(|_| self.records.text(self.id))
    }

    /// The bits of a `bits` value, lowest first. One that is not known is `None`.
    pub fn as_bits(self) -> Option<Vec<Option<bool>>> {
        let known = |bit| if let Run::Known { bits, .. } = bit { Some(bits == 1) } else { None };
        Some(self.single_bits()?.map(known).collect())
    }

    /// For each bit of a `bits` value, lowest first, the field and the bit of it that it refers
    /// to, as after `let Inst{3-0} = rd;`. Any other bit is `None`.
    pub fn bit_references(self) -> Option<Vec<Option<(&'r str, usize)>>> {
        let reference = |bit| {
            let (of, index) = match bit {
                Run::Slice { of, start, .. } => (of, start),
                Run::Single(of) => (of, 0),
                _ => return None,
            };
            Some((self.records.text(self.records.store.values.as_variable(of)?), index as usize))
        };
        Some(self.single_bits()?.map(reference).collect())
    }

    fn single_bits(self) -> Option<impl Iterator<Item = Run>> {
        let runs =
            (self.kind() == ValueKind::Bits).then(|| self.records.store.values.runs(self.id));
        Some(runs?.flat_map(|run| (0..run.len()).map(move |offset| run.part(offset, 1))))
    }

    /// The elements of a list.
    pub fn as_list(self) -> Option<impl ExactSizeIterator<Item = Value<'r>>> {
        let values = &self.records.store.values;
        let items = values.items(values.as_list(self.id)?);
        Some(items.iter().map(move |&item| Value::new(self.records, item)))
    }

    /// The value as a dag.
    pub fn as_dag(self) -> Option<Dag<'r>> {
        let values = &self.records.store.values;
        values.as_dag(self.id).map(|pairs| Dag { whole: self, pairs: values.items(pairs) })
    }

    /// The def that the value refers to.
    pub fn as_def(self) -> Option<Record<'r>> {
        self.id.as_def().map(|def| Record::of_def(self.records, def))
    }

    /// The value and each other one in it, once, even under an operator that waits. It does not
    /// look into defs.
    pub(crate) fn parts(self) -> Vec<Value<'r>> {
        let values = &self.records.store.values;
        let (mut met, mut next) = (indexmap::IndexSet::from([self.id]), 0);
        while let Some(&part) = met.get_index(next) {
            if part.is_node() {
                met.extend(values.children(values.node(part)).into_iter().filter_map(Id::present));
            }
            next += 1;
        }
        met.into_iter().map(|part| Value::new(self.records, part)).collect()
    }

    /// The value as source text, with `Class<args>` in place of each `anonymous_N`.
    /// Text past a mebibyte is cut short with `...`.
    pub fn as_written(self) -> String {
        self.print(Style::Written, LONGEST_WRITTEN_FORM)
    }

    /// Like [`Self::as_written`], with `bits` as binary numbers and ranges: `{ rd{4-0}, 0b00?1 }`.
    pub fn compact(self) -> String {
        self.print(Style::Compact, LONGEST_WRITTEN_FORM)
    }

    /// Like [`Self::as_written`], but cut short after about `longest` bytes.
    pub(crate) fn as_written_within(self, longest: usize) -> String {
        self.print(Style::Written, longest)
    }

    /// Like [`Self::compact`], but cut short after about `longest` bytes.
    pub(crate) fn compact_within(self, longest: usize) -> String {
        self.print(Style::Compact, longest)
    }

    /// The value in backquotes, short enough for a message.
    pub(crate) fn brief(self) -> String {
        format!("`{}`", self.as_written_within(120))
    }

    fn print(self, style: Style, limit: usize) -> String {
        let mut printer = Printer::new(&self.records.store, style).with_limit(limit);
        printer.value(self.id);
        printer.into_string()
    }
}

impl Record<'_> {
    /// The name, or for a record made by `Class<args>`, that expression.
    pub fn as_written(self) -> String {
        const LONGEST_KEPT: usize = 1 << 10;
        let Some(def) = self.def_id() else { return self.name().to_owned() };
        let print = || Value::new(self.records, Id::def(def)).as_written();
        if !self.is_anonymous() {
            return print();
        }
        // Thousands of operands share a few constraints.
        let none = || vec![Default::default(); self.records.def_count()].into();
        let kept = &self.records.lazy.written.get_or_init(none)[def.index()];
        kept.get().map(|text| text.to_string()).unwrap_or_else(|| {
            let text = print();
            if text.len() <= LONGEST_KEPT {
                kept.get_or_init(|| text.as_str().into());
            }
            text
        })
    }
}

impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.records, other.records) && self.id == other.id
    }
}

impl Eq for Value<'_> {}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.print(Style::Llvm, usize::MAX))
    }
}

debug_as_display!(Value<'_>);

/// A dag such as `(ins I32:$lhs, I32:$rhs)`.
#[derive(Clone, Copy)]
pub struct Dag<'r> {
    whole: Value<'r>,
    pairs: &'r [Id],
}

/// An argument of a [`Dag`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DagArg<'r> {
    /// The value, which is `?` if only a name was written.
    pub value: Value<'r>,
    /// The name, without its `$`.
    pub name: Option<&'r str>,
}

impl<'r> Dag<'r> {
    fn pair(self, pair: &[Id]) -> DagArg<'r> {
        let records = self.whole.records;
        let name = pair[1].present().map(|name| records.text(name));
        DagArg { value: Value::new(records, pair[0]), name }
    }

    /// The operator, such as `ins`.
    pub fn operator(self) -> Value<'r> {
        self.pair(self.pairs).value
    }

    /// The operator's name, as in `(add:$sum a, b)`.
    pub fn operator_name(self) -> Option<&'r str> {
        self.pair(self.pairs).name
    }

    /// The arguments in order.
    pub fn args(self) -> impl ExactSizeIterator<Item = DagArg<'r>> {
        self.pairs[2..].chunks_exact(2).map(move |pair| self.pair(pair))
    }
}

impl fmt::Display for Dag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.whole, f)
    }
}

debug_as_display!(Dag<'_>);
