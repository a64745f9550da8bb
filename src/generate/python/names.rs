//! Python identifiers. A name is mlir-tblgen's wherever that one works.

use crate::generate::binding::Scope;
use crate::ods::Op;

/// Op classes, enums, and the functions that make attributes and types.
pub(super) fn class_scope() -> Scope {
    Scope::new(identifier, is_unusable)
}

/// An op's properties and its constructor's parameters, or the functions of a module.
pub(super) fn member_scope() -> Scope {
    let spell = |name: &str| {
        let name = identifier(name);
        if is_shunned(&name) || is_of_op_view(&name) || name.ends_with("_ods") {
            name + "_"
        } else {
            name
        }
    };
    Scope::new(spell, is_unusable)
}

/// The parameters of the function that makes an op of this class.
pub(super) fn function_scope(class: &str) -> Scope {
    Scope::new(spelling, is_unusable).without("loc").without("ip").without(class)
}

/// The classes of these ops, and their functions.
pub(super) fn op_names(ops: &[&Op]) -> (Vec<String>, Vec<String>) {
    let classes = class_scope().claim_all(&Vec::from_iter(ops.iter().map(|op| op.cpp_class())));
    let mut scope = member_scope();
    scope.avoid(classes.iter().map(String::as_str));
    let unprefixed = ops.iter().map(|op| op.name().split_once('.').map_or(op.name(), |it| it.1));
    let functions = scope.claim_all(&Vec::from_iter(unprefixed));
    (classes, functions)
}

/// The parameters and variables of a function that makes an attribute or type.
pub(super) fn parameter_scope() -> Scope {
    class_scope().without("context")
}

pub(super) fn case_scope() -> Scope {
    let spell = |name: &str| {
        let name = spelling(name);
        if is_shunned(&name) { name + "_" } else { name }
    };
    // `enum` keeps `_such_` names to itself.
    let is_reserved = |name: &str| {
        is_keyword(name)
            || name == "mro"
            || name.starts_with('_') && name.ends_with('_') && !name.ends_with("__")
    };
    Scope::new(spell, is_reserved)
}

pub(super) fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_numeric())
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !is_keyword(name)
}

/// A spelling that is none of the generated code's `_ods_` names, which never end in `_`.
fn identifier(name: &str) -> String {
    let name = spelling(name);
    if name.starts_with("_ods_") { name + "_" } else { name }
}

fn spelling(name: &str) -> String {
    let kept = |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte) } else { '_' };
    let mut spelled: String = name.bytes().map(kept).collect();
    if spelled.starts_with(|c: char| c.is_ascii_digit()) {
        spelled.insert(0, '_');
    } else if spelled.is_empty() || spelled.starts_with("__") {
        // Python mangles such a name in a class, or gives it a meaning.
        spelled.insert(0, 'x');
    }
    spelled
}

/// What cannot be bound, or would hide something that the generated code uses.
fn is_unusable(name: &str) -> bool {
    is_keyword(name)
        || matches!(name, "builtins" | "super" | "_Dialect" | "_get_op_results_or_values")
        || matches!(name, "_ODS_REGIONS" | "_ODS_OPERAND_SEGMENTS" | "_ODS_RESULT_SEGMENTS")
        || matches!(name, "_CAPIPtr" | "IntEnum" | "IntFlag" | "register_attribute_builder")
}

/// The builtins that mlir-tblgen leaves unhidden.
fn is_shunned(name: &str) -> bool {
    matches!(name, "callable" | "issubclass" | "type")
}

/// What mlir-tblgen keeps for `OpView` and the constructor.
fn is_of_op_view(name: &str) -> bool {
    matches!(name, "attributes" | "context" | "create" | "get_asm" | "ip" | "loc" | "operands")
        || matches!(name, "operation" | "print" | "regions" | "results" | "self" | "verify")
        || matches!(name, "DIALECT_NAMESPACE" | "OPERATION_NAME")
}

fn is_keyword(name: &str) -> bool {
    matches!(name, "False" | "None" | "True" | "and" | "as" | "assert" | "async" | "await")
        || matches!(name, "break" | "class" | "continue" | "def" | "del" | "elif" | "else")
        || matches!(name, "except" | "finally" | "for" | "from" | "global" | "if" | "import")
        || matches!(name, "in" | "is" | "lambda" | "nonlocal" | "not" | "or" | "pass" | "raise")
        || matches!(name, "return" | "try" | "while" | "with" | "yield")
}
