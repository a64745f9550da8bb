//! `pass-decls`: options, base classes and registration of passes, each behind a macro.

mod base_class;
mod by_release;
mod c_api;

use super::{Class, Method, file, namespace, section};
use crate::diagnostic::{Diagnostic, Error};
use crate::generate::writer::Writer;
use crate::generate::{Generated, Input, generators, options};
use crate::ods::Pass;
use crate::ods::check::validity;
use crate::ods::check::validity::identifier::is_identifier;
use crate::order::Order;
use by_release::Passing;

generators! {
    /// C++ base classes, options and registration of passes
    "pass-decls" => Cpp(declarations), spells: &[("name", "pass-group")], subjects: &["PassBase"];
    /// C declarations that create and register passes
    "pass-capi-header" => Cpp(c_api::header), spells: &[("prefix", "pass-group")],
        subjects: &["PassBase"];
    /// C++ definitions of the functions in pass-capi-header
    "pass-capi-impl" => Cpp(c_api::implementation), spells: &[("prefix", "pass-group")],
        subjects: &["PassBase"];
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
    w.line(by_release::INCLUDE);
    w.blank();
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
        w.line(format_args!("#if {}", by_release::HAS_PASS_CLASSES));
        passes.iter().for_each(|&pass| base_class::without_factories(pass).write_declaration(w));
        w.line("#else");
        w.line("#error \"GEN_PASS_CLASSES is gone: define GEN_PASS_DEF_<NAME> for each pass\"");
        w.line("#endif");
    });
    // The other sections work all the same.
    let warnings = group_fault(&group).map(Diagnostic::warning).into_iter().collect();
    Ok(Generated::new(w, warnings))
}

/// In the order that mlir-tblgen declares and registers them.
fn in_order<'r>(input: &Input<'_, 'r>) -> Vec<Pass<'r>> {
    let mut passes = Pass::all(input.records);
    passes.order_by(|a, b| a.record().cmp_numeric(&b.record()));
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

/// What `write` makes of each `createX` function and the arguments that it passes on. A pass with
/// a constructor of its own has none.
fn factories(pass: Pass, write: impl Fn(&mut Writer, Method, &str)) -> Vec<String> {
    if pass.constructor().is_some() {
        return Vec::new();
    }
    let create = || Method::new(PASS, format!("create{}", pass.name()));
    let mut factories = vec![Passing::either(|w, _| write(w, create(), ""))];
    if !pass.options().is_empty() {
        factories.push(Passing::either(|w, passing| {
            let factory = create().param(passing.parameter(pass.name()), "options");
            write(w, factory, "::std::move(options)");
        }));
    }
    factories
}

fn declare_factories(w: &mut Writer, pass: Pass) {
    factories(pass, |w, factory, _| factory.write_declaration(w)).iter().for_each(|it| w.line(it));
}

fn write_public_part(w: &mut Writer, pass: Pass) {
    let options = pass.options();
    if !options.is_empty() {
        let mut class = Class::new_struct(format!("{}Options", pass.name()));
        for option in options {
            let (ty, name) = (option.cpp_type, option.variable);
            let default = option.default_value.map(|it| format!(" = {it}")).unwrap_or_default();
            class.declare(Passing::either(|w, passing| match option.is_list {
                true => w.line(format_args!("{}<{ty}> {name}{default};", passing.list())),
                false => w.line(format_args!("{ty} {name}{default};")),
            }));
        }
        class.write_declaration(w);
    }
    declare_factories(w, pass);
}

/// Only the base class knows the user's class, so it defines the factories in `impl`, as friends.
fn write_private_part(w: &mut Writer, pass: Pass) {
    namespace(w, "impl", |w| {
        declare_factories(w, pass);
        base_class::class(pass).write_declaration(w);
    });
    let definitions = factories(pass, |w, factory, arguments| {
        let call = format!("return impl::{}({arguments});", factory.signature().name());
        factory.body(|w| w.line(call)).write_definition(w, "");
    });
    definitions.iter().for_each(|it| w.line(it));
}

fn write_registration(w: &mut Writer, pass: Pass) {
    let name = pass.name();
    // For a lambda, each file that includes this would instantiate `std::function` for each pass.
    let create = format!("[]() -> {PASS} {{ return {}; }}", creation(pass));
    let register = format!("::mlir::registerPass(static_cast<{PASS} (*)()>({create}));");
    // The older name gives way to a pass that has it for its own.
    let is_taken = pass.record().records().def(&format!("{name}Pass")).and_then(Pass::of).is_some();
    let alias = (!is_taken).then(|| ("Pass", format!("register{name}();")));
    for (suffix, body) in [("", register)].into_iter().chain(alias) {
        let function = Method::new("void", format!("register{name}{suffix}")).specifier("inline");
        function.inline_body(|w| w.line(body)).write_declaration(w);
    }
}
