//! The handle by which C registers and loads a dialect.

use super::api::{Api, Section};
use super::names::identifier;
use crate::generate::cpp::{namespace, qualified};
use crate::generate::writer::Writer;
use crate::ods::Dialect;
use crate::ods::text::naming::upper_camel;

pub(super) fn add(dialect: Dialect, api: &mut Api) {
    let (name, generated) = (identifier(dialect.name()), dialect.cpp_class());
    let function = format!("mlirGetDialectHandle__{name}__");
    if !api.wants(&[&function, dialect.record().name(), &generated]) {
        return;
    }
    let (title, scope) = (upper_camel(&name), dialect.cpp_namespace());
    let (mut class, mut w) = (qualified(scope, &generated), Writer::new("  "));

    // A project that writes the class by hand names it after the dialect rather than after the def,
    // as StableHLO does. Only the compiler can tell which of the two exists.
    let by_hand = format!("{title}Dialect");
    if by_hand != generated {
        namespace(&mut w, scope, |w| w.line(format_args!("class {generated};\nclass {by_hand};")));
        let defined = format!("::tdr_capi::Defined<{class}, {}>", qualified(scope, &by_hand));
        class = format!("tdr_capi_{by_hand}");
        w.line(format_args!("using {class} = {defined}::Class;"));
    }
    w.line(format_args!("MLIR_DEFINE_CAPI_DIALECT_REGISTRATION({title}, {name}, {class})"));
    api.sections.push(Section {
        title: format!("The dialect `{}`", dialect.name()),
        summary: dialect.summary().to_owned(),
        declarations: format!("MLIR_DECLARE_CAPI_DIALECT_REGISTRATION({title}, {name});"),
        definitions: w.finish(),
        functions: Vec::new(),
    });
}
