//! The constant table that describes an op to the helpers: `OpInfo` in `helpers/op_tables.h`.

use super::Subject;
use super::constraints::{ATTRIBUTE, Constraints, Kind, REGION, SUCCESSOR, TYPE};
use crate::diagnostic::Diagnostic;
use crate::generate::cpp::literal;
use crate::generate::writer::Writer;
use crate::ods::{Arity, Constraint, Named, Operand};

pub(super) fn write<'r>(
    w: &mut Writer,
    subject: &Subject<'_, 'r>,
    constraints: &mut Constraints<'_, 'r>,
) -> Result<(), Diagnostic> {
    let Subject { op, helpers, info, .. } = subject;
    let mut table = Table { w, subject, constraints };
    let value = |value: &Operand<'r>| (*value.constraint(), value.constraint().segment_attribute());
    let block = |block: &Named<'r, Constraint<'r>>| (block.constraint(), None);
    let lists = [
        table.groups("Operands", TYPE, op.operands(), value)?,
        table.groups("Results", TYPE, op.results(), value)?,
        table.groups("Regions", REGION, op.regions(), block)?,
        table.groups("Successors", SUCCESSOR, op.successors(), block)?,
        table.attributes()?,
        table.slot_finder(),
    ];
    let (name, lists) = (string_ref(op.name()), lists.join(", "));
    w.line(format_args!("static constexpr {helpers}::OpInfo {info} = {{{name}, {lists}}};"));
    Ok(())
}

/// An initializer of a constant `StringRef`.
pub(super) fn string_ref(text: &str) -> String {
    format!("{{{}, {}}}", literal(text), text.len())
}

struct Table<'t, 'a, 'c, 'r> {
    w: &'t mut Writer,
    subject: &'t Subject<'a, 'r>,
    constraints: &'t mut Constraints<'c, 'r>,
}

impl<'r> Table<'_, '_, '_, 'r> {
    fn groups<C: Copy>(
        &mut self,
        title: &str,
        kind: Kind,
        groups: &[Named<'r, C>],
        constraint_and_splitter: impl Fn(&Named<'r, C>) -> (Constraint<'r>, Option<&'r str>),
    ) -> Result<String, Diagnostic> {
        let helpers = self.subject.helpers;
        let mut rows = Vec::new();
        for group in groups {
            let (constraint, splitter) = constraint_and_splitter(group);
            let constraint = self.constraints.pointer(kind, constraint)?;
            let splitter = splitter.map_or("nullptr".to_owned(), |name| literal(name).to_string());
            let arity = match group.arity() {
                Arity::Single => "Single",
                Arity::Optional => "Optional",
                Arity::Variadic | Arity::VariadicOfVariadic => "Variadic",
            };
            let name = literal(group.name());
            rows.push(format!("{name}, {helpers}::{arity}, {constraint}, {splitter}"));
        }
        Ok(self.array(&format!("Group<{}>", kind.cpp_type), title, &rows))
    }

    fn attributes(&mut self) -> Result<String, Diagnostic> {
        let Subject { helpers, name: class, .. } = self.subject;
        let mut rows = Vec::new();
        for (stored, declared) in
            self.subject.stored.iter().zip(self.subject.op.stored_attributes())
        {
            let storage = if self.subject.uses_dictionary {
                "nullptr".to_owned()
            } else {
                format!("&{helpers}::storageOf<{class}::Properties::{}Ty>", stored.name())
            };
            rows.push(format!(
                "{}, {storage}, {}, {}, {}",
                string_ref(stored.name()),
                !stored.constraint().may_be_left_out(),
                self.constraints.pointer(ATTRIBUTE, *stored.constraint())?,
                self.subject.table_index(declared.name()),
            ));
        }
        Ok(self.array("AttributeInfo", "Attributes", &rows))
    }

    /// Writes the rows, and returns an initializer of an `ArrayRef` to them.
    fn array(&mut self, row_type: &str, title: &str, rows: &[String]) -> String {
        if rows.is_empty() {
            return "{}".to_owned();
        }
        let Subject { helpers, name, .. } = self.subject;
        let head = format_args!("static constexpr {helpers}::{row_type} ods{title}Of{name}[] = {{");
        self.w
            .block(head, "};", |w| rows.iter().for_each(|row| w.line(format_args!("{{{row}}},"))));
        format!("ods{title}Of{name}")
    }

    fn slot_finder(&mut self) -> String {
        let Subject { name, stored, .. } = self.subject;
        if stored.is_empty() || self.subject.uses_dictionary {
            return "nullptr".to_owned();
        }
        let function = format!("odsSlotOf{name}");
        let head = format!("static ::mlir::Attribute *{function}(void *opaque, unsigned index) {{");
        self.w.block(head, '}', |w| {
            let slots: Vec<_> =
                stored.iter().map(|a| format!("&properties->{}", a.name())).collect();
            w.line(format_args!("auto *properties = static_cast<{name}::Properties *>(opaque);"));
            w.line(format_args!("::mlir::Attribute *slots[] = {{{}}};", slots.join(", ")));
            w.line("return slots[index];");
        });
        function
    }
}
