//! Declarative rewrite rules (DRR): what a pattern matches, and what it builds instead.
//!
//! ```no_run
//! # fn list(model: &tdr::ods::Model) -> Result<(), tdr::Error> {
//! for pattern in model.patterns()? {
//!     println!("{} rewrites {}", pattern.cpp_class(), pattern.root().name());
//! }
//! # Ok(())
//! # }
//! ```

mod defaults;
mod fit;
mod reader;
mod result;
mod source;
mod tree;

use std::cell::Cell;

pub(crate) use reader::{DIRECTIVES, EITHER, split_suffix};
pub use tree::{Binding, Bound, Condition, NativeCode, Node, NodeKind, Place, Symbol};
pub(crate) use tree::{BuildCall, Yield};

use super::{Model, Op};
use crate::diagnostic::{Diagnostic, Error, sort_by_place};
use crate::order::Order;
use crate::records::Record;

/// A def of the class `Pattern`, with its names resolved.
#[derive(Clone, Debug)]
pub struct Pattern<'m> {
    record: Record<'m>,
    cpp_class: String,
    root: &'m Op<'m>,
    source: Node<'m>,
    conditions: Vec<Condition<'m>>,
    results: Vec<Node<'m>>,
    supplemental: Vec<Node<'m>>,
    bindings: Vec<Binding<'m>>,
    benefit: u16,
}

impl<'m> Pattern<'m> {
    /// The def, for its name and its place.
    pub fn record(&self) -> Record<'m> {
        self.record
    }

    /// The C++ struct: the def's name, or `GeneratedConvertN` if it has none.
    pub fn cpp_class(&self) -> &str {
        &self.cpp_class
    }

    /// The op that is replaced.
    pub fn root(&self) -> &'m Op<'m> {
        self.root
    }

    /// What must match, from the root down.
    pub fn source(&self) -> &Node<'m> {
        &self.source
    }

    /// The further constraints on the matched names, in the order they are tested.
    pub fn conditions(&self) -> &[Condition<'m>] {
        &self.conditions
    }

    /// What is built, in order. [`Node::replaces`] tells the replacements from the auxiliary ones.
    pub fn results(&self) -> &[Node<'m>] {
        &self.results
    }

    /// What runs after the results are built, and before the root is replaced.
    pub fn supplemental(&self) -> &[Node<'m>] {
        &self.supplemental
    }

    /// The names, in the order they are bound.
    pub fn bindings(&self) -> &[Binding<'m>] {
        &self.bindings
    }

    /// The number of ops in the source, plus `addBenefit`.
    pub fn benefit(&self) -> u16 {
        self.benefit
    }
}

impl Model<'_> {
    /// All patterns, in the order that `populateWithGenerated` adds them: by name, with numbers
    /// compared as numbers.
    ///
    /// The error lists every ill-formed pattern.
    pub fn patterns(&self) -> Result<Vec<Pattern<'_>>, Error> {
        let (patterns, errors) = self.read_patterns();
        Error::if_any(errors).map(|()| patterns)
    }

    /// The well-formed patterns, and the first fault of each other one.
    pub(crate) fn read_patterns(&self) -> (Vec<Pattern<'_>>, Vec<Diagnostic>) {
        let mut records: Vec<_> = self.records.defs_of("Pattern").collect();
        // LLVM's instruction selection has a class of the same name.
        records.retain(|record| record.field("sourcePattern").is_some());
        records.order_by(Record::cmp_numeric);

        let (mut patterns, mut errors, mut unnamed) = (Vec::new(), Vec::new(), 0..);
        let work = Cell::new(0);
        for record in records.into_iter().take_while(|_| work.get() <= reader::MOST_WORK) {
            let number = record.is_anonymous().then(|| unnamed.next()).flatten();
            let cpp_class =
                number.map_or_else(|| record.name().to_owned(), |n| format!("GeneratedConvert{n}"));
            match reader::read(record, cpp_class, self, &work) {
                Ok(pattern) => patterns.push(pattern),
                Err(error) => errors.push(error),
            }
        }
        sort_by_place(&mut errors);
        errors.dedup();
        (patterns, errors)
    }
}
