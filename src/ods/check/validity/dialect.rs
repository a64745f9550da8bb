//! The faults that leave a dialect without a working C++ class.

use rustc_hash::FxHashMap;

use super::faults::Faults;
use crate::ods::Dialect;
use crate::ods::text::naming::upper_camel;

pub(crate) fn faults<'r>(dialects: impl IntoIterator<Item = Dialect<'r>>) -> Faults {
    let mut faults = Faults::default();
    for dialect in dialects {
        let record = dialect.record();
        faults.identifier(&dialect.cpp_class(), "dialect's class", record);
        check_scope(&mut faults, dialect);
        for class in dialect.dependent_dialects() {
            faults.cpp_type(class, || "an entry of `dependentDialects`".to_owned(), record);
        }
        check_discardable_attributes(&mut faults, dialect);
    }
    faults
}

/// What the classes of the dialect's attributes and types need too.
pub(super) fn check_scope(faults: &mut Faults, dialect: Dialect) {
    faults.set(dialect.record(), "name");
    faults.namespace(dialect.record(), "cppNamespace");
}

fn check_discardable_attributes(faults: &mut Faults, dialect: Dialect) {
    let record = dialect.record();
    let mut helpers = FxHashMap::default();
    for attribute in faults.note(dialect.discardable_attributes()).unwrap_or_default() {
        let name = attribute.name;
        faults.cpp_type(attribute.cpp_type, || format!("discardable attribute `{name}`"), record);
        let helper = format!("{}AttrHelper", upper_camel(name));
        faults.identifier(&helper, "helper of a discardable attribute", record);
        if let Some(earlier) = helpers.insert(helper.clone(), name) {
            let message =
                format!("discardable attributes `{earlier}` and `{name}` both get `{helper}`");
            faults.add(record.error(message).with_hint("rename one of them"));
        }
    }
}
