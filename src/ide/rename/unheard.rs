//! Places that may use the name, where no evaluation has told what it means.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Reason;
use super::unlisted::Unlisted;
use crate::ide::navigate::Search;
use crate::ide::{Place, SymbolKind, Workspace};
use crate::project::Root;
use crate::source::Span;
use crate::syntax::{Single, Tok, Token};

impl Workspace {
    /// Refuses if the name stands in text that no root evaluates.
    pub(super) fn require_all_heard(
        &mut self,
        search: &Search,
        unlisted: &Unlisted,
        heard: &FxHashSet<Place>,
        is_searched: impl Fn(&Root) -> bool,
    ) -> Result<(), Reason> {
        let (name, mut files) = (&search.name, self.project_files());
        let reached = unlisted.files_read_by(&is_searched);
        let is_read = |path: &PathBuf| search.files.contains(path) || reached.contains(path);
        files.extend(unlisted.files.iter().filter(|it| is_read(it)).cloned());
        files.extend(unlisted.lone_files().cloned());
        for path in &files {
            let Some(text) = self.text(path).filter(|it| it.contains(name)) else { continue };
            let file = Single::parse(path, text.as_bytes());
            let tokens = Vec::from_iter(file.tokens().iter().filter(|it| !it.kind.is_trivia()));
            let mut uses = possible_uses(search, path, &file, &tokens);
            // A directive may turn off the include of a whole file.
            if !is_read(path) && !self.roots_including(path).iter().any(&is_searched) {
                self.require_other_meaning(name, path, &file, &uses)?;
                continue;
            }
            // Its class or multiclass may have no use yet, which would show the fault.
            for call in tokens.windows(3).filter(|_| search.kind == SymbolKind::Def) {
                if [call[0].kind, call[1].kind] == [Tok::Greater, Tok::OpenParen]
                    && file.slice(call[2].span) == format!("\"{name}\"")
                {
                    return Err(format!(
                        "`{name}` stands in a string at {}",
                        file.locate(call[2].span)
                    ));
                }
            }
            uses.retain(|span| !heard.contains(&Place { path: path.clone(), range: span.range() }));
            if let Some(&span) = uses.first() {
                return Err(format!(
                    "what `{name}` means at {} is unknown: that text is turned off, or has an error",
                    file.locate(span)
                ));
            }
        }
        Ok(())
    }

    /// For a file that does not read the definition. If it fails for want of names, it may be a
    /// fragment that a build includes in a way that tdr cannot see, and the name may be this one.
    fn require_other_meaning(
        &mut self,
        name: &str,
        path: &Path,
        file: &Single,
        uses: &[Span],
    ) -> Result<(), Reason> {
        if uses.is_empty() {
            return Ok(());
        }
        let root = self.root_for(path);
        let analysis = self.glance_at(&root).map_err(|error| error.to_string())?;
        if analysis.errors().next().is_none() {
            return Ok(());
        }
        let is_known = |span: &Span| {
            analysis.mention_at(path, span.start as usize).is_some_and(|it| it.name() == name)
        };
        uses.iter().find(|span| !is_known(span)).map_or(Ok(()), |&span| {
            Err(format!(
                "what `{name}` means at {} is unknown: no root includes both that file and the \
                 definition",
                file.locate(span)
            ))
        })
    }
}

/// Where the name is written so that it could mean what is sought.
fn possible_uses(search: &Search, path: &Path, file: &Single, tokens: &[&Token]) -> Vec<Span> {
    let definition = Some(&search.definition).filter(|it| it.path == path);
    // The scope of a local name lies within its top-level statement.
    let home = definition.and_then(|it| file.statement_start(it.range.start));
    let home = home.map(|start| start..file.extent(start).end);
    let is_name = |token: &Token| token.kind == Tok::Name && file.slice(token.span) == search.name;
    let may_be_use = |&index: &usize| {
        let before = index.checked_sub(1).map(|index| tokens[index].kind);
        let is_at_home = home.as_ref().is_some_and(|it| it.contains(&tokens[index].span.start));
        match search.kind {
            SymbolKind::Field => true,
            SymbolKind::Argument | SymbolKind::Iterator | SymbolKind::Variable if is_at_home => {
                true
            }
            SymbolKind::Iterator => false,
            SymbolKind::Argument => {
                matches!(before, Some(Tok::Less | Tok::Comma))
                    && tokens.get(index + 1).is_some_and(|it| it.kind == Tok::Equals)
            }
            // To the right of `#`, a global name is only text.
            _ => before != Some(Tok::Paste),
        }
    };
    let names = (0..tokens.len()).filter(|&index| is_name(tokens[index]));
    names.filter(may_be_use).map(|index| tokens[index].span).collect()
}
