//! What differs in passes between MLIR's releases.
//!
//! `PassBase.td` is the same in all of them, so the preprocessor decides, by LLVM's own macros.

use crate::generate::cpp::text::INDENT;
use crate::generate::writer::Writer;

/// It has only macros, so it can be included in any namespace.
pub(super) const INCLUDE: &str = "#include \"llvm/Config/llvm-config.h\"";

/// Options are passed by reference, and their lists own nothing.
const BORROWS_OPTIONS: &str = "LLVM_VERSION_MAJOR < 20";
/// Help texts are the source of C++ strings, so that a backslash starts an escape.
const ESCAPES_HELP: &str = "LLVM_VERSION_MAJOR < 22";
/// `GEN_PASS_CLASSES` works. A minor version of 0 is a commit before the release.
pub(super) const HAS_PASS_CLASSES: &str =
    "LLVM_VERSION_MAJOR < 22 || (LLVM_VERSION_MAJOR == 22 && LLVM_VERSION_MINOR == 0)";

/// How a pass takes its struct of options.
#[derive(Clone, Copy)]
pub(super) enum Passing {
    Borrowed,
    Owned,
}

impl Passing {
    /// The code that `write` gives for each way, under its condition if they differ.
    pub fn either(write: impl Fn(&mut Writer, Passing)) -> String {
        let [old, new] = [Passing::Borrowed, Passing::Owned].map(|it| text(|w| write(w, it)));
        choice(BORROWS_OPTIONS, old, new)
    }

    pub fn parameter(self, pass: &str) -> String {
        match self {
            Passing::Borrowed => format!("const {pass}Options &"),
            Passing::Owned => format!("{pass}Options"),
        }
    }

    pub fn list(self) -> &'static str {
        match self {
            Passing::Borrowed => "::llvm::ArrayRef",
            Passing::Owned => "::llvm::SmallVector",
        }
    }
}

/// The code that `write` gives for a help text as it is `written`, by each release's reading.
pub(super) fn with_help(written: &str, write: impl Fn(&mut Writer, &str)) -> String {
    let unescaped = unescape(written);
    let readings = [unescaped.as_deref().unwrap_or(written.trim()), written.trim()];
    let [old, new] = readings.map(|help| text(|w| write(w, help)));
    choice(ESCAPES_HELP, old, new)
}

fn text(write: impl FnOnce(&mut Writer)) -> String {
    let mut w = Writer::new(INDENT);
    write(&mut w);
    w.finish().trim_end().to_owned()
}

fn choice(condition: &str, old: String, new: String) -> String {
    if old == new { new } else { format!("#if {condition}\n{old}\n#else\n{new}\n#endif") }
}

/// What `source` means between the quotes of a C++ string, unless it is unfit for that.
fn unescape(source: &str) -> Option<String> {
    let (mut meaning, mut rest) = (String::new(), source);
    while let Some(at) = rest.find(['\\', '"', '\n']) {
        meaning.push_str(&rest[..at]);
        let mut after = rest[at..].chars();
        match after.next()? {
            '\\' => match after.next()? {
                'n' => meaning.push('\n'),
                't' => meaning.push('\t'),
                '\n' => {}
                itself @ ('\\' | '"' | '\'' | '?') => meaning.push(itself),
                _ => return None,
            },
            // The string ends, and another continues it.
            '"' => after = after.as_str().trim_start().strip_prefix('"')?.chars(),
            _ => return None,
        }
        rest = after.as_str();
    }
    Some(meaning + rest)
}

#[test]
fn help_is_read_as_a_string_only_if_it_is_one() {
    assert_eq!(unescape(r#"a \"b\"\n" "c "#).as_deref(), Some("a \"b\"\nc "));
    assert_eq!(["a\nb", "a \"b\"", "a\\", r"\d"].map(unescape), [None, None, None, None]);
}
