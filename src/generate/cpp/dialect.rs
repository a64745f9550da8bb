//! `dialect-decls` and `dialect-defs`: the class of a dialect.

use super::attr_type::dispatch::dialect_hooks;
use super::{Class, Method, Visibility, file, literal, namespace, type_id};
use crate::diagnostic::{Diagnostic, Error};
use crate::generate::{Generated, Input, generators};
use crate::ods::attr_type::Kind;
use crate::ods::check::validity;
use crate::ods::model::select::sole_dialect;
use crate::ods::text::naming::{lower_camel, upper_camel};
use crate::ods::{Dialect, DialectHook, Features, Parameter};

generators! {
    /// C++ declaration of a dialect's class
    "dialect-decls" => Cpp(declarations), selects: DIALECT, spells: &[("dialect", "dialect")],
        subjects: &["Dialect"];
    /// C++ definitions of a dialect's class
    "dialect-defs" => Cpp(definitions), selects: DIALECT, spells: &[("dialect", "dialect")],
        subjects: &["Dialect"];
}

fn declarations(input: &Input, (): ()) -> Result<Generated, Error> {
    let mut w = file("Dialect declarations", input.records);
    if let Some(dialect) = select(input)? {
        let class = dialect_class(dialect, input.features)?;
        namespace(&mut w, dialect.cpp_namespace(), |w| class.write_declaration(w));
        type_id(&mut w, "DECLARE", dialect.cpp_namespace(), &dialect.cpp_name());
    }
    Ok(w.finish().into())
}

fn definitions(input: &Input, (): ()) -> Result<Generated, Error> {
    let mut w = file("Dialect definitions", input.records);
    if let Some(dialect) = select(input)? {
        let class = dialect_class(dialect, input.features)?;
        type_id(&mut w, "DEFINE", dialect.cpp_namespace(), &dialect.cpp_name());
        namespace(&mut w, dialect.cpp_namespace(), |w| class.write_definitions(w));
    }
    Ok(w.finish().into())
}

/// The dialect that the options name, or the only one. An input without dialects has none.
fn select<'r>(input: &Input<'_, 'r>) -> Result<Option<Dialect<'r>>, Diagnostic> {
    let mut all = Dialect::all(input.records);
    if all.is_empty() {
        return Ok(None);
    }
    input.selection.unknown_dialects(&all).next().map_or(Ok(()), Err)?;
    all.retain(|&dialect| input.selection.admits(dialect));
    sole_dialect(&all).map(Some)
}

fn dialect_class(dialect: Dialect, features: Features) -> Result<Class, Error> {
    validity::dialect::faults([dialect]).refuse()?;
    let name = dialect.cpp_class();
    let attributes = dialect.discardable_attributes()?;
    let base =
        if dialect.can_be_extended() { "::mlir::ExtensibleDialect" } else { "::mlir::Dialect" };
    let mut class = Class::new(&name).parent(base).doc(dialect.summary());

    class.with_visibility(Visibility::Private, |class| {
        class.declare("friend class ::mlir::MLIRContext;");
        class.add(constructor(dialect, base, &attributes));
        class.add(Method::new("void", "initialize"));
    });
    let destructor = Method::constructor(format!("~{name}")).override_();
    let is_custom = dialect.has_hook(DialectHook::Destructor);
    class.add(if is_custom { destructor } else { destructor.body(|_| {}) });
    class.add(constant("getDialectNamespace", dialect.name()));
    for (hook, method) in hooks() {
        if dialect.has_hook(hook) {
            class.add(method.override_());
        }
    }
    for attribute in &attributes {
        add_attribute_helper(&mut class, dialect, attribute, features);
    }
    class.declare(dialect.extra_declarations());
    Ok(class)
}

fn constructor(dialect: Dialect, base: &str, attributes: &[Parameter]) -> Method {
    let name = dialect.cpp_class();
    let identity = format!("getDialectNamespace(), context, ::mlir::TypeID::get<{name}>()");
    let mut method = Method::constructor(name)
        .specifier("explicit")
        .param("::mlir::MLIRContext *", "context")
        .initialize(base, &identity);
    for attribute in attributes {
        method = method.initialize(&helper_field(attribute), "context");
    }
    method.body(|w| {
        for dependency in dialect.dependent_dialects() {
            w.line(format_args!("context->loadDialect<{dependency}>();"));
        }
        w.line("initialize();");
    })
}

/// A static method that returns `text` at compile time.
pub(super) fn constant(name: &str, text: &str) -> Method {
    Method::new("::llvm::StringLiteral", name)
        .static_()
        .specifier("constexpr")
        .returning(literal(text))
}

/// The virtual methods of `mlir::Dialect` that each hook overrides.
fn hooks() -> [(DialectHook, Method); 10] {
    let verifier = |name: &str, indices: &[&str]| {
        let method = Method::new("::llvm::LogicalResult", name).param("::mlir::Operation *", "op");
        let method = indices.iter().fold(method, |method, index| method.param("unsigned", *index));
        method.param("::mlir::NamedAttribute", "attribute")
    };
    let [parse_attribute, print_attribute] = dialect_hooks(Kind::Attr);
    let [parse_type, print_type] = dialect_hooks(Kind::Type);
    let patterns = Method::new("void", "getCanonicalizationPatterns")
        .param("::mlir::RewritePatternSet &", "patterns")
        .const_();
    let materialize = Method::new("::mlir::Operation *", "materializeConstant")
        .param("::mlir::OpBuilder &", "builder")
        .param("::mlir::Attribute", "value")
        .param("::mlir::Type", "type")
        .param("::mlir::Location", "location");
    let fallback = Method::new("void *", "getRegisteredInterfaceForOp")
        .param("::mlir::TypeID", "interfaceId")
        .param("::mlir::OperationName", "op");

    use DialectHook::*;
    [
        (AttributeSyntax, parse_attribute),
        (AttributeSyntax, print_attribute),
        (TypeSyntax, parse_type),
        (TypeSyntax, print_type),
        (Canonicalizer, patterns),
        (ConstantMaterializer, materialize),
        (OperationAttributeVerifier, verifier("verifyOperationAttribute", &[])),
        (RegionArgumentVerifier, verifier("verifyRegionArgAttribute", &["region", "argument"])),
        (RegionResultVerifier, verifier("verifyRegionResultAttribute", &["region", "result"])),
        (InterfaceFallback, fallback),
    ]
}

fn helper_field(attribute: &Parameter) -> String {
    format!("{}AttrName", lower_camel(attribute.name))
}

/// Adds the class that reads and writes one discardable attribute, and its getter.
fn add_attribute_helper(
    class: &mut Class,
    dialect: Dialect,
    attribute: &Parameter,
    features: Features,
) {
    let (name, ty) = (format!("{}AttrHelper", upper_camel(attribute.name)), attribute.cpp_type);
    let is_const = features.defs.const_attribute_helpers;
    let qualify = |method: Method| if is_const { method.const_() } else { method };
    let on_op = |returns: &str, name: &str, statement: &str| {
        let method = Method::new(returns, name).param("::mlir::Operation *", "op");
        qualify(method).inline_body(|w| w.line(statement))
    };
    let mut helper = Class::new(&name);
    let constructor = Method::constructor(&name);
    helper.add(
        if is_const { constructor.specifier("explicit") } else { constructor }
            .param("::mlir::MLIRContext *", "context")
            .initialize("name", "::mlir::StringAttr::get(context, getNameStr())")
            .inline_body(|_| {}),
    );
    helper.add(constant("getNameStr", &format!("{}.{}", dialect.name(), attribute.name)));
    let get_name = Method::new("::mlir::StringAttr", "getName").specifier("constexpr");
    helper.add(qualify(get_name).returning("name"));
    let get = format!("return ::llvm::dyn_cast_if_present<{ty}>(op->getDiscardableAttr(name));");
    helper.add(on_op(ty, "getAttr", &get));
    helper.add(on_op("bool", "isAttrPresent", "return static_cast<bool>(getAttr(op));"));
    helper.add(on_op("void", "setAttr", "op->setDiscardableAttr(name, value);").param(ty, "value"));
    helper.add(on_op("void", "removeAttr", "op->removeDiscardableAttr(name);"));
    helper.with_visibility(Visibility::Private, |it| it.field("::mlir::StringAttr", "name"));
    class.nest(helper);

    let field = helper_field(attribute);
    class.add(Method::new(&name, format!("get{name}")).returning(&field));
    class.with_visibility(Visibility::Private, |class| class.field(&name, &field));
}
