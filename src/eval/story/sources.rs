//! Following the names in an expression back to where their values are written.

use rustc_hash::FxHashMap;

use super::frames::{FrameId, Site, Use};
use super::shares::Share;
use super::{LONGEST_NAME, MOST_PIECES, Teller};
use crate::eval::listen::{ExprId, Form, Purpose};
use crate::records::store::{DefId, Id, Op, Step, TypeId};
use crate::records::{BitRange, Piece, Role};

/// This bounds the stack, and keeps the JSON within the depth that readers accept.
const DEEPEST: usize = 60;

/// The part of a value that matters where it is used. What gives only other parts is left out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Want {
    Whole,
    /// The lowest and the highest bit.
    Bits(u32, u32),
    /// This element of a list, with its index if that is known.
    Element(Id, Option<usize>),
    /// Which record it is, as one field of that is read. It may be an element of a list.
    Record(Id),
}

impl Want {
    pub fn range(BitRange { first, last }: BitRange) -> Want {
        Want::Bits(first.min(last), first.max(last))
    }

    /// What is wanted of the expression of a field's share, if anything.
    pub fn through(self, share: &Share) -> Option<Want> {
        let Share { bits, part, .. } = *share;
        let own = if share.is_whole_expr { Want::Whole } else { Want::Bits(part.last, part.first) };
        match self {
            Want::Bits(low, high) if bits.first >= bits.last => {
                let (low, high) = (low.max(bits.last), high.min(bits.first));
                let shifted = |bit| bit - bits.last + part.last;
                (low <= high).then(|| Want::Bits(shifted(low), shifted(high)))
            }
            Want::Bits(low, high) => (low <= bits.last && bits.first <= high).then_some(own),
            Want::Whole => Some(own),
            _ => Some(self),
        }
    }

    pub fn without_bits(self) -> Want {
        if let Want::Bits(..) = self { Want::Whole } else { self }
    }
}

/// If something was followed for a `Class<args>`, where that led. Equal records may be written in
/// several places, so this holds again when it is met again.
pub(super) type Reached = Option<(DefId, Site)>;

/// The names and `record.field`s that one expression has read so far.
type Read = FxHashMap<(String, Want), Reached>;

impl Teller<'_, '_> {
    /// Adds to a piece the sources of its expression.
    pub(super) fn with_sources(&mut self, mut piece: Piece, at: Use, want: Want) -> Piece {
        // A piece that only passes a value on leads to the one that is told again.
        let passes_on = self.notes.expr(at.expr).form.is_name() && piece.role != Role::Foreach;
        if let Some(&reached) = self.told.get(&(at, want)).filter(|_| !passes_on) {
            self.sites.extend(reached);
            return Piece { is_repeat: true, ..piece };
        }
        self.told.insert((at, want), None);
        self.gather(&mut piece, vec![(at.expr, want)], at.frame, &mut Read::default());
        self.told.insert((at, want), self.reached(want));
        piece
    }

    fn reached(&self, want: Want) -> Reached {
        let Want::Record(record) = want else { return None };
        record.as_def().and_then(|def| Some((def, *self.sites.get(&def)?)))
    }

    /// Walks the `pending` expressions, the last first.
    fn gather(
        &mut self,
        piece: &mut Piece,
        mut pending: Vec<(ExprId, Want)>,
        frame: FrameId,
        read: &mut Read,
    ) {
        self.depth += 1;
        while let Some((expr, want)) = pending.pop() {
            let (at, form) = (Use { expr, frame }, self.notes.expr(expr).form);
            let is_full = self.piece_count > MOST_PIECES || self.depth > DEEPEST;
            let leads_on = form.is_name() || matches!(form, Form::If | Form::Cond | Form::Switch);
            if is_full && leads_on || self.evaluator.spend(1).is_err() {
                piece.is_cut = true;
                break;
            }
            if let Some((arm, reason, conditions)) = self.taken_arm(at) {
                let value = self.value_of(Use { expr: arm, frame });
                let mut taken = self.piece(Role::Arm, reason, arm, value);
                let conditions = conditions.into_iter().rev().map(|it| (it, Want::Whole));
                self.gather(&mut taken, conditions.chain([(arm, want)]).collect(), frame, read);
                piece.sources.push(taken);
            } else if form.is_name() || matches!(form, Form::Member(_)) {
                let label = match form {
                    Form::RecordName => "NAME".to_owned(),
                    _ => self.text(self.notes.expr(expr).span, LONGEST_NAME),
                };
                let has_parts = matches!(form, Form::Field(_) | Form::Member(_));
                // An argument or a `defvar` is told once, whichever of its bits are read.
                let want = if has_parts { want } else { want.without_bits() };
                let key = (label, want);
                if let Some(&reached) = read.get(&key) {
                    self.sites.extend(reached);
                } else {
                    self.follow(piece, at, key.0.clone(), want, read);
                    read.insert(key, self.reached(want));
                }
            } else {
                pending.extend(self.wanted_parts(at, want).into_iter().rev());
            }
        }
        self.depth -= 1;
    }

    /// Adds the pieces that a name or a `record.field` stands for.
    fn follow(&mut self, piece: &mut Piece, at: Use, label: String, want: Want, read: &mut Read) {
        let noted = self.notes.expr(at.expr);
        let found = match noted.form {
            Form::Field(name) => self.field(self.frames.get(at.frame).body, name, &label, want),
            Form::Member(_) if self.depth > DEEPEST || self.piece_count > MOST_PIECES => {
                piece.is_cut = true;
                return;
            }
            Form::Member(name) => {
                let receiver = Use { expr: at.expr - 1, ..at };
                let def = self.value_of(receiver).and_then(Id::as_def);
                let which = def.map_or(Want::Whole, |def| Want::Record(Id::def(def)));
                self.gather(piece, vec![(receiver.expr, which)], at.frame, read);
                def.map_or(Vec::new(), |def| {
                    let body = self.body_of(def);
                    self.field(body, name, &label, want)
                })
            }
            _ => Vec::from_iter(self.variable(at, label, want)),
        };
        merge(&mut piece.sources, found.into_iter().map(at_origin).collect());
    }

    /// The piece for any name but a field's.
    fn variable(&mut self, at: Use, name: String, mut want: Want) -> Option<Piece> {
        let (notes, noted) = (self.notes, self.notes.expr(at.expr));
        let mut outwards = self.frames.outwards(at.frame);
        let (role, origin, template) = match noted.form {
            Form::Defvar(expr) => (Role::Defvar, Use { expr, ..at }, None),
            Form::Defset(expr) => (Role::Defset, Use { expr, ..at }, None),
            Form::Argument(declared) => {
                let (inside, frame, index) = outwards.find_map(|(id, frame)| {
                    Some((id, frame, frame.bindings.iter().position(|it| it.0 == noted.value)?))
                })?;
                let (template, place) = match frame.step {
                    Step::Inherited(class, at) => (self.evaluator.store.class(class).name, at),
                    Step::Defm(name, at) | Step::ParentMulticlass(name, at) => (name, at),
                    _ => return None,
                };
                let (purpose, step) = (Purpose::Argument(index as u32), frame.step_number);
                match notes.find(place.start, purpose, step) {
                    Some(expr) => {
                        (Role::Argument, Use { expr, frame: frame.outer }, Some(template))
                    }
                    None => {
                        let expr = notes.find(declared, Purpose::Default, step)?;
                        (Role::Default, Use { expr, frame: inside }, Some(template))
                    }
                }
            }
            Form::Iterator(declared) => {
                let is_it = |step| matches!(step, Step::Iteration(_, at) if at.start == declared);
                let (_, frame) = outwards.find(|(_, frame)| is_it(frame.step))?;
                let expr = notes.find(declared, Purpose::LoopList, frame.step_number)?;
                (Role::Foreach, Use { expr, frame: frame.outer }, None)
            }
            _ if matches!(self.frames.get(at.frame).step, Step::Inherited(..)) => {
                (Role::Name, self.frames.body(at.frame).name?, None)
            }
            _ => outwards.find_map(|(_, frame)| {
                let Step::Defm(_, place) = frame.step else { return None };
                let expr = notes.find(place.start, Purpose::RecordName, frame.step_number)?;
                Some((Role::Name, Use { expr, frame: frame.outer }, None))
            })?,
        };
        drop(outwards);
        let value = if role == Role::Name { self.value_of(origin) } else { self.value_of(at) };
        if let Some(element) = value.filter(|&it| role == Role::Foreach && want != Want::Record(it))
        {
            want = Want::Element(element, None);
        }
        let template = template.map(|name| self.evaluator.text(name));
        let piece = Piece { template, ..self.piece(role, name, origin.expr, value) };
        Some(self.with_sources(piece, origin, want))
    }

    /// The arm that an `!if`, `!cond` or `!switch` takes, why, and the conditions that decide so.
    fn taken_arm(&mut self, at: Use) -> Option<(ExprId, String, Vec<ExprId>)> {
        let (notes, form) = (self.notes, self.notes.expr(at.expr).form);
        if !matches!(form, Form::If | Form::Cond | Form::Switch) {
            return None;
        }
        let parts = notes.parts(at.expr);
        let key = parts.first().copied().filter(|_| form == Form::Switch);
        let mut conditions = Vec::from_iter(key);
        let text = |this: &Self, expr| this.text(notes.expr(expr).span, LONGEST_NAME);
        for arm in parts[conditions.len()..].chunks(2) {
            let &[condition, result] = arm else {
                let verdict = if key.is_some() { "matches no case" } else { "is false" };
                return Some((arm[0], format!("{} {verdict}", text(self, parts[0])), conditions));
            };
            conditions.push(condition);
            let mut test = notes.expr(condition).value;
            if let Some(key) = key {
                let operands = [notes.expr(key).value, test, Id::NONE];
                test = self.evaluator.fold(Op::Eq, TypeId::BIT, operands).ok()?;
            }
            let test = self.value_in(test, at.frame)?;
            if self.evaluator.store.values.to_int(test)? != 0 {
                let reason = match (key, text(self, condition)) {
                    (Some(key), case) => format!("{} is {case}", text(self, key)),
                    (_, always) if always == "true" || always == "1" => "nothing else holds".into(),
                    (_, condition) => format!("{condition} is true"),
                };
                return Some((result, reason, conditions));
            }
        }
        None
    }

    /// The parts of an expression that give what is wanted of it.
    fn wanted_parts(&mut self, at: Use, want: Want) -> Vec<(ExprId, Want)> {
        let (notes, noted) = (self.notes, self.notes.expr(at.expr));
        let parts = notes.parts(at.expr);
        let mut all = Vec::from_iter(parts.iter().map(|&part| (part, Want::Whole)));
        match (noted.form, want) {
            (Form::Instance(step), _) => {
                let value = self.value_of(at);
                let site = (at.frame, noted.span, step);
                self.sites.extend(value.and_then(Id::as_def).map(|def| (def, site)));
                // The field that is read leads to the arguments that matter.
                if value.is_some_and(|value| want == Want::Record(value)) {
                    all.clear();
                }
            }
            (Form::List, Want::Element(wanted, _) | Want::Record(wanted)) => {
                let mut is_wanted =
                    |&expr: &ExprId| self.value_of(Use { expr, ..at }) == Some(wanted);
                let (indexed, want) = match want {
                    Want::Element(_, index) => (index.and_then(|it| parts.get(it)), Want::Whole),
                    _ => (None, want),
                };
                // Without an index, any of several equal elements may be meant.
                let items = match indexed.copied().filter(&mut is_wanted) {
                    Some(item) => vec![item],
                    None => parts.into_iter().filter(is_wanted).collect(),
                };
                if !items.is_empty() {
                    all = items.into_iter().map(|item| (item, want)).collect();
                }
            }
            (Form::Slice, Want::Record(_)) => all[0].1 = want,
            (Form::Slice, _) => {
                let index = parts.get(1).and_then(|&expr| self.value_of(Use { expr, ..at }));
                let index = index.and_then(|it| self.evaluator.store.values.to_int(it));
                let index = index.and_then(|it| usize::try_from(it).ok());
                all[0].1 = self.value_of(at).map_or(Want::Whole, |it| Want::Element(it, index));
            }
            (Form::BitRange, _) => {
                let values = &self.evaluator.store.values;
                let end =
                    |&part: &ExprId| values.as_int(notes.expr(part).value).map(|it| it as u32);
                let ends = parts.get(1).and_then(end).zip(parts.last().and_then(end));
                all[0].1 = match (ends, want) {
                    (Some((high, low)), Want::Bits(from, to)) if high >= low => {
                        Want::Bits(low + from, low + to)
                    }
                    (Some((first, last)), _) => Want::range(BitRange { first, last }),
                    (None, _) => Want::Whole,
                };
            }
            (Form::Bits, Want::Bits(low, high)) => {
                let (store, mut next) = (&self.evaluator.store, 0);
                let overlap = |part: ExprId| {
                    let width = store.types.width(store.type_of(notes.expr(part).value));
                    let start = next;
                    next += width.unwrap_or(1);
                    (low < next && start <= high && start < next).then(|| {
                        (part, Want::Bits(low.max(start) - start, high.min(next - 1) - start))
                    })
                };
                all = parts.into_iter().rev().filter_map(overlap).collect();
                all.reverse();
            }
            _ => {}
        }
        all
    }
}

/// Adds the `new` pieces. A name that is read for several parts of its value stays one piece.
fn merge(pieces: &mut Vec<Piece>, new: Vec<Piece>) {
    let old_count = pieces.len();
    for piece in new {
        let is_same = |old: &&mut Piece| {
            (&old.name, &old.location, old.bits, &old.value, &old.through)
                == (&piece.name, &piece.location, piece.bits, &piece.value, &piece.through)
        };
        match pieces[..old_count].iter_mut().find(is_same) {
            Some(old) => {
                old.is_repeat &= piece.is_repeat;
                old.is_cut |= piece.is_cut;
                merge(&mut old.sources, piece.sources);
            }
            None => pieces.push(piece),
        }
    }
}

/// If a piece only passes on the value of a name, gives that name's piece, which lists it.
fn at_origin(mut piece: Piece) -> Piece {
    let is_plain =
        |it: &Piece| it.bits.is_none() && !matches!(it.role, Role::Append | Role::Prepend);
    let passes_on = match &piece.sources[..] {
        [only] => piece.written.as_deref() == Some(only.used_as()) && is_plain(only),
        _ => false,
    };
    if !passes_on || !is_plain(&piece) || piece.role == Role::Foreach {
        return piece;
    }
    let mut origin = piece.sources.remove(0);
    origin.through.push(piece);
    origin
}
