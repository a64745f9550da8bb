//! Tells files that a program has written.

use std::sync::LazyLock;

use regex::Regex;

use crate::syntax::{Lexed, Tok};

/// A sentence that says so, as lower-case words with one space between them.
static CLAIM: LazyLock<Regex> = LazyLock::new(|| {
    let subject = "(this |file |code |is |was |has been |an? |auto ?|automatically |machine )*";
    let made = "generated( (automatically|by|from|using|with|via|on|file|and|do)( |$)|$)";
    let untouchable =
        "do not (manually )?(edit|modify)( this file)?( manually| directly| by hand)?$";
    Regex::new(&format!("^{subject}{made}|{untouchable}|@generated")).expect("the pattern is valid")
});

/// Whether a comment above the file's statements says that the file is generated.
pub(crate) fn is_generated(file: &Lexed) -> bool {
    let is_head = |kind: Tok| kind.is_trivia() || matches!(kind, Tok::Include | Tok::String);
    let head = file.tokens().iter().take_while(|token| is_head(token.kind));
    let comments = head.filter(|token| token.kind == Tok::Comment);
    let lines = Vec::from_iter(comments.flat_map(|token| file.slice(token.span).lines()));
    // Most files have none of these words, and need not wait for the pattern.
    let has_hint = |line: &&str| {
        let line = line.to_ascii_lowercase();
        ["generated", "edit", "modify"].iter().any(|word| line.contains(word))
    };
    let is_blank = |line: &&str| !line.contains(char::is_alphanumeric);
    lines.split(is_blank).filter(|paragraph| paragraph.iter().any(has_hint)).any(|paragraph| {
        let text = paragraph.join("\n").to_lowercase();
        text.split(['.', '!', ':', ';']).flat_map(|it| it.split("- ")).any(says_generated)
    })
}

fn says_generated(sentence: &str) -> bool {
    let words = sentence.split(|it: char| !it.is_alphanumeric() && it != '@');
    let words = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    CLAIM.is_match(&words)
}
