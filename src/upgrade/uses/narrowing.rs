//! Which types a constraint has stopped taking, so that only the IR that has one is reported.

use rustc_hash::FxHashSet;

use crate::document::{Document, Op};
use crate::order::Order;
use crate::upgrade::text::{Statement, is_in_word, words};

/// The types as IR spells them, such as `i0`.
#[derive(Clone)]
pub(super) struct Refused(pub Vec<String>);

impl Refused {
    /// It is known if the two conditions differ only in tests for single types.
    pub fn by(part: &str, ops: [&Op; 2], documents: [&Document; 2]) -> Option<Self> {
        let condition = |side: usize| {
            let operands = ops[side].operands.iter().map(|it| (&it.name, &it.constraint));
            let results = ops[side].results.iter().map(|it| (&it.name, &it.constraint));
            let key = operands.chain(results).find(|it| it.0 == part)?.1.structure.as_ref()?;
            documents[side].structures.as_ref()?.get(key)?.condition.as_ref()?.as_deref()
        };
        let [old, new] = [condition(0)?, condition(1)?];
        let [was, is] = [old, new].map(tests);
        let is_negated = |name: &str, width: &str| {
            new.match_indices(&format!("{name}({width})")).all(|(at, _)| {
                new[..at].trim_end_matches(|it| is_in_word(it) || "$.(".contains(it)).ends_with('!')
            })
        };
        let lost = was.difference(&is).map(|&(name, width)| spelling(name, width));
        let excluded = (is.difference(&was))
            .map(|&(name, width)| spelling(name, width).filter(|_| is_negated(name, width)));
        let mut types = lost.chain(excluded).collect::<Option<Vec<_>>>()?;
        types.order();
        (!types.is_empty()).then_some(Refused(types))
    }

    /// An element type follows an `x`, as in `vector<4xi0>`.
    pub fn is_in(&self, statement: &Statement) -> bool {
        let names = statement.text.split(|it| !is_in_word(it) && !"%@#!".contains(it));
        names.filter(|it| !it.starts_with(['%', '@', '#', '!'])).any(|name| {
            let mut leads = self.0.iter().filter_map(|it| name.strip_suffix(it));
            leads.any(|lead| lead.is_empty() || lead.ends_with('x'))
        })
    }
}

/// Each word of a condition, with the number that follows it, if any.
fn tests(condition: &str) -> FxHashSet<(&str, &str)> {
    let is_number = |word: &&str| word.starts_with(|it: char| it.is_ascii_digit());
    let pairs = words(condition).zip(words(condition).skip(1).chain([""]));
    let mut all = FxHashSet::default();
    for (word, next) in pairs.filter(|(word, _)| !is_number(word)) {
        // MLIR has several spellings for one test.
        match word {
            "isa" | "llvm" | "mlir" => {}
            "IndexType" => all.extend([("isIndex", "")]),
            "isSignlessIntOrIndex" => all.extend([("isSignlessInteger", ""), ("isIndex", "")]),
            _ => all.extend([(word, Some(next).filter(is_number).unwrap_or_default())]),
        }
    }
    all
}

fn spelling(test: &str, width: &str) -> Option<String> {
    Some(match (test.strip_prefix("is")?, width) {
        (name @ ("Index" | "BF16" | "TF32" | "F16" | "F32" | "F64" | "F80" | "F128"), _) => {
            name.to_lowercase()
        }
        (_, "") => return None,
        ("Integer" | "SignlessInteger", _) => format!("i{width}"),
        ("SignedInteger", _) => format!("si{width}"),
        ("UnsignedInteger", _) => format!("ui{width}"),
        _ => return None,
    })
}
