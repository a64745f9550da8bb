//! C++ text, compared by its tokens. Layout and comments are no change, but a literal is exact.

use crate::ods::text::cpp_reader::without_qualifiers;

/// Whether it is a name or a number.
pub(super) fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphanumeric() || c == '_' || c == '$')
}

/// C++ without white space, and with only the last part of each qualified name.
pub(super) fn unqualified(cpp: &str) -> String {
    without_qualifiers(cpp, |_| true).concat()
}

/// The tokens without the namespaces `mlir` and `llvm`, which code often leaves out.
pub(super) fn within_mlir(cpp: &str) -> Vec<&str> {
    without_qualifiers(cpp, |name| matches!(name, "mlir" | "llvm"))
}

/// C++ as it is shown to people.
pub(super) fn brief(cpp: &str) -> String {
    cpp.replace("::mlir::", "").replace("::llvm::", "")
}

/// Where the bracket that the tokens start with is closed.
pub(super) fn closing(tokens: &[&str]) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|token| {
        depth += nesting(token);
        depth == 0
    })
}

/// The pieces between the separators that no bracket encloses.
pub(super) fn split<'t, 'a>(tokens: &'t [&'a str], separator: &str) -> Vec<&'t [&'a str]> {
    let mut depth = 0;
    let pieces = tokens.split(|token| {
        depth += nesting(token);
        depth == 0 && *token == separator
    });
    pieces.collect()
}

fn nesting(token: &str) -> isize {
    isize::from(matches!(token, "(" | "[" | "{")) - isize::from(matches!(token, ")" | "]" | "}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_are_kept_whole() {
        let cpp = r#"::a::f(/*x*/ "b:: \" c", ' ') // y"#;
        assert_eq!(unqualified(cpp), r#"f("b:: \" c",' ')"#);
        assert_eq!(within_mlir("const ::mlir::gpu::A &").join(" "), "const gpu :: A &");
    }
}
