//! The evaluator, which turns parsed statements into records.
//!
//! Anonymous records are numbered as they are made, and those numbers reach generated files. So
//! the evaluator keeps LLVM's order. A class or multiclass is evaluated once, where it is defined,
//! with variables in place of its template arguments. Each use substitutes values for them.
//!
//! | Module | Job |
//! |---|---|
//! | `statement`, `expr` | read the syntax tree, and turn expressions into values |
//! | `ops` | computes the operators whose operands are known |
//! | `resolve` | substitutes values for variables |
//! | `draft`, `expand`, `finish` | build a record, copy it for loops and `defm`s, and store it |
//! | `budget`, `fault` | enforce the limits, and collect errors |
//! | `listen` | notes what each written name and expression means, for the editor and for stories |
//! | `resume`, `ancestors`, `story` | answer questions about a finished record, on demand |

mod ancestors;
mod budget;
mod draft;
mod expand;
mod explain;
mod expr;
mod fault;
mod finish;
mod guards;
pub(crate) mod listen;
mod ops;
mod recall;
mod relatives;
mod resolve;
mod resume;
mod scope;
mod statement;
mod story;
mod stuck;
mod typing;

use rustc_hash::FxHashMap;

pub(crate) use guards::Guards;

use crate::limits::Limits;
use crate::records::Origins;
use crate::records::store::{ClassId, DefId, Id, Store, TypeId};
use crate::syntax::ast::Block;
use fault::{Fallible, Fault};

/// The state of one evaluation. Give it the statements in order with [`Self::run`], and then take
/// the records with [`Self::finish`]. A clone goes on from the same point.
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
    /// While a question about a finished def is answered, that def. Look-ups by name see only
    /// the defs before it, as they did when it was made.
    horizon: Option<DefId>,
    /// The defs from this one on were made only to answer questions, so their names mean nothing.
    first_scratch_def: Option<DefId>,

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

    /// Evaluates top-level statements. [`Self::take_diagnostics`] then gives their errors.
    pub fn run(&mut self, statements: Block) {
        self.recall.is_paused = false;
        if let Err(fault) = self.block(statements) {
            self.report(fault);
        }
    }

    /// Roughly the bytes that the records so far take.
    pub fn bytes(&self) -> usize {
        let heard = self.listener.as_ref();
        let heard = heard.map(|it| size_of_val(&it.transcript.names[..]) + it.notes.bytes());
        self.store.footprint().1 + heard.unwrap_or(0)
    }

    /// Ends the run. It gives the records, the means to ask how they came about, and the names
    /// that a listener heard. Statements that failed, or depend on one that did, have left no def.
    pub fn finish(self) -> (Store, Box<dyn Origins>, listen::Transcript) {
        let Evaluator { store, class_extras, passes, anonymous_count, listener, .. } = self;
        let (transcript, notes) = listener.map(|it| (it.transcript, it.notes)).unwrap_or_default();
        let (notes, resumed) = (notes.into(), Default::default());
        let origins = resume::Suspended { class_extras, passes, anonymous_count, notes, resumed };
        (store, Box::new(origins), transcript)
    }

    fn intern(&mut self, text: &str) -> Id {
        self.store.values.string(text.as_bytes())
    }
}
