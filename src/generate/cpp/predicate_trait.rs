//! What the verifier of an op, attribute or type says if a trait's predicate does not hold.

use crate::ods::Trait;

pub(super) fn failure(found: &Trait) -> String {
    format!("failed to verify that {}", unescape(found.summary()))
}

/// mlir-tblgen puts a trait's summary between quotes as it is, so users write C++ escapes in it.
fn unescape(summary: &str) -> String {
    let mut text = String::with_capacity(summary.len());
    let mut chars = summary.chars().peekable();
    while let Some(c) = chars.next() {
        text.push(match chars.next_if(|next| c == '\\' && "\\\"'nt".contains(*next)) {
            Some('n') => '\n',
            Some('t') => '\t',
            Some(escaped) => escaped,
            None => c,
        });
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_may_have_escapes_or_bare_quotes() {
        assert_eq!(unescape(r#"\"a\" "b" \\n \n \q \"#), "\"a\" \"b\" \\n \n \\q \\");
    }
}
