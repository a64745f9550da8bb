//! One file, parsed alone: no include is opened, and no directive excludes text.

mod brackets;
mod lex;
mod readings;
mod tree;

use std::ops::Deref;
use std::path::Path;

use bumpalo::Bump;
use self_cell::MutBorrow;

use super::ast::Block;
use super::token::{Tok, Token, unescape};
use crate::diagnostic::Diagnostic;
use crate::order::Order;
use crate::source::{Sources, Span};
use brackets::Brackets;
pub(crate) use lex::Lexed;
use readings::Reading;

self_cell::self_cell!(
    struct Tree {
        owner: MutBorrow<(Bump, Sources)>,
        #[covariant]
        dependent: Block,
    }
);

/// A file's tokens, tree and syntax errors.
pub(crate) struct Single {
    lexed: Lexed,
    readings: Vec<Reading>,
    brackets: Brackets,
    tree: Tree,
    errors: Vec<Diagnostic>,
}

impl Deref for Single {
    type Target = Lexed;

    fn deref(&self) -> &Lexed {
        &self.lexed
    }
}

impl Single {
    /// Always gives something. `path` only labels places.
    pub fn parse(path: &Path, bytes: impl Into<Vec<u8>>) -> Single {
        let mut errors = Vec::new();
        let lexed = Lexed::reporting(path, bytes.into(), &mut errors);
        let Lexed { sources, tokens, .. } = &lexed;
        let mut brackets = Brackets::new(tokens.len());
        let are_regions_sound = brackets.pair_directives(tokens, sources, &mut errors);
        let mut readings = vec![readings::all_branches(tokens)];
        let tree = Tree::new(MutBorrow::new((Bump::new(), sources.clone())), |owner| {
            let (arena, sources) = &*owner.borrow_mut();
            let mut parsed = tree::parse(tokens, &readings, sources, arena);
            // The branches of a region may be alternatives within one statement.
            if !parsed.1.is_empty()
                && are_regions_sound
                && let Some(each) = readings::each_branch(tokens, &brackets, sources)
                && each != readings
            {
                readings = each;
                parsed = tree::parse(tokens, &readings, sources, arena);
            }
            errors.append(&mut parsed.1);
            parsed.0
        });
        readings.iter().for_each(|reading| brackets.pair(tokens, reading));
        errors.order_by_key(|error| error.location().map(|place| place.line()));
        errors.dedup_by(|one, other| one.location() == other.location());
        Single { lexed, readings, brackets, tree, errors }
    }

    /// Lists of indices of tokens, each of which reads as a whole file, and which together hold
    /// every token. There are several only if a directive's branches do not parse in a row.
    pub fn readings(&self) -> &[Reading] {
        &self.readings
    }

    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }

    /// The other bracket of a pair, or the directive that ends the branch which this one starts.
    pub fn partner(&self, index: usize) -> Option<usize> {
        self.brackets.partner(index)
    }

    /// Whether the token is a brace around statements or fields, not around bits.
    pub fn is_body(&self, index: usize) -> bool {
        self.brackets.is_body(index)
    }
}

/// What only an editor asks.
impl Single {
    /// The top-level statements. In place of a broken one stand the records that it defines, if
    /// only by name.
    pub fn statements(&self) -> Block<'_> {
        self.tree.borrow_dependent()
    }

    /// The start of the last top-level statement that starts at `offset` or before it.
    pub fn statement_start(&self, offset: usize) -> Option<u32> {
        let starts = self.statements().iter().map(|statement| statement.span.start);
        starts.filter(|&start| start as usize <= offset).max()
    }

    /// The index of the first token that ends after `offset`, or the number of tokens.
    pub fn index_at(&self, offset: u32) -> usize {
        self.tokens.partition_point(|token| token.span.end <= offset)
    }

    /// The whole statement or item of a body that starts at this offset.
    pub fn extent(&self, start: u32) -> Span {
        let (mut index, mut end, mut open_ifs) = (self.index_at(start), start, 0);
        let (mut previous, mut is_whole) = (None, false);
        while let Some(&Token { kind, .. }) = self.tokens.get(index) {
            let may_nest = matches!(previous, None | Some(Tok::In | Tok::Then | Tok::Else));
            match kind {
                _ if kind.is_trivia() => {
                    index += 1;
                    continue;
                }
                Tok::Else if open_ifs > 0 => open_ifs -= 1,
                _ if is_whole || (kind.starts_statement() && !may_nest) => break,
                Tok::CloseBrace => break,
                Tok::If => open_ifs += 1,
                _ => index = self.partner(index).map_or(index, |partner| partner.max(index)),
            }
            let last = self.tokens[index];
            is_whole = kind == Tok::Semicolon || self.is_body(index);
            (previous, end, index) = (Some(kind), last.span.end, index + 1);
        }
        Span::new(start, end)
    }

    /// The name of each included file, and the span of its string.
    pub fn includes(&self) -> impl Iterator<Item = (String, Span)> {
        let mut previous = Tok::Invalid;
        self.tokens.iter().filter(|token| !token.kind.is_trivia()).filter_map(move |token| {
            let kinds = (std::mem::replace(&mut previous, token.kind), token.kind);
            let quoted = (kinds == (Tok::Include, Tok::String)).then(|| self.slice(token.span))?;
            Some((unescape(quoted).ok()?, token.span))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Single {
        Single::parse(Path::new("a.td"), text)
    }

    fn statements(text: &str) -> Vec<String> {
        let file = parse(text);
        let extents = file.statements().iter().map(|statement| file.extent(statement.span.start));
        extents.map(|span| file.slice(span).to_owned()).collect()
    }

    fn errors(text: &str) -> Vec<String> {
        let first_line = |error: &Diagnostic| error.to_string().lines().next().unwrap().to_owned();
        parse(text).errors().iter().map(first_line).collect()
    }

    #[test]
    fn tokens_hold_all_but_white_space() {
        let file = parse("#ifdef A /* b /* c */ */\r\ninclude \"d.td\" // e\r\n#endif");
        let texts = Vec::from_iter(file.tokens().iter().map(|token| file.slice(token.span)));
        let all = ["#ifdef", "A", "/* b /* c */ */", "include", "\"d.td\"", "// e", "#endif"];
        assert_eq!(texts, all);
        assert_eq!(Vec::from_iter(file.includes().map(|(name, _)| name)), ["d.td"]);
        assert_eq!((file.partner(0), file.errors().len()), (Some(6), 0));
    }

    #[test]
    fn a_statement_has_both_ends() {
        let all = [
            "if 1 then if 0 then def A; else { def B; } else def C { bits<2> b = {0, 1}; }",
            "let a = b{0} in foreach i = {1-2} in def D;",
            "let a = 1 in include \"e.td\"",
            "defvar f = 1;",
        ];
        assert_eq!(statements(&all.join("\n// between\n")), all);
    }

    #[test]
    fn branches_may_be_alternatives_within_a_statement() {
        let text = "#ifdef A\ndef X : P {\n#else\ndef Y : Q {\n#endif\n}\ndef Z;";
        assert_eq!(errors(text), [""; 0]);
        assert_eq!((parse(text).statements().len(), parse(text).readings().len()), (3, 2));
        let by_macro =
            "#ifdef A\nlet a = 1 in {\n#endif\n#ifndef A\nlet a = 2 in {\n#endif\ndef X;\n}";
        assert_eq!(errors(by_macro), [""; 0]);
    }

    #[test]
    fn an_error_costs_little() {
        let text = "def A;\nlet a = 1 in {\ndef B { int b = ; }\nclass C<int c>;\ndef D : C<";
        let saved = ["def A;", "def B { int b = ; }", "class C<int c>;", "def D : C<"];
        assert_eq!(statements(text), saved);
        assert_eq!(errors(text), ["a.td:3:17: error: expected a value, found `;`"]);
    }

    #[test]
    fn misused_directives_and_includes_are_errors() {
        for (text, error) in [
            ("#ifdef A\n", "1:1: error: this region has no `#endif` in its file"),
            ("#else", "1:1: error: `#else` without `#ifdef` or `#ifndef`"),
            ("#endif", "1:1: error: `#endif` without `#ifdef` or `#ifndef`"),
            ("#ifdef A\n#else\n#else\n#endif", "3:1: error: a second `#else` in one region"),
            ("#define\n", "1:1: error: expected a macro name after this directive"),
            ("include", "1:1: error: expected a file name in quotes after `include`"),
            ("def A @;", "1:7: error: unexpected character `@`"),
        ] {
            assert_eq!(errors(text), [format!("a.td:{error}")]);
        }
    }
}
