//! `type-constraint-*` and `attr-constraint-*`: a function for each constraint that names one.

use super::identifier::require_identifier;
use super::{Method, file, substitute};
use crate::emit::writer::Writer;
use crate::emit::{Generated, Generator, Run};
use crate::ods::Constraint;
use crate::ods::cpp_details::Subject;
use crate::{Error, Records};

pub(crate) const GENERATORS: &[Generator] = &[
    Generator {
        name: "type-constraint-decls",
        about: "C++ declarations of the functions that test type constraints",
        run: Run::OneInput(|records, _| {
            generate(records, Subject::Type, Method::write_declaration)
        }),
    },
    Generator {
        name: "type-constraint-defs",
        about: "C++ definitions of the functions that test type constraints",
        run: Run::OneInput(|records, _| generate(records, Subject::Type, define)),
    },
    Generator {
        name: "attr-constraint-decls",
        about: "C++ declarations of the functions that test attribute constraints",
        run: Run::OneInput(|records, _| {
            generate(records, Subject::Attribute, Method::write_declaration)
        }),
    },
    Generator {
        name: "attr-constraint-defs",
        about: "C++ definitions of the functions that test attribute constraints",
        run: Run::OneInput(|records, _| generate(records, Subject::Attribute, define)),
    },
];

fn define(function: &Method, w: &mut Writer) {
    function.write_definition(w, "");
}

fn generate(
    records: &Records,
    subject: Subject,
    write: fn(&Method, &mut Writer),
) -> Result<Generated, Error> {
    let (ty, parameter) = match subject {
        Subject::Type => ("::mlir::Type", "type"),
        Subject::Attribute => ("::mlir::Attribute", "attr"),
    };
    let mut w = file("Constraint functions", records);
    for (name, constraint) in Constraint::with_functions(records, subject) {
        require_identifier(name, "constraint's function", constraint.record())?;
        let condition = constraint.condition()?;
        let test = substitute(condition.as_deref().unwrap_or("true"), &[("_self", parameter)]);
        let function = Method::new("bool", name).param(ty, parameter);
        write(&function.body(|w| w.line(format_args!("return {test};"))), &mut w);
    }
    Ok(w.finish().into())
}
