//! Where changes hit. For each change, the modules here name the words that a use would have, and
//! judge a use by what stands around that word.

mod bindings;
mod builders;
mod classes;
mod format;
mod ir;
mod messages;
mod methods;
mod narrowing;
mod own;
mod passes;
mod search;

use rustc_hash::FxHashMap;

use super::Reading;
use super::comparison::{Comparison, things};
use super::report::{Finding, Kind};
use super::scan::Files;
use super::text::{Rivals, short_name};
use super::upstream::Tree;
use crate::diagnostic::Diagnostic;
use crate::diff::Status;
use search::{Search, Setting};

/// `reading` is the new side of `own`.
pub(super) fn findings(
    [upstream, own]: [&Comparison; 2],
    reading: &Reading,
    trees: &[Tree; 2],
    files: &Files,
) -> Result<Vec<Finding>, Diagnostic> {
    let definitions = own::Definitions::of(reading);
    let mut ours = Vec::from_iter(things(own.documents()[1]).into_values());
    ours.retain(|it| definitions.has(it.location));
    let (mut rivals, mut passes) = (Rivals::default(), FxHashMap::default());
    for thing in &ours {
        let (namespace, name) = thing.cpp_class.rsplit_once("::").unwrap_or(("", thing.cpp_class));
        rivals.entry(short_name(name)).or_default().push(namespace);
        passes.extend(thing.pass.map(|it| (it.name.as_str(), it)));
    }
    let setting = Setting { trees, rivals, passes, ours };
    let mut search = Search::new(&setting);
    for (kind, comparison) in [(Kind::Mlir, upstream), (Kind::Own, own)] {
        search.kind = kind;
        messages::seek(&mut search, comparison.documents());
        let (changed, added) = comparison.changes();
        // A def of the project is missing only where it has a fault.
        for it in changed
            .into_iter()
            .filter(|it| kind == Kind::Mlir || it.change.status == Status::Changed)
        {
            search.removed = it.is_gone().then_some(&it.change.name);
            if it.old.pass.is_some() {
                passes::seek(&mut search, it);
                continue;
            }
            ir::seek(&mut search, it, comparison.documents());
            classes::seek(&mut search, it, &added);
            builders::seek(&mut search, it);
            methods::seek(&mut search, it);
            bindings::seek(&mut search, it);
            match kind {
                Kind::Own => own::seek(&mut search, it, &definitions, own.documents()),
                _ => own::seek_implementers(&mut search, it, &definitions),
            }
        }
        added
            .into_iter()
            .filter(|_| kind == Kind::Mlir)
            .for_each(|it| classes::seek_clash(&mut search, it));
    }
    search.run(files)
}
