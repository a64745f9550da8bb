//! An interface's table of functions, `Concept`, and the three models that fill it.
//!
//! `Model` calls the implementer itself. `FallbackModel` calls a class that stands in for it, and
//! `ExternalModel` gives such a class the default implementations.

use super::{Family, Slot, forward, parameters, slots};
use crate::generate::cpp::{Class, Method, code, literal};
use crate::generate::writer::Writer;
use crate::ods::{DefFacts, Interface};

/// The parameter that holds the implementer. Some of MLIR's own interfaces use it by this name.
const VALUE: &str = "tablegen_opaque_val";

/// The struct that holds the table and the models.
pub(super) fn classes(it: Interface, family: &Family, facts: DefFacts) -> Class {
    let (slots, concrete) = (slots(it), family.concrete);
    let mut outer = Class::new_struct(format!("{}InterfaceTraits", it.name()));
    outer.nest(table(it, &slots, family));

    for name in ["Model", "FallbackModel"] {
        let is_own = |slot: &Slot| name != "Model" || !family.is_shared(slot.method);
        let function = |slot: &Slot| match is_own(slot) {
            true => slot.name.clone(),
            false => format!("Concept::{}", shared_name(slot)),
        };
        let entries: Vec<_> = slots.iter().map(function).collect();
        let mut model = Class::new(name).template(format!("typename {concrete}")).parent("Concept");
        model.using(format!("Interface = {}", it.cpp_name()));
        let is_constant = facts.constant_models && name == "Model";
        if is_constant {
            model.using("GeneratedModel = Model");
        }
        let specifier = if is_constant { "constexpr " } else { "" };
        model.declare(format!("{specifier}{name}() : Concept{{{}}} {{}}", entries.join(", ")));
        for slot in slots.iter().filter(|slot| is_own(slot)) {
            model.add(entry(slot, family));
        }
        outer.nest(model);
    }

    let mut external = Class::new("ExternalModel")
        .template(format!("typename ConcreteModel, typename {concrete}"))
        .parent("FallbackModel<ConcreteModel>");
    external.using(format!("ConcreteEntity = {concrete}"));
    for slot in slots.iter().filter(|slot| slot.method.default_body().is_some()) {
        external.add(external_default(slot, family, facts));
    }
    outer.nest(external);
    outer
}

fn table(it: Interface, slots: &[Slot], family: &Family) -> Class {
    let mut table = Class::new_struct("Concept");
    for slot in slots {
        let entry = entry(slot, family);
        let (returns, name) = (entry.signature().returns(), entry.signature().name());
        let types: Vec<_> = entry.signature().types().map(|(ty, _)| ty).collect();
        table.declare(format!("{returns} (*{name})({});", types.join(", ")));
    }
    for slot in slots.iter().filter(|slot| family.is_shared(slot.method)) {
        table.add(entry_named(&shared_name(slot), slot, family));
    }
    let bases = it.bases();
    for base in &bases {
        table.declare(format!(
            "const {}::Concept *impl{} = nullptr;",
            base.cpp_name(),
            base.name()
        ));
    }
    if !bases.is_empty() {
        let link = Method::new("void", "initializeInterfaceConcept");
        table.add(link.param("::mlir::detail::InterfaceMap &", "known").inline_body(|w| {
            for base in &bases {
                let (field, class) = (format!("impl{}", base.name()), base.cpp_name());
                let message = format!("{class} must be registered before {}", it.name());
                w.line(format_args!("{field} = known.lookup<{class}>();"));
                w.line(format_args!("assert({field} && {});", literal(&message)));
            }
        }));
    }
    table
}

/// The function that a model puts into a slot.
fn entry(slot: &Slot, family: &Family) -> Method {
    entry_named(&slot.name, slot, family)
}

fn shared_name(slot: &Slot) -> String {
    format!("shared_{}", slot.name)
}

fn entry_named(name: &str, slot: &Slot, family: &Family) -> Method {
    let mut function = Method::new(slot.method.return_type(), name).static_();
    if !slot.method.is_static() {
        function = function.param("const Concept *", "impl").param(family.erased, VALUE);
    }
    function.specifier("inline").params(parameters(slot.method))
}

/// The name by which `ExternalModel` declares a method.
fn external_name<'a>(slot: &'a Slot, facts: DefFacts) -> &'a str {
    if facts.overloads_keep_names { slot.method.name() } else { &slot.name }
}

/// The body of a function of `FallbackModel`. Where overloads have numbered names, the stand-in
/// may still define one by its own name, and that must not lose to the default.
fn call_stand_in(slot: &Slot, family: &Family, facts: DefFacts) -> String {
    let (method, concrete, name) = (slot.method, family.concrete, slot.method.name());
    let receiver = match method.is_static() {
        true => format!("{concrete}::"),
        false => format!("static_cast<const {concrete} *>(impl)->"),
    };
    let call = |name: &str| forward(method, &format!("{receiver}{name}"), &[VALUE]);
    if external_name(slot, facts) == name {
        return call(name);
    }
    // Only the exact signature counts: another overload could take the arguments too.
    let class = "::std::remove_pointer_t<decltype(odsModel)>";
    let function = external_default(slot, family, facts);
    let types = Vec::from_iter(function.signature().types().map(|(ty, _)| ty)).join(", ");
    let pointer = match method.is_static() {
        true => format!("auto (*)({types}) -> {}", method.return_type()),
        false => format!("auto ({class}::*)({types}) const -> {}", method.return_type()),
    };
    let probe = format!(
        "[](auto *odsModel) -> decltype(void(static_cast<{pointer}>(&{class}::{name}))) {{}}"
    );
    [
        format!("[[maybe_unused]] auto odsFinds = {probe};"),
        format!(
            "if constexpr (::std::is_invocable_v<decltype(odsFinds), {concrete} *>) {}",
            call(name)
        ),
        format!("else {}", call(&slot.name)),
    ]
    .join("\n  ")
}

fn external_default(slot: &Slot, family: &Family, facts: DefFacts) -> Method {
    let function = Method::new(slot.method.return_type(), external_name(slot, facts));
    let function = match slot.method.is_static() {
        true => function.static_(),
        false => function.param(family.erased, VALUE).const_(),
    };
    function.params(parameters(slot.method))
}

/// Writes the bodies of the models' methods.
pub(super) fn write_methods(w: &mut Writer, it: Interface, family: &Family, facts: DefFacts) {
    let concrete = family.concrete;
    let implementer = format!("(::llvm::cast<{concrete}>({VALUE}))");
    let (slots, bind) = (slots(it), |body| family.bind_with(body, &implementer, VALUE));
    for slot in slots.iter().filter(|slot| family.is_shared(slot.method)) {
        let body = bind(slot.method.body().unwrap_or_default());
        let function = entry_named(&shared_name(slot), slot, family).body(|w| code(w, &body));
        // No template makes it inline.
        w.line("inline");
        function.write_definition(w, &format!("detail::{}InterfaceTraits::Concept", it.name()));
    }
    let mut define = |function: Method, model: &str, arguments: &[&str], body: &str| {
        let owner =
            format!("detail::{}InterfaceTraits::{model}<{}>", it.name(), arguments.join(", "));
        let function = function.template(format!("typename {}", arguments.join(", typename ")));
        function.body(|w| code(w, body)).write_definition(w, &owner);
    };
    for slot in &slots {
        let method = slot.method;
        let own =
            if method.is_static() { format!("{concrete}::") } else { format!("{implementer}.") };
        let direct = match method.body() {
            Some(body) => bind(body),
            None => forward(method, &(own + method.name()), &[]),
        };
        if !family.is_shared(method) {
            define(entry(slot, family), "Model", &[concrete], &direct);
        }
        let indirect = call_stand_in(slot, family, facts);
        define(entry(slot, family), "FallbackModel", &[concrete], &indirect);
        if let Some(body) = method.default_body() {
            let (function, body) = (external_default(slot, family, facts), bind(body));
            define(function, "ExternalModel", &["ConcreteModel", concrete], &body);
        }
    }
}
