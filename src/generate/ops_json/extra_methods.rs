//! The functions that defs add to their classes in C++.

use crate::document::{ExtraMethod, Newer, Parameter};
use crate::ods::text::cpp_reader::{Function, FunctionParameter, functions};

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
