//! The class of one attribute or type.

use indexmap::IndexSet;

use super::{base_type, noun, parser, printer};
use crate::diagnostic::Diagnostic;
use crate::generate::cpp::{
    Class, EMIT_ERROR, Helpers, Method, Param, code, if_then, literal, predicate_trait, substitute,
};
use crate::generate::writer::Writer;
use crate::ods::attr_type::{Def, Kind, Syntax};
use crate::ods::{Builder, Features, Trait};

pub(super) fn build(def: &Def, helpers: &Helpers, features: Features) -> Result<Class, Diagnostic> {
    let mut class = Class::new(def.cpp_class()).parent(base(def));
    class.using("Base::Base");
    def.extra_declarations().for_each(|text| class.declare(text));
    for (name, text) in [("name", def.name()), ("dialectName", def.dialect.name())] {
        class
            .declare(format!("static constexpr ::llvm::StringLiteral {name} = {};", literal(text)));
    }
    if !def.parameters.is_empty() {
        add_builders(&mut class, def, features);
        add_verifiers(&mut class, def, features)?;
    }
    add_syntax(&mut class, def, helpers, features);
    add_accessors(&mut class, def);
    let has_alias = def.has_mnemonic_alias() && def.mnemonic().is_some();
    let (generated, inherits) =
        (has_alias.then_some("getAlias"), features.ops.names_inherited_methods);
    class.declare_interfaces(&def.traits, Method::const_, generated, inherits);
    Ok(class)
}

fn base(def: &Def) -> String {
    let storage = match def.storage() {
        Some(storage) if storage.namespace.is_empty() => storage.class.to_owned(),
        Some(storage) => format!("{}::{}", storage.namespace, storage.class),
        None => format!("::mlir::{}Storage", noun(def.kind)),
    };
    let classes = def.traits.iter().filter(|listed| listed.has_class());
    let mut traits: IndexSet<_> = classes.filter_map(Trait::cpp_name).collect();
    if def.has_mnemonic_alias() {
        let aliasing = ["::mlir::OpAsmAttrInterface::Trait", "::mlir::OpAsmTypeInterface::Trait"];
        traits.insert(def.kind.pick(aliasing[0], aliasing[1]));
    }
    let template = def.kind.pick("AttrBase", "TypeBase");
    let arguments = [def.cpp_class(), def.cpp_base_class(), &storage].into_iter().chain(traits);
    format!("{}::{template}<{}>", base_type(def.kind), arguments.collect::<Vec<_>>().join(", "))
}

pub(super) fn own_params(def: &Def) -> impl Iterator<Item = Param> {
    def.parameters.iter().map(|parameter| Param::new(parameter.cpp_type, parameter.name))
}

/// The parameters' names as arguments that give their values away.
pub(super) fn moved_arguments(def: &Def) -> String {
    let moved = def.parameters.iter().map(|parameter| format!("std::move({})", parameter.name));
    moved.collect::<Vec<_>>().join(", ")
}

/// `get`, or `getChecked`, which reports bad values where `get` asserts.
#[derive(Clone, Copy)]
enum Getter {
    Plain,
    Checked,
}

impl Getter {
    fn method(self, returns: &str, takes_context: bool) -> Method {
        let method = match self {
            Getter::Plain => Method::new(returns, "get"),
            Getter::Checked => Method::new(returns, "getChecked").param(EMIT_ERROR, "emitError"),
        };
        let context = takes_context.then(|| Param::new("::mlir::MLIRContext *", "context"));
        method.static_().params(context)
    }

    /// The call of the base class's getter, up to its context argument.
    fn call(self) -> &'static str {
        match self {
            Getter::Plain => "Base::get(",
            Getter::Checked => "Base::getChecked(emitError, ",
        }
    }

    fn default_builder(self, def: &Def) -> Method {
        self.method(def.cpp_class(), true).params(own_params(def)).body(|w| {
            w.line(format_args!("return {}context, {});", self.call(), moved_arguments(def)));
        })
    }

    fn custom_builder<'r>(self, def: &Def<'r>, builder: &Builder<'r>) -> Method {
        let takes_context = !builder.infers_context();
        let method = self.method(def.return_type_of(builder), takes_context);
        let method = method.params(builder.parameters().iter().map(Param::from));
        let Some(body) = builder.body() else { return method };
        let context = if takes_context { "context" } else { "$_ctxt" };
        let body = body.replace("$_get(", self.call());
        method.body(|w| code(w, &substitute(&body, &[("_get", "Base::get"), ("_ctxt", context)])))
    }
}

fn add_builders(class: &mut Class, def: &Def, features: Features) {
    let mut getters = vec![Getter::Plain];
    if def.is_verified_with(features) {
        class.using("Base::getChecked");
        getters.push(Getter::Checked);
    }
    for getter in getters.iter().filter(|_| def.has_default_builders()) {
        class.add(getter.default_builder(def));
    }
    for builder in &def.builders {
        for getter in &getters {
            class.add(getter.custom_builder(def, builder));
        }
    }
}

fn add_verifiers(class: &mut Class, def: &Def, features: Features) -> Result<(), Diagnostic> {
    let verifier = |name| {
        let method = Method::new("::llvm::LogicalResult", name).static_();
        method.param(EMIT_ERROR, "emitError").params(own_params(def))
    };
    let mut steps = Vec::new();
    if def.is_constrained(features) {
        let checks = constraint_checks(def)?;
        class.add(verifier("verifyInvariantsImpl").body(|w| write_checks(w, &checks)));
        steps.push("verifyInvariantsImpl");
    }
    if def.has_custom_verifier() {
        class.add(verifier("verify"));
        steps.push("verify");
    }
    if !steps.is_empty() && features.defs.verifies_parameters {
        let arguments: String = def.parameters.iter().flat_map(|it| [", ", it.name]).collect();
        let calls = steps.iter().map(|step| format!("{step}(emitError{arguments}).succeeded()"));
        let all = calls.collect::<Vec<_>>().join(" && ");
        let body = |w: &mut Writer| w.line(format_args!("return ::mlir::success({all});"));
        class.add(verifier("verifyInvariants").body(body));
    }
    Ok(())
}

/// The condition and the message of each constrained parameter, and then of each predicate trait.
fn constraint_checks(def: &Def) -> Result<Vec<(String, String)>, Diagnostic> {
    let mut checks = Vec::new();
    for parameter in &def.parameters {
        let Some(constraint) = parameter.constraint() else { continue };
        if let Some(condition) = constraint.condition()?.filter(|it| !it.trim().is_empty()) {
            let message =
                format!("failed to verify '{}': {}", parameter.name, constraint.summary());
            checks.push((substitute(&condition, &[("_self", parameter.name)]), message));
        }
    }
    let names = Vec::from_iter(def.parameters.iter().map(|it| (it.name, it.name)));
    for listed in &def.traits {
        let Some(predicate) = listed.predicate() else { continue };
        let condition = substitute(&predicate.condition()?, &names);
        checks.push((condition, predicate_trait::failure(listed)));
    }
    Ok(checks)
}

fn write_checks(w: &mut Writer, checks: &[(String, String)]) {
    for (condition, message) in checks {
        // The unary plus makes all messages one type, and so one instance of the template.
        let report = format!("return emitError() << +{};", literal(message));
        if_then(w, format_args!("!({condition})"), report);
    }
    w.line("return ::mlir::success();");
}

fn add_syntax(class: &mut Class, def: &Def, helpers: &Helpers, features: Features) {
    let Some(mnemonic) = def.mnemonic().map(literal) else { return };
    let getter = Method::new("::llvm::StringLiteral", "getMnemonic").static_();
    let getter = getter.specifier("constexpr");
    class.add(getter.returning(format_args!("{{{mnemonic}}}")));

    let self_type = (def.kind == Kind::Attr).then(|| Param::new("::mlir::Type", "odsType"));
    let parse = Method::new(base_type(def.kind), "parse").static_();
    let parse = parse.param("::mlir::AsmParser &", "odsParser").params(self_type);
    let print = Method::new("void", "print").param("::mlir::AsmPrinter &", "odsPrinter").const_();
    match &def.syntax {
        Syntax::None => {}
        Syntax::Custom => {
            class.add(parse);
            class.add(print);
        }
        Syntax::Format(elements) => {
            class.add(helpers.implement(parse, |w| parser::write(w, def, elements, features)));
            class.add(print.body(|w| printer::write(w, def, elements, helpers, features)));
        }
    }

    if def.has_mnemonic_alias() {
        let alias = Method::new("::mlir::OpAsmAliasResult", "getAlias").const_();
        class.add(alias.param("::llvm::raw_ostream &", "os").body(|w| {
            w.line(format_args!("os << {mnemonic};"));
            w.line("return ::mlir::OpAsmAliasResult::OverridableAlias;");
        }));
    }
}

fn add_accessors(class: &mut Class, def: &Def) {
    let is_generated = def.storage().is_some_and(|storage| storage.is_generated);
    for parameter in def.parameters.iter().filter(|_| def.has_accessors()) {
        let accessor = Method::new(parameter.accessor_type(), parameter.accessor()).const_();
        let body = |w: &mut Writer| w.line(format_args!("return getImpl()->{};", parameter.name));
        class.add(if is_generated { accessor.body(body) } else { accessor });
    }
}
