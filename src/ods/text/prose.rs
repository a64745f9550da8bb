//! The user's descriptions and code, freed of the layout of their `.td` file.

pub(crate) fn one_line(text: &str) -> String {
    let is_one_word = text.bytes().all(|byte| byte.is_ascii_graphic());
    if is_one_word { text.to_owned() } else { Vec::from_iter(text.split_whitespace()).join(" ") }
}

/// The text without blank lines around it and without its margin.
pub(crate) fn dedent(text: &str) -> String {
    dedented_lines(text).collect::<Vec<_>>().join("\n")
}

/// The first line starts right after the opening quote, so it says nothing about the margin.
pub(crate) fn dedented_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut lines = lines(text.trim_end());
    let first = lines.next().map(str::trim_start);
    let indent = |line: &str| line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let is_blank = |line: &&str| line.trim_end().is_empty();
    let margin = lines.clone().filter(|line| !is_blank(line)).map(indent).min().unwrap_or(0);
    let rest = lines.map(move |line| &line[indent(line).min(margin)..]);
    first.into_iter().chain(rest).skip_while(is_blank)
}

/// Unlike [`str::lines`], it also ends a line at a lone carriage return, as compilers do.
fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(end))?;
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(line)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_goes_and_deeper_indentation_stays() {
        assert_eq!(dedent("\n    a\r\n\n      b\n  "), "a\n\n  b");
        assert_eq!(dedent(" a\n    b"), "a\nb");
        assert_eq!(dedent("a\r  b\r\r\n  c"), "a\nb\n\nc");
    }
}
