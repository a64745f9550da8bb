//! Telling how a field got its value.
//!
//! A record's history says which `let`s, classes, `defm`s and loops made it. The listener's notes
//! say what is written at each of those places, and what each name there means. A story joins the
//! two. Every value in it comes from the passes that made the record, run again on one expression.

mod frames;
mod shares;
mod sources;

use rustc_hash::FxHashMap;

use super::Evaluator;
use super::draft::Bindings;
use super::listen::{ExprId, Form, Notes, Owner, SymbolKind};
use crate::records::store::{BitsBuilder, DefId, FieldDecl, Id, Kind, Printer, Step, Style};
use crate::records::{BitRange, Outline, Piece, Record, Role, SetRange, Story};
use crate::source::Span;
use frames::{BodyId, FrameId, Frames, Site, Use};
use shares::{Share, Shares};
use sources::{Reached, Want};

/// After this many pieces, no more sources are followed.
const MOST_PIECES: usize = 2_000;
/// The bytes of one piece's expression, and of its value.
const LONGEST_TEXT: usize = 2_000;
const LONGEST_NAME: usize = 200;

pub(super) struct Teller<'a, 'r> {
    evaluator: &'a mut Evaluator,
    notes: &'a Notes,
    /// The record that is asked about, and its body.
    record: Record<'r>,
    body: BodyId,
    frames: Frames,
    /// The bodies of the other records whose fields were read.
    others: FxHashMap<(DefId, Option<Site>), BodyId>,
    /// Where the story has last met each `Class<args>`.
    sites: FxHashMap<DefId, Site>,
    told: FxHashMap<(Use, Want), Reached>,
    piece_count: usize,
    depth: usize,
}

impl<'a, 'r> Teller<'a, 'r> {
    pub fn new(evaluator: &'a mut Evaluator, notes: &'a Notes, record: Record<'r>) -> Self {
        let mut frames = Frames::new();
        let body = frames.open(evaluator, notes, (record.def_id(), record.history()), None);
        let (others, sites, told, piece_count, depth) = Default::default();
        Teller { evaluator, notes, record, body, frames, others, sites, told, piece_count, depth }
    }

    pub fn story(mut self, name: Id, bits: Option<BitRange>) -> Story {
        let (record, field) = (self.record, self.evaluator.text(name));
        let shares = self.shares(self.body, name);
        let (notes, want) = (self.notes, bits.map_or(Want::Whole, Want::range));
        let overridden = shares.overridden.iter().filter(|share| {
            notes.expr(share.at.expr).form != Form::Absent && want.through(share).is_some()
        });
        let overridden = overridden.map(|share| {
            let value = self.value_of(share.at);
            let part = value.filter(|_| !share.is_whole_expr).map(|it| self.slice(it, share.part));
            self.setting(share, &field, part.unwrap_or(value))
        });
        let overridden = overridden.collect();
        let pieces = self.field(self.body, name, &field, want);
        let value = match bits.zip(self.field_of(self.body, name)) {
            Some((bits, (_, whole))) => self.slice(whole, bits).map(|it| self.print(it)),
            None => record.field(&field).map(|it| it.value().compact()),
        };
        let (record, value) = (record.name().to_owned(), value.unwrap_or_default());
        Story { record, field, bits, value, pieces, overridden }
    }

    pub fn outlines(mut self) -> Vec<Outline<'r>> {
        let records = self.record.records();
        let fields = records.store.layouts.fields(self.record.layout()).iter();
        let outline = |&field: &FieldDecl| {
            let value = self.field_of(self.body, field.name).map_or(Id::UNSET, |(_, value)| value);
            let mut live = self.shares(self.body, field.name).live;
            live.retain(|share| !share.is_whole_field);
            let ranges = live.iter().map(|share| SetRange {
                bits: share.bits,
                value: self.slice(value, share.bits).map(|it| self.print(it)).unwrap_or_default(),
                location: records.sources.locate(share.setting.name),
                class: match self.frames.get(share.at.frame).step {
                    Step::Inherited(class, _) => Some(Record::of_class(records, class)),
                    _ => None,
                },
            });
            let ranges = ranges.collect();
            // Equal lists may differ in their types.
            let has_default = self.default_of(field).is_some_and(|default| {
                let values = &self.evaluator.store.values;
                let items = |list| values.as_list(list).map(|items| values.items(items));
                default == value || items(value).is_some_and(|own| Some(own) == items(default))
            });
            Outline { has_default, ranges }
        };
        fields.map(outline).collect()
    }

    /// What the first declaration gives if its class is given no optional arguments.
    fn default_of(&mut self, field: FieldDecl) -> Option<Id> {
        let settings = self.frames.bodies[self.body].settings.get(&field.name)?.iter().rev();
        let mut settings = settings.map(|&(it, frame)| (&self.notes.settings[it as usize], frame));
        let (declaration, frame) = settings.find(|(it, _)| it.role == Role::Declaration)?;
        let Step::Inherited(class, _) = self.frames.get(frame).step else { return None };
        let evaluator = &mut *self.evaluator;
        let optional = evaluator.store.class(class).params.iter().filter(|it| !it.is_required);
        let defaults = Bindings::from_iter(optional.map(|it| (it.variable, it.default)));
        let value = evaluator.cast_for_field(self.notes.expr(declaration.expr).value, field.ty)?;
        let value = evaluator.substitute(value, &defaults).ok()?;
        let value = evaluator.final_value(value, self.record.def_id());
        evaluator.cast_for_field(value, field.ty)
    }

    /// The pieces that make a field's value, with their sources. `label` is its name in the story.
    fn field(&mut self, body: BodyId, name: Id, label: &str, want: Want) -> Vec<Piece> {
        let Some((field, whole)) = self.field_of(body, name) else { return Vec::new() };
        let is_bits = self.evaluator.store.types.width(field.ty).is_some();
        let want = if is_bits { want } else { want.without_bits() };
        let live = self.shares(body, name).live;
        let mut pieces = Vec::new();
        for share in live.iter().take(MOST_PIECES) {
            let Some(want) = want.through(share) else { continue };
            let value = match share.is_whole_field {
                true if live.len() == 1 => Some(whole),
                true => self.value_of(share.at),
                false => self.slice(whole, share.bits),
            };
            let piece = self.setting(share, label, value);
            pieces.push(self.with_sources(piece, share.at, want));
        }
        pieces
    }

    /// The body of a def whose field is read.
    fn body_of(&mut self, def: DefId) -> BodyId {
        let site = self.sites.get(&def).copied();
        let record = (Some(def), self.evaluator.store.def(def).history);
        let open = || self.frames.open(self.evaluator, self.notes, record, site);
        *self.others.entry((def, site)).or_insert_with(open)
    }

    /// A field's declaration and final value.
    fn field_of(&self, body: BodyId, name: Id) -> Option<(FieldDecl, Id)> {
        let store = &self.evaluator.store;
        let (layout, values) = match self.frames.bodies[body].def.map(|def| store.def(def)) {
            Some(def) => (def.layout, store.fields_of(def)),
            None if body == self.body => (self.record.layout(), self.record.values()),
            None => return None,
        };
        let slot = store.layouts.slot(layout, name)?;
        Some((store.layouts.fields(layout)[slot], values[slot]))
    }

    fn shares(&self, body: BodyId, name: Id) -> Shares<'a> {
        let ty = self.field_of(body, name).map(|(field, _)| field.ty);
        let width = ty.and_then(|ty| self.evaluator.store.types.width(ty)).unwrap_or(1);
        let settings = self.frames.bodies[body].settings.get(&name).map_or(&[][..], Vec::as_slice);
        self.evaluator.budget.add(settings.len() + width as usize);
        Shares::new(self.notes, settings, width)
    }

    fn value_of(&mut self, at: Use) -> Option<Id> {
        self.value_in(self.notes.expr(at.expr).value, at.frame)
    }

    /// Makes the passes that the record went through, from this scope outwards.
    fn value_in(&mut self, mut value: Id, frame: FrameId) -> Option<Id> {
        let def = self.frames.body(frame).def;
        self.evaluator.look_from(def);
        for (_, frame) in self.frames.outwards(frame) {
            if !value.is_symbolic() {
                return Some(value);
            }
            value = self.evaluator.substitute(value, &frame.bindings).ok()?;
        }
        let value = self.evaluator.final_value(value, def);
        // Bits may stand for those of a field that is not set.
        (!value.is_symbolic() || self.evaluator.store.values.kind(value) == Kind::Bits)
            .then_some(value)
    }

    /// `value{range}`
    fn slice(&mut self, value: Id, BitRange { first, last }: BitRange) -> Option<Id> {
        let (store, mut bits) = (&mut self.evaluator.store, BitsBuilder::default());
        match first.checked_sub(last) {
            Some(more) => bits.push_range(&store.values, value, last, more + 1)?,
            None => (first..=last)
                .rev()
                .try_for_each(|bit| bits.push_range(&store.values, value, bit, 1))?,
        }
        Some(bits.finish(store))
    }

    fn setting(&mut self, share: &Share, label: &str, value: Option<Id>) -> Piece {
        let piece = self.piece(share.setting.role, label.to_owned(), share.at.expr, value);
        let bits = Some(share.bits).filter(|_| !share.is_whole_field);
        let part = Some(share.part).filter(|_| !share.is_whole_expr && piece.written.is_some());
        Piece { bits, part, ..piece }
    }

    /// A piece without its sources.
    fn piece(&mut self, role: Role, name: String, expr: ExprId, value: Option<Id>) -> Piece {
        self.piece_count += 1;
        let noted = self.notes.expr(expr);
        let (bits, part, template, through, sources, is_repeat, is_cut) = Default::default();
        Piece {
            written: (noted.form != Form::Absent).then(|| self.text(noted.span, LONGEST_TEXT)),
            value: value.map(|value| self.print(value)),
            location: self.record.records().sources.locate(noted.span),
            within: self.notes.owner(expr).map(|owner| self.statement(owner)),
            role,
            name,
            bits,
            part,
            template,
            through,
            sources,
            is_repeat,
            is_cut,
        }
    }

    fn statement(&self, Owner { kind, name, multiclass }: Owner) -> String {
        let keyword = match kind {
            SymbolKind::Class => "class",
            SymbolKind::Multiclass => "multiclass",
            SymbolKind::Defm => "defm",
            _ => "def",
        };
        let name = name.map(|name| format!(" {}", self.text(name, LONGEST_NAME)));
        let around = multiclass.map(|name| format!(" in multiclass {}", self.evaluator.text(name)));
        format!("{keyword}{}{}", name.unwrap_or_default(), around.unwrap_or_default())
    }

    fn text(&self, span: Span, longest: usize) -> String {
        let location = self.record.records().sources.locate(span);
        let text = location.text();
        match (0..=longest).rev().find(|&end| text.is_char_boundary(end)) {
            Some(end) if text.len() > longest => format!("{}...", &text[..end]),
            _ => text.to_owned(),
        }
    }

    fn print(&self, value: Id) -> String {
        let mut printer =
            Printer::new(&self.evaluator.store, Style::Compact).with_limit(LONGEST_TEXT);
        printer.value(value);
        printer.into_string()
    }
}
