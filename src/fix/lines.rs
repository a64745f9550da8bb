//! Comparing two texts line by line.

use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};

/// Each with its line end.
pub(crate) fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').collect()
}

/// The steps that lead from the old lines to the new ones.
pub(crate) fn compare_lines(old: &[&[u8]], new: &[&[u8]]) -> Vec<DiffOp> {
    // `similar::capture_diff_slices` would have all six algorithms compiled.
    let mut steps = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut steps, old, 0..old.len(), new, 0..new.len());
    steps.into_inner().into_inner().into_ops()
}
