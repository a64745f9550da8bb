//! The names, accessors and defaults of attributes, and derived attributes.

use super::members::{Members, inline, inline_as};
use super::subject::Subject;
use super::table::string_ref;
use crate::diagnostic::Diagnostic;
use crate::generate::cpp::substitute::{default_attr, present_default};
use crate::generate::cpp::{
    Class, Method, OP_BUILDER, OP_CONTEXT, code, getter, if_then, literal, setter, substitute,
};
use crate::ods::text::naming::upper_camel;
use crate::ods::{AttrConstraint, Attribute, Op};

pub(super) fn add(subject: &Subject, members: &mut Members) {
    add_names(subject, members);
    for attribute in subject.op.stored_attributes() {
        members.declare(|class| add_attr_accessors(subject, attribute, class));
        add_value_getter(attribute, OP_CONTEXT, true, members);
        add_value_setter(subject, attribute, members);
    }
    add_defaults(subject, members);
    add_derived(subject, members);
}

/// The names that MLIR interns when it registers the op, and their getters.
fn add_names(subject: &Subject, members: &mut Members) {
    let mut names: Vec<_> = subject.op.attributes().iter().map(Attribute::name).collect();
    names.sort_unstable();
    names.extend(subject.operands.sizes);
    let all = Method::new("::llvm::ArrayRef<::llvm::StringRef>", "getAttributeNames").static_();
    if names.is_empty() {
        return members.declare(|class| inline_as(class, all, "{}"));
    }
    members.define(all, |w| {
        let list = names.iter().map(|name| string_ref(name)).collect::<Vec<_>>().join(", ");
        w.line(format_args!("static constexpr ::llvm::StringRef names[] = {{{list}}};"));
        w.line("return names;");
    });
    members.declare(|class| {
        let helpers = subject.helpers;
        for (index, name) in names.iter().enumerate() {
            let method = Method::new("::mlir::StringAttr", getter(name, "AttrName"));
            let own = format_args!("{helpers}::nameAt(getOperation(), {index})");
            inline_as(class, method.clone(), own);
            let method = method.static_().param("::mlir::OperationName", "name");
            inline_as(class, method, format_args!("{helpers}::nameIn(name, {index})"));
        }
    });
}

/// A statement in a method of the op that sets an attribute, or with no `value` removes it.
fn update(subject: &Subject, name: &str, value: Option<&str>) -> String {
    let key = || getter(name, "AttrName");
    match (subject.uses_dictionary, value) {
        (false, _) => format!("odsProperties().{name} = {};", value.unwrap_or("{}")),
        (true, Some(value)) => format!("(*this)->setDiscardableAttr({}(), {value});", key()),
        (true, None) => format!("(*this)->removeDiscardableAttr({}());", key()),
    }
}

fn add_attr_accessors(subject: &Subject, attribute: &Attribute, class: &mut Class) {
    let (name, ty) = (attribute.name(), attribute.constraint().storage_type());
    let stored = if subject.uses_dictionary {
        let key = getter(name, "AttrName");
        format!("::llvm::dyn_cast_or_null<{ty}>((*this)->getDiscardableAttr({key}()))")
    } else {
        format!("odsProperties().{name}")
    };
    inline_as(class, Method::new(ty, getter(name, "Attr")), &stored);
    let set = Method::new("void", setter(name, "Attr")).param(ty, "attr");
    inline(class, set, update(subject, name, Some("attr")));
    if attribute.constraint().is_optional() {
        let remove = Method::new("::mlir::Attribute", format!("remove{}Attr", upper_camel(name)));
        class.add(remove.inline_body(|w| {
            w.line(format_args!("::mlir::Attribute removed = {stored};"));
            w.line(update(subject, name, None));
            w.line("return removed;");
        }));
    }
}

/// C++ that builds what stands in for an absent optional attribute.
pub(super) fn stand_in(constraint: AttrConstraint, context: &str) -> Option<String> {
    let default = || present_default(constraint, &format!("::mlir::Builder({context})"));
    constraint.is_optional().then(default)?
}

/// C++ that builds an attribute from a variable, by a call that may expect a string's text.
pub(super) fn from_plain_value(call: &str, builder: &str, value: &str) -> String {
    substitute(&call.replace("\"$0\"", "$0"), &[("_builder", builder), ("0", value)])
}

/// The getter of the C++ value, on top of the attribute's. That one `may_be_null` in spite of a default.
pub(super) fn add_value_getter(
    attribute: &Attribute,
    context: &str,
    may_be_null: bool,
    members: &mut Members,
) {
    let constraint = attribute.constraint();
    let Some(returns) = constraint.return_type() else { return };
    members.define(Method::new(returns, getter(attribute.name(), "")), |w| {
        w.line(format_args!(
            "[[maybe_unused]] auto attr = {}();",
            getter(attribute.name(), "Attr")
        ));
        if let Some(default) = stand_in(constraint, context).filter(|_| may_be_null) {
            if_then(w, "!attr", format_args!("attr = {default};"));
        }
        let builder = format!("::mlir::Builder({context})");
        let placeholders = [("_self", "attr"), ("_ctxt", context), ("_builder", &builder)];
        let conversion = constraint.storage_conversion().unwrap_or("$_self");
        w.line(format_args!("return {};", substitute(conversion, &placeholders)));
    });
}

fn add_value_setter(subject: &Subject, attribute: &Attribute, members: &mut Members) {
    let (name, constraint) = (attribute.name(), attribute.constraint());
    let Some((ty, call)) = constraint.base().plain_value() else { return };
    let method = Method::new("void", setter(name, ""));
    let assign = |value| update(subject, name, Some(&from_plain_value(call, OP_BUILDER, value)));
    let (ty, value) = if constraint.is_unit() {
        (ty.to_owned(), "attrValue")
    } else if constraint.is_optional() {
        (format!("::std::optional<{ty}>"), "(*attrValue)")
    } else {
        return members.define(method.param(ty, "attrValue"), |w| w.line(assign("attrValue")));
    };
    members.define(method.param(ty, "attrValue"), |w| {
        if_then(w, "attrValue", assign(value));
        w.line("else");
        w.indented(|w| w.line(update(subject, name, None)));
    });
}

fn add_defaults(subject: &Subject, members: &mut Members) {
    let gets_default = |attribute: &&Attribute| {
        !attribute.constraint().is_optional() && attribute.constraint().default_value().is_some()
    };
    let mut defaulted = subject.op.stored_attributes().iter().filter(gets_default).peekable();
    if defaulted.peek().is_none() {
        return;
    }
    let method = if subject.uses_dictionary {
        Method::new("void", "populateDefaultAttrs")
            .param("const ::mlir::OperationName &", "opName")
            .param("::mlir::NamedAttrList &", "attributes")
    } else {
        Method::new("void", "populateDefaultProperties")
            .param("::mlir::OperationName", "opName")
            .param("Properties &", "properties")
    };
    members.define(method.static_(), |w| {
        w.line("[[maybe_unused]] ::mlir::Builder odsBuilder(opName.getIdentifier().getContext());");
        for attribute in defaulted {
            let Some(default) = default_attr(attribute.constraint(), "odsBuilder") else {
                continue;
            };
            let (name, key) = (attribute.name(), literal(attribute.name()));
            w.line(if subject.uses_dictionary {
                format!("if (!attributes.get({key})) attributes.append({key}, {default});")
            } else {
                format!("if (!properties.{name}) properties.{name} = {default};")
            });
        }
    });
}

fn add_derived(subject: &Subject, members: &mut Members) {
    let derived = subject.derived_attributes();
    if derived.is_empty() {
        return;
    }
    for attribute in derived {
        let returns = attribute.constraint().return_type().unwrap_or("void");
        let method = Method::new(returns, getter(attribute.name(), ""));
        members.define(method, |w| code(w, attribute.constraint().derivation()));
    }
    let tests: Vec<_> = derived.iter().map(|a| format!("name == {}", literal(a.name()))).collect();
    let test =
        Method::new("bool", "isDerivedAttribute").static_().param("::llvm::StringRef", "name");
    members.define_as(test, tests.join(" || "));

    members.define(Method::new("::mlir::DictionaryAttr", "materializeDerivedAttributes"), |w| {
        if let Some(getters) = unconvertible(subject.op) {
            let message = format!("op has non-materializable derived attributes '{getters}'");
            w.line(format_args!("emitOpError({});", literal(&message)));
            return w.line("return nullptr;");
        }
        w.line(format_args!("::mlir::MLIRContext *ctx = {OP_CONTEXT};"));
        w.line("[[maybe_unused]] ::mlir::Builder odsBuilder(ctx);");
        w.block("::mlir::NamedAttribute odsEntries[] = {", "};", |w| {
            for attribute in derived {
                let get = getter(attribute.name(), "");
                let value = format!("{get}()");
                let placeholders =
                    [("_self", &*value), ("_builder", "odsBuilder"), ("_ctxt", "ctx")];
                let conversion = attribute.constraint().storage_conversion().unwrap_or_default();
                w.line(format_args!(
                    "{{{get}AttrName(), {}}},",
                    substitute(conversion, &placeholders)
                ));
            }
        });
        w.line("return ::mlir::DictionaryAttr::get(ctx, odsEntries);");
    });
}

/// The getters of the derived attributes whose values cannot become attributes.
fn unconvertible(op: &Op) -> Option<String> {
    let lacks_conversion = |attribute: &&Attribute| {
        attribute.constraint().is_derived() && attribute.constraint().storage_conversion().is_none()
    };
    let attributes = op.attributes().iter().filter(lacks_conversion);
    let getters: Vec<_> = attributes.map(|attribute| getter(attribute.name(), "")).collect();
    (!getters.is_empty()).then(|| getters.join(", "))
}

pub(super) fn derivation_warning(op: &Op) -> Option<Diagnostic> {
    let (name, getters) = (op.name(), unconvertible(op)?);
    let message = format!("`{name}` cannot materialize its derived attributes `{getters}`");
    let hint = "give `DerivedAttr` a third argument that makes an attribute from `$_self`";
    Some(Diagnostic::warning(message).at(op.record().location()).with_hint(hint))
}
