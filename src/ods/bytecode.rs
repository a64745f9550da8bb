//! How a dialect's attributes and types are laid out in bytecode: the defs of `BytecodeBase.td`.

use std::collections::BTreeSet;

use super::attr_type::Kind;
use super::reading::accessors::Fields;
use crate::diagnostic::{Cause, Diagnostic, did_you_mean};
use crate::records::{Dag, Record, Records};

/// Composites can hold one another, even themselves.
const DEEPEST: usize = 32;
const MOST_PARTS: usize = 10_000;

/// The numbered encodings of one dialect's attributes, or of its types.
#[derive(Clone, Copy)]
pub(crate) struct Table<'r> {
    pub record: Record<'r>,
    pub kind: Kind,
}

/// One encoding of a C++ class.
pub(crate) struct Entry<'r> {
    /// The number that is written first.
    pub code: usize,
    /// Tells whether a value takes this encoding.
    pub predicate: Option<&'r str>,
    pub whole: Part<'r>,
}

/// A value in the stream, with the user's C++ that reads and writes it.
pub(crate) struct Part<'r> {
    pub record: Record<'r>,
    pub cpp_type: String,
    pub shape: Shape<'r>,
}

pub(crate) enum Shape<'r> {
    /// Only its own parser and printer know what is in it.
    Atom,
    /// Its members in order.
    Composite(Vec<Member<'r>>),
    /// A count, and that many elements.
    Array(Box<Part<'r>>),
}

pub(crate) struct Member<'r> {
    pub name: &'r str,
    pub part: Part<'r>,
}

impl<'r> Table<'r> {
    /// Those of attributes first, and then by name.
    pub fn all(records: &'r Records) -> Vec<Self> {
        if records.class("DialectAttrOrType").is_none() {
            return Vec::new();
        }
        let of = |class, kind| records.defs_of(class).map(move |record| Table { record, kind });
        of("DialectAttributes", Kind::Attr).chain(of("DialectTypes", Kind::Type)).collect()
    }

    /// The tables that count for `dialect`, or for the only dialect if that is empty.
    pub fn of_dialect(records: &'r Records, dialect: &str) -> Result<Vec<Self>, Diagnostic> {
        let all = Self::all(records);
        let Some(first) = all.first() else {
            return Err(Diagnostic::error("the input describes no bytecode").with_hint(
                "list the encodings in a def of `DialectAttributes` or `DialectTypes`",
            ));
        };
        let names: BTreeSet<_> = all.iter().map(|table| table.dialect()).collect();
        let listed = Vec::from_iter(names.iter().copied()).join("`, `");
        if let Some(second) = all.iter().find(|it| it.dialect() != first.dialect())
            && dialect.is_empty()
        {
            let message = format!("the input has the bytecode of several dialects: `{listed}`");
            let error = second.record.error(message).with_cause(Cause::NeedsOption);
            return Err(error.with_hint("choose one with the option `bytecode-dialect`"));
        }
        let dialect = if dialect.is_empty() { first.dialect() } else { dialect };
        if !names.contains(dialect) {
            return Err(Diagnostic::error(format!(
                "there is no bytecode for a dialect `{dialect}`"
            ))
            .with_hint(format!("the input describes `{listed}`"))
            .with_hints(did_you_mean(dialect, names)));
        }
        let last = |kind| all.iter().rfind(|it| it.kind == kind && it.dialect() == dialect);
        Ok([Kind::Attr, Kind::Type].into_iter().filter_map(last).copied().collect())
    }

    pub fn dialect(self) -> &'r str {
        self.record.text("dialect")
    }

    /// Whether it has no place at all, not even a reserved one.
    pub fn is_empty(self) -> bool {
        self.record.list::<Record>("elems").is_empty()
    }

    /// Each entry that is in use, or what keeps it from being read.
    pub fn entries(self) -> Vec<Result<Entry<'r>, Diagnostic>> {
        let listed = match self.record.required::<Vec<Record>>("elems") {
            Ok(listed) => listed.into_iter().enumerate(),
            Err(error) => return vec![Err(error)],
        };
        let entry = |(code, record): (usize, Record<'r>)| {
            let mut reader = Reader { entry: record, parts: 0 };
            let cpp_type = cpp_type(record).ok_or_else(|| untyped("an entry", record))?;
            let whole = Part { record, cpp_type, shape: reader.composite(record, 0)? };
            Ok(Entry { code, predicate: record.code("printerPredicate"), whole })
        };
        listed.filter(|(_, record)| record.name() != "ReservedOrDead").map(entry).collect()
    }
}

impl<'r> Part<'r> {
    pub fn parser(&self) -> Option<&'r str> {
        self.record.code("cParser")
    }

    pub fn printer(&self) -> Option<&'r str> {
        self.record.code("cPrinter")
    }

    pub fn getter(&self) -> Option<&'r str> {
        self.record.code("cGetter")
    }

    /// The C++ that gives the length of an array whose count is not in the stream.
    pub fn known_size(&self) -> Option<&'r str> {
        self.record.is_a("ArrayWithKnownSize").then(|| self.record.text("knownSizeRef").trim())
    }

    /// Makes it from what was read. One that expects arguments does not serve where there are no
    /// members.
    pub fn builder(&self) -> Option<&'r str> {
        let is_empty = matches!(&self.shape, Shape::Composite(members) if members.is_empty());
        self.record.code("cBuilder").filter(|code| !is_empty || !code.contains("$_args"))
    }

    /// An array of these is a list of references, whatever their parser and printer.
    pub fn reference_kind(&self) -> Option<Kind> {
        let kinds = [("AttributeKind", Kind::Attr), ("TypeKind", Kind::Type)];
        kinds.into_iter().find_map(|(class, kind)| self.record.is_a(class).then_some(kind))
    }

    pub fn members(&self) -> &[Member<'r>] {
        if let Shape::Composite(members) = &self.shape { members } else { &[] }
    }
}

impl Member<'_> {
    /// Whether the builder gets it in `$_args`.
    pub fn is_argument(&self) -> bool {
        !self.name.starts_with('_')
    }
}

/// Expands the composites of one entry.
struct Reader<'r> {
    entry: Record<'r>,
    parts: usize,
}

impl<'r> Reader<'r> {
    fn composite(&mut self, owner: Record<'r>, depth: usize) -> Result<Shape<'r>, Diagnostic> {
        let members = owner.required::<Dag>("members")?;
        let members = members.args().enumerate().map(|(index, member)| {
            let name = member.name.ok_or_else(|| {
                let message = format!("member #{index} of `{}` has no name", owner.name());
                owner.error(message).with_hint("name it like its getter, as in `VarInt:$width`")
            })?;
            let what = format!("member `{name}` of `{}`", owner.name());
            Ok(Member { name, part: self.part(member.value.as_def(), &what, owner, depth + 1)? })
        });
        members.collect::<Result<_, _>>().map(Shape::Composite)
    }

    fn part(
        &mut self,
        record: Option<Record<'r>>,
        what: &str,
        owner: Record,
        depth: usize,
    ) -> Result<Part<'r>, Diagnostic> {
        self.parts += 1;
        if depth > DEEPEST || self.parts > MOST_PARTS {
            let name = self.entry.name();
            return Err(self.entry.error(match depth > DEEPEST {
                true => format!("the members of `{name}` nest more than {DEEPEST} deep"),
                false => format!("`{name}` expands to more than {MOST_PARTS} members"),
            }));
        }
        let Some(record) = record.filter(|it| it.is_a("Array") || it.field("cParser").is_some())
        else {
            let error = owner.error(format!("{what} is no `Bytecode` or `Array`"));
            return Err(error.with_hint("use a def such as `VarInt`, `Attribute` or `Array<Type>`"));
        };
        if record.is_a("Array") {
            let what = format!("the element of {what}");
            let element = self.part(record.def("elemT"), &what, owner, depth + 1)?;
            let cpp_type = format!("::llvm::SmallVector<{}>", element.cpp_type);
            return Ok(Part { record, cpp_type, shape: Shape::Array(Box::new(element)) });
        }
        let cpp_type = cpp_type(record).ok_or_else(|| untyped(what, owner))?;
        let is_composite = record.is_a("CompositeBytecode");
        let shape = if is_composite { self.composite(record, depth)? } else { Shape::Atom };
        Ok(Part { record, cpp_type, shape })
    }
}

fn cpp_type(record: Record) -> Option<String> {
    record.code("cType").or((!record.is_anonymous()).then(|| record.name())).map(str::to_owned)
}

fn untyped(what: &str, at: Record) -> Diagnostic {
    at.error(format!("{what} has no C++ type"))
        .with_hint("set `cType`, as `WithType` does, or make it a def that is named like the type")
}
