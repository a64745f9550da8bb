//! The `Properties` struct, and the methods through which MLIR converts and hashes it.

use super::members::{Members, inline, inline_as, require};
use super::subject::{LOGICAL_RESULT, SUCCESS, Subject};
use super::table::stored_list;
use crate::generate::cpp::op_format::from_attribute_method;
use crate::generate::cpp::{Class, EMIT_ERROR, Method, code, getter, literal, setter, substitute};
use crate::generate::writer::Writer;
use crate::ods::Property;

/// Adds `Properties` to the base of the adaptors.
pub(super) fn add_struct(subject: &Subject, base: &mut Members) {
    if subject.uses_dictionary {
        return;
    }
    if !subject.op.has_properties() {
        return base.declare(|class| class.using("Properties = ::mlir::EmptyProperties"));
    }
    let mut members = Members::new(Class::new_struct("Properties"), subject);
    members.declare(|class| add_fields(subject, class));
    let compare = |name| Method::new("bool", name).param("const Properties &", "rhs").const_();
    members.define(compare("operator=="), |w| {
        let names = (subject.stored.iter().map(|attribute| attribute.name()))
            .chain(subject.op.properties().iter().map(Property::name))
            .chain(subject.stored_sizes().map(|(name, _)| name));
        let tests: Vec<_> = names.map(|name| format!("rhs.{name} == this->{name}")).collect();
        w.line(format_args!("return {};", tests.join(" && ")));
    });
    members.declare(|class| inline_as(class, compare("operator!="), "!operator==(rhs)"));
    base.class.nest(members.class);
}

fn add_fields(subject: &Subject, class: &mut Class) {
    let field = |class: &mut Class, name: &str, ty: &str, initial: Option<&str>| {
        class.using(format!("{name}Ty = {ty}"));
        let initial = initial.map(|value| format!(" = {value}")).unwrap_or_default();
        class.declare(format!("{name}Ty {name}{initial};"));
    };
    let facts = subject.facts();
    let get = |returns: &str, name, is_const| {
        let method = Method::new(returns, getter(name, ""));
        if is_const { method.const_() } else { method }
    };
    let set = |ty: &str, name, by_value| {
        let ty = if by_value { ty } else { &format!("const {ty} &") };
        Method::new("void", setter(name, "")).param(ty, "propValue")
    };
    for attribute in &subject.stored {
        let (name, ty) = (attribute.name(), attribute.constraint().storage_type());
        field(class, name, ty, None);
        inline_as(
            class,
            get("auto", name, facts.const_attribute_getters),
            format_args!("this->{name}"),
        );
        inline(class, set(ty, name, false), format_args!("this->{name} = propValue;"));
    }
    for property in subject.op.properties() {
        let (name, constraint) = (property.name(), property.constraint());
        let (ty, snippets) = (constraint.interface_type(), constraint.code());
        field(class, name, constraint.storage_type(), snippets.initial_storage);
        let placeholders = [("_storage", "propStorage"), ("_value", "propValue")];
        let mut add = |method: Method, keyword, snippet| {
            class.add(method.inline_body(|w| {
                w.line(format_args!("auto &propStorage = this->{name};"));
                w.line(format_args!("{keyword}{};", substitute(snippet, &placeholders)));
            }));
        };
        add(get(ty, name, facts.property_accessors), "return ", constraint.code().from_storage);
        add(set(ty, name, facts.property_accessors), "", snippets.to_storage);
    }
    for (name, length) in subject.stored_sizes() {
        let ty = "::llvm::ArrayRef<int32_t>";
        field(class, name, &format!("::std::array<int32_t, {length}>"), None);
        inline_as(class, get(ty, name, facts.property_accessors), name);
        inline(
            class,
            set(ty, name, facts.property_accessors),
            format_args!("::llvm::copy(propValue, {name}.begin());"),
        );
    }
}

/// The properties that the op has accessors for.
fn accessible<'a, 'r>(subject: &Subject<'a, 'r>) -> &'a [Property<'r>] {
    if subject.facts().property_accessors { subject.op.properties() } else { &[] }
}

/// Getters that forward to those of the `Properties` that `properties` names.
pub(super) fn add_getters(subject: &Subject, properties: &str, class: &mut Class) {
    for property in accessible(subject) {
        let get = getter(property.name(), "");
        let method = Method::new(property.constraint().interface_type(), &get);
        inline_as(class, method, format_args!("{properties}.{get}()"));
    }
}

pub(super) fn add(subject: &Subject, members: &mut Members) {
    if subject.uses_dictionary {
        return;
    }
    if subject.op.has_properties() {
        members.private(|members| members.declare(|class| add_storage_getter(subject, class)));
    }
    members.declare(|class| {
        add_getters(subject, "odsProperties()", class);
        for property in accessible(subject) {
            let set = setter(property.name(), "");
            let method =
                Method::new("void", &set).param(property.constraint().interface_type(), "value");
            inline(class, method, format_args!("odsProperties().{set}(value);"));
        }
    });
    let set = from_attribute_method("setPropertiesFromAttr");
    members.define(set, |w| write_from_attribute(w, subject));
    // With an assembly format, this depends on what the format parses by itself.
    if subject.op.assembly_format().is_none() && subject.facts().parsed_properties_without_format {
        let set = from_attribute_method("setPropertiesFromParsedAttr");
        members.define(set, |w| write_from_parsed(w, subject));
    }
    let to_attribute = query("::mlir::Attribute", "getPropertiesAsAttr");
    add_hook(subject, members, to_attribute, "return {};", |w| write_to_attribute(w, subject));
    let hash = Method::new("::llvm::hash_code", "computePropertiesHash");
    let hash = hash.param("const Properties &", "prop");
    add_hook(subject, members, hash, "return 0;", |w| write_hash(w, subject));
}

/// As `getProperties`, which is a template that every file would instantiate for every op.
fn add_storage_getter(subject: &Subject, class: &mut Class) {
    let helpers = subject.helpers;
    let storage = format!("*static_cast<Properties *>({helpers}::propertiesOf(getOperation()))");
    inline_as(class, Method::new("Properties &", "odsProperties"), storage);
}

fn write_from_attribute(w: &mut Writer, subject: &Subject) {
    let Subject { helpers, info, .. } = subject;
    let attributes = format!("{helpers}::fromDictionary({info}, &prop, attr, emitError)");
    if subject.op.properties().is_empty() && subject.stored_sizes().next().is_none() {
        return w.line(format_args!("return {attributes};"));
    }
    require(w, format_args!("{attributes}.succeeded()"));
    for property in subject.op.properties() {
        let initial = property.constraint().code().initial_storage;
        write_conversion(
            w,
            subject,
            property,
            initial.map(|value| format!("prop.{} = {value};", property.name())),
        );
    }
    for (name, _) in subject.stored_sizes() {
        let emit = emitter(subject, name);
        require(w, format_args!("{helpers}::{name}.fromDictionary(prop.{name}, attr, {emit})"));
    }
    w.line(SUCCESS);
}

fn write_from_parsed(w: &mut Writer, subject: &Subject) {
    let Subject { helpers, info, .. } = subject;
    let mut keys = Vec::new();
    let sizes = subject.stored_sizes().filter(|_| subject.facts().parsed_properties_have_sizes);
    let sizes = Vec::from_iter(sizes.map(|(name, _)| name));
    if !subject.op.properties().is_empty() || !sizes.is_empty() {
        require(w, format_args!("{helpers}::asDictionary(attr, emitError)"));
    }
    for name in sizes {
        require(w, format_args!("{helpers}::{name}.fromParsed(prop.{name}, attr, emitError)"));
        keys.push(literal(name).to_string());
    }
    for property in subject.op.properties() {
        let key = literal(property.name()).to_string();
        let is_required = property.constraint().default_value().is_none();
        write_conversion(
            w,
            subject,
            property,
            is_required.then(|| format!("return {helpers}::missingKey({key}, emitError);")),
        );
        keys.push(key);
    }
    let mut other_keys = "";
    if !keys.is_empty() {
        w.line(format_args!("const ::llvm::StringRef odsKeys[] = {{{}}};", keys.join(", ")));
        other_keys = ", odsKeys";
    }
    w.line(format_args!(
        "return {helpers}::fromParsed({info}, &prop, attr, emitError{other_keys});"
    ));
}

/// What makes the errors of one member's conversion.
fn emitter(subject: &Subject, name: &str) -> String {
    match subject.facts().names_faulty_property {
        true => format!("{}::ErrorOf{{{}, emitError}}", subject.helpers, literal(name)),
        false => "emitError".to_owned(),
    }
}

/// Sets a property from its entry in the dictionary `attr`, or else runs `if_absent`.
fn write_conversion(
    w: &mut Writer,
    subject: &Subject,
    property: &Property,
    if_absent: Option<String>,
) {
    let name = property.name();
    let entry = format!("::llvm::cast<::mlir::DictionaryAttr>(attr).get({})", literal(name));
    w.block(format_args!("if (::mlir::Attribute odsEntry = {entry}) {{"), '}', |w| {
        // Generic, so that the user's overloads may be declared after the definitions.
        let parameters =
            format!("auto &propStorage, ::mlir::Attribute propAttr, {EMIT_ERROR} emitError");
        w.block(
            format_args!("auto odsConvert = []({parameters}) -> {LOGICAL_RESULT} {{"),
            "};",
            |w| {
                let placeholders =
                    [("_storage", "propStorage"), ("_attr", "propAttr"), ("_diag", "emitError")];
                statements(w, property.constraint().code().from_attribute, &placeholders);
            },
        );
        let emit = emitter(subject, name);
        require(w, format_args!("odsConvert(prop.{name}, odsEntry, {emit}).succeeded()"));
    });
    if let Some(statement) = if_absent {
        w.line("else");
        w.indented(|w| w.line(statement));
    }
}

/// Writes the user's statements, whose last semicolon may be missing.
pub(super) fn statements(w: &mut Writer, snippet: &str, placeholders: &[(&str, &str)]) {
    code(w, &substitute(snippet, placeholders));
    if !snippet.ends_with(';') {
        w.line(';');
    }
}

/// Adds a static method on `Properties`. MLIR never calls those of an op without any, which get
/// the body `if_empty`.
pub(super) fn add_hook(
    subject: &Subject,
    members: &mut Members,
    method: Method,
    if_empty: &str,
    body: impl FnOnce(&mut Writer),
) {
    if subject.op.has_properties() {
        members.define(method.static_(), body);
    } else {
        members.declare(|class| inline(class, method.static_(), if_empty));
    }
}

pub(super) fn query(returns: &str, name: &str) -> Method {
    let method = Method::new(returns, name).param("::mlir::MLIRContext *", "ctx");
    method.param("const Properties &", "prop")
}

fn write_to_attribute(w: &mut Writer, subject: &Subject) {
    let Subject { helpers, info, .. } = subject;
    let stored = stored_list(subject);
    if subject.op.properties().is_empty() && subject.stored_sizes().next().is_none() {
        return w.line(format_args!("return {helpers}::toDictionary({info}, {stored}, ctx);"));
    }
    w.block("::mlir::NamedAttribute odsOthers[] = {", "};", |w| {
        for property in subject.op.properties() {
            let (name, key) = (property.name(), literal(property.name()));
            let head =
                format!("{{::mlir::StringAttr::get(ctx, {key}), [&]() -> ::mlir::Attribute {{");
            w.block(head, "}()},", |w| {
                w.line(format_args!("const auto &propStorage = prop.{name};"));
                let placeholders = [("_storage", "propStorage"), ("_ctxt", "ctx")];
                let keyword = if subject.facts().converts_by_statements { "" } else { "return " };
                let conversion = property.constraint().code().to_attribute;
                statements(w, &[keyword, conversion].concat(), &placeholders);
            });
        }
        for (sizes, _) in subject.stored_sizes() {
            w.line(format_args!("{helpers}::{sizes}.entry(ctx, prop.{sizes}),"));
        }
    });
    w.line(format_args!("return {helpers}::toDictionary({info}, {stored}, ctx, odsOthers);"));
}

fn write_hash(w: &mut Writer, subject: &Subject) {
    let (helpers, stored) = (subject.helpers, stored_list(subject));
    w.line(format_args!("::llvm::hash_code odsHash = {helpers}::hashAttributes({stored});"));
    for property in subject.op.properties() {
        let head = format!(
            "odsHash = {helpers}::mix(odsHash, [](const auto &propStorage) -> ::llvm::hash_code {{"
        );
        w.block(head, format_args!("}}(prop.{}));", property.name()), |w| {
            let hash = property.constraint().code().hash.unwrap_or("hash_value($_storage)");
            w.line("using ::llvm::hash_value;");
            statements(w, &format!("return {hash}"), &[("_storage", "propStorage")]);
        });
    }
    for (sizes, _) in subject.stored_sizes() {
        w.line(format_args!(
            "odsHash = {helpers}::mix(odsHash, {helpers}::hashSizes(prop.{sizes}));"
        ));
    }
    w.line("return odsHash;");
}
