//! Patterns with `\1` to `\9`, which no automaton can match.
//!
//! `regex-syntax` parses them, with each back-reference spelled as a named group. Matching tries
//! one way after another, on a stack of its own, and pays for every step.

use std::ops::Range;
use std::rc::Rc;

use regex_syntax::hir::{Class, Hir, HirKind, Look, Repetition};

use crate::eval::Fallible;

const OPENING: &str = "(?P<r";
/// A way that is kept for later takes memory too.
const STEPS_PER_TASK: usize = 64;

/// Stands for `\group`. `unique` differs between the references of one pattern.
pub(super) fn spelling(group: u8, unique: usize) -> String {
    format!("{OPENING}{group}_{unique}>.)")
}

pub(super) fn is_in(translated: &str) -> bool {
    translated.contains(OPENING)
}

pub(super) struct Backtracker {
    tree: Hir,
    /// The parser's index of each group that the user wrote. It counts the references too.
    groups: Vec<u32>,
}

#[derive(Clone, Copy)]
enum Task<'p> {
    Match(&'p Hir),
    /// Ends the group with this number, which started at this position.
    Close(usize, usize),
    /// Goes on after so many rounds, the last of which started at this position.
    Repeat(&'p Repetition, u32, usize),
    Sequence(&'p [Hir]),
}

/// A list that shares its tail. It is no longer than the pattern is deep.
struct Tasks<'p>(Task<'p>, Option<Rc<Tasks<'p>>>);

/// One way to go on.
#[derive(Clone, Default)]
struct Way<'p> {
    at: usize,
    tasks: Option<Rc<Tasks<'p>>>,
    captured: Rc<[Option<Range<usize>>; 9]>,
}

impl<'p> Way<'p> {
    fn first(mut self, task: Task<'p>) -> Self {
        self.tasks = Some(Rc::new(Tasks(task, self.tasks.take())));
        self
    }
}

impl Backtracker {
    pub fn new(translated: &str, tree: Hir) -> Result<Self, String> {
        let mut groups = Vec::new();
        // Any other parenthesis is spelled `\x28`.
        for ((at, _), index) in translated.match_indices('(').zip(1..) {
            match translated[at..].strip_prefix(OPENING).map(group_of) {
                None => groups.push(index),
                Some(group) if group < groups.len() => {}
                Some(group) => return Err(format!("no group comes before `\\{}`", group + 1)),
            }
        }
        groups.truncate(9);
        Ok(Backtracker { tree, groups })
    }

    pub fn is_match(&self, text: &[u8], spend: &dyn Fn(usize) -> Fallible<()>) -> Fallible<bool> {
        for at in 0..=text.len() {
            let mut ways = vec![Way { at, ..Way::default() }.first(Task::Match(&self.tree))];
            while let Some(mut way) = ways.pop() {
                let Some(tasks) = way.tasks.take() else { return Ok(true) };
                way.tasks = tasks.1.clone();
                let waiting = ways.len();
                let bytes_read = self.advance(tasks.0, way, text, &mut ways);
                spend(STEPS_PER_TASK * (ways.len() - waiting).max(1) + bytes_read / 8)?;
            }
        }
        Ok(false)
    }

    /// Adds the ways that follow from one task, and gives the bytes that it may have compared.
    fn advance<'p>(
        &self,
        task: Task<'p>,
        mut way: Way<'p>,
        text: &[u8],
        ways: &mut Vec<Way<'p>>,
    ) -> usize {
        let at = way.at;
        let mut expect = |way: Way<'p>, bytes: &[u8]| {
            ways.extend(text[at..].starts_with(bytes).then(|| Way { at: at + bytes.len(), ..way }));
            bytes.len()
        };
        match task {
            Task::Sequence([]) => ways.push(way),
            Task::Sequence([first, rest @ ..]) => {
                ways.push(way.first(Task::Sequence(rest)).first(Task::Match(first)));
            }
            Task::Close(group, start) => {
                Rc::make_mut(&mut way.captured)[group] = Some(start..at);
                ways.push(way);
            }
            Task::Repeat(repetition, rounds, start) => {
                let is_enough = rounds >= repetition.min;
                ways.extend(is_enough.then(|| way.clone()));
                // After a round that matched nothing, more would change nothing.
                let is_stuck = is_enough && rounds > 0 && start == at;
                if !is_stuck && repetition.max.is_none_or(|most| rounds < most) {
                    let way = way.first(Task::Repeat(repetition, rounds + 1, at));
                    ways.push(way.first(Task::Match(&repetition.sub)));
                }
            }
            Task::Match(tree) => match tree.kind() {
                HirKind::Empty => ways.push(way),
                HirKind::Literal(literal) => return expect(way, &literal.0),
                HirKind::Class(class) if text.get(at).is_some_and(|&byte| holds(class, byte)) => {
                    ways.push(Way { at: at + 1, ..way });
                }
                HirKind::Class(_) => {}
                HirKind::Look(look) => ways.extend(is_at(*look, text, at).then_some(way)),
                HirKind::Repetition(repeated) => {
                    ways.push(way.first(Task::Repeat(repeated, 0, at)))
                }
                HirKind::Concat(parts) => ways.push(way.first(Task::Sequence(parts))),
                HirKind::Alternation(arms) => {
                    ways.extend(arms.iter().map(|arm| way.clone().first(Task::Match(arm))));
                }
                HirKind::Capture(capture) => match &capture.name {
                    Some(name) => {
                        let captured = way.captured[group_of(&name[1..])].clone();
                        return captured.map_or(0, |range| expect(way, &text[range]));
                    }
                    None => {
                        if let Ok(group) = self.groups.binary_search(&capture.index) {
                            way = way.first(Task::Close(group, at));
                        }
                        ways.push(way.first(Task::Match(&capture.sub)));
                    }
                },
            },
        }
        0
    }
}

/// The group, counted from 0, whose digit starts the text.
fn group_of(digits: &str) -> usize {
    usize::from(digits.as_bytes()[0] - b'1')
}

fn holds(class: &Class, byte: u8) -> bool {
    match class {
        Class::Bytes(class) => {
            class.iter().any(|range| (range.start()..=range.end()).contains(&byte))
        }
        Class::Unicode(class) => {
            class.iter().any(|range| (range.start()..=range.end()).contains(&char::from(byte)))
        }
    }
}

fn is_at(look: Look, text: &[u8], at: usize) -> bool {
    let is_word = |byte: Option<&u8>| byte.is_some_and(|&byte| regex_syntax::is_word_byte(byte));
    let (follows_word, starts_word) = (is_word(text[..at].last()), is_word(text.get(at)));
    match look {
        Look::Start => at == 0,
        Look::End => at == text.len(),
        Look::WordStartAscii => starts_word && !follows_word,
        _ => follows_word && !starts_word,
    }
}
