//! Renames a symbol in all files.
//!
//! A name can also be pasted together or stand in a string, and the new one can hide another. So
//! each root that could notice is evaluated with the edits made, and must come out the same.

mod dollar;
mod outcome;
mod unheard;
mod unlisted;

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::navigate::Search;
use super::{Analysis, Mention, Place, Workspace};
use crate::project::{Project, Root};
use crate::source::real_path;
use crate::syntax::{Single, Tok};
use outcome::Outcome;

/// Why a rename is refused.
type Reason = String;

#[derive(Debug)]
pub(crate) struct Renaming {
    /// Where `name` is to be written.
    pub places: Vec<Place>,
    pub name: String,
    /// What changes outside the `.td` files.
    pub notice: Option<String>,
}

impl Workspace {
    /// The name at `offset`, unless a glance shows that it cannot be changed.
    pub fn prepare_rename(&mut self, path: &Path, offset: usize) -> Result<Range<usize>, Reason> {
        let analysis = self.analysis(path).map_err(|error| error.to_string())?;
        match analysis.mention_at(path, offset) {
            Some(mention) => Ok(self.renamable(mention)?.location().range()),
            None => self.prepare_dollar_rename(path, offset),
        }
    }

    fn renamable<'a>(&mut self, mention: Mention<'a>) -> Result<Mention<'a>, Reason> {
        let (name, definition) = (mention.name(), mention.definition());
        if definition.text() != name && !mention.heard.is_piece {
            return Err(format!("the name `{name}` is pasted together, at {definition}"));
        }
        require_among(
            &self.project_files(),
            name,
            "defined",
            [&mention.analysis.place(&definition)],
        )?;
        Ok(mention)
    }

    pub fn rename(&mut self, path: &Path, offset: usize, new: &str) -> Result<Renaming, Reason> {
        // No editor may have told of a file that is new, or that has a new include.
        self.projects().values_mut().for_each(Project::forget_disk);
        let analysis = self.analysis(path).map_err(|error| error.to_string())?;
        let Some(mention) = analysis.mention_at(path, offset) else {
            return self.rename_dollar(path, offset, new);
        };
        let mut search = Search::new(self.renamable(mention)?);
        let old = search.name.clone();
        let written = Single::parse(path, new);
        let is_name = matches!(written.tokens(), [it] if it.kind == Tok::Name && written.slice(it.span) == new);
        if !is_name || new == "NAME" {
            return Err(format!("`{new}` cannot be a name"));
        }

        let unlisted = self.unlisted();
        let (mut before, mut heard) = (IndexMap::<Root, Outcome>::new(), FxHashSet::default());
        let (mut pending, mut searched) = (vec![self.root_for(&real_path(path))], BTreeSet::new());
        while let Some(root) = pending.pop() {
            if before.contains_key(&root) {
                continue;
            }
            let analysis = self.read_whole(&root)?;
            search.add(&analysis);
            let namesakes = analysis.mentions().filter(|it| it.name() == old);
            heard.extend(namesakes.map(|it| analysis.place(&it.location())));
            before.insert(root, Outcome::of(&analysis, [&old, new]));
            if pending.iter().all(|root| before.contains_key(root)) {
                for place in search.places().iter().filter(|it| searched.insert(it.path.clone())) {
                    pending.extend(self.roots_including(&place.path));
                    pending.extend(unlisted.roots_including(&place.path).cloned());
                }
            }
        }
        let places = search.places();
        let mut own = self.project_files();
        own.extend(unlisted.files.iter().filter(|it| search.files.contains(*it)).cloned());
        require_among(&own, &old, "used", &places)?;
        self.require_all_heard(&search, &unlisted, &heard, |root| before.contains_key(root))?;

        let _undo = self.buffers.suppose(&self.edited(&places, new));
        for (root, outcome) in &before {
            let after = self.evaluate(root).map_err(|error| error.to_string())?;
            outcome.require_same(&after, [&old, new])?;
        }
        Ok(Renaming { places: places.into_iter().collect(), name: new.into(), notice: None })
    }

    fn read_whole(&mut self, root: &Root) -> Result<Rc<Analysis>, Reason> {
        let analysis = self.glance_at(root).map_err(|error| error.to_string())?;
        if analysis.stopped_early {
            return Err(format!(
                "errors keep {} from being read to its end",
                root.path().display()
            ));
        }
        Ok(analysis)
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

fn require_among<'p>(
    own: &BTreeSet<PathBuf>,
    name: &str,
    verb: &str,
    places: impl IntoIterator<Item = &'p Place>,
) -> Result<(), Reason> {
    places.into_iter().find(|place| !own.contains(&place.path)).map_or(Ok(()), |place| {
        Err(format!("`{name}` is {verb} outside the project, in {}", place.path.display()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::sample::Sample;

    fn rename(sample: &mut Sample, mark: char, new: &str) -> Result<Vec<Place>, Reason> {
        let (path, offset) = sample.at(mark);
        sample.workspace.rename(&path, offset, new).map(|it| it.places)
    }

    #[test]
    fn all_uses_in_all_roots_are_renamed() {
        let mut sample = Sample::new(&[
            ("a.td", "class @aA<int @pp> { int @xx = @pp; } class B { int @xx; }"),
            ("b.td", "include \"a.td\"\nlet @xx = 1 in { def @dD : @aA<@pp = 1>; def E : B; }"),
            ("c.td", "include \"a.td\"\nif 1 then def @fF : @aA<1>; else def @fF; defvar v = @fF;"),
        ]);
        for mark in "apxdf".chars() {
            assert_eq!(rename(&mut sample, mark, "Fresh"), Ok(sample.marked(mark)), "{mark}");
        }
        assert_eq!(sample.workspace.buffers.open_files(), [] as [PathBuf; 0]);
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
            ("class Op { string mnemonic = NAME; } def @1add : Op;", "sum", "field `mnemonic`"),
            ("class C { list<string> l = [\"a.\"#NAME]; } def @1P : C;", "Q", "field `l`"),
            ("multiclass M { def a { string s = NAME; } } defm @1X : M;", "Y", "field `s`"),
            ("def @1P; def Q { string s = !cast<string>(P); }", "R", "field `s`"),
            ("def o; class C { dag d = !dag(o, [1], [NAME]); } def @1P : C;", "Q", "field `d`"),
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
    fn a_string_that_only_looks_like_the_name_stays() {
        let mut sample =
            Sample::of("class Op<string m> { string s = m; } def @1add : Op<\"add\">;");
        assert_eq!(rename(&mut sample, '1', "sum"), Ok(sample.marked('1')));
    }

    #[test]
    fn ignored_and_hidden_roots_are_renamed_but_not_other_repositories() {
        let mut sample = Sample::new(&[
            (".gitignore", "/local\n/copy\n/other\n"),
            (".hidden/c.td", "include \"a.td\"\ndef D : @1A;"),
            ("a.td", "class @1A;"),
            ("local/part.td", "def P : @1A;"),
            ("local/root.td", "include \"a.td\"\ndef D : @1A; include \"part.td\""),
            ("copy/a.td", "class A;"),
            ("copy/root.td", "include \"own.td\"\ndef D : A;"),
            ("copy/own.td", "class A;"),
            ("other/.git", ""),
            ("other/root.td", "include \"a.td\"\ndef D : A;"),
        ]);
        let (path, offset) = (sample.path("a.td"), "class ".len());
        assert_eq!(sample.workspace.rename(&path, offset, "B").unwrap().places, sample.marked('1'));
        assert!(sample.workspace.rename(&path, offset, "P").is_ok());
        sample.save("local/part.td", "class B;");
        assert!(sample.workspace.rename(&path, offset, "B").unwrap_err().contains("part.td"));
    }

    #[test]
    fn a_fragment_that_no_root_includes_holds_up_the_names_that_it_may_use() {
        for fragment in ["part.td", ".hidden/part.td"] {
            let mut sample = Sample::new(&[
                ("a.td", "class @1A<int @2n = 0> { int @3x = @2n; } class @4Own; class @5Unused;"),
                (fragment, "class Own;\ndef D : Own, A<n = 1> { let x = 2; }"),
            ]);
            for mark in ['1', '2', '3'] {
                assert!(rename(&mut sample, mark, "B").unwrap_err().contains("part.td:2:"));
            }
            for mark in ['4', '5'] {
                assert_eq!(rename(&mut sample, mark, "B"), Ok(sample.marked(mark)));
            }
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
