//! What one file defines, as a tree.

use std::ops::Range;

use super::SymbolKind;
use crate::ods::one_line;
use crate::source::Span;
use crate::syntax::ast::{
    Block, ClassRef, Declaration, Expr, Item, RecordBody, Statement, StatementKind,
};
use crate::syntax::{Single, Tok};

/// Statements that nest deeper are left out.
const DEEPEST: usize = 50;
const LONGEST_LABEL: usize = 100;

pub(crate) struct Heading {
    pub label: String,
    /// The parents, or the type.
    pub detail: String,
    pub kind: SymbolKind,
    pub name: Range<usize>,
    pub whole: Range<usize>,
    pub children: Vec<Heading>,
}

pub(crate) fn outline(file: &Single) -> Vec<Heading> {
    Outliner(file).block(file.statements(), 0)
}

struct Outliner<'a>(&'a Single);

impl Outliner<'_> {
    fn block(&self, block: Block, depth: usize) -> Vec<Heading> {
        let block = if depth < DEEPEST { block } else { &[] };
        block.iter().flat_map(|statement| self.statement(statement, depth + 1)).collect()
    }

    fn statement(&self, statement: &Statement, depth: usize) -> Vec<Heading> {
        let name_of = |name: Option<&Expr>| name.map_or(statement.span, |name| name.span);
        let params =
            |params: &[&Declaration]| Vec::from_iter(params.iter().map(|it| self.param(it)));
        let (kind, name, detail, children) = match &statement.kind {
            StatementKind::Class { name, params: own, body } => {
                let children = params(own).into_iter().chain(self.items(body));
                (SymbolKind::Class, name.span, names(body.parents), children.collect())
            }
            StatementKind::Def { name, body } => {
                (SymbolKind::Def, name_of(*name), names(body.parents), self.items(body))
            }
            StatementKind::Multiclass(it) => {
                let mut children = params(it.params);
                children.extend(self.block(it.body.unwrap_or_default(), depth));
                (SymbolKind::Multiclass, it.name.span, names(it.parents), children)
            }
            StatementKind::Defm { name, parents } => {
                (SymbolKind::Defm, name_of(*name), names(parents), Vec::new())
            }
            StatementKind::Defset { ty, name, body } => {
                (SymbolKind::Defset, name.span, self.label(ty.span), self.block(body, depth))
            }
            StatementKind::Deftype { name, ty } => {
                (SymbolKind::Deftype, name.span, self.label(ty.span), Vec::new())
            }
            StatementKind::Defvar(it) => {
                (SymbolKind::Variable, it.name.span, String::new(), Vec::new())
            }
            StatementKind::Let { body, .. } | StatementKind::Foreach { body, .. } => {
                return self.block(body, depth);
            }
            StatementKind::If { then, otherwise, .. } => {
                let arms = [*then, otherwise.unwrap_or_default()];
                return arms.into_iter().flat_map(|arm| self.block(arm, depth)).collect();
            }
            StatementKind::Check(_) => return Vec::new(),
        };
        let whole = self.0.extent(statement.span.start);
        vec![Heading { children, ..self.heading(kind, name, whole, detail) }]
    }

    fn param(&self, param: &Declaration) -> Heading {
        let end = param.value.map_or(param.name.span, |value| value.span).end;
        let whole = Span::new(param.ty.span.start, end);
        self.heading(SymbolKind::Argument, param.name.span, whole, self.label(param.ty.span))
    }

    fn items(&self, body: &RecordBody) -> Vec<Heading> {
        let heading = |item: &Item| {
            let (kind, name, first, detail) = match item {
                Item::Field(it) => (SymbolKind::Field, it.name, it.ty.span, self.label(it.ty.span)),
                Item::Let(it) => {
                    (SymbolKind::Field, it.name, it.mode.unwrap_or(it.name).span, String::new())
                }
                Item::Defvar(it) => (SymbolKind::Variable, it.name, it.name.span, String::new()),
                Item::Check(_) => return None,
            };
            let before = self.0.tokens()[..self.0.index_at(first.start)].last();
            let keyword =
                before.filter(|it| matches!(it.kind, Tok::Let | Tok::Field | Tok::Defvar));
            let whole = self.0.extent(keyword.map_or(first, |it| it.span).start);
            Some(self.heading(kind, name.span, whole, detail))
        };
        body.items.iter().filter_map(heading).collect()
    }

    fn heading(&self, kind: SymbolKind, name: Span, whole: Span, detail: String) -> Heading {
        Heading {
            label: self.label(name),
            detail,
            kind,
            name: name.range(),
            whole: whole.start as usize..whole.end.max(name.end) as usize,
            children: Vec::new(),
        }
    }

    fn label(&self, span: Span) -> String {
        one_line(self.0.slice(span)).chars().take(LONGEST_LABEL).collect()
    }
}

fn names(parents: &[&ClassRef]) -> String {
    Vec::from_iter(parents.iter().map(|parent| parent.name.text)).join(", ")
}
