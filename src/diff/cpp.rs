//! C++ text, compared by its tokens. Layout and comments are no change, but a literal is exact.

/// Names, numbers, literals and operators.
pub(super) fn tokens(mut cpp: &str) -> Vec<&str> {
    const PAIRS: [&str; 8] = ["::", "&&", "||", "==", "!=", "<=", ">=", "->"];
    let mut tokens = Vec::new();
    loop {
        cpp = cpp.trim_start();
        let through = |end: &str| cpp[2..].find(end).map_or(cpp.len(), |at| 2 + at + end.len());
        let length = match cpp.chars().next() {
            None => return tokens,
            Some('/') if cpp.starts_with("//") => through("\n"),
            Some('/') if cpp.starts_with("/*") => through("*/"),
            Some(quote @ ('"' | '\'')) => literal_length(cpp, quote),
            Some(first) if is_in_word(first) => cpp.find(|c| !is_in_word(c)).unwrap_or(cpp.len()),
            Some(_) if PAIRS.iter().any(|pair| cpp.starts_with(pair)) => 2,
            Some(first) => first.len_utf8(),
        };
        let token;
        (token, cpp) = cpp.split_at(length);
        tokens.extend((!token.starts_with("//") && !token.starts_with("/*")).then_some(token));
    }
}

fn literal_length(cpp: &str, quote: char) -> usize {
    let mut is_escaped = true;
    let end = cpp.find(|c| {
        let is_end = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_end
    });
    end.map_or(cpp.len(), |at| at + 1)
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

pub(super) fn is_word(token: &str) -> bool {
    token.starts_with(is_in_word)
}

/// The tokens without each `::`, and the name before it, that `is_dropped` chooses. A `::` that
/// starts a name always goes.
fn without_qualifiers(cpp: &str, is_dropped: fn(&str) -> bool) -> Vec<&str> {
    let mut kept = Vec::<&str>::new();
    for token in tokens(cpp) {
        let is_name = |it: &&str| is_word(it) && !matches!(*it, "const" | "return");
        match kept.last().copied().filter(is_name) {
            _ if token != "::" => kept.push(token),
            Some(name) if is_dropped(name) => drop(kept.pop()),
            Some(_) => kept.push(token),
            None => {}
        }
    }
    kept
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
