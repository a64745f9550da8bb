//! The lint on parameters of attributes and types that outlive the memory they point to.

use super::lint;
use crate::diagnostic::Diagnostic;
use crate::ods::Model;
use crate::ods::attr_type::{Def, Parameter};

/// The allocator of `ArrayRefParameter`, without white space. It copies no element's own memory.
const SHALLOW_COPY: &str = "$_dst=$_allocator.copyInto($_self);";

lint! {
    /// A `StringRef` or `ArrayRef` parameter of an attribute or type is never copied.
    ///
    /// The storage lives as long as the context. With no `allocator` that copies the parameter, it
    /// points into the caller's memory, which may be freed long before.
    ///
    /// ```diff
    ///  include "mlir/IR/AttrTypeBase.td"
    ///  def Shop_Brand : TypeDef<Shop_Dialect, "Brand"> {
    ///    let typeName = "shop.brand";
    /// -  let parameters = (ins "::llvm::StringRef":$label);
    /// +  let parameters = (ins StringRefParameter<>:$label);
    ///  }
    /// ```
    UNCOPIED_PARAMETER = "uncopied-parameter", Warn, InModel(uncopied_parameters)
}

fn uncopied_parameters(model: &Model) -> Vec<Diagnostic> {
    let defs = model.attributes_and_types().filter(|def| def.errors().is_empty());
    let mut findings = Vec::new();
    for def in defs.filter(stores_what_callers_pass) {
        findings.extend(def.parameters.iter().filter_map(|&parameter| uncopied(&def, parameter)));
    }
    findings
}

/// A hand-written storage or constructor can copy a parameter, and so can a custom builder.
fn stores_what_callers_pass(def: &Def) -> bool {
    let storage = def.storage();
    storage.is_some_and(|it| it.is_generated && !it.has_custom_constructor)
        && def.has_default_builders()
}

fn uncopied(def: &Def, parameter: Parameter) -> Option<Diagnostic> {
    const OWN_ALLOCATOR: &str = "give the parameter an `allocator` that copies it";
    let (outer, element) = split_template(parameter.cpp_type);
    let element_is_view = element.is_some_and(|element| is_view(split_template(element).0));
    let (what, hint) = match (outer, parameter.allocator()) {
        ("StringRef", None) => ("its text is", "use `StringRefParameter`"),
        ("ArrayRef", None) if !element_is_view => {
            ("its elements are", "use `ArrayRefParameter` or `OptionalArrayRefParameter`")
        }
        ("ArrayRef", allocator) if element_is_view && allocator.is_none_or(is_shallow) => {
            ("what its elements point to is", "hold attributes such as `StringAttr` in the array")
        }
        ("optional" | "Optional" | "SmallVector" | "vector", None) if element_is_view => {
            ("what it points to is", OWN_ALLOCATOR)
        }
        _ => return None,
    };
    let (name, owner, cpp_type) = (parameter.name, def.record.name(), parameter.cpp_type);
    let message = format!(
        "parameter `{name}` of `{owner}` is `{cpp_type}`, and {what} never copied, so it dangles"
    );
    Some(def.record.error(message).with_hint(hint))
}

fn is_view(class: &str) -> bool {
    matches!(class, "StringRef" | "ArrayRef")
}

fn is_shallow(allocator: &str) -> bool {
    allocator.split_whitespace().collect::<String>() == SHALLOW_COPY
}

/// The class without its namespace, and what follows its `<`: `ArrayRef` and `int>`.
fn split_template(cpp_type: &str) -> (&str, Option<&str>) {
    let (head, rest) = cpp_type.split_once('<').map_or((cpp_type, None), |(a, b)| (a, Some(b)));
    let head = head.split([',', '>']).next().unwrap_or(head);
    (head.trim().rsplit([':', ' ']).next().unwrap_or(head), rest)
}
