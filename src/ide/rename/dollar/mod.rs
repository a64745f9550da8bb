//! Renames a `$name` in all ops, attributes, types and patterns that must change together.

mod meaning;
mod notice;
#[cfg(test)]
mod tests;
mod untraced;

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use super::{Reason, Renaming, require_among};
use crate::ide::spots::is_name;
use crate::ide::trace::Trace;
use crate::ide::{Place, Workspace};
use crate::ods::check::validity::identifier::is_keyword;
use crate::ods::pattern::split_suffix;
use crate::source::real_path;
use meaning::Meaning;
use notice::Notice;

const NO_NAME: &str = "there is no name here to rename";

impl Workspace {
    pub(super) fn prepare_dollar_rename(
        &mut self,
        path: &Path,
        offset: usize,
    ) -> Result<Range<usize>, Reason> {
        let path = real_path(path);
        let mut trace = self.start_trace(&path, offset).ok_or(NO_NAME)?;
        let root = self.root_for(&path);
        self.extend_trace(&mut trace, root, Some(&path)).map_err(|error| error.to_string())?;
        places_of(&trace).map(|_| trace.place(0).range.clone())
    }

    pub(super) fn rename_dollar(
        &mut self,
        path: &Path,
        offset: usize,
        new: &str,
    ) -> Result<Renaming, Reason> {
        let mut trace = self.start_trace(&real_path(path), offset).ok_or(NO_NAME)?;
        let unlisted = self.unlisted();
        self.complete_trace(&mut trace, |path| unlisted.roots_including(path).cloned().collect())
            .map_err(|error| error.to_string())?;
        let (places, old, new) =
            (places_of(&trace)?, &trace.name, new.strip_prefix('$').unwrap_or(new));
        if trace.linked().1.iter().all(|scope| scope.declaration.is_none()) {
            return Err(format!("`${old}` is not written in any dag that declares it"));
        } else if !is_name(new) || split_suffix(new).1.is_some() {
            return Err(format!("`${new}` cannot be a name"));
        } else if is_keyword(new) {
            return Err(format!("`{new}` is a keyword of C++, where mlir-tblgen would use it"));
        } else if new.starts_with('_') {
            return Err("ODS keeps the names that start with `_` for itself".into());
        }
        let mut own = self.project_files();
        own.extend(unlisted.files.iter().cloned());
        require_among(&own, &format!("${old}"), "used", &places)?;
        self.require_all_traced(&trace, &own)?;

        let mut before = Vec::new();
        for root in &trace.roots {
            before.push(Meaning::of(&*self.read_whole(root)?, [old, new]));
        }
        let _undo = self.buffers.suppose(&self.edited(&places, new));
        let mut notice = Notice::new([old, new]);
        for (root, meaning) in trace.roots.iter().zip(before) {
            let after = self.evaluate(root).map_err(|error| error.to_string())?;
            meaning.require_same(&after, [old, new])?.into_iter().for_each(|it| notice.add(it));
        }
        Ok(Renaming {
            places: places.into_iter().collect(),
            name: new.into(),
            notice: notice.finish(),
        })
    }
}

fn places_of(trace: &Trace) -> Result<BTreeSet<Place>, Reason> {
    let places =
        BTreeSet::from_iter(trace.linked().0.into_iter().map(|it| trace.place(it).clone()));
    match places.is_empty() {
        false => Ok(places),
        true if trace.spots[0].is_bare => Err(NO_NAME.into()),
        true => Err(format!(
            "this `${}` is no part of an op, attribute, type or pattern of MLIR: it may be a \
             builder's parameter, or its statement may have an error",
            trace.name
        )),
    }
}
