//! The steps by which a constructor puts its text together. Parameters are named by position.

use super::class::{KEYWORD_END, escape};
use crate::ods::format::is_keyword;
use crate::order::Order;

#[derive(Clone)]
pub(crate) enum Step {
    /// Adds words, which are joined by spaces.
    Write(Vec<Word>),
    If {
        any_of: Vec<Test>,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    /// Sets what [`Word::Separator`] is from here on.
    Separate(&'static str),
    /// Raises an error: the parameter's name, and then this text.
    Refuse(usize, &'static str),
}

#[derive(Clone)]
pub(crate) enum Word {
    Text(String),
    /// The text of an argument.
    Value(usize),
    /// A comma, or nothing before the first entry of a `struct`.
    Separator,
    /// Raises an error if the next word matches, since MLIR would take it for this parameter.
    Guard(usize, Lookahead),
}

/// Compares the text of an argument.
#[derive(Clone)]
pub(crate) struct Test {
    pub parameter: usize,
    pub is_equal: bool,
    pub expected: Expected,
}

#[derive(Clone)]
pub(crate) enum Expected {
    /// The argument has no text.
    Nothing,
    Text(String),
    /// What the language makes of the argument's default.
    OfDefault,
}

/// What MLIR's parser would consume if it came next.
#[derive(Clone)]
pub(crate) enum Lookahead {
    Token(String),
    Integer,
    /// Anything but a token that only separates or closes.
    Value,
    /// The same, but only a few keywords start an attribute.
    Attribute,
}

/// The characters with which no value starts.
const NO_VALUE: &str = ",:|=>)]}<*+?";

/// How the keywords begin that start one of MLIR's own attributes or types.
const BUILTIN_STARTS: &str = "affine_ array bf1 complex dense distinct f1 f3 f4 f6 f8 false index \
    loc memref none sparse strided tensor tf3 token true tuple unit vector";

impl Lookahead {
    /// A regular expression for the start of a word.
    pub fn pattern(&self) -> String {
        match self {
            Lookahead::Token(token) if is_keyword(token) => escape(token) + KEYWORD_END,
            Lookahead::Token(token) => escape(token),
            Lookahead::Integer => format!(r"[-\d]|(?:true|false){KEYWORD_END}"),
            Lookahead::Value => format!("[^{}]", escape(NO_VALUE)),
            Lookahead::Attribute => {
                let starts = BUILTIN_STARTS.replace(' ', "|");
                format!(r"[^A-Za-z_{}]|[su]?i\d|{starts}", escape(NO_VALUE))
            }
        }
    }

    /// Whether it may match the next word: one that starts with a token, or for `None` a value.
    fn may_match(&self, next: Option<&str>) -> bool {
        let may_be_value = |token: &str| !token.starts_with(|first| NO_VALUE.contains(first));
        match (self, next) {
            (Lookahead::Token(token), Some(next)) => token == next,
            (Lookahead::Token(token), None) => may_be_value(token),
            (Lookahead::Integer, Some(next)) => ["-", "true", "false"].contains(&next),
            (_, next) => next.is_none_or(may_be_value),
        }
    }
}

/// The tokens that may come next. `None` stands for any value.
type Next = Vec<Option<String>>;

/// Drops the guards that cannot match and the branches that do nothing, and joins fixed texts.
/// Fails with the parameter whose guard always matches.
pub(super) fn simplify(steps: Vec<Step>) -> Result<Vec<Step>, usize> {
    simplify_before(steps, &mut Next::new(), true)
}

fn simplify_before(steps: Vec<Step>, next: &mut Next, is_sure: bool) -> Result<Vec<Step>, usize> {
    // Both the steps and their words are in reverse order until the end.
    let mut kept = Vec::new();
    for step in steps.into_iter().rev() {
        match step {
            Step::Write(words) => {
                for word in words.into_iter().rev() {
                    if is_needed(&word, next, is_sure)? {
                        prepend(&mut kept, word);
                    }
                }
            }
            Step::If { any_of, then, otherwise } => {
                let mut other = next.clone();
                let then = simplify_before(then, next, false)?;
                let otherwise = simplify_before(otherwise, &mut other, false)?;
                next.append(&mut other);
                next.order();
                next.dedup();
                if !then.is_empty() || !otherwise.is_empty() {
                    kept.push(Step::If { any_of, then, otherwise });
                }
            }
            Step::Separate(_) | Step::Refuse(..) => kept.push(step),
        }
    }
    kept.reverse();
    for step in &mut kept {
        if let Step::Write(words) = step {
            words.reverse();
        }
    }
    Ok(kept)
}

/// Also makes `next` what may come before this word.
fn is_needed(word: &Word, next: &mut Next, is_sure: bool) -> Result<bool, usize> {
    match word {
        Word::Text(text) if text.is_empty() => return Ok(false),
        Word::Text(text) => *next = vec![Some(text.clone())],
        // Either may be empty.
        Word::Value(_) => next.push(None),
        Word::Separator => next.push(Some(",".to_owned())),
        Word::Guard(parameter, lookahead) => {
            let may_match = next.iter().any(|it| lookahead.may_match(it.as_deref()));
            let is_certain = is_sure && may_match && matches!(next[..], [Some(_)]);
            return if is_certain { Err(*parameter) } else { Ok(may_match) };
        }
    }
    Ok(true)
}

fn prepend(reversed: &mut Vec<Step>, word: Word) {
    let Some(Step::Write(words)) = reversed.last_mut() else {
        return reversed.push(Step::Write(vec![word]));
    };
    match (words.last_mut(), word) {
        (Some(Word::Text(after)), Word::Text(text)) => *after = format!("{text} {after}"),
        (_, word) => words.push(word),
    }
}
