//! `bits` values, held as runs so that an instruction encoding costs a few words, not one a bit.

use smallvec::SmallVec;

use super::{HistoryId, Id, Kind, Op, Seq, Store, TypeId, Values, needs};

/// Neighbouring bits of one origin, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Run {
    /// At most 64 known bits.
    Known {
        bits: u64,
        len: u32,
    },
    Unset {
        len: u32,
    },
    /// Bits `start..start + len` of an unresolved value.
    Slice {
        of: Id,
        start: u32,
        len: u32,
    },
    /// An unresolved value that is one bit.
    Single(Id),
}

const WORDS_PER_RUN: usize = 3;
const FEW_RUNS: usize = 4;

fn low_bits(bits: u64, len: u32) -> u64 {
    bits & 1u64.checked_shl(len).map_or(u64::MAX, |limit| limit - 1)
}

impl Run {
    #[inline]
    pub fn len(self) -> u32 {
        match self {
            Run::Known { len, .. } | Run::Unset { len } | Run::Slice { len, .. } => len,
            Run::Single(_) => 1,
        }
    }

    /// The unresolved value that the bits come from, or [`Id::NONE`].
    #[inline]
    pub fn source(self) -> Id {
        match self {
            Run::Slice { of, .. } | Run::Single(of) => of,
            _ => Id::NONE,
        }
    }

    /// `len` bits of the run, from `skip` on.
    #[inline]
    pub fn part(self, skip: u32, len: u32) -> Run {
        match self {
            Run::Known { bits, .. } => Run::Known { bits: low_bits(bits >> skip, len), len },
            Run::Unset { .. } => Run::Unset { len },
            Run::Slice { of, start, .. } => Run::Slice { of, start: start + skip, len },
            Run::Single(_) => self,
        }
    }

    #[inline]
    fn encode(self) -> [Id; WORDS_PER_RUN] {
        let (tag, first, second) = match self {
            Run::Known { bits, .. } => (0, bits as u32, (bits >> 32) as u32),
            Run::Unset { .. } => (1, 0, 0),
            Run::Slice { of, start, .. } => (2, of.0, start),
            Run::Single(value) => (3, value.0, 0),
        };
        [Id(self.len() << 2 | tag), Id(first), Id(second)]
    }

    #[inline]
    fn decode(words: &[Id]) -> Run {
        let len = words[0].0 >> 2;
        match words[0].0 & 3 {
            0 => Run::Known { bits: u64::from(words[2].0) << 32 | u64::from(words[1].0), len },
            1 => Run::Unset { len },
            2 => Run::Slice { of: words[1], start: words[2].0, len },
            _ => Run::Single(words[1]),
        }
    }
}

impl Values {
    #[inline]
    pub(super) fn runs_in(&self, seq: Seq) -> impl Iterator<Item = Run> {
        self.items(seq).chunks_exact(WORDS_PER_RUN).map(Run::decode)
    }

    /// Run `index` of a `bits` node's items.
    #[inline]
    pub fn run(&self, seq: Seq, index: usize) -> Option<Run> {
        self.items(seq).get(index * WORDS_PER_RUN..(index + 1) * WORDS_PER_RUN).map(Run::decode)
    }

    /// The runs of a [`Kind::Bits`] value.
    #[inline]
    pub fn runs(&self, id: Id) -> impl Iterator<Item = Run> {
        let small = id.as_small_bits();
        let seq = if small.is_some() { Seq { start: 0, len: 0 } } else { self.node(id).seq() };
        small.map(|(len, bits)| Run::Known { bits, len }).into_iter().chain(self.runs_in(seq))
    }

    #[inline]
    pub(super) fn bits_to_int(&self, id: Id) -> Option<i64> {
        if let Some((_, bits)) = id.as_small_bits() {
            return Some(bits as i64);
        }
        if self.kind(id) != Kind::Bits {
            return None;
        }
        match self.node(id).seq() {
            seq if seq.len() > FEW_RUNS * WORDS_PER_RUN => self.wide_numbers.get(&id).copied(),
            seq => self.number_in(seq),
        }
    }

    fn number_in(&self, seq: Seq) -> Option<i64> {
        // As in LLVM, bits past the 64th wrap around.
        self.runs_in(seq).try_fold(0, |number, run| match run {
            Run::Known { bits, .. } => Some(number | bits as i64),
            _ => None,
        })
    }

    /// To call for each new `bits` node, so that reading it as a number is one step at any width.
    pub(super) fn note_bits(&mut self, id: Id, seq: Seq) {
        if seq.len() > FEW_RUNS * WORDS_PER_RUN
            && let Some(number) = self.number_in(seq)
        {
            self.wide_numbers.insert(id, number);
        }
    }

    pub fn has_unset_bits(&self, id: Id) -> bool {
        self.runs(id).any(|run| matches!(run, Run::Unset { .. }))
    }

    pub(super) fn bits_summary(&self, seq: Seq) -> (u32, u64) {
        self.runs_in(seq).fold((0, 1), |(mut all_needs, size), run| {
            if matches!(run, Run::Single(value) if !self.is_own_bit(value)) {
                all_needs |= needs::ANY_PASS;
            }
            let run_size = self.size(run.source()).saturating_mul(run.len().into());
            (all_needs | self.needs(run.source()), size.saturating_add(run_size))
        })
    }

    /// Whether bit 0 of an unresolved value is written as the value itself, not `value{0}`.
    #[inline]
    fn is_own_bit(&self, value: Id) -> bool {
        let node = self.node(value);
        node.ty == TypeId::BIT && !matches!(node.kind, Kind::Cond | Kind::Foldl)
    }
}

/// Collects bits, lowest first, in the one form that makes equal values identical.
#[derive(Default)]
pub(crate) struct BitsBuilder {
    runs: SmallVec<[Run; 24]>,
    width: u32,
}

impl BitsBuilder {
    pub fn width(&self) -> u32 {
        self.width
    }

    #[inline(always)]
    pub fn push(&mut self, mut run: Run) {
        self.width += run.len();
        match (self.runs.last_mut(), run) {
            _ if run.len() == 0 => return,
            (Some(Run::Known { bits, len }), Run::Known { bits: more, len: added })
                if *len < 64 =>
            {
                let taken = added.min(64 - *len);
                *bits |= more << *len;
                *len += taken;
                if taken == added {
                    return;
                }
                run = run.part(taken, added - taken);
            }
            (Some(Run::Unset { len }), Run::Unset { len: added }) => return *len += added,
            (
                Some(Run::Slice { of, start, len }),
                Run::Slice { of: next, start: from, len: added },
            ) if *of == next && *start + *len == from => {
                return *len += added;
            }
            _ => {}
        }
        self.runs.push(run);
    }

    /// Appends a value of type `bit` as it is.
    #[inline]
    pub fn push_bit(&mut self, values: &Values, bit: Id) {
        self.push(match bit {
            Id::FALSE | Id::TRUE => Run::Known { bits: u64::from(bit == Id::TRUE), len: 1 },
            Id::UNSET => Run::Unset { len: 1 },
            _ => match values.as_op(bit, Op::BitOf) {
                Some([of, index, _]) => Run::Slice { of, start: index.as_number() as u32, len: 1 },
                None => Run::Single(bit),
            },
        });
    }

    /// Appends bits `start..start + len` of any value. Gives `None` if it lacks them.
    #[inline]
    pub fn push_range(&mut self, values: &Values, value: Id, start: u32, len: u32) -> Option<()> {
        for_each_run(values, value, start, len, |run| self.push(run))
    }

    /// Appends what `original` becomes when its source is replaced by `value`. With
    /// `keeps_unset`, bits that are unset in `value` stay as they were.
    #[inline(always)]
    pub fn push_resolved(
        &mut self,
        values: &Values,
        value: Id,
        original: Run,
        keeps_unset: bool,
    ) -> Option<()> {
        let start = if let Run::Slice { start, .. } = original { start } else { 0 };
        if let Some(run) = known_part(value, start, original.len()) {
            self.push(run);
            return Some(());
        }
        let mut done = 0;
        for_each_run(values, value, start, original.len(), |run| {
            let is_kept = keeps_unset && matches!(run, Run::Unset { .. });
            self.push(if is_kept { original.part(done, run.len()) } else { run });
            done += run.len();
        })
    }

    pub fn run_count(&self) -> usize {
        self.runs.len()
    }

    /// Whether the bits so far are those of a `bits` node's items.
    #[inline]
    pub fn equals(&self, values: &Values, seq: Seq) -> bool {
        seq.len() == self.runs.len() * WORDS_PER_RUN
            && values.runs_in(seq).zip(&self.runs).all(|(old, new)| old == *new)
    }

    pub fn finish(&self, store: &mut Store) -> Id {
        let small = match self.runs[..] {
            [] => Id::small_bits(0, 0),
            [Run::Known { bits, len }] => Id::small_bits(len, bits),
            _ => None,
        };
        small.unwrap_or_else(|| {
            let runs: SmallVec<[_; 32]> = self.runs.iter().map(|run| run.encode()).collect();
            let ty = store.types.bits(self.width);
            store.values.sequence(Kind::Bits, ty, runs.as_flattened(), HistoryId::default())
        })
    }
}

/// Bits `start..start + len` of a value whose id holds them, as most do.
#[inline(always)]
fn known_part(value: Id, start: u32, len: u32) -> Option<Run> {
    let (width, bits) = match value {
        Id::FALSE | Id::TRUE => (1, u64::from(value == Id::TRUE)),
        _ => value.as_small_bits()?,
    };
    (len > 0 && start + len <= width).then(|| Run::Known { bits, len: width }.part(start, len))
}

/// Visits bits `start..start + len` of a value as runs. Gives `None` if it lacks them.
#[inline(never)]
fn for_each_run(
    values: &Values,
    value: Id,
    start: u32,
    len: u32,
    mut visit: impl FnMut(Run),
) -> Option<()> {
    if let Some(run) = known_part(value, start, len) {
        visit(run);
        return Some(());
    }
    match values.kind(value) {
        Kind::Unset => visit(Run::Unset { len }),
        // `known_part` has taken the one range that is not empty.
        Kind::Bit if len == 0 && start <= 1 => {}
        Kind::Int => {
            let mut bits = (values.as_int(value)? as u64).checked_shr(start).unwrap_or(0);
            for done in (0..len).step_by(64) {
                let len = (len - done).min(64);
                visit(Run::Known { bits: low_bits(std::mem::take(&mut bits), len), len });
            }
        }
        Kind::Bits => {
            let (mut skip, mut wanted) = (start, len);
            for run in values.runs(value) {
                let taken = run.len().saturating_sub(skip).min(wanted);
                if taken > 0 {
                    visit(run.part(skip, taken));
                    wanted -= taken;
                }
                skip = skip.saturating_sub(run.len());
            }
            return (wanted == 0).then_some(());
        }
        Kind::Variable | Kind::Op | Kind::Cond | Kind::Foldl => {
            if let Some([of, index, _]) = values.as_op(value, Op::BitOf) {
                let bit = Run::Slice { of, start: index.as_number() as u32, len: 1 };
                (0..len).for_each(|_| visit(bit));
            } else if values.is_own_bit(value) {
                (0..len).for_each(|_| visit(Run::Single(value)));
            } else {
                visit(Run::Slice { of: value, start, len });
            }
        }
        _ => return None,
    }
    Some(())
}

impl Store {
    /// Bit `index` of any value, if it has one.
    pub fn bit_of(&mut self, value: Id, index: u32) -> Option<Id> {
        let mut found = Run::Unset { len: 1 };
        for_each_run(&self.values, value, index, 1, |run| found = run)?;
        Some(match found {
            Run::Known { bits, .. } => Id::bit(bits == 1),
            Run::Unset { .. } => Id::UNSET,
            Run::Single(bit) => bit,
            Run::Slice { of, start, .. } => {
                let operands = [of, Id::number(start as usize), Id::NONE];
                self.values.op(Op::BitOf, TypeId::BIT, operands, 0)
            }
        })
    }

    /// The low `width` bits of a number, or if wider than 64, the number padded with zeros.
    #[inline]
    pub fn known_bits(&mut self, width: u32, number: i64) -> Id {
        let bits = low_bits(number as u64, width);
        Id::small_bits(width, bits).unwrap_or_else(|| {
            let mut builder = BitsBuilder::default();
            for done in (0..width).step_by(64) {
                let len = (width - done).min(64);
                builder.push(Run::Known { bits: if done == 0 { bits } else { 0 }, len });
            }
            builder.finish(self)
        })
    }
}
