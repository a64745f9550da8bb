//! Valid and distinct Julia identifiers for names from `.td` files.

use super::host::IMPORTS;
use crate::generate::binding::Scope;

/// Julia's keywords, and the names that it does not let a module or a function bind.
const KEYWORDS: &[&str] = &[
    "baremodule",
    "begin",
    "break",
    "catch",
    "ccall",
    "cglobal",
    "const",
    "continue",
    "do",
    "else",
    "elseif",
    "end",
    "export",
    "false",
    "finally",
    "for",
    "function",
    "global",
    "if",
    "import",
    "include",
    "let",
    "local",
    "macro",
    "module",
    "public",
    "quote",
    "return",
    "struct",
    "true",
    "try",
    "using",
    "while",
];
/// What generated functions refer to without qualifying it, beside the imports.
const IN_USE: &[&str] = &["Base", "Nothing", "Union", "Vector", "location", "nothing"];
/// What has a meaning of its own in every module.
const OF_MODULES: &[&str] = &["eval", "__init__"];
/// What Julia looks up in the module to file a function's docstring under its signature.
const OF_DOCSTRINGS: &[&str] = &["Tuple"];
/// The local variables of generated functions.
const LOCALS: &[&str] = &["_attributes", "_operands", "_owned_regions", "_results", "_successors"];
/// What a function that makes an attribute or type binds, beside its parameters and their texts.
pub(super) const CONSTRUCTOR_LOCALS: &[&str] = &["_comma", "_it", "_name", "_words", "context"];

pub(super) fn module_scope(name: &str) -> Scope {
    Scope::new(spelling, |it| is_in(&[KEYWORDS, IMPORTS, IN_USE, OF_MODULES, OF_DOCSTRINGS], it))
        .without(name)
}

pub(super) fn function_scope() -> Scope {
    Scope::new(spelling, |it| is_in(&[KEYWORDS, IMPORTS, IN_USE, LOCALS], it))
}

/// The parameters and variables of a function that makes an attribute or type.
pub(super) fn constructor_scope() -> Scope {
    const USED: &[&str] = &["Attribute", "Base", "IR", "isa", "nothing"];
    Scope::new(spelling, |it| is_in(&[KEYWORDS, USED, CONSTRUCTOR_LOCALS], it))
}

pub(super) fn enum_scope(name: &str) -> Scope {
    Scope::new(spelling, |it| is_in(&[KEYWORDS, OF_MODULES, &["Base", "T"]], it)).without(name)
}

fn is_in(lists: &[&[&str]], name: &str) -> bool {
    lists.iter().any(|names| names.contains(&name))
}

/// The identifier of a module that is to be called `name`.
pub(super) fn module(name: &str) -> String {
    module_scope("").claim_all(&[name]).concat()
}

fn spelling(name: &str) -> String {
    let mut spelled: String = name.chars().map(|c| if is_kept(c) { c } else { '_' }).collect();
    if spelled.starts_with(|c: char| c.is_ascii_digit() || c == '!') {
        spelled.insert(0, '_');
    } else if spelled.bytes().all(|byte| byte == b'_') {
        // Julia lets no one read a name of underscores alone.
        spelled.insert(0, 'x');
    }
    spelled
}

/// Julia normalises identifiers, so only letters that it leaves alone are sure to stay distinct.
fn is_kept(c: char) -> bool {
    let is_stable =
        matches!(c, 'À'..='ſ' | 'Α'..='ω' | 'Ѐ'..='џ' | 'ぁ'..='ゖ' | 'ァ'..='ヺ' | '一'..='龥');
    c.is_ascii_alphanumeric() || c == '_' || c == '!' || (is_stable && c.is_alphabetic())
}
