//! Places that may use the `$name`, from which no evaluation has made a record.

use std::collections::BTreeSet;
use std::path::PathBuf;

use rustc_hash::FxHashSet;

use crate::ide::rename::Reason;
use crate::ide::spots::spots;
use crate::ide::trace::Trace;
use crate::ide::{Place, Workspace};
use crate::source::Span;
use crate::syntax::{Single, Tok, Token};

impl Workspace {
    /// Refuses if the name stands in text that is turned off, has an error or is read by no root,
    /// and that text is in a statement that changes or derives from one.
    pub(super) fn require_all_traced(
        &mut self,
        trace: &Trace,
        files: &BTreeSet<PathBuf>,
    ) -> Result<(), Reason> {
        let ((linked, scopes), reached) = (trace.linked(), trace.reached());
        let classes = FxHashSet::from_iter(scopes.iter().filter_map(|it| it.class.as_deref()));
        let home = |&spot: &usize| (&trace.place(spot).path, trace.spots[spot].statement);
        let homes = FxHashSet::from_iter(linked.iter().map(home));
        let paths = FxHashSet::from_iter(homes.iter().map(|it| it.0));
        for path in files {
            let may_matter = |text: &str| {
                text.contains(&trace.name)
                    && (paths.contains(path) || classes.iter().any(|it| text.contains(it)))
            };
            let Some(text) = self.text(path).filter(|it| may_matter(it)) else { continue };
            let file = Single::parse(path, text.as_bytes());
            let mut doubtful = spots(&file, &trace.name);
            doubtful.retain(|it| {
                !reached.contains(&Place { path: path.clone(), range: it.range.clone() })
            });
            if doubtful.is_empty() {
                continue;
            }
            let root = self.root_for(path);
            let analysis = self.glance_at(&root).map_err(|error| error.to_string())?;
            let mention = |token: &Token| analysis.mention_at(path, token.span.start as usize);
            for spot in doubtful {
                let (start, at) = (spot.statement, spot.range.start as u32);
                let whole = file.extent(start);
                let tokens =
                    &file.tokens()[file.index_at(start)..file.index_at(whole.end.max(start))];
                let mut errors = analysis.errors().flat_map(|error| error.places());
                let has_error = errors.any(|it| {
                    whole.range().contains(&it.range().start) && analysis.is_in(it, path)
                });
                let is_lost_class = |token: &Token| {
                    classes.contains(file.slice(token.span))
                        && mention(token).is_none_or(|class| {
                            has_error && trace.roots.contains(&root) && !class.is_definition()
                        })
                };
                let is_off = |stretch: &[Token]| {
                    stretch.len() < tokens.len()
                        && stretch.iter().any(|token| token.span.range().contains(&(at as usize)))
                        && stretch.iter().all(|it| it.kind != Tok::Name || mention(it).is_none())
                };
                if tokens.iter().any(is_lost_class)
                    || homes.contains(&(path, start))
                        && (has_error || tokens.split(|it| it.kind == Tok::Directive).any(is_off))
                {
                    return Err(format!(
                        "what `{}` means at {} is unknown: that text is turned off, has an error, \
                         or is read by no root",
                        trace.name,
                        file.locate(Span::new(at, at))
                    ));
                }
            }
        }
        Ok(())
    }
}
