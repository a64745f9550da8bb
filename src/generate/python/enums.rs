//! `python-enum-bindings`: a class for each enum, and builders for the attributes that hold one.

use indexmap::IndexMap;

use super::attributes::wrapped_text;
use super::names::{case_scope, class_scope};
use super::package::{Imports, start_module};
use super::support;
use super::text::{literal, write_docstring, write_gap, write_list};
use crate::diagnostic::{Diagnostic, Error};
use crate::generate::binding::{Form, enum_wrappers};
use crate::generate::writer::Writer;
use crate::generate::{Generated, Input};
use crate::ods::attr_type::Def;
use crate::ods::{AttrConstraint, Dialect, Enum, one_line};
use crate::order::Order;
use crate::records::Record;

/// An attribute that can be built from a case.
struct Builder<'r> {
    record: Record<'r>,
    enumeration: Enum<'r>,
    /// It has none if only C++ knows its syntax.
    form: Option<Form>,
    owner: Owner<'r>,
}

/// Whose attribute a builder makes.
enum Owner<'r> {
    /// That of an attribute def.
    Dialect(Dialect<'r>),
    /// The enum is an attribute itself, and belongs to this module.
    Module,
    /// The enum is an attribute itself, and belongs to a dialect that was not chosen.
    Other,
}

pub(super) fn generate(input: &Input, Imports { package }: Imports) -> Result<Generated, Error> {
    // Both by def name, which is the same in every input.
    let (mut enums, mut builders) = (IndexMap::new(), IndexMap::new());
    for records in &input.all {
        let wrappers = enum_wrappers(records)?;
        let dialects = Vec::from_iter(Dialect::all(records));
        for it in Enum::all(records) {
            let is_own = is_own(it, input, &dialects, &wrappers);
            enums.entry((it.record().name(), it.cpp_type())).or_insert((it, is_own));
            if it.is_attribute() {
                let (record, form) = (it.record(), Some(Form::plain(it)));
                let owner = if is_own { Owner::Module } else { Owner::Other };
                let builder = Builder { record, enumeration: it, form, owner };
                // Another input may have it as its own.
                let known = builders.get(record.name()).map(|it: &Builder| &it.owner);
                if known.is_none_or(|owner| is_own && matches!(owner, Owner::Other)) {
                    builders.insert(record.name(), builder);
                }
            }
        }
        for def in wrappers.iter().filter(|def| input.selection.admits(def.dialect)) {
            let Some(enumeration) = AttrConstraint::new(def.record).enumeration() else { continue };
            let (form, owner) = (Form::wrapped(def), Owner::Dialect(def.dialect));
            let builder = Builder { record: def.record, enumeration, form, owner };
            builders.entry(def.record.name()).or_insert(builder);
        }
    }

    // Of enums with one name, the dialect's own keeps it, or else the last, as with mlir-tblgen.
    let mut enums = Vec::from_iter(enums.into_values());
    enums.order_by_key(|&(_, is_own)| is_own);
    let mut scope = class_scope();
    let classes = scope.claim_all(&Vec::from_iter(enums.iter().rev().map(|(it, _)| it.name())));
    let functions = builders.keys().map(|name| format!("_{}", name.to_lowercase()));
    let functions = scope.claim_all(&Vec::from_iter(functions));

    let mut w = start_module("Enums, and builders for the attributes that hold them.");
    w.line("from enum import IntEnum, IntFlag");
    w.blank();
    w.line(format_args!("from {} import _cext as _ods_cext", package.dialects("_ods_common")));
    w.line(format_args!("from {} import register_attribute_builder", package.ir()));
    w.blank();
    w.line("_ods_ir = _ods_cext.ir");
    let classes: IndexMap<_, _> = enums.iter().map(|it| it.0).zip(classes.iter().rev()).collect();
    support::write_with_helpers(&mut w, |w| {
        classes.iter().for_each(|(&it, name)| write_class(w, it, name));
        for (builder, name) in builders.values().zip(&functions) {
            builder.write(w, name, classes.get(&builder.enumeration).map_or("IntEnum", |it| it));
        }
    });
    Ok(Generated::new(w, builders.values().filter_map(Builder::warning).collect()))
}

/// An enum names no dialect. It is another's if only that one's attributes wrap it, or else if it
/// is in only that one's namespace.
fn is_own(it: Enum, input: &Input, dialects: &[Dialect], wrappers: &[Def]) -> bool {
    if input.selection.dialects.is_empty() || it.record().is_in_input() {
        return true;
    }
    let wraps = |def: &&Def| AttrConstraint::new(def.record).enumeration() == Some(it);
    let namespace = it.cpp_namespace().trim_start_matches("::");
    let holds = |dialect: &&Dialect| {
        // The builtin dialect shares its namespace with everything else in MLIR.
        dialect.cpp_namespace().trim_start_matches("::") == namespace && dialect.name() != "builtin"
    };
    let wrapping = wrappers.iter().filter(wraps).map(|def| def.dialect);
    let owners = Vec::from_iter(wrapping.chain(dialects.iter().filter(holds).copied()));
    owners.is_empty() || owners.into_iter().any(|owner| input.selection.admits(owner))
}

fn write_class(w: &mut Writer, it: Enum, name: &str) {
    let cases = it.cpp_cases();
    let symbols = case_scope().claim_all(&Vec::from_iter(cases.iter().map(|case| &case.symbol)));
    // Of cases with one value, the first is its spelling.
    let mut texts = IndexMap::new();
    for case in &cases {
        texts
            .entry(case.value)
            .or_insert_with(|| format!("{}: {}", case.value, literal(case.text)));
    }
    let texts = Vec::from_iter(texts.into_values());

    write_gap(w);
    w.line(format_args!("class {name}({}):", if it.is_bit_enum() { "IntFlag" } else { "IntEnum" }));
    w.indented(|w| {
        write_docstring(w, &one_line(it.summary()));
        w.blank();
        for (case, symbol) in cases.iter().zip(&symbols) {
            w.line(format_args!("{symbol} = {}", case.value));
        }
        if it.is_bit_enum() {
            w.blank();
            w.line("def __iter__(self):");
            w.indented(|w| w.line("return builtins.map(builtins.type(self), _ods_bits(self))"));
            w.blank();
            w.line("def __len__(self) -> builtins.int:");
            w.indented(|w| w.line("return builtins.len(_ods_bits(self))"));
        }
        w.blank();
        w.line("def __str__(self) -> builtins.str:");
        w.indented(|w| {
            write_list(w, "texts = {", &texts, "}");
            match it.flag_syntax().map(|syntax| literal(syntax.separator)) {
                Some(separator) => {
                    w.line(format_args!("return _ods_spell_flags(self, texts, {separator})"))
                }
                None => w.line("return texts[builtins.int(self)]"),
            }
        });
    });
}

impl Builder<'_> {
    fn write(&self, w: &mut Writer, function: &str, class: &str) {
        let Some(form) = &self.form else { return };
        write_gap(w);
        let owner = match self.owner {
            Owner::Dialect(dialect) => format!(", dialect={}", literal(dialect.name())),
            Owner::Module => String::new(),
            Owner::Other => ", is_foreign=True".to_owned(),
        };
        w.line(format_args!("@_ods_register({}, {class}{owner})", literal(self.record.name())));
        w.line(format_args!(
            "def {function}(x: {class}, context: _ods_ir.Context) -> _ods_ir.Attribute:"
        ));
        w.indented(|w| match (form, wrapped_text(form, self.enumeration)) {
            (_, Some(text)) => {
                w.line(format_args!("text = {text}"));
                w.line("return _ods_ir.Attribute.parse(text, context=context)");
            }
            (Form::Integer(width), _) => {
                w.line(format_args!("return _ods_integer(x, {width}, context)"))
            }
            _ => w.line("return _ods_ir.StringAttr.get(builtins.str(x), context=context)"),
        });
    }

    fn warning(&self) -> Option<Diagnostic> {
        self.form.is_none().then(|| {
            Diagnostic::warning(format!("`{}` gets no builder in Python", self.record.name()))
                .at(self.record.location())
                .with_hint("its syntax is more than literals and the value, so pass an `Attribute`")
        })
    }
}
