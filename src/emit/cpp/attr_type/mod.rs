//! The C++ of attribute and type defs, and of the constraints that ask for a function.

mod class;
mod constraints;
mod dispatch;
mod parser;
mod placeholders;
mod printer;
mod storage;
mod support;

use super::{Class, code, doc_comment, file, namespace, qualified, section, substitute};
use crate::emit::{Generated, Generator, Options, Run};
use crate::ods::attr_type::{self, Def, Kind, Parameter};
use crate::ods::validity;
use crate::{Diagnostic, Error, Records};

pub(crate) const GENERATORS: &[Generator] = &[
    Generator {
        name: "attrdef-decls",
        about: "C++ declarations of attributes",
        run: Run::OneInput(|records, options| declarations(records, options, Kind::Attr)),
    },
    Generator {
        name: "attrdef-defs",
        about: "C++ definitions of attributes",
        run: Run::OneInput(|records, options| definitions(records, options, Kind::Attr)),
    },
    Generator {
        name: "typedef-decls",
        about: "C++ declarations of types",
        run: Run::OneInput(|records, options| declarations(records, options, Kind::Type)),
    },
    Generator {
        name: "typedef-defs",
        about: "C++ definitions of types",
        run: Run::OneInput(|records, options| definitions(records, options, Kind::Type)),
    },
    Generator {
        name: "attr-constraint-decls",
        about: "C++ declarations of attribute constraints",
        run: Run::OneInput(|records, _| constraints::declarations(records, Kind::Attr)),
    },
    Generator {
        name: "attr-constraint-defs",
        about: "C++ definitions of attribute constraints",
        run: Run::OneInput(|records, _| constraints::definitions(records, Kind::Attr)),
    },
    Generator {
        name: "type-constraint-decls",
        about: "C++ declarations of type constraints",
        run: Run::OneInput(|records, _| constraints::declarations(records, Kind::Type)),
    },
    Generator {
        name: "type-constraint-defs",
        about: "C++ definitions of type constraints",
        run: Run::OneInput(|records, _| constraints::definitions(records, Kind::Type)),
    },
];

fn declarations(records: &Records, options: &Options, kind: Kind) -> Result<Generated, Error> {
    let defs = select(records, options, kind)?;
    let classes = build_classes(&defs)?;
    let mut w = file(&format!("{} declarations", noun(kind)), records);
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
        for def in defs.iter().filter(|def| has_explicit_type_id(def)) {
            w.line(format_args!("MLIR_DECLARE_EXPLICIT_TYPE_ID({})", full_name(def)));
        }
    });
    Ok(w.finish().into())
}

fn definitions(records: &Records, options: &Options, kind: Kind) -> Result<Generated, Error> {
    let defs = select(records, options, kind)?;
    let classes = build_classes(&defs)?;
    let mut w = file(&format!("{} definitions", noun(kind)), records);
    let Some(first) = defs.first() else { return Ok(w.finish().into()) };
    section(&mut w, kind.pick("GET_ATTRDEF_LIST", "GET_TYPEDEF_LIST"), |w| {
        w.line(defs.iter().map(full_name).collect::<Vec<_>>().join(",\n"));
    });
    section(&mut w, classes_macro(kind), |w| {
        support::write(w, &defs);
        dispatch::write_functions(w, &defs, first);
        for (def, class) in defs.iter().zip(&classes) {
            namespace(w, def.dialect.cpp_namespace(), |w| {
                storage::write(w, def);
                // These come first, because the generated bodies may call them.
                for text in def.extra_definitions() {
                    code(w, &substitute(text, &[("cppClass", def.cpp_class())]));
                }
                class.write_definitions(w);
            });
            if has_explicit_type_id(def) {
                w.line(format_args!("MLIR_DEFINE_EXPLICIT_TYPE_ID({})", full_name(def)));
            }
            w.blank();
        }
        dispatch::write_dialect_hooks(w, first);
    });
    Ok(w.finish().into())
}

/// The defs of the chosen dialect, or of the only one that has any.
fn select<'r>(records: &'r Records, options: &Options, kind: Kind) -> Result<Vec<Def<'r>>, Error> {
    let defs = attr_type::defs(records, kind, options.dialect.as_deref())?;
    let mut dialects: Vec<_> = defs.iter().map(|def| def.dialect.name()).collect();
    dialects.sort_unstable();
    dialects.dedup();
    let (Some(last), [_, _, ..]) = (defs.last(), &dialects[..]) else {
        return validity::attr_type::faults(&defs).refuse().map(|()| defs);
    };
    let (what, flag) = kind.pick(("attributes", "attrdefs"), ("types", "typedefs"));
    let message = format!("there are {what} of several dialects: `{}`", dialects.join("`, `"));
    let hint = format!("choose one with `--dialect`, or `--{flag}-dialect` in `tdr tblgen`");
    Err(last.record.error(message).with_hint(hint).into())
}

fn build_classes(defs: &[Def]) -> Result<Vec<Class>, Diagnostic> {
    defs.iter().map(class::build).collect()
}

fn classes_macro(kind: Kind) -> &'static str {
    kind.pick("GET_ATTRDEF_CLASSES", "GET_TYPEDEF_CLASSES")
}

/// The word in MLIR's names, as in `AttributeStorage` and `parseType`.
fn noun(kind: Kind) -> &'static str {
    kind.pick("Attribute", "Type")
}

fn base_type(kind: Kind) -> &'static str {
    kind.pick("::mlir::Attribute", "::mlir::Type")
}

fn full_name(def: &Def) -> String {
    qualified(def.dialect.cpp_namespace(), def.cpp_class())
}

fn has_explicit_type_id(def: &Def) -> bool {
    !def.dialect.cpp_namespace().is_empty()
}

/// The C++ that tells whether two values of a parameter are equal. Other placeholders stay in it.
fn equality(parameter: Parameter, lhs: &str, rhs: &str) -> String {
    match parameter.comparator() {
        Some(comparator) => substitute(comparator, &[("_lhs", lhs), ("_rhs", rhs)]),
        None => format!("{lhs} == ({rhs})"),
    }
}
