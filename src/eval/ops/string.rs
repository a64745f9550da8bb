//! Operators on strings. Positions and lengths count bytes.

use memchr::memmem;
use smallvec::SmallVec;

use super::Folded;
use super::call::{Call, Want};
use crate::eval::budget::BYTES_READ_PER_STEP;
use crate::eval::{Evaluator, Fallible, Fault};
use crate::limits::Limit;
use crate::records::store::{Id, Kind, Op, Printer, Style, TypeId};

const BYTES_PER_STEP: usize = 8;

impl Evaluator {
    pub(super) fn string_call(&mut self, call: &Call) -> Fallible<Id> {
        let (ty, operands) = match call.op {
            Op::StrConcat => return self.associative(call, TypeId::STRING),
            Op::Match => {
                self.gives(call, TypeId::BIT)?;
                (TypeId::BIT, self.operands(call, &[Want::Like(TypeId::STRING); 2], 0)?)
            }
            Op::Interleave => {
                self.gives(call, TypeId::STRING)?;
                let operands =
                    self.operands(call, &[Want::List, Want::Exactly(TypeId::STRING)], 0)?;
                let ty = self.store.type_of(operands[0]);
                if ty != TypeId::STRING_LIST && !self.converts(ty, TypeId::INT_LIST) {
                    return Err(self.bad_operand(
                        call,
                        0,
                        "a list of strings or numbers",
                        operands[0],
                    ));
                }
                (TypeId::STRING, operands)
            }
            Op::Substr => {
                self.positional(call, [TypeId::STRING, TypeId::INT], i64::MAX, TypeId::STRING)?
            }
            Op::Find => self.positional(call, [TypeId::STRING; 2], 0, TypeId::INT)?,
            Op::Subst => {
                call.arity(3..=3)?;
                let target = self.value(call.operands[0].value)?;
                let replacement = self.value_for(call.operands[1].value, call.expected)?;
                let subject = self.value_for(call.operands[2].value, call.expected)?;
                if subject == Id::UNSET {
                    return Err(self.bad_operand(call, 2, "a value", subject));
                }
                (self.store.type_of(subject), [target, replacement, subject])
            }
            _ => (TypeId::STRING, self.operands(call, &[Want::Anything], 0)?),
        };
        self.fold(call.op, ty, operands)
    }

    /// The operands of `!substr` or `!find`, whose third is an optional `int`.
    fn positional(
        &mut self,
        call: &Call,
        types: [TypeId; 2],
        default: i64,
        result: TypeId,
    ) -> Fallible<(TypeId, [Id; 3])> {
        self.gives(call, result)?;
        let mut operands = self.operands(call, &[Want::Anything; 3], 1)?;
        operands[2] = operands[2].present().unwrap_or_else(|| self.store.values.int(default));
        for (index, ty) in [types[0], types[1], TypeId::INT].into_iter().enumerate() {
            if operands[index] != Id::UNSET && self.store.type_of(operands[index]) != ty {
                return Err(self.bad_operand(call, index, &self.show_type(ty), operands[index]));
            }
        }
        Ok((result, operands))
    }

    pub(in crate::eval) fn new_text(&mut self, kind: Kind, bytes: &[u8]) -> Fallible<Id> {
        self.check_size(Limit::StringLength, bytes.len() as u64)?;
        self.spend(bytes.len() / BYTES_PER_STEP)?;
        Ok(self.store.values.text(kind, bytes))
    }

    /// All the parts as one text, if they are known and that is short.
    pub(in crate::eval) fn join_short(&mut self, parts: &[Id]) -> Fallible<Option<Id>> {
        let (values, mut joined) = (&self.store.values, SmallVec::<[u8; 256]>::new());
        for &part in parts {
            match values.as_text(part) {
                Some(text) if joined.len() + text.len() < joined.inline_size() => {
                    joined.extend_from_slice(text);
                }
                _ => return Ok(None),
            }
        }
        let is_code = parts.iter().any(|&part| values.kind(part) == Kind::Code);
        self.new_text(if is_code { Kind::Code } else { Kind::String }, &joined).map(Some)
    }

    /// A string or code as a plain string, which is how names are keyed.
    pub(in crate::eval) fn plain_string(&mut self, text: Id) -> Id {
        match self.store.values.kind(text) {
            Kind::Code => {
                self.budget.add(2 * self.steps_to_read(text));
                let bytes = self.store.values.text_of(text).to_owned();
                self.store.values.string(&bytes)
            }
            _ => text,
        }
    }

    #[inline]
    pub(super) fn fold_string(&mut self, op: Op, operands: [Id; 3]) -> Folded {
        let values = &self.store.values;
        match (op, values.as_text(operands[0]), values.as_text(operands[1])) {
            (Op::StrConcat, Some(left), Some(right)) => {
                self.check_size(Limit::StringLength, (left.len() + right.len()) as u64)?;
                let joined = self.store.values.concat_text(operands[0], operands[1]);
                self.spend_on_values().map(|()| Some(joined))
            }
            (Op::StrConcat, ..) => Ok(None),
            (Op::Subst, ..) => self.subst(operands),
            (Op::Interleave, ..) => self.interleave(operands[0], operands[1]),
            (Op::Repr, ..) => self.repr(operands[0]),
            (_, Some(text), _) => {
                self.spend(text.len() / BYTES_PER_STEP)?;
                self.fold_known_text(op, operands)
            }
            _ => Ok(None),
        }
    }

    #[inline(never)]
    fn fold_known_text(&mut self, op: Op, [first, second, third]: [Id; 3]) -> Folded {
        let values = &self.store.values;
        let text = values.text_of(first);
        let position = |number: i64| {
            usize::try_from(number).ok().filter(|&start| start <= text.len()).ok_or_else(|| {
                Fault::new(format!(
                    "`!{}` starts at {number}, outside a string of length {}",
                    op.name(),
                    text.len()
                ))
            })
        };
        let (kind, bytes) =
            match (op, values.as_text(second), values.as_int(second), values.as_int(third)) {
                (Op::ToLower, ..) => (Kind::String, text.to_ascii_lowercase()),
                (Op::ToUpper, ..) => (Kind::String, text.to_ascii_uppercase()),
                (Op::Substr, _, Some(start), Some(length)) => {
                    let rest = &text[position(start)?..];
                    let negative = |_| {
                        Fault::new(format!("`!substr` needs a length from 0 up, but got {length}"))
                    };
                    let length = u64::try_from(length).map_err(negative)?.min(rest.len() as u64);
                    (values.kind(first), rest[..length as usize].to_vec())
                }
                (Op::Find, Some(needle), _, Some(start)) => {
                    self.spend(needle.len() / 2)?;
                    let found = memmem::find(&text[position(start)?..], needle);
                    return Ok(Some(
                        self.store.values.int(found.map_or(-1, |at| start + at as i64)),
                    ));
                }
                (Op::Match, Some(_), ..) => {
                    let pattern = self.pattern(second)?;
                    let matches = self.matches(&pattern, self.store.values.text_of(first))?;
                    return Ok(Some(Id::bit(matches)));
                }
                _ => return Ok(None),
            };
        self.new_text(kind, &bytes).map(Some)
    }

    #[inline(never)]
    fn subst(&mut self, operands: [Id; 3]) -> Folded {
        let ([target, replacement, subject], values) = (operands, &self.store.values);
        let chosen = |is_target| Ok(Some(if is_target { replacement } else { subject }));
        if operands.iter().all(|operand| operand.as_def().is_some()) {
            return chosen(subject == target);
        } else if target.is_symbolic()
            && let [Some(target), Some(_), Some(subject)] =
                operands.map(|operand| values.as_variable(operand))
        {
            // LLVM takes three variables for the values themselves.
            return chosen(subject == target);
        }
        let (Some(target), Some(replacement), Some(text)) =
            (values.as_text(target), values.as_text(replacement), values.as_text(subject))
        else {
            return Ok(None);
        };
        if target.is_empty() {
            return Err(Fault::new("`!subst` cannot replace the empty string"));
        }
        let (mut result, mut done) = (Vec::new(), 0);
        for at in memchr::memchr_iter(target[0], text) {
            self.spend(1 + if at >= done { target.len() / BYTES_READ_PER_STEP } else { 0 })?;
            // Most candidates differ at their end, which is quicker to see than to call `memcmp`.
            if at >= done
                && text.get(at + target.len() - 1) == target.last()
                && text[at..].starts_with(target)
            {
                result.reserve(text.len() - done + replacement.len());
                result.extend_from_slice(&text[done..at]);
                result.extend_from_slice(replacement);
                self.check_size(Limit::StringLength, result.len() as u64)?;
                done = at + target.len();
            }
        }
        self.spend(text.len() / BYTES_PER_STEP)?;
        if done == 0 {
            return Ok(Some(self.plain_string(subject)));
        }
        result.extend_from_slice(&text[done..]);
        self.new_text(Kind::String, &result).map(Some)
    }

    #[inline(never)]
    fn interleave(&mut self, list: Id, separator_id: Id) -> Folded {
        let values = &self.store.values;
        let (Some(items), Some(separator)) = (values.as_list(list), values.as_text(separator_id))
        else {
            return Ok(None);
        };
        if list.is_symbolic() {
            return Ok(None);
        }
        let (mut kind, mut joined) = (Kind::String, Vec::with_capacity(128));
        for (index, &item) in values.items(items).iter().enumerate() {
            self.spend(1 + self.steps_to_read(separator_id) + self.steps_to_read(item))?;
            if index > 0 {
                joined.extend_from_slice(separator);
                kind = if values.kind(item) == Kind::Code { Kind::Code } else { kind };
            }
            match (values.as_text(item), values.to_int(item)) {
                (Some(text), _) => joined.extend_from_slice(text),
                (_, Some(number)) => {
                    joined.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
                }
                _ => return Ok(None),
            }
            self.check_size(Limit::StringLength, joined.len() as u64)?;
        }
        self.new_text(kind, &joined).map(Some)
    }

    #[inline(never)]
    fn repr(&mut self, value: Id) -> Folded {
        if value.is_symbolic() {
            return Ok(None);
        }
        let mut printer =
            Printer::new(&self.store, Style::Llvm).with_limit(self.budget.limits.string_length);
        match value.as_def() {
            Some(def) => printer.def(def),
            None => printer.value(value),
        }
        let text = printer.out;
        self.spend(text.len())?;
        self.new_text(Kind::String, &text).map(Some)
    }
}
