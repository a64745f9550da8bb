//! The `Properties` struct, and the methods through which MLIR converts and hashes it.

use super::members::{Members, inline, inline_as, require};
use super::subject::{LOGICAL_RESULT, SUCCESS, Subject, getter, setter};
use crate::generate::cpp::{Class, EMIT_ERROR, Method, code, literal, substitute};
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
    let get = |returns: &str, name| Method::new(returns, getter(name, "")).const_();
    let set = |ty: &str, name| Method::new("void", setter(name, "")).param(ty, "propValue");
    for attribute in &subject.stored {
        let (name, ty) = (attribute.name(), attribute.constraint().storage_type());
        field(class, name, ty, None);
        inline_as(class, get("auto", name), format_args!("this->{name}"));
        inline(
            class,
            set(&format!("const {ty} &"), name),
            format_args!("this->{name} = propValue;"),
        );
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
        add(get(ty, name), "return ", constraint.code().from_storage);
        add(set(ty, name), "", snippets.to_storage);
    }
    for (name, length) in subject.stored_sizes() {
        let ty = "::llvm::ArrayRef<int32_t>";
        field(class, name, &format!("std::array<int32_t, {length}>"), None);
        inline_as(class, get(ty, name), name);
        inline(class, set(ty, name), format_args!("::llvm::copy(propValue, {name}.begin());"));
    }
}

/// Getters that forward to those of the `Properties` that `properties` names.
pub(super) fn add_getters(subject: &Subject, properties: &str, class: &mut Class) {
    for property in subject.op.properties() {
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
        members.private(|members| members.declare(add_storage_getter));
    }
    members.declare(|class| {
        add_getters(subject, "odsProperties()", class);
        for property in subject.op.properties() {
            let set = setter(property.name(), "");
            let method =
                Method::new("void", &set).param(property.constraint().interface_type(), "value");
            inline(class, method, format_args!("odsProperties().{set}(value);"));
        }
    });
    members.define(from_attribute("setPropertiesFromAttr"), |w| write_from_attribute(w, subject));
    // With an assembly format, this depends on what the format parses by itself.
    if subject.op.assembly_format().is_none() {
        members.define(from_attribute("setPropertiesFromParsedAttr"), |w| {
            write_from_parsed(w, subject)
        });
    }
    add_queries(subject, members);
}

/// As `getProperties`, which is a template that every file would instantiate for every op.
fn add_storage_getter(class: &mut Class) {
    let storage = "*static_cast<Properties *>((*this)->getPropertiesStorageUnsafe().as<void *>())";
    inline_as(class, Method::new("Properties &", "odsProperties"), storage);
}

fn from_attribute(name: &str) -> Method {
    let method = Method::new(LOGICAL_RESULT, name).static_().param("Properties &", "prop");
    method.param("::mlir::Attribute", "attr").param(EMIT_ERROR, "emitError")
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
            property,
            initial.map(|value| format!("prop.{} = {value};", property.name())),
        );
    }
    for (name, _) in subject.stored_sizes() {
        require(w, format_args!("{helpers}::{name}.fromDictionary(prop.{name}, attr, emitError)"));
    }
    w.line(SUCCESS);
}

fn write_from_parsed(w: &mut Writer, subject: &Subject) {
    let Subject { helpers, info, .. } = subject;
    let mut keys = Vec::new();
    if !subject.op.properties().is_empty() {
        require(w, format_args!("{helpers}::asDictionary(attr, emitError)"));
    }
    for property in subject.op.properties() {
        let key = literal(property.name()).to_string();
        let is_required = property.constraint().default_value().is_none();
        write_conversion(
            w,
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

/// Sets a property from its entry in the dictionary `attr`, or else runs `if_absent`.
fn write_conversion(w: &mut Writer, property: &Property, if_absent: Option<String>) {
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
        require(w, format_args!("odsConvert(prop.{name}, odsEntry, emitError).succeeded()"));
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

/// The methods that look at or into `Properties`. MLIR never calls them for an op without any.
fn add_queries(subject: &Subject, members: &mut Members) {
    let Subject { helpers, info, .. } = subject;
    let mut add = |method: Method, if_empty: &str, body: &dyn Fn(&mut Writer)| {
        if subject.op.has_properties() {
            members.define(method.static_(), body);
        } else {
            members.declare(|class| inline(class, method.static_(), if_empty));
        }
    };
    let query = |returns, name| {
        Method::new(returns, name)
            .param("::mlir::MLIRContext *", "ctx")
            .param("const Properties &", "prop")
    };
    add(query("::mlir::Attribute", "getPropertiesAsAttr"), "return {};", &|w| {
        write_to_attribute(w, subject)
    });

    let hash = Method::new("::llvm::hash_code", "computePropertiesHash");
    add(hash.param("const Properties &", "prop"), "return 0;", &|w| write_hash(w, subject));

    let get = query("std::optional<::mlir::Attribute>", "getInherentAttr");
    add(get.param("::llvm::StringRef", "name"), "return {};", &|w| {
        for (sizes, _) in subject.stored_sizes() {
            w.line(format_args!("if ({helpers}::{sizes}.isNamed(name))"));
            w.indented(|w| {
                w.line(format_args!(
                    "return {helpers}::{sizes}.entry(ctx, prop.{sizes}).getValue();"
                ))
            });
        }
        w.line(format_args!("return {helpers}::getInherent({info}, &prop, name);"));
    });

    let set = Method::new("void", "setInherentAttr").param("Properties &", "prop");
    add(set.param("::llvm::StringRef", "name").param("::mlir::Attribute", "value"), "", &|w| {
        for (sizes, _) in subject.stored_sizes() {
            w.line(format_args!("if ({helpers}::{sizes}.isNamed(name))"));
            w.indented(|w| {
                w.line(format_args!("return {helpers}::setSizes(prop.{sizes}, value);"))
            });
        }
        w.line(format_args!("{helpers}::setInherent({info}, &prop, name, value);"));
    });

    add(
        query("void", "populateInherentAttrs").param("::mlir::NamedAttrList &", "attrs"),
        "",
        &|w| {
            w.line(format_args!("{helpers}::listInherent({info}, &prop, attrs);"));
            for (sizes, _) in subject.stored_sizes() {
                w.line(format_args!(
                    "attrs.push_back({helpers}::{sizes}.entry(ctx, prop.{sizes}));"
                ));
            }
        },
    );

    let verify =
        Method::new(LOGICAL_RESULT, "verifyInherentAttrs").param("::mlir::OperationName", "");
    add(
        verify.param("::mlir::NamedAttrList &", "attrs").param(EMIT_ERROR, "emitError"),
        SUCCESS,
        &|w| {
            w.line(format_args!("return {helpers}::verifyInherent({info}, attrs, emitError);"));
        },
    );
}

fn write_to_attribute(w: &mut Writer, subject: &Subject) {
    let Subject { helpers, info, .. } = subject;
    if subject.op.properties().is_empty() && subject.stored_sizes().next().is_none() {
        return w.line(format_args!("return {helpers}::toDictionary({info}, &prop, ctx);"));
    }
    w.block("::mlir::NamedAttribute odsOthers[] = {", "};", |w| {
        for property in subject.op.properties() {
            let (name, key) = (property.name(), literal(property.name()));
            let head =
                format!("{{::mlir::StringAttr::get(ctx, {key}), [&]() -> ::mlir::Attribute {{");
            w.block(head, "}()},", |w| {
                w.line(format_args!("const auto &propStorage = prop.{name};"));
                let placeholders = [("_storage", "propStorage"), ("_ctxt", "ctx")];
                statements(w, property.constraint().code().to_attribute, &placeholders);
            });
        }
        for (sizes, _) in subject.stored_sizes() {
            w.line(format_args!("{helpers}::{sizes}.entry(ctx, prop.{sizes}),"));
        }
    });
    w.line(format_args!("return {helpers}::toDictionary({info}, &prop, ctx, odsOthers);"));
}

fn write_hash(w: &mut Writer, subject: &Subject) {
    let Subject { helpers, info, .. } = subject;
    w.line(format_args!("::llvm::hash_code odsHash = {helpers}::hashAttributes({info}, &prop);"));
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
