//! One occurrence of a name in the text, with the definition that it refers to.

use std::path::Path;

use super::Analysis;
use crate::eval::listen::{Heard, SymbolKind};
use crate::records::store::{ClassId, TypeId};
use crate::records::{Record, Type, Value};
use crate::source::{Location, Span};

/// A use or the definition of a name.
#[derive(Clone, Copy)]
pub(crate) struct Mention<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) heard: &'a Heard,
}

impl Analysis {
    /// The name that holds `offset`, or ends there.
    pub fn mention_at(&self, path: &Path, offset: usize) -> Option<Mention<'_>> {
        self.meanings_at(path, offset).next()
    }

    /// Only a `let` around records can mean several things.
    pub(super) fn meanings_at(
        &self,
        path: &Path,
        offset: usize,
    ) -> impl Iterator<Item = Mention<'_>> + use<'_> {
        let span = self.span(path, offset..offset);
        span.into_iter().flat_map(|span| self.mentions_touching(span))
    }

    /// One for each name, in order.
    pub fn mentions_in(&self, path: &Path) -> Vec<Mention<'_>> {
        let Some(file) = self.file(path) else { return Vec::new() };
        let whole = Span::new(file.base, file.base + file.text.len() as u32);
        let mut mentions = Vec::from_iter(self.mentions_touching(whole));
        mentions.dedup_by_key(|mention| mention.heard.at);
        mentions
    }

    fn mentions_touching(&self, span: Span) -> impl Iterator<Item = Mention<'_>> {
        let heard = self.heard_from(span.start).take_while(move |it| it.at.start <= span.end);
        heard.map(|heard| Mention { analysis: self, heard })
    }

    /// In the order of evaluation.
    pub(super) fn mentions(&self) -> impl Iterator<Item = Mention<'_>> {
        self.transcript.names.iter().map(|heard| Mention { analysis: self, heard })
    }

    /// The definitions of the template arguments of a class or multiclass.
    pub fn parameters(&self, template: Mention) -> Vec<Mention<'_>> {
        let own = self.mentions_of_statement(template.defining_span().start);
        own.filter(|it| it.kind() == SymbolKind::Argument && it.is_definition()).collect()
    }

    /// Those up to the first statement inside it.
    fn mentions_of_statement(&self, owner: u32) -> impl Iterator<Item = Mention<'_>> {
        let heard = self.heard_from(owner).take_while(move |heard| heard.owner == owner);
        heard.map(|heard| Mention { analysis: self, heard })
    }
}

impl<'a> Mention<'a> {
    pub fn kind(self) -> SymbolKind {
        self.heard.kind
    }

    pub fn name(self) -> &'a str {
        self.analysis.records().text(self.heard.name)
    }

    pub fn location(self) -> Location {
        self.analysis.records().sources.locate(self.heard.at)
    }

    /// The defining name. That of a field is its first declaration, and that of a def from a
    /// multiclass the `def` in it.
    pub fn definition(self) -> Location {
        self.analysis.records().sources.locate(self.defining_span())
    }

    pub(super) fn defining_span(self) -> Span {
        // A class may have been only declared when it was used.
        let store = &self.analysis.records().store;
        let defined = |class| store.history.definition(store.class(class).history);
        self.class().map_or(self.heard.definition, defined)
    }

    fn class(self) -> Option<ClassId> {
        let classes = &self.analysis.records().store.class_by_name;
        classes.get(&self.heard.name).copied().filter(|_| self.kind() == SymbolKind::Class)
    }

    pub fn is_definition(self) -> bool {
        self.heard.at.start == self.heard.definition.start
    }

    pub fn ty(self) -> Option<Type<'a>> {
        (self.heard.ty != TypeId::NONE).then(|| Type::new(self.analysis.records(), self.heard.ty))
    }

    /// What the evaluator had there, which may be symbolic. For a template argument, its default.
    pub fn value(self) -> Option<Value<'a>> {
        self.heard.value.present().map(|value| Value::new(self.analysis.records(), value))
    }

    /// The class or def that is meant, or the defs that a statement or multiclass made. For a field,
    /// the records whose field it is at this place.
    pub fn records(self) -> Vec<Record<'a>> {
        let (records, heard) = (self.analysis.records(), self.heard);
        let known = match self.kind() {
            SymbolKind::Class => self.class().map(|class| Record::of_class(records, class)),
            SymbolKind::Multiclass => {
                return records.multiclass(self.name()).iter().flat_map(|it| it.defs()).collect();
            }
            SymbolKind::Def | SymbolKind::Defm => match heard.value.as_def() {
                Some(def) => Some(Record::of_def(records, def)),
                None => return self.made_by(heard.definition.start),
            },
            SymbolKind::Field => match heard.receiver.present() {
                Some(receiver) => receiver.as_def().map(|def| Record::of_def(records, def)),
                None => return self.made_by(heard.owner),
            },
            _ => None,
        };
        Vec::from_iter(known)
    }

    fn made_by(self, owner: u32) -> Vec<Record<'a>> {
        let mut origins = vec![owner];
        for mention in self.analysis.mentions_of_statement(owner) {
            match mention.kind() {
                SymbolKind::Class if mention.is_definition() => return mention.records(),
                SymbolKind::Multiclass => origins.push(mention.heard.at.start),
                _ => {}
            }
        }
        let defs = origins.into_iter().flat_map(|origin| self.analysis.defs_from(origin));
        defs.map(|&def| Record::of_def(self.analysis.records(), def)).collect()
    }
}
