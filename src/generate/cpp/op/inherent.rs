//! The hooks through which MLIR sees an op's `Properties` as named attributes.

use std::fmt::Display;

use super::members::{Members, inline};
use super::properties::{add_hook, query};
use super::subject::{LOGICAL_RESULT, SUCCESS, Subject};
use super::table::stored_list;
use crate::generate::cpp::{Class, EMIT_ERROR, Method, if_then, literal};
use crate::generate::writer::Writer;
use crate::ods::Attribute;

const LIST: &str = "::mlir::NamedAttrList &";
const VISITOR: &str = "::llvm::function_ref<void(::llvm::StringRef, ::mlir::Attribute &)>";

pub(super) fn add(subject: &Subject, members: &mut Members) {
    if subject.uses_dictionary {
        return;
    }
    add_getter(subject, members);
    add_setter(subject, members);
    if subject.facts().walks_attributes {
        add_walk(subject, members);
    } else {
        add_list(subject, members);
    }
    if subject.facts().may_walk_attributes && subject.op.has_properties() {
        members.private(|members| members.declare(|class| add_counterpart(subject, class)));
    }
    add_verifier(subject, members);
}

/// Symbol tables ask by name all the time, and only comparisons with literals are fast enough.
fn add_getter(subject: &Subject, members: &mut Members) {
    let helpers = subject.helpers;
    let get = query("std::optional<::mlir::Attribute>", "getInherentAttr");
    add_hook(subject, members, get.param("::llvm::StringRef", "name"), "return {};", |w| {
        for name in subject.stored.iter().map(Attribute::name) {
            if_named(w, name, format_args!("return {helpers}::someAttribute(prop.{name});"));
        }
        for (sizes, _) in subject.stored_sizes() {
            let get = format_args!("return {helpers}::{sizes}.asAttribute(ctx, prop.{sizes});");
            if_then(w, format_args!("{helpers}::{sizes}.isNamed(name)"), get);
        }
        w.line("return std::nullopt;");
    });
}

fn add_setter(subject: &Subject, members: &mut Members) {
    let helpers = subject.helpers;
    let set = Method::new("void", "setInherentAttr")
        .param("Properties &", "prop")
        .param("::llvm::StringRef", "name")
        .param("::mlir::Attribute", "value");
    add_hook(subject, members, set, "", |w| {
        for name in subject.stored.iter().map(Attribute::name) {
            if_named(w, name, format_args!("return {helpers}::overwrite(prop.{name}, value);"));
        }
        for (sizes, _) in subject.stored_sizes() {
            let set = format_args!("return {helpers}::setSizes(prop.{sizes}, value);");
            if_then(w, format_args!("{helpers}::{sizes}.isNamed(name)"), set);
        }
    });
}

/// With the literal first, the compiler knows the length and needs no call of `memcmp`.
fn if_named(w: &mut Writer, name: &str, statement: impl Display) {
    if_then(w, format_args!("{} == name", literal(name)), statement);
}

fn add_list(subject: &Subject, members: &mut Members) {
    let Subject { helpers, info, .. } = subject;
    let list = query("void", "populateInherentAttrs").param(LIST, "attrs");
    add_hook(subject, members, list, "", |w| {
        w.line(format_args!("{helpers}::listInherent({info}, {}, attrs);", stored_list(subject)));
        for (sizes, _) in subject.stored_sizes() {
            w.line(format_args!("attrs.push_back({helpers}::{sizes}.entry(ctx, prop.{sizes}));"));
        }
    });
}

fn on_mutable(name: &str) -> Method {
    Method::new("void", name).param("::mlir::MLIRContext *", "ctx").param("Properties &", "prop")
}

fn add_walk(subject: &Subject, members: &mut Members) {
    let Subject { helpers, info, .. } = subject;
    let walk = on_mutable("walkInherentAttrs").param(VISITOR, "visitor");
    add_hook(subject, members, walk, "", |w| {
        w.line(format_args!(
            "{helpers}::walkInherent({info}, &prop, {}, visitor);",
            stored_list(subject)
        ));
        for (sizes, _) in subject.stored_sizes() {
            w.line(format_args!(
                "{helpers}::walkSizes({helpers}::{sizes}, ctx, prop.{sizes}, visitor);"
            ));
        }
    });
}

/// No marker tells whether a commit lists the attributes or walks them, so the class also has the
/// hook that the nearest release lacks. As a template, it costs little unless MLIR calls it.
fn add_counterpart(subject: &Subject, class: &mut Class) {
    let Subject { helpers, name, .. } = subject;
    let (hook, helper) = match subject.facts().walks_attributes {
        true => ("populateInherentAttrs", "listByWalking"),
        false => ("walkInherentAttrs", "walkByListing"),
    };
    class.declare("friend class ::mlir::RegisteredOperationName;");
    let method = on_mutable(hook).param("OdsTo &&", "to").static_().template("typename OdsTo");
    inline(class, method, format_args!("{helpers}::{helper}<{name}>(ctx, prop, to);"));
}

fn add_verifier(subject: &Subject, members: &mut Members) {
    let Subject { helpers, info, .. } = subject;
    let verify = Method::new(LOGICAL_RESULT, "verifyInherentAttrs")
        .param("::mlir::OperationName", "opName")
        .param(LIST, "attrs")
        .param(EMIT_ERROR, "emitError");
    add_hook(subject, members, verify, SUCCESS, |w| {
        w.line(format_args!("return {helpers}::verifyInherent({info}, opName, attrs, emitError);"));
    });
}
