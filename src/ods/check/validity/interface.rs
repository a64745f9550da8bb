//! The faults that leave an interface without working C++ classes.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::faults::{Faults, full_name};
use super::identifier::is_identifier;
use crate::ods::reading::accessors::Fields;
use crate::ods::{Interface, InterfaceKind, Method, interface};
use crate::records::Dag;

/// The classes and members around the methods of an op, attribute or type interface.
const GENERATED: [&str; 7] =
    ["Concept", "ExternalModel", "FallbackModel", "Interface", "Model", "Trait", "getImpl"];
/// What a model's function takes ahead of the method's own parameters.
const RECEIVERS: [&str; 2] = ["impl", "tablegen_opaque_val"];

/// The faults of the interfaces themselves. A caller lists the bases that matter to it.
pub(crate) fn faults<'r>(interfaces: impl IntoIterator<Item = Interface<'r>>) -> Faults {
    let interfaces: IndexSet<_> = interfaces.into_iter().collect();
    let mut faults = Faults::default();
    let mut defined = FxHashMap::default();
    // A copy made by `DeclareOpInterfaceMethods` has the name and the bases of its original.
    for &it in interfaces.iter().filter(|it| !it.record().is_a("DeclareInterfaceMethods")) {
        let record = it.record();
        faults.namespace(record, "cppNamespace");
        check_bases(&mut faults, it);
        if !faults.identifier(it.name(), "interface", record) {
            continue;
        }
        let is_of_ops = it.kind() == InterfaceKind::Op;
        let is_taken = |name: &str| name == it.name() || is_of_ops && name == "getOperation";
        for method in it.methods().into_iter().filter(|method| is_taken(method.name())) {
            faults.taken(method.name(), "interface method", method.record());
        }
        // Each file's interfaces go into a header of their own.
        let name = full_name(it.cpp_namespace(), it.name());
        let key = (name.clone(), record.location().path().to_owned());
        if let Some(earlier) = defined.insert(key, record) {
            faults.repeated(&format!("interface `{name}`"), record, earlier);
        }
    }
    let methods = |it: Interface<'r>| {
        let has_models = it.kind() != InterfaceKind::Dialect;
        it.methods().into_iter().map(move |method| (method, has_models))
    };
    for (method, has_models) in IndexSet::<_>::from_iter(interfaces.into_iter().flat_map(methods)) {
        check_method(&mut faults, method, has_models);
    }
    faults
}

fn check_bases(faults: &mut Faults, it: Interface) {
    if it.kind() == InterfaceKind::Dialect {
        return;
    }
    for base in it.direct_bases().filter(|base| base.kind() != it.kind()) {
        let (name, base) = (it.name(), base.name());
        let message = format!("interface `{name}` extends `{base}`, which is of another kind");
        let hint = "interfaces of ops, of attributes and of types each extend only their own kind";
        faults.add(it.record().error(message).with_hint(hint));
    }
}

pub(super) fn check_method(faults: &mut Faults, method: Method, has_models: bool) {
    interface::errors([method]).into_iter().for_each(|error| faults.add(error));
    let (record, name) = (method.record(), method.name());
    // An operator can be a virtual method, but not the name of an entry in a table.
    let is_operator =
        name.strip_prefix("operator").is_some_and(|sign| !sign.is_empty() && !is_identifier(name));
    if has_models && GENERATED.contains(&name) {
        faults.taken(name, "interface method", record);
    } else if has_models || !is_operator {
        faults.identifier(name, "interface method", record);
    }
    if !is_operator {
        faults.cpp_type(method.return_type(), || format!("the result of `{name}`"), record);
    }
    faults.note(record.required::<Dag>("arguments"));
    let own: &[_] = if has_models && !method.is_static() { &RECEIVERS } else { &[] };
    faults.parameters(&method.parameters(), own, &format!("method `{name}`"), record);
}
