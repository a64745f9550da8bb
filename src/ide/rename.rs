//! Giving something another name.
//!
//! A name can also be pasted together or stand in a string, and the new one can hide another. So
//! each root that could notice is evaluated with the edits made, and must come out the same.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::ops::Range;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::navigate::Search;
use super::{Analysis, Mention, Place, SymbolKind, Workspace};
use crate::project::{Project, Root};
use crate::records::store::ClassId;
use crate::syntax::{Single, Tok};
use crate::{Diagnostic, Record, Severity, Value};

/// Why a rename is refused.
type Reason = String;

impl Workspace {
    /// The name at `offset`, unless a glance shows that it cannot be changed.
    pub fn prepare_rename(&mut self, path: &Path, offset: usize) -> Result<Range<usize>, Reason> {
        let analysis = self.analysis(path).map_err(|error| error.to_string())?;
        Ok(self.renamable(&analysis, path, offset)?.location().range())
    }

    fn renamable<'a>(
        &mut self,
        analysis: &'a Analysis,
        path: &Path,
        offset: usize,
    ) -> Result<Mention<'a>, Reason> {
        let mention = analysis.mention_at(path, offset).ok_or("there is no name here to rename")?;
        let (name, definition) = (mention.name(), mention.definition());
        if definition.text() != name && !mention.heard.is_piece {
            return Err(format!("the name `{name}` is pasted together, at {definition}"));
        }
        self.require_own(name, "defined", [&analysis.place(&definition)])?;
        Ok(mention)
    }

    fn require_own<'p>(
        &mut self,
        name: &str,
        verb: &str,
        places: impl IntoIterator<Item = &'p Place>,
    ) -> Result<(), Reason> {
        let own = self.project_files();
        places.into_iter().find(|place| !own.contains(&place.path)).map_or(Ok(()), |place| {
            Err(format!("`{name}` is {verb} outside the project, in {}", place.path.display()))
        })
    }

    /// The places where the new name is to be written.
    pub fn rename(&mut self, path: &Path, offset: usize, new: &str) -> Result<Vec<Place>, Reason> {
        // No editor may have told of a file that is new, or that has a new include.
        self.projects().values_mut().for_each(Project::forget_disk);
        let analysis = self.analysis(path).map_err(|error| error.to_string())?;
        let mut search = Search::new(self.renamable(&analysis, path, offset)?);
        let old = search.name.clone();
        let written = Single::parse(path, new);
        let is_name = matches!(written.tokens(), [it] if it.kind == Tok::Name && written.slice(it.span) == new);
        if !is_name || new == "NAME" {
            return Err(format!("`{new}` cannot be a name"));
        }

        let (mut before, mut heard) = (IndexMap::<Root, Outcome>::new(), FxHashSet::default());
        let (mut pending, mut searched) =
            (vec![self.root_for(&super::real_path(path))], BTreeSet::new());
        while let Some(root) = pending.pop() {
            if before.contains_key(&root) {
                continue;
            }
            let analysis = self.glance_at(&root).map_err(|error| error.to_string())?;
            if analysis.stopped_early() {
                let root = root.path().display();
                return Err(format!("errors keep {root} from being read to its end"));
            }
            search.add(&analysis);
            let namesakes = analysis.mentions().filter(|it| it.name() == old);
            heard.extend(namesakes.map(|it| analysis.place(&it.location())));
            before.insert(root, Outcome::of(&analysis, [&old, new]));
            if pending.iter().all(|root| before.contains_key(root)) {
                for place in search.places().iter().filter(|it| searched.insert(it.path.clone())) {
                    pending.extend(self.roots_including(&place.path));
                }
            }
        }
        let places = search.places();
        self.require_own(&old, "used", &places)?;
        self.require_all_heard(&search, &heard, |root| before.contains_key(root))?;

        let edited = self.edited(&places, new);
        self.supposing(&edited, |this| {
            before.iter().try_for_each(|(root, outcome)| {
                let after = this.evaluate(root).map_err(|error| error.to_string())?;
                outcome.require_same(&after, [&old, new])
            })
        })?;
        Ok(places.into_iter().collect())
    }

    /// Refuses if the name stands in text that no root evaluates.
    fn require_all_heard(
        &mut self,
        search: &Search,
        heard: &FxHashSet<Place>,
        is_searched: impl Fn(&Root) -> bool,
    ) -> Result<(), Reason> {
        let name = &search.name;
        for path in &self.project_files() {
            let Some(text) = self.text(path).filter(|it| it.contains(name)) else { continue };
            // A directive may turn off the include of a whole file.
            if !search.files.contains(path) && !self.roots_including(path).iter().any(&is_searched)
            {
                continue;
            }
            let file = Single::parse(path, text.as_bytes());
            let tokens = Vec::from_iter(file.tokens().iter().filter(|it| !it.kind.is_trivia()));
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
            let definition = Some(&search.definition).filter(|it| it.path == *path);
            let home = definition.and_then(|it| statement_around(&file, it.range.start));
            for (index, pair) in tokens.windows(2).enumerate() {
                let span = pair[1].span;
                if pair[1].kind != Tok::Name || file.slice(span) != name {
                    continue;
                }
                let is_at_home = home.as_ref().is_some_and(|it| it.contains(&span.start));
                let may_be_use = match search.kind {
                    SymbolKind::Field => true,
                    SymbolKind::Argument | SymbolKind::Iterator | SymbolKind::Variable
                        if is_at_home =>
                    {
                        true
                    }
                    SymbolKind::Iterator => false,
                    SymbolKind::Argument => {
                        matches!(pair[0].kind, Tok::Less | Tok::Comma)
                            && tokens.get(index + 2).is_some_and(|it| it.kind == Tok::Equals)
                    }
                    // To the right of `#`, a global name is only text.
                    _ => pair[0].kind != Tok::Paste,
                };
                let range = span.start as usize..span.end as usize;
                if may_be_use && !heard.contains(&Place { path: path.clone(), range }) {
                    return Err(format!(
                        "what `{name}` means at {} is unknown: that text is turned off, or has an error",
                        file.locate(span)
                    ));
                }
            }
        }
        Ok(())
    }

    fn edited(&self, places: &BTreeSet<Place>, new: &str) -> Vec<(PathBuf, String)> {
        let mut texts = IndexMap::<PathBuf, String>::new();
        for Place { path, range } in places.iter().rev() {
            let saved = || self.text(path).as_deref().cloned().unwrap_or_default();
            let text = texts.entry(path.clone()).or_insert_with(saved);
            if text.get(range.clone()).is_some() {
                text.replace_range(range.clone(), new);
            }
        }
        texts.into_iter().collect()
    }
}

/// The top-level statement that holds the offset, and with it the scope of any local name there.
fn statement_around(file: &Single, offset: usize) -> Option<Range<u32>> {
    let starts = file.statements().iter().map(|statement| statement.span.start);
    let whole = file.extent(starts.filter(|&start| start as usize <= offset).max()?);
    Some(whole.start..whole.end)
}

/// All of an evaluation that a rename must keep.
struct Outcome {
    errors: FxHashSet<(PathBuf, usize)>,
    /// For each mention, the first that means the same.
    meanings: Vec<usize>,
    /// Hashes of the text of each record and `defvar`, with both names blotted out.
    records: Vec<u64>,
    variables: Vec<u64>,
}

impl Outcome {
    fn of(analysis: &Analysis, mut names: [&str; 2]) -> Self {
        let mut firsts = FxHashMap::default();
        let first =
            |(index, it): (usize, Mention)| *firsts.entry(it.defining_span()).or_insert(index);
        names.sort_by_key(|name| name.len());
        let hash = |text: String| {
            FxBuildHasher.hash_one(text.replace(names[1], "\0").replace(names[0], "\0"))
        };
        Outcome {
            errors: errors(analysis).map(line_of).collect(),
            meanings: analysis.mentions().enumerate().map(first).collect(),
            records: records(analysis).map(|it| hash(it.to_string())).collect(),
            variables: variables(analysis).map(|it| hash(it.1.to_string())).collect(),
        }
    }

    fn require_same(&self, after: &Analysis, [old, new]: [&str; 2]) -> Result<(), Reason> {
        if let Some(error) = errors(after).find(|&it| !self.errors.contains(&line_of(it))) {
            let place = error.location().map(|it| format!(" at {it}")).unwrap_or_default();
            let cause = match error.message().contains(old) && !error.message().contains(new) {
                true => {
                    format!("a name with `{old}` in it is pasted together or stands in a string")
                }
                false => format!("the name `{new}` would cause an error"),
            };
            return Err(format!("{cause}{place}: after the rename, {}", error.message()));
        }
        let now = Outcome::of(after, [old, new]);
        if let Some(index) = first_difference(&self.meanings, &now.meanings) {
            let place = after.mentions().nth(index).map(|it| format!(" at {}", it.location()));
            return Err(format!(
                "the name `{new}` would clash with another{}",
                place.unwrap_or_default()
            ));
        }
        if let Some(index) = first_difference(&self.variables, &now.variables)
            && let Some((variable, _)) = variables(after).nth(index)
        {
            return Err(depends(&format!("`{}` at {}", variable.name(), variable.location()), old));
        }
        first_difference(&self.records, &now.records).map_or(Ok(()), |index| {
            let record =
                records(after).nth(index).map(|it| format!("`{}` at {}", it.name(), it.location()));
            Err(depends(record.as_deref().unwrap_or("which records exist"), old))
        })
    }
}

fn depends(what: &str, name: &str) -> Reason {
    format!("more than the name would change: {what} depends on how `{name}` is spelled")
}

fn variables(analysis: &Analysis) -> impl Iterator<Item = (Mention<'_>, Value<'_>)> {
    let all = analysis.mentions().filter(|it| it.kind() == SymbolKind::Variable);
    all.filter(|it| it.is_definition()).filter_map(|it| Some((it, it.value()?)))
}

fn errors(analysis: &Analysis) -> impl Iterator<Item = &Diagnostic> {
    analysis.records().diagnostics().iter().filter(|it| it.severity() == Severity::Error)
}

fn line_of(error: &Diagnostic) -> (PathBuf, usize) {
    error.location().map(|it| (it.path().to_owned(), it.line())).unwrap_or_default()
}

/// In an order that names have no part in.
fn records(analysis: &Analysis) -> impl Iterator<Item = Record<'_>> {
    let records = analysis.records();
    let class = |index| Record::of_class(records, ClassId::new(index));
    (0..records.store.classes.len()).map(class).chain(records.defs_in_order())
}

fn first_difference<T: PartialEq>(left: &[T], right: &[T]) -> Option<usize> {
    (0..left.len().max(right.len())).find(|&index| left.get(index) != right.get(index))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::sample::Sample;

    fn rename(sample: &mut Sample, mark: char, new: &str) -> Result<Vec<Place>, Reason> {
        let (path, offset) = sample.at(mark);
        sample.workspace.rename(&path, offset, new)
    }

    #[test]
    fn all_uses_in_all_roots_are_renamed() {
        let mut sample = Sample::new(&[
            ("a.td", "class @aA<int @pp> { int @xx = @pp; string n = NAME; } class B { int @xx; }"),
            ("b.td", "include \"a.td\"\nlet @xx = 1 in { def @dD : @aA<@pp = 1>; def E : B; }"),
            ("c.td", "include \"a.td\"\nif 1 then def @fF : @aA<1>; else def @fF; defvar v = @fF;"),
        ]);
        for mark in "apxdf".chars() {
            assert_eq!(rename(&mut sample, mark, "Fresh"), Ok(sample.marked(mark)), "{mark}");
        }
        assert_eq!(sample.workspace.open_files(), [] as [PathBuf; 0]);
    }

    #[test]
    fn a_rename_that_would_do_harm_is_refused_with_the_reason() {
        for (text, new, reason) in [
            ("class R; def @1R0 : R; defvar r = !cast<R>(\"R\"#0);", "S", "`r` at"),
            (
                "class R; def @1R0 : R; def Q { R r = !cast<R>(\"R\"#0); }",
                "S",
                "pasted together or",
            ),
            ("class R; def @1R0 : R; defvar r = !cast<R>(\"R0\");", "S", "stands in a string"),
            ("foreach i = [0] in def R#i; defvar r = @1R0;", "S", "is pasted together, at"),
            ("multiclass M { def _a; } defm @1X : M; defvar r = X_a;", "S", "pasted together or"),
            ("class R; def @1P : R; def Q { int i = !exists<R>(\"\"#P); }", "S", "`Q` at"),
            ("def @1P; def Q;", "Q", "already defined"),
            ("defvar n = 1; class A<int @1m> { int x = !add(m, n); }", "n", "would clash"),
            ("class A { int x; } class B : A { int @1y; }", "x", "would clash"),
            ("class @1A;\n#ifdef OFF\ndef D : A;\n#endif\n", "B", "turned off"),
            (
                "class A<string @1n> {\n#ifdef OFF\nstring s = \"p\"#n;\n#endif\n}",
                "m",
                "turned off",
            ),
            ("class A { int @1n;\n#ifdef OFF\nstring s = \"p\"#n;\n#endif\n}", "m", "turned off"),
            ("foreach @1i = [0] in {\n#ifdef OFF\ndef D#i;\n#endif\n}", "j", "turned off"),
            ("class A<int @1n>;\n#ifdef OFF\ndef D : A<n = 1>;\n#endif\n", "m", "turned off"),
            ("class @1A;", "def", "cannot be a name"),
            ("class @1A;", "B C", "cannot be a name"),
            ("// @1A", "B", "no name here"),
        ] {
            let refusal = rename(&mut Sample::of(text), '1', new).unwrap_err();
            assert!(refusal.contains(reason), "{text}: {refusal}");
        }
    }

    #[test]
    fn changes_on_disk_that_nobody_has_reported_count() {
        let mut sample = Sample::new(&[("a.td", "class @1A;"), ("old.td", "")]);
        assert_eq!(rename(&mut sample, '1', "B"), Ok(sample.marked('1')));
        sample.save("new.td", "include \"a.td\"\ndef D : @1A;");
        sample.save("old.td", "include \"a.td\"\ndef D : @1A;");
        assert_eq!(rename(&mut sample, '1', "B"), Ok(sample.marked('1')));
    }

    #[test]
    fn a_file_whose_include_is_turned_off_is_not_passed_over() {
        let mut sample = Sample::new(&[
            ("a.td", "class @1A;"),
            ("part.td", "def D : A;"),
            ("root.td", "include \"a.td\"\n#ifdef OFF\ninclude \"part.td\"\n#endif\n"),
        ]);
        assert!(rename(&mut sample, '1', "B").unwrap_err().contains("part.td:1:9"));
    }

    #[test]
    fn a_namesake_that_is_turned_off_does_not_hold_up_a_local_name() {
        let mut sample = Sample::of(
            "class A<int @1n> { int x = @1n; } foreach @2n = [0] in def D#@2n;
             def E#n;\n#ifdef OFF\nclass B<int n = 1> { int x = n; }\n#endif\n",
        );
        for mark in ['1', '2'] {
            assert_eq!(rename(&mut sample, mark, "m"), Ok(sample.marked(mark)));
        }
    }

    #[test]
    fn a_name_from_outside_the_project_is_not_renamed() {
        let outside = Sample::of("class A;");
        let include = outside.path("a.td").display().to_string().replace('\\', "\\\\");
        let mut sample = Sample::of(&format!("include \"{include}\"\ndef D : @1A;"));
        assert!(rename(&mut sample, '1', "B").unwrap_err().contains("outside the project"));
    }
}
