//! The constant table that describes an op to the helpers: `OpInfo` in `helpers/op_tables.h`.

use super::Subject;
use crate::generate::cpp::literal;
use crate::generate::writer::Writer;
use crate::ods::{Attribute, Op, Operand, Part};

pub(super) fn write(w: &mut Writer, subject: &Subject) {
    let Subject { op, helpers, info, .. } = subject;
    let mut table = Table { w, subject };
    let lists = [
        table.groups("Operands", op.operands()),
        table.groups("Results", op.results()),
        table.attributes(),
        table.slot_finder(),
    ];
    let (name, lists) = (string_ref(op.name()), lists.join(", "));
    w.line(format_args!("static constexpr {helpers}::OpInfo {info} = {{{name}, {lists}}};"));
}

/// Finds the position of an attribute in the op's `getAttributeNames`.
pub(crate) fn name_indices<'r>(op: &Op<'r>) -> impl Fn(&str) -> usize + use<'r> {
    let mut names = Vec::from_iter(op.attributes().iter().map(Attribute::name));
    names.sort_unstable();
    move |name| names.partition_point(|&other| other < name)
}

/// An initializer of `StoredValues`, for a method whose `Properties` are named `prop`.
pub(super) fn stored_list(subject: &Subject) -> String {
    let values = Vec::from_iter(subject.stored.iter().map(|it| format!("prop.{}", it.name())));
    format!("{{{}}}", values.join(", "))
}

/// An initializer of a constant `StringRef`.
pub(crate) fn string_ref(text: &str) -> String {
    format!("{{{}, {}}}", literal(text), text.len())
}

struct Table<'t, 'a, 'r> {
    w: &'t mut Writer,
    subject: &'t Subject<'a, 'r>,
}

impl Table<'_, '_, '_> {
    fn groups(&mut self, title: &str, groups: &[Operand]) -> String {
        let (mut rows, mut variable_before) = (Vec::new(), 0);
        for group in groups {
            let is_variable = group.arity().is_variable();
            rows.push(format!("{}, {is_variable}, {variable_before}", literal(group.name())));
            variable_before += usize::from(is_variable);
        }
        self.array("Group", title, &rows)
    }

    fn attributes(&mut self) -> String {
        let Subject { op, helpers, name: class, constraints, .. } = self.subject;
        let mut sorted = Vec::from_iter(op.stored_attributes().iter().enumerate());
        sorted.sort_by_key(|(_, attribute)| attribute.name());
        let (mut rows, name_index) = (Vec::new(), name_indices(op));
        for ((index, stored), declared) in sorted.into_iter().zip(op.stored_attributes()) {
            let assign = if self.subject.uses_dictionary {
                "nullptr".to_owned()
            } else {
                format!("{helpers}::assignAs<{class}::Properties::{}Ty>", stored.name())
            };
            let constraint = constraints.get(&Part::Attribute(index));
            rows.push(format!(
                "{}, {assign}, {}, {}, {}, {}",
                string_ref(stored.name()),
                !stored.constraint().may_be_left_out(),
                constraint.map_or("nullptr".to_owned(), |constant| format!("&{constant}")),
                self.subject.table_index(declared.name()),
                name_index(stored.name()),
            ));
        }
        self.array("AttributeInfo", "Attributes", &rows)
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
            w.line(format_args!("auto *properties = static_cast<{name}::Properties *>(opaque);"));
            w.block("switch (index) {", '}', |w| {
                w.line("default:");
                for (index, attribute) in stored.iter().enumerate() {
                    w.line(format_args!("case {index}: return &properties->{};", attribute.name()));
                }
            });
        });
        function
    }
}
