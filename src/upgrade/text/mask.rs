//! The languages whose files are searched, and where their comments and strings are.

use std::path::Path;

use super::last_word;

/// What a mask has for each byte of a comment, and of a string.
pub(super) const COMMENT: u8 = b' ';
pub(super) const STRING: u8 = b'"';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::upgrade) enum Language {
    TableGen,
    Cpp,
    Python,
    Julia,
    Ir,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()? {
            "td" => Language::TableGen,
            "cpp" | "cc" | "cxx" | "c" | "h" | "hpp" | "hh" | "hxx" | "cu" | "cuh" | "mm" => {
                Language::Cpp
            }
            "py" | "pyi" => Language::Python,
            "jl" => Language::Julia,
            "mlir" => Language::Ir,
            _ => return None,
        })
    }

    /// Blanks out comments and strings. TableGen's strings stay, as they hold C++.
    pub fn mask(self, text: &str) -> String {
        let (mut masked, mut at) = (text.as_bytes().to_vec(), 0);
        while let Some(step) = text.as_bytes()[at..].iter().position(|it| b"/#\"'[".contains(it)) {
            at += step;
            let (before, rest) = text.split_at(at);
            let (length, filler) = self.passage(before, rest).unwrap_or((1, None));
            filler.into_iter().for_each(|filler| masked[at..at + length].fill(filler));
            at += length;
        }
        // Only whole characters were replaced.
        String::from_utf8(masked).unwrap_or_default()
    }

    /// The length of the comment or string that `rest` starts with, and what is to fill it.
    fn passage(self, before: &str, rest: &str) -> Option<(usize, Option<u8>)> {
        use Language::*;
        let up_to = |end: &str| rest[1..].find(end).map_or(rest.len(), |at| 1 + at + end.len());
        let starts = |start: &str| rest.starts_with(start);
        let comment = |end| Some((up_to(end), Some(COMMENT)));
        let string = |length| Some((length, Some(STRING)));
        match self {
            Julia if starts("#=") => comment("=#"),
            Python | Julia if starts("#") => comment("\n"),
            Python | Julia if starts("\"\"\"") || starts("'''") => string(quoted(rest, &rest[..3])),
            TableGen | Cpp | Ir if starts("//") => comment("\n"),
            TableGen | Cpp if starts("/*") => comment("*/"),
            TableGen if starts("[{") => {
                let field = before.trim_end().trim_end_matches('=').trim_end();
                field.ends_with("description").then(|| comment("}]"))?
            }
            TableGen if starts("\"") => Some((quoted(rest, "\""), None)),
            Cpp if starts("\"") && before.ends_with('R') => {
                let delimiter = rest[1..].split('(').next().filter(|it| it.len() <= 16)?;
                string(up_to(&format!("){delimiter}\"")))
            }
            _ if starts("\"") => string(quoted(rest, "\"")),
            Python if starts("'") => string(quoted(rest, "'")),
            // In C++ it may part digits, and in Julia it may transpose a matrix.
            Cpp if starts("'") && last_word(before).starts_with(char::is_numeric) => None,
            Julia if starts("'") && !last_word(before).is_empty() => None,
            Cpp | Julia if starts("'") => {
                string(Some(quoted(rest, "'")).filter(|&length| length <= 12)?)
            }
            _ => None,
        }
    }
}

/// The length of a string with its quotes. One that lacks its end stops with its line.
fn quoted(text: &str, quote: &str) -> usize {
    let mut characters = text.char_indices().skip(quote.len());
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '\n' if quote.len() == 1 => return at,
            _ if text[at..].starts_with(quote) => return at + quote.len(),
            _ => {}
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_are_blanked_out() {
        let code = |language: Language, text| language.mask(text).replace(['"', ' '], "");
        let cpp = "a/*é*/b'\"'c\"//\\\"\"d R\"x(\")\")x\"e 1'000 // f\ng";
        assert_eq!(code(Language::Cpp, cpp), "abcdRe1'000g");
        assert_eq!(code(Language::Python, "a'#'b'''\n'c'''d # e"), "abd");
        assert_eq!(code(Language::Julia, "a' * b#=\nc=#d"), "a'*bd");
        assert_eq!(code(Language::TableGen, "description = [{a}];\"b//c\""), "description=;b//c");
    }
}
