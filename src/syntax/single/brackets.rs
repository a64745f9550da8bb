//! Which brackets and directives belong together, also in a broken file.

use crate::diagnostic::Diagnostic;
use crate::source::Sources;
use crate::syntax::token::{Tok, Token};

pub(super) struct Brackets {
    /// A token with no partner is its own.
    partners: Vec<u32>,
    bodies: Vec<bool>,
}

impl Brackets {
    pub fn new(tokens: usize) -> Self {
        Brackets { partners: (0..tokens as u32).collect(), bodies: vec![false; tokens] }
    }

    pub fn partner(&self, index: usize) -> Option<usize> {
        self.partners.get(index).map(|&other| other as usize).filter(|&other| other != index)
    }

    pub fn is_body(&self, index: usize) -> bool {
        self.bodies.get(index) == Some(&true)
    }

    /// Tells whether all regions are well formed.
    pub fn pair_directives(
        &mut self,
        tokens: &[Token],
        sources: &Sources,
        errors: &mut Vec<Diagnostic>,
    ) -> bool {
        let word = |index: usize| sources.file_at(0).slice(tokens[index].span);
        let (mut open, mut misuses) = (Vec::new(), Vec::new());
        for index in (0..tokens.len()).filter(|&index| tokens[index].kind == Tok::Directive) {
            match (word(index), open.last().copied()) {
                ("#define", _) => {}
                ("#else", None) => misuses.push(("`#else` without `#ifdef` or `#ifndef`", index)),
                ("#endif", None) => misuses.push(("`#endif` without `#ifdef` or `#ifndef`", index)),
                ("#else", Some(start)) if word(start) == "#else" => {
                    misuses.push(("a second `#else` in one region", index));
                }
                (end @ ("#else" | "#endif"), Some(start)) => {
                    self.partners[start] = index as u32;
                    open.pop();
                    open.extend((end == "#else").then_some(index));
                }
                _ => open.push(index),
            }
        }
        misuses.extend(open.pop().map(|index| ("this region has no `#endif` in its file", index)));
        errors.extend(misuses.iter().map(|&(message, index)| {
            Diagnostic::error(message).at(sources.locate(tokens[index].span))
        }));
        misuses.is_empty()
    }

    pub fn pair(&mut self, tokens: &[Token], reading: &[u32]) {
        use Tok::*;
        // The other brackets that are open all lie within the innermost body.
        let (mut bodies, mut others) = (Vec::new(), Vec::<usize>::new());
        let (mut previous, mut awaits_body) = (Semicolon, false);
        for index in reading.iter().map(|&index| index as usize) {
            let kind = tokens[index].kind;
            let mut close = |opener| others.pop_if(|&mut last| tokens[last].kind == opener);
            let opener = match kind {
                _ if kind.is_trivia() => continue,
                CloseParen | CloseBracket | Greater => kind.opener().and_then(close),
                CloseBrace => close(OpenBrace).or_else(|| {
                    others.clear();
                    bodies.pop()
                }),
                OpenBrace
                    if matches!(previous, In | Then | Else) || awaits_body && others.is_empty() =>
                {
                    others.clear();
                    bodies.push(index);
                    (self.bodies[index], awaits_body) = (true, false);
                    None
                }
                _ if kind.is_opener() => {
                    others.push(index);
                    None
                }
                _ if kind == Semicolon || kind.starts_statement() => {
                    others.clear();
                    awaits_body = matches!(kind, Def | Class | Multiclass | Defset);
                    None
                }
                _ => None,
            };
            if let Some(opener) = opener {
                (self.partners[opener], self.partners[index]) = (index as u32, opener as u32);
                self.bodies[index] = self.bodies[opener];
            }
            previous = kind;
        }
    }
}
