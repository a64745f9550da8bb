//! The class through which callers use an interface.

use super::{Family, Slot, forward, signature, slots};
use crate::generate::cpp::{Class, Method, code};
use crate::ods::Interface;

pub(super) fn class(it: Interface, family: &Family) -> Class {
    let (name, base, concrete) = (it.name(), family.base_of(it), family.concrete);
    let mut class = Class::new(name).parent(&base).doc(it.description());
    class.using(format!("{base}::{}", family.base));
    class.nest(
        Class::new_struct("Trait")
            .template(format!("typename {concrete}"))
            .parent(format!("detail::{name}Trait<{concrete}>")),
    );
    add_members(&mut class, it, family, "getImpl()");

    // The handles are unrelated in C++, so this one repeats the members of its bases.
    for base in it.bases() {
        let (target, table) = (base.cpp_name(), format!("getImpl()->impl{}", base.name()));
        class.add(Method::constructor(format!("operator {target}")).const_().inline_body(|w| {
            w.line(format_args!("return *this ? {target}(*this, {table}) : {target}();"));
        }));
        add_members(&mut class, base, family, &table);
    }

    if let Some(test) = it.code().cast_test {
        let classof = Method::new("bool", "classof").static_().param(family.erased, "base");
        class.add(classof.inline_body(|w| {
            w.line("const Concept *odsTable = getInterfaceFor(base);");
            w.line("if (!odsTable) return false;");
            w.line(format_args!("[[maybe_unused]] {name} odsHandle(base, odsTable);"));
            code(w, &family.bind(test, "odsHandle"));
        }));
    }
    class
}

/// Adds the methods of `it`, which call through `table`, and its extra declarations.
fn add_members(class: &mut Class, it: Interface, family: &Family, table: &str) {
    for Slot { method, name } in slots(it) {
        let call = forward(method, &format!("{table}->{name}"), &[table, family.this]);
        let function = signature(method).doc(method.description()).body(|w| w.line(call));
        class.add(family.qualify(function));
    }
    let extra = it.code();
    class.declare(extra.in_interface);
    class.declare(family.bind(extra.in_both, "(*this)"));
}
