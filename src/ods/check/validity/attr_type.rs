//! The faults that leave an attribute, a type or a named constraint without working C++.

use rustc_hash::FxHashMap;

use super::faults::{Faults, full_name};
use super::{dialect, interface};
use crate::diagnostic::{Edit, Fix, Hint};
use crate::ods::attr_type::{Def, Element, Syntax};
use crate::ods::builders::covering::Signatures;
use crate::ods::{Constraint, Enum, Features, Parameter, Trait, TraitKind};
use crate::records::{Record, Records};

/// The static methods by which MLIR registers the class. An accessor would hide them.
const REGISTRATION: [&str; 5] = [
    "getHasTraitFn",
    "getInterfaceMap",
    "getReplaceImmediateSubElementsFn",
    "getTypeID",
    "getWalkImmediateSubElementsFn",
];

/// The faults of defs of one kind.
pub(crate) fn faults(defs: &[Def], features: Features) -> Faults {
    let mut faults = Faults::default();
    let mut defined = FxHashMap::default();
    let of_enums = defs.first().map(|def| enum_classes(def.record.records())).unwrap_or_default();
    for def in defs {
        dialect::check_scope(&mut faults, def.dialect);
        check_against_enums(&mut faults, def, &of_enums);
        for class in check_classes(&mut faults, def) {
            // The definitions are generated for one dialect at a time.
            if let Some(earlier) = defined.insert((def.dialect, class.clone()), def.record) {
                faults.repeated(&format!("class `{class}`"), def.record, earlier);
                break;
            }
        }
        check_traits(&mut faults, def, features);
        check_literals(&mut faults, def, features);
        // Without parameters there are no builders either.
        if !def.parameters.is_empty() {
            check_parameters(&mut faults, def, features);
            check_accessors(&mut faults, def);
            check_builders(&mut faults, def, features);
        }
    }
    let declared = defs.iter().flat_map(|def| &def.traits).flat_map(Trait::declared_methods);
    declared.for_each(|method| interface::check_method(&mut faults, method, true));
    faults
}

/// The faults of constraints that each ask for a function of the given name.
pub(crate) fn constraint_faults(constraints: &[(&str, Constraint)]) -> Faults {
    let mut faults = Faults::default();
    let mut defined = FxHashMap::default();
    for &(name, constraint) in constraints {
        let record = constraint.record();
        // With a namespace, the definition fits a declaration that the user writes.
        for part in name.trim_start_matches("::").split("::") {
            faults.identifier(part, "constraint's function", record);
        }
        if let Some(earlier) = defined.insert(name, record) {
            faults.repeated(&format!("function `{name}`"), record, earlier);
        }
        faults.condition(constraint);
    }
    faults
}

/// The C++ types that the enums declare. Those without a namespace may be included in any.
fn enum_classes(records: &Records) -> FxHashMap<String, Enum<'_>> {
    let mut classes = FxHashMap::default();
    for it in Enum::all(records).into_iter().filter(|it| !it.cpp_namespace().is_empty()) {
        let names = it.attribute_class().map(|(name, _)| name).into_iter().chain([it.name()]);
        classes.extend(names.map(|name| (full_name(it.cpp_namespace(), name), it)));
    }
    classes
}

fn check_against_enums(faults: &mut Faults, def: &Def, of_enums: &FxHashMap<String, Enum>) {
    let class = full_name(def.dialect.cpp_namespace(), def.cpp_class());
    let Some(other) = of_enums.get(&class) else { return };
    let hint = match other.name() == def.cpp_class() {
        true => "rename one of them",
        false => "`let genSpecializedAttr = 0;` in the enum leaves the class to this def",
    };
    let error = def.record.error(format!("class `{class}` would be defined twice"));
    faults.add(
        error.with_step("this enum defines it too", other.record().location()).with_hint(hint),
    );
}

/// Gives the classes that the def generates, as far as their names are sound.
fn check_classes(faults: &mut Faults, def: &Def) -> Vec<String> {
    let (record, name) = (def.record, def.cpp_class());
    faults.set(record, def.kind.pick("attrName", "typeName"));
    // The storage class is named after this one, so it would only repeat its fault.
    if !faults.identifier(name, def.kind.pick("attribute's class", "type's class"), record) {
        return Vec::new();
    }
    faults.cpp_type(def.cpp_base_class(), || format!("the base class of `{name}`"), record);
    let mut classes = vec![name.to_owned()];
    let Some(storage) = def.storage() else { return classes };
    if !storage.is_generated {
        faults.cpp_type(storage.class, || format!("the storage of `{name}`"), record);
    } else if faults.identifier(storage.class, "storage class", record) {
        faults.namespace(record, "storageNamespace");
        classes.push(full_name(storage.namespace, storage.class));
    }
    classes
}

fn check_traits(faults: &mut Faults, def: &Def, features: Features) {
    let is_parameter = |name: &str| def.parameters.iter().any(|it| it.name == name);
    for listed in def.traits.iter().filter(|listed| listed.kind() == TraitKind::Predicate) {
        let is_tested = !def.parameters.is_empty();
        if is_tested {
            faults.note(listed.predicate().map(|it| it.condition()).transpose());
        }
        let (name, owner) = (listed.record().as_written(), def.record.name());
        let problem = if !features.defs.verifies_parameters {
            "has a predicate, which this MLIR does not test".to_owned()
        } else if let Some(unknown) = listed.unknown_name(is_parameter)
            && is_tested
        {
            format!("uses `${unknown}`, which is no parameter")
        } else {
            continue;
        };
        let hint = "check the condition in `verify`, which `genVerifyDecl` declares";
        let error = def.record.error(format!("trait `{name}` of `{owner}` {problem}"));
        faults.add(error.with_step("the trait", listed.record().location()).with_hint(hint));
    }
}

fn check_literals(faults: &mut Faults, def: &Def, features: Features) {
    fn has_minus(elements: &[Element]) -> bool {
        elements.iter().any(|element| match element {
            Element::Literal(token) => token.text() == "-",
            Element::Group(group) => has_minus(&group.first) || has_minus(&group.second),
            _ => false,
        })
    }
    if !features.formats.parses_minus && matches!(&def.syntax, Syntax::Format(it) if has_minus(it))
    {
        let name = def.record.name();
        let message = format!("the parser of this MLIR cannot read the literal `-` in `{name}`");
        faults.add(def.record.error(message));
    }
}

fn check_parameters(faults: &mut Faults, def: &Def, features: Features) {
    def.parameters.iter().filter_map(|it| it.constraint()).for_each(|it| faults.condition(it));
    // Each function that takes the parameters has some names of its own.
    let mut own = Vec::new();
    own.extend(def.has_default_builders().then_some("context"));
    own.extend(def.is_verified_with(features).then_some("emitError"));
    own.extend(def.has_custom_verifier().then_some("verify"));
    if let Some(storage) = def.storage().filter(|storage| storage.is_generated) {
        own.extend(["KeyTy", "construct", "getAsKey", "hashKey", "tblgenKey", storage.class]);
        own.extend((!storage.has_custom_constructor).then_some("allocator"));
    }
    // If no function takes them, their names are only parts of others.
    if !own.is_empty() {
        let owner = format!("`{}`", def.record.name());
        faults.parameters(&parameters_of(def), &own, &owner, def.record);
    }
}

fn parameters_of<'r>(def: &Def<'r>) -> Vec<Parameter<'r>> {
    let all = def.parameters.iter();
    all.map(|it| Parameter::new(it.cpp_type, it.name)).collect()
}

fn check_accessors(faults: &mut Faults, def: &Def) {
    let (record, owner) = (def.record, def.record.name());
    let mut accessors = FxHashMap::default();
    for parameter in def.parameters.iter().filter(|_| def.has_accessors()) {
        let (name, accessor) = (parameter.name, parameter.accessor());
        let hides = match accessor.as_str() {
            "getImpl" => def.storage().is_some_and(|storage| storage.is_generated),
            "getMnemonic" => def.mnemonic().is_some(),
            "getContext" => matches!(def.syntax, Syntax::Format(_)),
            other => REGISTRATION.contains(&other),
        };
        let problem = match accessors.insert(accessor.clone(), name) {
            Some(earlier) => format!("`{earlier}` and `{name}`, which both get `{accessor}`"),
            None if hides => format!("`{name}`, whose getter would hide its own `{accessor}`"),
            None => continue,
        };
        faults.add(record.error(format!("`{owner}` has {problem}")).with_hint("rename it"));
    }
}

fn check_builders(faults: &mut Faults, def: &Def, features: Features) {
    let mut getters = Signatures::default();
    let context = [Parameter::new("::mlir::MLIRContext *", "context")];
    if def.has_default_builders() {
        getters.add([&context[..], &parameters_of(def)].concat());
    }
    for builder in &def.builders {
        let takes_context = !builder.infers_context();
        let mut own = Vec::new();
        own.extend(takes_context.then_some("context"));
        own.extend(def.is_verified_with(features).then_some("emitError"));
        faults.parameters(builder.parameters(), &own, "a builder", builder.record());
        let is_new = getters.add([&context[..takes_context.into()], builder.parameters()].concat());
        // An older MLIR drops a repeated declaration. A body would be lost.
        if !is_new && (features.defs.refuses_repeated_builders || builder.body().is_some()) {
            let message =
                format!("an earlier `get` of `{}` takes the same arguments", def.record.name());
            let hint =
                "remove this builder, or set `skipDefaultBuilders` to replace the default one";
            let fix = removal(def.record, builder.record()).filter(|_| builder.body().is_none());
            let hint = Hint { text: hint.into(), fix };
            faults.add(builder.record().error(message).with_hints([hint]));
        }
    }
}

/// Equal builders are one record, whose place may be in the list of another def.
fn removal(def: Record, builder: Record) -> Option<Fix> {
    let list =
        def.field("builders").filter(|it| it.set_by().is_none() && def.defm_chain().is_empty())?;
    let (list, at) = (list.location(), builder.location());
    (builder.is_anonymous() && list.path() == at.path() && list.range().start < at.range().start)
        .then(|| Fix::safe("Remove the repeated builder", [Edit::DropElement(at)]))
}
