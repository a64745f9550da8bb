//! The hand-written C++ methods of a class.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::owned;
use crate::document::{DeclaredMethod, ExtraMethod, Newer, Parameter};
use crate::ods::text::cpp_reader::{Function, FunctionParameter, functions, type_key};
use crate::ods::{self, Method, Trait};

/// `definitions` is the C++ that the def adds to its source file, and ODS defines `generated`.
pub(super) fn declared_methods<'r>(
    traits: &[Trait<'r>],
    definitions: impl Iterator<Item = &'r str>,
    generated: Option<&str>,
) -> Vec<DeclaredMethod> {
    let defined = LazyCell::new(|| {
        let types =
            |it: &Function| Vec::from_iter(it.parameters.iter().map(|it| type_key(&it.cpp_type)));
        FxHashSet::from_iter(definitions.flat_map(functions).map(|it| (types(&it), it.name)))
    });
    let is_defined = |method: Method| {
        let types = || method.parameters().iter().map(|it| type_key(it.cpp_type)).collect();
        generated == Some(method.name())
            || !defined.is_empty() && defined.contains(&(types(), method.name().to_owned()))
    };
    let mut all = Vec::new();
    for (found, interface) in traits.iter().filter_map(|it| Some((it, it.interface()?))) {
        all.extend(found.declared_methods().into_iter().map(|method| DeclaredMethod {
            interface: interface.cpp_name(),
            name: method.name().into(),
            r#static: method.is_static(),
            return_type: method.return_type().into(),
            parameters: parameters(&method.parameters()),
            is_defined: is_defined(method).into(),
        }));
    }
    all
}

pub(super) fn extra_methods<'r>(cpp: impl IntoIterator<Item = &'r str>) -> Newer<Vec<ExtraMethod>> {
    let parameter =
        |FunctionParameter { name, cpp_type, default }| Parameter { name, cpp_type, default };
    let method = |it: Function| ExtraMethod {
        name: it.name,
        r#static: it.is_static,
        return_type: it.return_type,
        parameters: it.parameters.into_iter().map(parameter).collect(),
    };
    cpp.into_iter().flat_map(functions).map(method).collect()
}

/// The pieces of C++ as one text.
pub(super) fn extra_code<'r>(cpp: impl Iterator<Item = &'r str>) -> Newer<String> {
    Vec::from_iter(cpp).join("\n").into()
}

pub(super) fn parameters(all: &[ods::Parameter]) -> Vec<Parameter> {
    let parameter = |it: &ods::Parameter| Parameter {
        name: it.name.into(),
        cpp_type: it.cpp_type.into(),
        default: owned(it.default_value),
    };
    all.iter().map(parameter).collect()
}
