//! A C++ function for each constraint that names one.

use super::{base_type, noun};
use crate::diagnostic::Error;
use crate::generate::Generated;
use crate::generate::cpp::{Method, file, substitute};
use crate::ods::attr_type::{Kind, named_constraints};
use crate::ods::check::validity;
use crate::records::Records;

pub(super) fn decls(records: &Records, kind: Kind) -> Result<Generated, Error> {
    let mut w = file(&format!("{} constraint declarations", noun(kind)), records);
    functions(records, kind)?.iter().for_each(|function| function.write_declaration(&mut w));
    Ok(w.finish().into())
}

pub(super) fn defs(records: &Records, kind: Kind) -> Result<Generated, Error> {
    let mut w = file(&format!("{} constraint definitions", noun(kind)), records);
    functions(records, kind)?.iter().for_each(|function| function.write_definition(&mut w, ""));
    Ok(w.finish().into())
}

fn functions(records: &Records, kind: Kind) -> Result<Vec<Method>, Error> {
    let value = kind.pick("attr", "type");
    let constraints = named_constraints(records, kind);
    validity::attr_type::constraint_faults(&constraints).refuse()?;
    let mut functions = Vec::new();
    for (name, constraint) in constraints {
        let condition = constraint.condition()?;
        let test = substitute(condition.as_deref().unwrap_or("true"), &[("_self", value)]);
        let function = Method::new("bool", name).param(base_type(kind), value);
        functions.push(function.body(|w| w.line(format_args!("return ({test});"))));
    }
    Ok(functions)
}
