//! The evaluator: from statements to records.
//!
//! Order is observable, because it numbers the anonymous records. So, as in LLVM, a class or
//! multiclass is evaluated once, symbolically, where it is defined, and each use substitutes
//! into the result. `expr` turns syntax into values, `ops` computes what is known, `resolve`
//! substitutes, and `draft`, `expand` and `finish` build records from values.

mod budget;
mod draft;
mod expand;
mod explain;
mod expr;
mod fault;
mod finish;
mod guards;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod listen;
mod ops;
mod recall;
mod relatives;
mod resolve;
mod scope;
mod statement;
mod stuck;
mod typing;

use rustc_hash::FxHashMap;

pub(crate) use guards::Guards;

use crate::limits::Limits;
use crate::records::store::{ClassId, DefId, Id, Store, TypeId};
use crate::syntax::ast::Block;
use fault::{Fallible, Fault};

#[derive(Clone, Default)]
pub(crate) struct Evaluator {
    store: Store,
    budget: budget::Budget,
    faults: fault::Faults,
    guards: guards::GuardState,
    passes: resolve::Passes,
    scopes: scope::Scopes,
    /// What encloses the statement being evaluated.
    context: statement::Context,

    type_aliases: FxHashMap<Id, TypeId>,
    multiclasses: FxHashMap<Id, expand::Multiclass>,
    /// The `NAME` variable, asserts and dumps of each class.
    class_extras: Vec<draft::ClassExtras>,

    /// The class or def whose body is being read, and which class it is.
    open_record: Option<(draft::Draft, Option<ClassId>)>,
    /// The def whose fields are being resolved for the last time.
    finishing: Option<DefId>,
    /// Whether values belong to a record, in which `!instances` waits until it is finished.
    in_record: bool,

    merges: draft::Merges,
    type_cache: typing::TypeCache,
    recall: recall::Recall,
    patterns: ops::Patterns,
    anonymous_count: usize,
    listener: Option<Box<listen::Listener>>,
}

impl Evaluator {
    pub fn new(limits: Limits, guards: Guards) -> Self {
        Evaluator {
            store: Store::new(limits),
            budget: budget::Budget::new(limits),
            guards: guards::GuardState::new(guards),
            ..Evaluator::default()
        }
    }

    /// Evaluates top-level statements. Errors wait in [`Self::take_diagnostics`].
    pub fn run(&mut self, statements: Block) {
        self.recall.is_paused = false;
        if let Err(fault) = self.block(statements) {
            self.report(fault);
        }
    }

    /// Roughly the bytes that the records so far take.
    pub fn bytes(&self) -> usize {
        let heard = self.listener.as_ref().map(|it| size_of_val(&it.transcript.names[..]));
        self.store.footprint().1 + heard.unwrap_or(0)
    }

    /// Statements that failed, and those that depend on them, have left no def.
    pub fn finish(self) -> (Store, listen::Transcript) {
        (self.store, self.listener.map(|listener| listener.transcript).unwrap_or_default())
    }

    fn intern(&mut self, text: &str) -> Id {
        self.store.values.string(text.as_bytes())
    }
}
