//! The user's descriptions and code, freed of the layout of their `.td` file.

pub(crate) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The text without blank lines around it and without its margin. The first line starts right
/// after the opening quote, so it says nothing about the margin.
#[cfg_attr(not(any(feature = "generate", test)), expect(dead_code))]
pub(crate) fn dedent(text: &str) -> String {
    let text = text.trim_end().replace("\r\n", "\n");
    let mut lines = text.split(['\n', '\r']);
    let first = lines.next().unwrap_or("").trim_start();
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = lines.clone().filter(|line| !line.trim().is_empty()).map(indent).min();
    let rest = lines.map(|line| &line[indent(line).min(margin.unwrap_or(0))..]);
    let all = std::iter::once(first).chain(rest);
    all.skip_while(|line| line.trim().is_empty()).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_goes_and_deeper_indentation_stays() {
        assert_eq!(dedent("\n    a\r\n\n      b\n  "), "a\n\n  b");
        assert_eq!(dedent(" a\n    b"), "a\nb");
    }
}
