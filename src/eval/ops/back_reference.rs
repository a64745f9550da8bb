//! Patterns with `\1` to `\9`, which no automaton can match.
//!
//! `fancy-regex` matches them by backtracking. It can be told when to give up, but does not tell
//! how much work it did. So a match is tried with a growing allowance, and each try is paid in full.

use fancy_regex::{BytesMode, Error, Expr, Regex, RegexBuilder, RuntimeError};

use crate::eval::{Evaluator, Fallible};
use crate::limits::Limit;

/// How often the first try may backtrack. Each further one may do so four times as often.
const FIRST_ALLOWANCE: usize = 1 << 8;
const STEPS_TO_COMPILE_A_PART: usize = 2_000;
/// After each backtrack, the match may run through the pattern and the text once. A step reads this much.
const BYTES_PER_STEP: usize = 16;

pub(super) struct Backtracker {
    first_try: Regex,
    /// The number of parts in the pattern, with counted repetitions written out.
    size: usize,
}

impl Evaluator {
    pub(super) fn backtracker(&self, translated: &str) -> Result<Backtracker, String> {
        let tree = Expr::parse_tree(translated).map_err(|error| error.to_string())?;
        let size = written_out_size(&tree.expr);
        if size > 1 << 16 {
            return Err("it is too large".into());
        }
        self.budget.add(size * STEPS_TO_COMPILE_A_PART);
        let first_try = compile(translated, FIRST_ALLOWANCE).map_err(|error| error.to_string())?;
        Ok(Backtracker { first_try, size })
    }

    pub(super) fn backtrack(&self, pattern: &Backtracker, text: &[u8]) -> Fallible<bool> {
        let steps_per_backtrack = pattern.size + text.len() / BYTES_PER_STEP;
        let mut allowance = FIRST_ALLOWANCE;
        loop {
            let steps = allowance.saturating_mul(steps_per_backtrack);
            self.foresee(steps as u64)?;
            self.spend(steps)?;
            let outcome = if allowance == FIRST_ALLOWANCE {
                pattern.first_try.is_match(text)
            } else {
                self.spend(pattern.size * STEPS_TO_COMPILE_A_PART)?;
                compile(pattern.first_try.as_str(), allowance).and_then(|it| it.is_match(text))
            };
            match outcome {
                Err(Error::RuntimeError(RuntimeError::BacktrackLimitExceeded)) => {
                    allowance = allowance.saturating_mul(4);
                }
                // What remains is a full stack of branches, which takes a text of megabytes.
                _ => return outcome.map_err(|_| self.past_limit(Limit::Work)),
            }
        }
    }
}

fn compile(translated: &str, allowance: usize) -> Result<Regex, Error> {
    let mut builder = RegexBuilder::new(translated);
    builder.bytes_mode(BytesMode::Ascii).dot_matches_new_line(true);
    builder.backtrack_limit(allowance).build()
}

fn written_out_size(expr: &Expr) -> usize {
    let rounds = match *expr {
        Expr::Repeat { lo, hi: usize::MAX, .. } => lo.max(1),
        Expr::Repeat { hi, .. } => hi.max(1),
        _ => 1,
    };
    expr.children_iter().map(written_out_size).fold(1, usize::saturating_add).saturating_mul(rounds)
}
