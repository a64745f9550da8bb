//! The checks on names that go into C++ as they are.

use crate::diagnostic::Diagnostic;
use crate::ods::reading::accessors::Fields;
use crate::ods::text::naming::namespace_parts;
use crate::records::Record;

/// Refuses a `name` that C++ cannot declare. `what` says what it names, such as "enum".
pub(crate) fn require_identifier(name: &str, what: &str, at: Record) -> Result<(), Diagnostic> {
    match fault(name) {
        Some(fault) => Err(at.error(format!("the {what} is named {name:?}, which is {fault}"))),
        None => Ok(()),
    }
}

/// Refuses a namespace, the value of `field`, that C++ cannot open.
pub(crate) fn require_namespace(owner: Record, field: &str) -> Result<(), Diagnostic> {
    let mut parts = namespace_parts(owner.text(field));
    let Some((part, fault)) = parts.find_map(|part| Some((part, fault(part)?))) else {
        return Ok(());
    };
    let message = format!("the C++ namespace of `{}` has {part:?}, which is {fault}", owner.name());
    Err(owner.error(message).with_hint(format!("set `{field}` to a name such as \"::shop\"")))
}

/// What `name` is, if C++ cannot declare it, such as "a C++ keyword".
pub(crate) fn fault(name: &str) -> Option<&'static str> {
    if !is_identifier(name) {
        return Some("no C++ identifier");
    } else if matches!(name, "errno" | "NULL") {
        return Some("a macro of the C library");
    }
    is_keyword(name).then_some("a C++ keyword")
}

/// Whether `name` is spelled like an identifier. A keyword is.
pub(crate) fn is_identifier(name: &str) -> bool {
    let is_part = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    name.starts_with(|first: char| !first.is_ascii_digit()) && name.chars().all(is_part)
}

/// Whether C++17, which MLIR is built as, reserves `name`.
pub(crate) fn is_keyword(name: &str) -> bool {
    KEYWORDS.binary_search(&name).is_ok()
}

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "alignas", "alignof", "and", "and_eq", "asm", "auto", "bitand", "bitor", "bool", "break",
    "case", "catch", "char", "char16_t", "char32_t", "class", "compl", "const", "const_cast",
    "constexpr", "continue", "decltype", "default", "delete", "do", "double", "dynamic_cast",
    "else", "enum", "explicit", "export", "extern", "false", "float", "for", "friend", "goto", "if",
    "inline", "int", "long", "mutable", "namespace", "new", "noexcept", "not", "not_eq", "nullptr",
    "operator", "or", "or_eq", "private", "protected", "public", "register", "reinterpret_cast",
    "return", "short", "signed", "sizeof", "static", "static_assert", "static_cast", "struct",
    "switch", "template", "this", "thread_local", "throw", "true", "try", "typedef", "typeid",
    "typename", "union", "unsigned", "using", "virtual", "void", "volatile", "wchar_t", "while",
    "xor", "xor_eq",
];

#[test]
fn keywords_are_sorted() {
    assert!(KEYWORDS.is_sorted());
}
