//! The C++ of attribute and type defs, and of the constraints that ask for a function.

mod class;
mod constraints;
pub(super) mod dispatch;
mod parser;
mod placeholders;
mod printer;
mod storage;

use super::{
    Class, Helpers, code, doc_comment, file, namespace, qualified, section, substitute, type_id,
};
use crate::diagnostic::{Diagnostic, Error};
use crate::generate::writer::Writer;
use crate::generate::{Generated, Input, generators};
use crate::ods::Features;
use crate::ods::attr_type::{self, Def, Kind, Parameter};
use crate::ods::check::validity;
use crate::ods::model::select::sole_dialect;

generators! {
    /// C++ declarations of attributes
    "attrdef-decls" => Cpp(|input, ()| declarations(input, Kind::Attr)),
        selects: DIALECT, spells: &[("attrdefs-dialect", "dialect")], subjects: &["AttrDef"];
    /// C++ definitions of attributes
    "attrdef-defs" => Cpp(|input, ()| definitions(input, Kind::Attr)),
        selects: DIALECT, spells: &[("attrdefs-dialect", "dialect")], subjects: &["AttrDef"];
    /// C++ declarations of types
    "typedef-decls" => Cpp(|input, ()| declarations(input, Kind::Type)),
        selects: DIALECT, spells: &[("typedefs-dialect", "dialect")], subjects: &["TypeDef"];
    /// C++ definitions of types
    "typedef-defs" => Cpp(|input, ()| definitions(input, Kind::Type)),
        selects: DIALECT, spells: &[("typedefs-dialect", "dialect")], subjects: &["TypeDef"];
    /// C++ declarations of attribute constraints
    "attr-constraint-decls" => Cpp(|input, ()| constraints::decls(input.records, Kind::Attr)),
        subjects: &["Constraint"];
    /// C++ definitions of attribute constraints
    "attr-constraint-defs" => Cpp(|input, ()| constraints::defs(input.records, Kind::Attr)),
        subjects: &["Constraint"];
    /// C++ declarations of type constraints
    "type-constraint-decls" => Cpp(|input, ()| constraints::decls(input.records, Kind::Type)),
        subjects: &["Constraint"];
    /// C++ definitions of type constraints
    "type-constraint-defs" => Cpp(|input, ()| constraints::defs(input.records, Kind::Type)),
        subjects: &["Constraint"];
}

fn declarations(input: &Input, kind: Kind) -> Result<Generated, Error> {
    let defs = select(input, kind)?;
    let classes = build_classes(&defs, &Helpers::for_header(""), input.features)?;
    let mut w = file(&format!("{} declarations", noun(kind)), input.records);
    section(&mut w, classes_macro(kind), |w| {
        namespace(w, "mlir", |w| w.line("class AsmParser;\nclass AsmPrinter;"));
        let Some(first) = defs.first() else { return };
        w.blank();
        namespace(w, first.dialect.cpp_namespace(), |w| {
            for def in &defs {
                doc_comment(w, def.summary());
                doc_comment(w, def.description());
                w.line(format_args!("class {};", def.cpp_class()));
            }
            for (def, class) in defs.iter().zip(&classes) {
                w.blank();
                if let Some(storage) = def.storage().filter(|storage| storage.is_generated) {
                    let declaration = format!("struct {};", storage.class);
                    namespace(w, storage.namespace, |w| w.line(declaration));
                }
                class.write_declaration(w);
            }
        });
        for def in &defs {
            type_id(w, "DECLARE", def.dialect.cpp_namespace(), &full_name(def));
        }
    });
    Ok(w.finish().into())
}

fn definitions(input: &Input, kind: Kind) -> Result<Generated, Error> {
    let defs = select(input, kind)?;
    let mut w = file(&format!("{} definitions", noun(kind)), input.records);
    let Some(first) = defs.first() else { return Ok(w.finish().into()) };
    let helpers = Helpers::for_source(&full_name(first));
    let classes = build_classes(&defs, &helpers, input.features)?;
    section(&mut w, kind.pick("GET_ATTRDEF_LIST", "GET_TYPEDEF_LIST"), |w| {
        w.line(defs.iter().map(full_name).collect::<Vec<_>>().join(",\n"));
    });
    let define = |w: &mut Writer| {
        dispatch::write_functions(w, &defs, first, input.features);
        for (def, class) in defs.iter().zip(&classes) {
            namespace(w, def.dialect.cpp_namespace(), |w| {
                storage::write(w, def, &helpers);
                // These come first, because the generated bodies may call them.
                for text in def.extra_definitions() {
                    code(w, &substitute(text, &[("cppClass", def.cpp_class())]));
                }
                class.write_definitions(w);
            });
            type_id(w, "DEFINE", def.dialect.cpp_namespace(), &full_name(def));
            w.blank();
        }
        dispatch::write_dialect_hooks(w, first);
    };
    section(&mut w, classes_macro(kind), |w| helpers.provide(w, define));
    Ok(w.finish().into())
}

/// The defs of the chosen dialect, or of the only one that has any.
fn select<'r>(input: &Input<'_, 'r>, kind: Kind) -> Result<Vec<Def<'r>>, Error> {
    let defs = attr_type::defs(input.records, kind, |def| input.selection.admits(def.dialect))?;
    if !defs.is_empty() {
        let flag = kind.pick("attrdefs", "typedefs");
        sole_dialect(&Vec::from_iter(defs.iter().map(|def| def.dialect))).map_err(|error| {
            error.with_hint(format!("in `tdr tblgen`, that is the option `{flag}-dialect`"))
        })?;
    }
    validity::attr_type::faults(&defs, input.features).refuse().map(|()| defs)
}

fn build_classes(
    defs: &[Def],
    helpers: &Helpers,
    features: Features,
) -> Result<Vec<Class>, Diagnostic> {
    defs.iter().map(|def| class::build(def, helpers, features)).collect()
}

fn classes_macro(kind: Kind) -> &'static str {
    kind.pick("GET_ATTRDEF_CLASSES", "GET_TYPEDEF_CLASSES")
}

/// The word in MLIR's names, as in `AttributeStorage` and `parseType`.
pub(super) fn noun(kind: Kind) -> &'static str {
    kind.pick("Attribute", "Type")
}

fn base_type(kind: Kind) -> &'static str {
    kind.pick("::mlir::Attribute", "::mlir::Type")
}

fn full_name(def: &Def) -> String {
    qualified(def.dialect.cpp_namespace(), def.cpp_class())
}

/// The C++ that tells whether two values of a parameter are equal. Other placeholders stay in it.
fn equality(parameter: Parameter, lhs: &str, rhs: &str) -> String {
    match parameter.comparator() {
        Some(comparator) => substitute(comparator, &[("_lhs", lhs), ("_rhs", rhs)]),
        None => format!("{lhs} == ({rhs})"),
    }
}
