//! A reading is a file's tokens for one choice of `#ifdef` branches. This finds enough readings
//! to cover every branch.

use rustc_hash::FxHashMap;

use super::brackets::Brackets;
use crate::source::Sources;
use crate::syntax::token::{Tok, Token};

/// Each costs a parse of the file.
const MOST_READINGS: usize = 64;

/// Indices of tokens, in order.
pub(crate) type Reading = Vec<u32>;

pub(super) fn all_branches(tokens: &[Token]) -> Reading {
    (0..tokens.len() as u32).collect()
}

/// Readings that take one branch of each region, and together all. Within one, a macro keeps its
/// meaning, unless that would hide a branch for good.
pub(super) fn each_branch(
    tokens: &[Token],
    brackets: &Brackets,
    sources: &Sources,
) -> Option<Vec<Reading>> {
    let text = |index: usize| tokens.get(index).map_or("", |it| sources.file_at(0).slice(it.span));
    let (mut readings, mut unread) = (Vec::new(), all_branches(tokens));
    while let Some(&goal) = unread.first() {
        if readings.len() == MOST_READINGS {
            return None;
        }
        let has_unread = |start: usize, end: usize| {
            let next = unread.get(unread.partition_point(|&index| index as usize <= start));
            next.is_some_and(|&index| (index as usize) < end)
        };
        // The regions around the goal also decide earlier ones that test the same macros.
        let mut defined = FxHashMap::default();
        for index in (0..goal as usize).filter(|&index| tokens[index].kind == Tok::Directive) {
            if let word @ ("#ifdef" | "#ifndef") = text(index) {
                let middle = brackets.partner(index)?;
                if (goal as usize) < brackets.partner(middle).unwrap_or(middle) {
                    defined
                        .insert(text(index + 1), ((goal as usize) < middle) == (word == "#ifdef"));
                }
            }
        }
        let (mut reading, mut index) = (Reading::new(), 0);
        while index < tokens.len() {
            reading.push(index as u32);
            let word = if tokens[index].kind == Tok::Directive { text(index) } else { "" };
            let mut next = index + 1;
            match word {
                "#define" => drop(defined.insert(text(index + 1), true)),
                "#ifdef" | "#ifndef" => {
                    let middle = brackets.partner(index)?;
                    let end = brackets.partner(middle).unwrap_or(middle);
                    let (name, if_defined) = (text(index + 1), word == "#ifdef");
                    let takes_first = match defined.get(name) {
                        _ if (index..end).contains(&(goal as usize)) => (goal as usize) < middle,
                        Some(&is_defined) => is_defined == if_defined,
                        None => has_unread(index, middle) || !has_unread(middle, end),
                    };
                    defined.insert(name, takes_first == if_defined);
                    if !takes_first {
                        reading.push(middle as u32);
                        next = middle + 1;
                    }
                }
                "#else" => next = brackets.partner(index)?,
                _ => {}
            }
            index = next;
        }
        unread.retain(|index| reading.binary_search(index).is_err());
        readings.push(reading);
    }
    Some(readings)
}
