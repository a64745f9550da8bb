//! `pass-decls`: options, base classes and registration of passes, each behind a macro.

mod base_class;
mod c_api;

use super::{Class, Method, file, namespace, section};
use crate::generate::writer::Writer;
use crate::generate::{Generated, Input, generators, options};
use crate::ods::Pass;
use crate::ods::validity::{self, identifier::is_identifier};
use crate::{Diagnostic, Error};

generators! {
    /// C++ base classes, options and registration of passes
    "pass-decls" => Cpp(declarations), spells: &[("name", "pass-group")];
    /// C declarations that create and register passes
    "pass-capi-header" => Cpp(c_api::header), spells: &[("prefix", "pass-group")];
    /// C++ definitions of the functions in pass-capi-header
    "pass-capi-impl" => Cpp(c_api::implementation), spells: &[("prefix", "pass-group")];
}

options! {
    struct Options {
        /// C++: the name of the group of passes
        group: String = "pass-group" Text("NAME");
    }
}

const PASS: &str = "::std::unique_ptr<::mlir::Pass>";

fn declarations(input: &Input, Options { group }: Options) -> Result<Generated, Error> {
    let passes = in_order(input);
    validity::pass::faults(&passes).refuse()?;
    let mut w = file("Pass declarations", input.records);
    section(&mut w, "GEN_PASS_DECL", |w| select_all(w, "DECL", &passes));
    for &pass in &passes {
        section(&mut w, &macro_name("DECL", pass), |w| write_public_part(w, pass));
        section(&mut w, &macro_name("DEF", pass), |w| write_private_part(w, pass));
    }

    // The group's function comes after those of the passes, so its macro must stay defined.
    w.block("#ifdef GEN_PASS_REGISTRATION", "#endif\n", |w| select_all(w, "REGISTRATION", &passes));
    for &pass in &passes {
        section(&mut w, &macro_name("REGISTRATION", pass), |w| write_registration(w, pass));
    }
    section(&mut w, "GEN_PASS_REGISTRATION", |w| {
        let function = Method::new("void", format!("register{group}Passes")).specifier("inline");
        let calls = |w: &mut Writer| {
            passes.iter().for_each(|pass| w.line(format_args!("register{}();", pass.name())));
        };
        function.inline_body(calls).write_declaration(w);
    });
    section(&mut w, "GEN_PASS_CLASSES", |w| {
        w.line("#error \"GEN_PASS_CLASSES is gone: define GEN_PASS_DEF_<NAME> for each pass\"");
    });
    // The other sections work all the same.
    let warnings = group_fault(&group).map(Diagnostic::warning).into_iter().collect();
    Ok(Generated::new(w, warnings))
}

/// In the order that mlir-tblgen declares and registers them.
fn in_order<'r>(input: &Input<'r>) -> Vec<Pass<'r>> {
    let mut passes = Pass::all(input.records);
    passes.sort_by(|a, b| a.record().cmp_numeric(&b.record()));
    passes
}

fn group_fault(group: &str) -> Option<String> {
    let function = format!("register{group}Passes");
    (!is_identifier(&function))
        .then(|| format!("the pass group {group:?} gives {function:?}, which is no C++ identifier"))
}

fn macro_name(part: &str, pass: Pass) -> String {
    format!("GEN_PASS_{part}_{}", pass.name().to_ascii_uppercase())
}

fn select_all(w: &mut Writer, part: &str, passes: &[Pass]) {
    passes.iter().for_each(|&pass| w.line(format_args!("#define {}", macro_name(part, pass))));
}

/// The C++ expression that makes the pass with its default options.
fn creation(pass: Pass) -> String {
    pass.constructor().map_or_else(|| format!("create{}()", pass.name()), str::to_owned)
}

/// The `createX` functions, each with the arguments that it passes on. A pass with a constructor
/// of its own has none.
fn factories(pass: Pass) -> Vec<(Method, &'static str)> {
    if pass.constructor().is_some() {
        return Vec::new();
    }
    let create = Method::new(PASS, format!("create{}", pass.name()));
    let mut factories = vec![(create.clone(), "")];
    if !pass.options().is_empty() {
        let options = format!("{}Options", pass.name());
        factories.push((create.param(options, "options"), "::std::move(options)"));
    }
    factories
}

fn write_public_part(w: &mut Writer, pass: Pass) {
    let options = pass.options();
    if !options.is_empty() {
        let mut class = Class::new_struct(format!("{}Options", pass.name()));
        for option in options {
            let (ty, name) = (option.cpp_type, option.variable);
            let default = option.default_value.map(|it| format!(" = {it}")).unwrap_or_default();
            class.declare(match option.is_list {
                true => format!("::llvm::SmallVector<{ty}> {name}{default};"),
                false => format!("{ty} {name}{default};"),
            });
        }
        class.write_declaration(w);
    }
    factories(pass).iter().for_each(|(factory, _)| factory.write_declaration(w));
}

/// Only the base class knows the user's class, so it defines the factories in `impl`, as friends.
fn write_private_part(w: &mut Writer, pass: Pass) {
    namespace(w, "impl", |w| {
        factories(pass).iter().for_each(|(factory, _)| factory.write_declaration(w));
        base_class::class(pass).write_declaration(w);
    });
    for (factory, arguments) in factories(pass) {
        let call = format!("return impl::{}({arguments});", factory.signature().name());
        factory.body(|w| w.line(call)).write_definition(w, "");
    }
}

fn write_registration(w: &mut Writer, pass: Pass) {
    let name = pass.name();
    let register =
        format!("::mlir::registerPass([]() -> {PASS} {{ return {}; }});", creation(pass));
    // The older name gives way to a pass that has it for its own.
    let is_taken = pass.record().records().def(&format!("{name}Pass")).and_then(Pass::of).is_some();
    let alias = (!is_taken).then(|| ("Pass", format!("register{name}();")));
    for (suffix, body) in [("", register)].into_iter().chain(alias) {
        let function = Method::new("void", format!("register{name}{suffix}")).specifier("inline");
        function.inline_body(|w| w.line(body)).write_declaration(w);
    }
}
