//! An interface's table of functions, `Concept`, and the three models that fill it.
//!
//! `Model` calls the implementer itself. `FallbackModel` calls a class that stands in for it, and
//! `ExternalModel` gives such a class the default implementations.

use super::{Family, Slot, forward, parameters, slots};
use crate::generate::cpp::{Class, Method, code, literal};
use crate::generate::writer::Writer;
use crate::ods::Interface;

/// The parameter that holds the implementer. Some of MLIR's own interfaces use it by this name.
const VALUE: &str = "tablegen_opaque_val";

/// The struct that holds the table and the models.
pub(super) fn classes(it: Interface, family: &Family) -> Class {
    let (slots, concrete) = (slots(it), family.concrete);
    let mut outer = Class::new_struct(format!("{}InterfaceTraits", it.name()));
    outer.nest(table(it, &slots, family));

    let entries: Vec<_> = slots.iter().map(|slot| slot.name.as_str()).collect();
    for name in ["Model", "FallbackModel"] {
        let mut model = Class::new(name).template(format!("typename {concrete}")).parent("Concept");
        model.using(format!("Interface = {}", it.cpp_name()));
        model.declare(format!("{name}() : Concept{{{}}} {{}}", entries.join(", ")));
        for slot in &slots {
            model.add(entry(slot, family));
        }
        outer.nest(model);
    }

    let mut external = Class::new("ExternalModel")
        .template(format!("typename ConcreteModel, typename {concrete}"))
        .parent("FallbackModel<ConcreteModel>");
    external.using(format!("ConcreteEntity = {concrete}"));
    for slot in slots.iter().filter(|slot| slot.method.default_body().is_some()) {
        external.add(external_default(slot, family));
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
    let mut function = Method::new(slot.method.return_type(), &slot.name).static_();
    if !slot.method.is_static() {
        function = function.param("const Concept *", "impl").param(family.erased, VALUE);
    }
    function.specifier("inline").params(parameters(slot.method))
}

fn external_default(slot: &Slot, family: &Family) -> Method {
    let function = Method::new(slot.method.return_type(), &slot.name);
    let function = match slot.method.is_static() {
        true => function.static_(),
        false => function.param(family.erased, VALUE).const_(),
    };
    function.params(parameters(slot.method))
}

/// Writes the bodies of the models' methods.
pub(super) fn write_methods(w: &mut Writer, it: Interface, family: &Family) {
    let concrete = family.concrete;
    let implementer = format!("(::llvm::cast<{concrete}>({VALUE}))");
    let mut define = |function: Method, model: &str, arguments: &[&str], body: &str| {
        let owner =
            format!("detail::{}InterfaceTraits::{model}<{}>", it.name(), arguments.join(", "));
        let function = function.template(format!("typename {}", arguments.join(", typename ")));
        function.body(|w| code(w, body)).write_definition(w, &owner);
    };
    for slot in &slots(it) {
        let method = slot.method;
        let [own, stand_in] = match method.is_static() {
            true => [format!("{concrete}::"), format!("{concrete}::")],
            false => {
                [format!("{implementer}."), format!("static_cast<const {concrete} *>(impl)->")]
            }
        };
        let direct = match method.body() {
            Some(body) => family.bind(body, &implementer),
            None => forward(method, &(own + method.name()), &[]),
        };
        define(entry(slot, family), "Model", &[concrete], &direct);
        let indirect = forward(method, &(stand_in + &slot.name), &[VALUE]);
        define(entry(slot, family), "FallbackModel", &[concrete], &indirect);
        if let Some(body) = method.default_body() {
            let (function, body) =
                (external_default(slot, family), family.bind(body, &implementer));
            define(function, "ExternalModel", &["ConcreteModel", concrete], &body);
        }
    }
}
