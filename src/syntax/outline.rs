//! What tokens alone tell of a text, such as the names that it defines and the files that it includes.

use logos::Logos;

use super::token::Tok;
use crate::diagnostic::Namespace;

/// Leaves out names that are computed, and takes no notice of includes and directives.
pub(crate) fn global_names(text: &str) -> Vec<(Namespace, &str)> {
    let tokens = Tok::lexer(text).spanned().filter_map(|(kind, at)| Some((kind.ok()?, &text[at])));
    let mut tokens = tokens.peekable();
    // The open blocks of `let`, `if` and the like, whose defs are global, but not their variables.
    let (mut names, mut blocks) = (Vec::new(), 0_usize);
    while let Some((keyword, _)) = tokens.next() {
        blocks = keyword.depth_after(blocks);
        let namespace = match keyword {
            Tok::Def | Tok::Defm | Tok::Defvar => Namespace::Value,
            Tok::Class | Tok::Deftype => Namespace::Type,
            Tok::Multiclass => Namespace::Multiclass,
            Tok::Defset => {
                let head = tokens.by_ref().take_while(|&(kind, _)| kind != Tok::Equals);
                names.extend(head.last().map(|(_, name)| (Namespace::Value, name)));
                continue;
            }
            _ => continue,
        };
        if let Some((_, name)) = tokens.next_if(|&(kind, _)| kind == Tok::Name)
            && tokens.peek().is_some_and(|&(next, _)| next != Tok::Paste)
            && keyword != Tok::Defm
            && (keyword != Tok::Defvar || blocks == 0)
        {
            names.push((namespace, name));
        }
        skip_statement(tokens.by_ref().map(|(kind, _)| kind));
    }
    names
}

/// The names after `include`, also those that a directive turns off.
pub(crate) fn included_names(text: &str) -> Vec<&str> {
    let mut previous = None;
    let name = |(kind, at): (Result<Tok, _>, std::ops::Range<usize>)| {
        let follows_include = std::mem::replace(&mut previous, kind.ok()) == Some(Tok::Include);
        let token: &str = text.get(at)?;
        (follows_include && kind == Ok(Tok::String)).then(|| token.trim_matches('"'))
    };
    Tok::lexer(text).spanned().filter_map(name).collect()
}

/// The file that a text includes before it does anything else.
pub(crate) fn leading_include(text: &str) -> Option<&str> {
    let mut tokens = Tok::lexer(text).spanned();
    match (tokens.next()?, tokens.next()?) {
        ((Ok(Tok::Include), _), (Ok(Tok::String), name)) => Some(text[name].trim_matches('"')),
        _ => None,
    }
}

pub(crate) fn without_line_comments(text: &str) -> String {
    let (mut kept, mut from) = (String::new(), 0);
    for (_, token) in Tok::lexer(text).spanned() {
        let gap = &text[from..token.start];
        kept += if gap.contains("//") { " " } else { gap };
        from = token.end;
        kept += &text[token];
    }
    kept + &text[from..]
}

fn skip_statement(tokens: impl Iterator<Item = Tok>) {
    let mut depth = 0_usize;
    for kind in tokens {
        match kind {
            Tok::OpenBrace | Tok::Less => depth += 1,
            Tok::CloseBrace | Tok::Greater => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 && matches!(kind, Tok::Semicolon | Tok::CloseBrace) {
            return;
        }
    }
}
