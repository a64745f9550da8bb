//! Which declarations and `let`s give a field its value, and which bits of it.

use super::frames::{FrameId, Use};
use crate::eval::listen::{Notes, Setting};
use crate::order::Order;
use crate::records::{BitRange, Role};

/// Overridden settings beyond this many are left out.
const MOST_OVERRIDDEN: usize = 100;

/// What one setting gives to one range of a field. Any field but `bits` counts as one bit.
#[derive(Clone, Copy)]
pub(super) struct Share<'n> {
    pub setting: &'n Setting,
    pub at: Use,
    pub bits: BitRange,
    /// The bits of the expression that go there.
    pub part: BitRange,
    pub is_whole_field: bool,
    pub is_whole_expr: bool,
}

#[derive(Default)]
pub(super) struct Shares<'n> {
    /// The highest bits first, and otherwise the oldest.
    pub live: Vec<Share<'n>>,
    /// The newest first.
    pub overridden: Vec<Share<'n>>,
}

impl<'n> Shares<'n> {
    /// The settings come newest first.
    pub fn new(notes: &'n Notes, settings: &[(u32, FrameId)], width: u32) -> Self {
        let (mut shares, whole) = (Shares::default(), [(0, width.max(1))]);
        let mut is_taken = vec![false; width.max(1) as usize];
        for &(index, frame) in settings {
            if shares.overridden.len() >= MOST_OVERRIDDEN && !is_taken.contains(&false) {
                break;
            }
            let setting = &notes.settings[index as usize];
            let ranges = if setting.bits.is_empty() { &whole[..] } else { &setting.bits };
            let positions = ranges.iter().flat_map(|&(first, count)| first..first + count);
            // After an error, a `let` may name bits that the field lacks.
            let positions = positions.zip(0..).filter(|&(position, _)| position < width.max(1));
            let replaces = !matches!(setting.role, Role::Append | Role::Prepend);
            let bits = Vec::from_iter(positions.map(|(position, offset)| {
                let was_taken = is_taken[position as usize];
                is_taken[position as usize] |= replaces;
                (position, offset, was_taken)
            }));
            // A declaration is there to be filled in, so it is overridden only as a whole.
            let is_base = setting.role == Role::Declaration && bits.iter().any(|bit| !bit.2);
            for run in bits.chunk_by(|a, b| a.0.abs_diff(b.0) == 1 && a.2 == b.2).rev() {
                let (low, high) = (run[0], run[run.len() - 1]);
                let share = Share {
                    setting,
                    at: Use { expr: setting.expr, frame },
                    bits: BitRange { first: high.0, last: low.0 },
                    part: BitRange { first: high.1, last: low.1 },
                    is_whole_field: setting.bits.is_empty() && run.len() == bits.len(),
                    is_whole_expr: run.len() == bits.len(),
                };
                match low.2 {
                    false => shares.live.push(share),
                    true if is_base => {}
                    true => shares.overridden.push(share),
                }
            }
        }
        shares.live.order_by_key(|share| share.bits.first);
        shares.live.reverse();
        shares.overridden.truncate(MOST_OVERRIDDEN);
        shares
    }
}
