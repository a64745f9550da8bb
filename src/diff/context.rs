//! What the comparison of one thing needs to know of both sides as wholes.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::catalog::Catalog;
use super::constraint::Constraints;
use super::details::{Both, Details};
use super::{Caller, Verdict};
use crate::document::AttrOrTypeDef;

/// How deep attributes within attributes are followed. A deeper change is told only at its own def.
const DEEPEST: usize = 16;

/// Compares the parameters and formats of two defs.
type CompareDefs = fn(Both<AttrOrTypeDef>, &Context, &mut Details);

pub(super) struct Context<'a> {
    pub catalogs: Both<'a, Catalog<'a>>,
    pub constraints: Constraints<'a>,
    compare_defs: CompareDefs,
    /// By the C++ classes of an old and a new def.
    def_verdicts: RefCell<FxHashMap<[String; 2], Verdict>>,
    depth: Cell<usize>,
}

impl<'a> Context<'a> {
    pub fn new(catalogs: Both<'a, Catalog<'a>>, compare_defs: CompareDefs) -> Self {
        let (def_verdicts, depth) = Default::default();
        Context {
            catalogs,
            constraints: Constraints::new(catalogs),
            compare_defs,
            def_verdicts,
            depth,
        }
    }

    /// The verdict for the text that follows the name of an attribute or a type.
    pub fn def_verdict(&self, both: Both<AttrOrTypeDef>) -> Verdict {
        let key = both.map(|it| it.cpp_class.clone());
        let known = self.def_verdicts.borrow().get(&key).copied();
        if known.is_some() || self.depth.get() == DEEPEST {
            return known.unwrap_or(Verdict::Harmless);
        }
        // A def that holds itself adds nothing to its own verdict.
        self.def_verdicts.borrow_mut().insert(key.clone(), Verdict::Harmless);
        let mut details = Details::default();
        self.depth.update(|depth| depth + 1);
        (self.compare_defs)(both, self, &mut details);
        self.depth.update(|depth| depth - 1);
        let verdict = details.impact().verdict_for(Caller::Ir);
        self.def_verdicts.borrow_mut().insert(key, verdict);
        verdict
    }
}
