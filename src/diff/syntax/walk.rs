//! Runs a parser over all the texts that a printer can give.

use rustc_hash::FxHashSet;

use super::leaf::Leaf;
use crate::diff::Verdict;

/// A walk that takes more steps than this gives up.
const MOST_WORK: usize = 1 << 20;
const END: usize = 0;

/// The grammar of some text.
#[derive(Clone)]
pub(super) enum Node<'a> {
    Leaf(Leaf<'a>),
    Sequence(Vec<Node<'a>>),
    /// A parser takes the first that fits the next leaf, and never goes back.
    Choice(Vec<Node<'a>>),
    /// Items in this order, with the separator, which may be empty, between those that are there.
    /// Each comes with whether it must be there.
    List(&'a str, Vec<(Node<'a>, bool)>),
    /// Any number of the items, in any order.
    Bag(&'a str, Vec<Node<'a>>),
}

impl<'a> Node<'a> {
    pub const NOTHING: Self = Node::Sequence(Vec::new());

    pub fn word(text: &'a str) -> Self {
        Node::Leaf(Leaf::Word(text))
    }

    pub fn optional(self) -> Self {
        Node::Choice(vec![self, Node::NOTHING])
    }

    pub fn between(self, open: &'a str, close: &'a str) -> Self {
        Node::Sequence(vec![Node::word(open), self, Node::word(close)])
    }

    /// One of its texts, for people.
    pub fn example(&self) -> String {
        let all: Vec<_> = match self {
            Node::Leaf(leaf) => return leaf.example(),
            Node::Sequence(items) => items.iter().map(Node::example).collect(),
            Node::Choice(items) | Node::Bag(_, items) => {
                items.iter().take(1).map(Node::example).collect()
            }
            Node::List(_, items) => items.iter().take(1).map(|it| it.0.example()).collect(),
        };
        all.join(" ").replace(" <", "<").replace("< ", "<").replace(" >", ">")
    }
}

enum Step<'n, 'a> {
    End,
    /// The leaf, and the step that follows it.
    Take(&'n Leaf<'a>, usize),
    Separator(Leaf<'a>, usize),
    Fork(Vec<usize>),
}

struct Graph<'n, 'a>(Vec<Step<'n, 'a>>);

impl<'n, 'a> Graph<'n, 'a> {
    fn new(node: &'n Node<'a>) -> (Self, usize) {
        let mut graph = Graph(vec![Step::End]);
        let start = graph.add(node, END);
        (graph, start)
    }

    fn push(&mut self, step: Step<'n, 'a>) -> usize {
        self.0.push(step);
        self.0.len() - 1
    }

    fn separated(&mut self, separator: &'a str, next: usize) -> usize {
        if separator.is_empty() {
            next
        } else {
            self.push(Step::Separator(Leaf::Word(separator), next))
        }
    }

    /// Gives the first step of the node, whose last steps lead to `next`.
    fn add(&mut self, node: &'n Node<'a>, next: usize) -> usize {
        match node {
            Node::Leaf(leaf) => self.push(Step::Take(leaf, next)),
            Node::Sequence(items) => items.iter().rfold(next, |next, item| self.add(item, next)),
            Node::Choice(items) => {
                let starts = items.iter().map(|item| self.add(item, next)).collect();
                self.push(Step::Fork(starts))
            }
            Node::List(separator, items) => {
                // Where the rest of the list starts if nothing came before it, and if something did.
                let (mut first, mut later) = (next, next);
                for (item, is_required) in items.iter().rev() {
                    let start = self.add(item, later);
                    let separated = self.separated(separator, start);
                    (first, later) = match is_required {
                        true => (start, separated),
                        false => (
                            self.push(Step::Fork(vec![start, first])),
                            self.push(Step::Fork(vec![separated, later])),
                        ),
                    };
                }
                first
            }
            Node::Bag(separator, items) => {
                let later = self.push(Step::End);
                let starts = items.iter().map(|item| self.add(item, later)).collect();
                let any = self.push(Step::Fork(starts));
                self.0[later] = Step::Fork(vec![self.separated(separator, any), next]);
                self.push(Step::Fork(vec![any, next]))
            }
        }
    }

    /// What can come next, in the order in which a parser tries it. `None` is the end of the text.
    fn next(&self, from: usize, work: &mut usize) -> Vec<Option<(&Leaf<'a>, usize)>> {
        let (mut found, mut open, mut seen) = (Vec::new(), vec![from], FxHashSet::default());
        while let Some(at) = open.pop() {
            *work += 1;
            match &self.0[at] {
                _ if !seen.insert(at) => {}
                Step::End => found.push(None),
                &Step::Take(leaf, next) => found.push(Some((leaf, next))),
                Step::Separator(leaf, next) => found.push(Some((leaf, *next))),
                Step::Fork(ways) => open.extend(ways.iter().rev()),
            }
        }
        found
    }
}

/// The gravest verdict for any printed text. `reads` judges whether the parser's leaf, which comes
/// second, reads the printed one.
pub(super) fn verdict<'a>(
    printed: &Node<'a>,
    parsed: &Node<'a>,
    reads: impl Fn(&Leaf<'a>, &Leaf<'a>) -> Verdict,
) -> Verdict {
    let ((texts, text_start), (parser, parser_start)) = (Graph::new(printed), Graph::new(parsed));
    let (mut open, mut seen) = (vec![(text_start, parser_start)], FxHashSet::default());
    let (mut gravest, mut work) = (Verdict::Harmless, 0);
    while let Some((in_text, in_parser)) = open.pop() {
        let ways = parser.next(in_parser, &mut work);
        for token in texts.next(in_text, &mut work) {
            work += ways.len();
            let judged = ways.iter().map(|way| match (token, *way) {
                (None, None) => (Verdict::Harmless, None),
                (Some((old, after_old)), Some((new, after_new))) => {
                    (reads(old, new), Some((after_old, after_new)))
                }
                _ => (Verdict::Breaks, None),
            });
            let (verdict, after) = judged.min_by_key(|it| it.0).unwrap_or((Verdict::Breaks, None));
            // Nothing tells how much text C++ writes or reads.
            let is_custom = |it: &Option<(&Leaf, usize)>| matches!(it, Some((Leaf::Custom(..), _)));
            if verdict != Verdict::Breaks {
                gravest = gravest.max(verdict);
                open.extend(after.filter(|&pair| seen.insert(pair)));
            } else if is_custom(&token) || ways.iter().any(is_custom) {
                gravest = Verdict::Unknown;
            } else {
                return Verdict::Breaks;
            }
        }
        if work > MOST_WORK {
            return Verdict::Unknown;
        }
    }
    gravest
}
