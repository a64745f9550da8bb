//! Python identifiers. A name is mlir-tblgen's wherever that one works.

use crate::generate::binding::Scope;

/// Op classes and enums.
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

/// `HTTPGetV2Body` as `http_get_v2_body`.
pub(super) fn snake_case(name: &str) -> String {
    let bytes = name.as_bytes();
    let mut snake = String::with_capacity(name.len() + 4);
    for (at, c) in name.char_indices() {
        let starts_word = at > 0
            && c.is_ascii_uppercase()
            && match bytes[at - 1] {
                b'A'..=b'Z' => bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase),
                before => before.is_ascii_alphanumeric(),
            };
        snake.extend(starts_word.then_some('_'));
        snake.push(c.to_ascii_lowercase());
    }
    snake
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn snake_case_starts_a_word_at_the_last_capital_of_a_run() {
        let names = ["inX", "HTTPGet", "a2B", "a__B", "aB_C", "ABc1D", "LOC"];
        let snake = ["in_x", "http_get", "a2_b", "a__b", "a_b_c", "a_bc1_d", "loc"];
        assert_eq!(names.map(snake_case), snake);
    }
}
