//! Substitution: one pass over a value that replaces variables and folds what becomes known.

use smallvec::SmallVec;

use super::{Evaluator, Fallible, Fault};
use crate::records::store::{BitsBuilder, DefId, HistoryId, Id, Kind, Op, Run, Seq, TypeId, needs};

type Items = SmallVec<[Id; 24]>;

/// A stamp that no pass has.
const NO_PASS: u32 = 0;

/// One substitution.
#[derive(Clone, Copy)]
pub(super) struct Pass<'p> {
    /// The `needs` that this pass can serve.
    mask: u32,
    /// Marks the results that this pass has memoised in nodes.
    stamp: u32,
    source: Source,
    /// Whether a look-up of a record that does not exist is now settled.
    is_final: bool,
    /// Whether a bit stays a reference to a field in which it is unset.
    keeps_unset_bits: bool,
    /// For a pass over part of a value: the pass around it, and the names that it hides.
    outer: Option<(&'p Pass<'p>, [Id; 2])>,
}

#[derive(Clone, Copy)]
enum Source {
    /// A range of [`Passes::bindings`].
    Bindings { start: usize, end: usize },
    /// The fields of a def, which are cached from `cache` on in [`Passes::field_cache`].
    Fields { def: DefId, cache: usize, unnamed: Id },
}

#[derive(Clone, Copy)]
struct Binding {
    name: Id,
    value: Id,
}

#[derive(Clone, Default)]
pub(super) struct Passes {
    bindings: Vec<Binding>,
    field_cache: Vec<Id>,
    last_stamp: u32,
    /// Counts results that depend on more than the pass, and so must not be memoised.
    volatile: u32,
    /// The newest stamp at the time when a value last may have dropped an unknown part.
    last_drop: u32,
}

impl Passes {
    pub fn mark_volatile(&mut self) {
        self.volatile = self.volatile.wrapping_add(1);
    }

    pub fn volatile_count(&self) -> u32 {
        self.volatile
    }

    pub fn may_have_dropped(&self, pass: &Pass) -> bool {
        self.last_drop >= pass.stamp
    }

    fn note_drop(&mut self) {
        self.last_drop = self.last_stamp;
    }

    pub fn is_exhausted(&self) -> bool {
        self.last_stamp > u32::MAX - (1 << 24)
    }

    fn stamp(&mut self) -> u32 {
        self.last_stamp += 1;
        self.last_stamp
    }
}

/// Starting passes.
impl Evaluator {
    /// Runs `body` with a pass that replaces variables by values, beside those that `outer`
    /// replaces, which must be the newest pass. A later binding hides an earlier one.
    #[inline]
    pub(super) fn with_bindings<T>(
        &mut self,
        outer: Option<&Pass>,
        bindings: &[(Id, Id)],
        body: impl FnOnce(&mut Self, &Pass) -> T,
    ) -> T {
        self.budget.add(bindings.len() / 4);
        let mark = self.passes.bindings.len();
        let (start, mut mask) = match outer {
            Some(&Pass { source: Source::Bindings { start, .. }, mask, .. }) => (start, mask),
            _ => (mark, needs::ANY_PASS),
        };
        let stamp = self.passes.stamp();
        for &(variable, value) in bindings {
            let node = self.store.values.node(variable);
            mask |= node.needs & needs::VARIABLES;
            self.passes.bindings.push(Binding { name: node.words[0], value });
            // A concrete value is its own result, which spares a search among the bindings.
            let valid_in = if value.is_symbolic() { NO_PASS } else { stamp };
            self.store.values.set_memo(variable, valid_in, value);
        }
        let source = Source::Bindings { start, end: mark + bindings.len() };
        let pass =
            Pass { mask, stamp, source, is_final: false, keeps_unset_bits: false, outer: None };
        let result = body(self, &pass);
        self.passes.bindings.truncate(mark);
        result
    }

    /// Runs `body` with the last pass over a def, in which its fields see one another.
    /// `unnamed` is the placeholder that stood for its name.
    pub(super) fn with_fields<T>(
        &mut self,
        def: DefId,
        unnamed: Id,
        body: impl FnOnce(&mut Self, &Pass) -> T,
    ) -> T {
        let cache = self.passes.field_cache.len();
        self.passes.field_cache.resize(cache + self.store.def(def).layout.len(), Id::NONE);
        let (source, stamp) = (Source::Fields { def, cache, unnamed }, self.passes.stamp());
        let pass =
            Pass { mask: !0, stamp, source, is_final: true, keeps_unset_bits: true, outer: None };
        let outer = self.finishing.replace(def);
        let result = body(self, &pass);
        self.finishing = outer;
        self.passes.field_cache.truncate(cache);
        result
    }

    pub(super) fn substitute(&mut self, value: Id, bindings: &[(Id, Id)]) -> Fallible<Id> {
        self.with_bindings(None, bindings, |this, pass| this.resolve(value, pass))
    }

    /// Resolves a value outside any record, taking records that are not defined yet as absent.
    pub(super) fn settle(&mut self, value: Id) -> Fallible<Id> {
        self.with_bindings(None, &[], |this, pass| {
            this.resolve(
                value,
                &Pass { mask: pass.mask | needs::FINAL_PASS, is_final: true, ..*pass },
            )
        })
    }
}

/// The pass itself.
impl Evaluator {
    #[inline(always)]
    pub(super) fn resolve(&mut self, value: Id, pass: &Pass) -> Fallible<Id> {
        if !value.is_symbolic() {
            return Ok(value);
        }
        let node = self.store.values.node(value);
        if node.needs & pass.mask == 0 {
            Ok(value)
        } else if node.memo.0 == pass.stamp {
            Ok(node.memo.1)
        } else {
            self.resolve_afresh(value, pass)
        }
    }

    fn resolve_afresh(&mut self, value: Id, pass: &Pass) -> Fallible<Id> {
        let volatile = self.passes.volatile;
        self.descend()?;
        let node = self.store.values.node(value);
        let (ty, seq) = (node.ty, node.seq());
        let result = match node.kind {
            Kind::Op => self.resolve_op(value, node.op, ty, node.words, pass),
            Kind::Variable => self.resolve_variable(value, node.words[0], pass),
            Kind::Bits => self.resolve_bits(value, ty, seq, pass),
            Kind::Instance => self.resolve_instance(value, ty, seq, pass),
            Kind::Cond => self.resolve_cond(value, ty, seq, pass),
            Kind::Foldl => self.resolve_foldl(value, ty, seq, pass),
            Kind::AnonymousName => Ok(self.resolve_anonymous_name(value, pass)),
            _ => self.resolve_collection(value, ty, seq, pass),
        };
        self.ascend();
        let result = result?;
        if self.passes.volatile == volatile {
            self.store.values.set_memo(value, pass.stamp, result);
        }
        Ok(result)
    }

    #[inline(never)]
    fn resolve_variable(&mut self, variable: Id, name: Id, mut pass: &Pass) -> Fallible<Id> {
        while let Some((outer, hidden)) = pass.outer {
            if hidden.contains(&name) {
                return Ok(variable);
            }
            self.budget.add(1);
            pass = outer;
        }
        match pass.source {
            Source::Bindings { start, end } => {
                self.budget.add((end - start) / 32);
                let bindings = &mut self.passes.bindings[start..end];
                let Some(index) = bindings.iter().rposition(|binding| binding.name == name) else {
                    return Ok(variable);
                };
                let value = bindings[index].value;
                if value == Id::NONE {
                    self.passes.mark_volatile();
                    return Ok(variable);
                } else if !value.is_symbolic() || bindings.len() == 1 {
                    return Ok(value);
                }
                // A default may use other arguments. While it is resolved, it is not bound.
                bindings[index].value = Id::NONE;
                let resolved = self.resolve(value, pass);
                self.passes.bindings[start + index].value = value;
                resolved
            }
            Source::Fields { def, cache, .. } => {
                let def = self.store.def(def);
                let Some(slot) = self.store.layouts.slot(def.layout, name) else {
                    return Ok(variable);
                };
                if let Some(cached) = self.passes.field_cache[cache + slot].present() {
                    if cached == variable {
                        self.passes.mark_volatile();
                    }
                    return Ok(cached);
                }
                let value = self.store.def_fields[def.first_field as usize + slot];
                if value == Id::UNSET {
                    return Ok(variable);
                }
                // A field that depends on itself finds its own variable here.
                self.passes.field_cache[cache + slot] = variable;
                let resolved = self.resolve(value, pass)?;
                self.passes.field_cache[cache + slot] = resolved;
                Ok(resolved)
            }
        }
    }

    #[inline(never)]
    fn resolve_anonymous_name(&mut self, name: Id, pass: &Pass) -> Id {
        match pass.source {
            Source::Fields { def, unnamed, .. } if unnamed == name => self.store.def(def).name,
            Source::Bindings { .. } if !pass.is_final => name,
            _ => self.anonymous_text(self.store.values.node(name).words[0].as_number()),
        }
    }

    #[inline]
    fn resolve_op(
        &mut self,
        value: Id,
        op: Op,
        ty: TypeId,
        [first, second, third]: [Id; 3],
        pass: &Pass,
    ) -> Fallible<Id> {
        let operands = match op {
            Op::If => {
                let condition = self.resolve(first, pass)?;
                if let Some(number) = self.store.values.to_int(condition) {
                    return self.resolve(if number != 0 { second } else { third }, pass);
                }
                let then = self.arm(op, false, |this| this.resolve(second, pass))?;
                [condition, then, self.arm(op, false, |this| this.resolve(third, pass))?]
            }
            Op::And | Op::Or => {
                let left = self.resolve(first, pass)?;
                if let Some(result) = self.short_circuit(op, left) {
                    return Ok(result);
                }
                [left, self.resolve(second, pass)?, third]
            }
            Op::Foreach | Op::Filter | Op::Sort => {
                [first, self.resolve(second, pass)?, self.resolve_body(third, [first; 2], pass)?]
            }
            // The commonest operator is spared the general way of folding.
            Op::Field => {
                let record = self.resolve(first, pass)?;
                if record != first
                    && let Some(field) = self.known_field(record, second)
                {
                    return Ok(field);
                }
                [record, second, third]
            }
            Op::StrConcat if self.store.values.as_op(second, op).is_some() => {
                return self.resolve_chain(value, pass);
            }
            Op::Deferred => return self.resolve_deferred(value, first, pass),
            _ => [
                self.resolve(first, pass)?,
                self.resolve(second, pass)?,
                self.resolve(third, pass)?,
            ],
        };
        let settles = pass.is_final && matches!(op, Op::Cast | Op::Exists | Op::Instances);
        if (operands[0], operands[1], operands[2]) == (first, second, third) && !settles {
            return Ok(value);
        }
        let folded = self.fold_in(op, ty, operands, pass.is_final)?;
        if Id::any_symbolic(&operands) && self.may_drop(op, operands, folded) {
            self.passes.note_drop();
        }
        Ok(folded)
    }

    /// Resolves `a # b # c` without making the string `b # c`.
    #[inline(never)]
    fn resolve_chain(&mut self, chain: Id, pass: &Pass) -> Fallible<Id> {
        let (mut parts, mut rest) = (Items::new(), chain);
        while let Some([first, second, _]) = self.store.values.as_op(rest, Op::StrConcat)
            && self.store.values.node(rest).needs & pass.mask != 0
        {
            parts.push(first);
            rest = second;
        }
        parts.push(rest);
        self.spend(parts.len())?;
        if !self.resolve_items(&mut parts, pass)? {
            return Ok(chain);
        }
        match self.join_short(&parts)? {
            Some(joined) => Ok(joined),
            None => self.fold_from_right(Op::StrConcat, TypeId::STRING, &parts),
        }
    }

    /// Resolves an expression in which `variables` are bound anew.
    #[inline(never)]
    fn resolve_body(&mut self, body: Id, variables: [Id; 2], pass: &Pass) -> Fallible<Id> {
        self.hiding(variables, pass, |this, pass| this.resolve(body, pass))
    }

    /// Runs `body` with a pass like `pass` that leaves `variables` alone.
    #[inline]
    pub(super) fn hiding<T>(
        &mut self,
        variables: [Id; 2],
        pass: &Pass,
        body: impl FnOnce(&mut Self, &Pass) -> T,
    ) -> T {
        let [first, second] = variables.map(|variable| self.store.values.node(variable));
        if (first.needs | second.needs) & needs::VARIABLES & pass.mask == 0 {
            return body(self, pass);
        }
        let outer = Some((pass, [first.words[0], second.words[0]]));
        let stamp = self.passes.stamp();
        body(self, &Pass { stamp, keeps_unset_bits: false, outer, ..*pass })
    }

    #[cold]
    fn resolve_deferred(&mut self, deferred: Id, inner: Id, pass: &Pass) -> Fallible<Id> {
        let node = *self.store.values.node(inner);
        if node.kind == Kind::Instance {
            return self.instantiate(inner);
        }
        let resolved = self.resolve(inner, pass)?;
        match node.kind {
            _ if resolved != inner => Ok(resolved),
            Kind::Op => self.fold_in(node.op, node.ty, node.words, pass.is_final),
            Kind::Cond => {
                let arms = Items::from_slice(self.store.values.items(node.seq()));
                self.fold_cond(node.ty, &arms)
            }
            _ => Ok(deferred),
        }
    }

    /// Resolves items in place, and tells whether any changed.
    #[inline(always)]
    fn resolve_items(&mut self, items: &mut [Id], pass: &Pass) -> Fallible<bool> {
        self.spend(items.len() / 4)?;
        let mut is_changed = false;
        for item in items.iter_mut().filter(|item| item.is_symbolic()) {
            let resolved = self.resolve(*item, pass)?;
            is_changed |= resolved != std::mem::replace(item, resolved);
        }
        Ok(is_changed)
    }

    #[inline(never)]
    fn resolve_collection(&mut self, value: Id, ty: TypeId, seq: Seq, pass: &Pass) -> Fallible<Id> {
        let mut items = Items::from_slice(self.store.values.items(seq));
        let is_dag = ty == TypeId::DAG;
        let mut is_changed = self.resolve_items(&mut items[usize::from(is_dag)..], pass)?;
        // A dag's operator comes after its arguments, as anonymous numbers show.
        if is_dag {
            let operator = self.resolve(items[0], pass)?;
            is_changed |= operator != std::mem::replace(&mut items[0], operator);
        }
        Ok(if is_changed {
            let kind = if is_dag { Kind::Dag } else { Kind::List };
            self.store.values.sequence(kind, ty, &items, HistoryId::default())
        } else {
            value
        })
    }

    #[inline(never)]
    fn resolve_instance(&mut self, value: Id, ty: TypeId, seq: Seq, pass: &Pass) -> Fallible<Id> {
        // What is left open in the arguments is settled in the new record, not in this one.
        let inner = (pass.is_final || pass.keeps_unset_bits).then(|| {
            let (stamp, outer) = (self.passes.stamp(), Some((pass, [Id::NONE; 2])));
            Pass { stamp, is_final: false, keeps_unset_bits: false, outer, ..*pass }
        });
        let pass = inner.as_ref().unwrap_or(pass);
        let mut items = Items::from_slice(self.store.values.items(seq));
        if !self.resolve_items(&mut items, pass)? {
            return Ok(value);
        }
        let site = self.store.values.node(value).site();
        let instance = self.store.values.sequence(Kind::Instance, ty, &items, site);
        if self.store.values.is_open(instance) || self.is_stuck(value, pass)? {
            Ok(instance)
        } else {
            self.instantiate(instance)
        }
    }

    #[inline(never)]
    fn resolve_cond(&mut self, value: Id, ty: TypeId, seq: Seq, pass: &Pass) -> Fallible<Id> {
        let mut arms = Items::from_slice(self.store.values.items(seq));
        self.spend(arms.len() / 2)?;
        let mut is_reached = true;
        for arm in arms.chunks_exact_mut(2) {
            arm[0] = self.arm(Op::Cond, is_reached, |this| this.resolve(arm[0], pass))?;
            let holds = self.store.values.to_int(arm[0]).map(|number| number != 0);
            let is_taken = is_reached && holds == Some(true);
            arm[1] = self.arm(Op::Cond, is_taken, |this| this.resolve(arm[1], pass))?;
            is_reached &= holds == Some(false);
        }
        if arms[..] == *self.store.values.items(seq) {
            Ok(value)
        } else {
            self.passes.note_drop();
            self.fold_cond(ty, &arms)
        }
    }

    #[inline(never)]
    fn resolve_foldl(&mut self, value: Id, ty: TypeId, seq: Seq, pass: &Pass) -> Fallible<Id> {
        let before: [Id; 5] = std::array::from_fn(|index| self.store.values.item(seq, index));
        let [start, list, accumulator, element, body] = before;
        let (start, list) = (self.resolve(start, pass)?, self.resolve(list, pass)?);
        let body = self.resolve_body(body, [accumulator, element], pass)?;
        self.passes.note_drop();
        let after = [start, list, accumulator, element, body];
        if after == before { Ok(value) } else { self.fold_foldl(ty, after) }
    }

    #[inline(never)]
    fn resolve_bits(&mut self, value: Id, ty: TypeId, runs: Seq, pass: &Pass) -> Fallible<Id> {
        self.spend(runs.len() / 4)?;
        self.passes.note_drop();
        let (width, mut bits) = (self.store.types.width(ty), BitsBuilder::default());
        let mut index = 0;
        while let Some(run) = self.store.values.run(runs, index) {
            index += 1;
            let source = self.resolve(run.source(), pass)?;
            if source != run.source() {
                // Mostly, all the bits stand for one small number of their own width.
                let is_whole =
                    width == Some(run.len()) && matches!(run, Run::Slice { start: 0, .. });
                if is_whole && !source.is_node() && self.store.type_of(source) == ty {
                    return Ok(source);
                }
                // A number is spread over as many runs as the slice is long.
                self.spend(self.steps_to_read(source) + run.len() as usize / 64)?;
            }
            let values = &self.store.values;
            let pushed = match run {
                Run::Slice { of, .. } if of != source => {
                    bits.push_resolved(values, source, run, pass.keeps_unset_bits)
                }
                Run::Single(_) => bits.push_resolved(values, source, run, pass.keeps_unset_bits),
                _ => {
                    bits.push(run);
                    continue;
                }
            };
            pushed.ok_or_else(|| self.lacks_bits(source))?;
        }
        self.spend(bits.run_count() / 4)?;
        Ok(if bits.equals(&self.store.values, runs) { value } else { bits.finish(&mut self.store) })
    }

    #[cold]
    pub(super) fn lacks_bits(&self, value: Id) -> Fault {
        Fault::new(format!("{} has too few bits", self.show_typed(value)))
    }
}
