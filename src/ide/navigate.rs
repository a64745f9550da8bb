//! Go to definition, and find references.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Analysis, Mention, Place, SymbolKind, Workspace};
use crate::project::Root;
use crate::records::Value;
use crate::source::{Span, real_path};
use crate::syntax::{Single, Tok};

impl Workspace {
    /// A def from a multiclass has two: its `defm`, and its `def`.
    pub fn definition(&mut self, path: &Path, offset: usize) -> Vec<Place> {
        let Ok(analysis) = self.analysis(path) else { return Vec::new() };
        let places = definitions(&analysis, path, offset);
        if !places.is_empty() {
            return places;
        }
        let Some(text) = self.text(path) else { return places };
        let file = Single::parse(path, text.as_bytes());
        let is_here = |at: &Span| (at.start..=at.end).contains(&(offset as u32));
        if let Some((name, _)) = file.includes().find(|(_, at)| is_here(at)) {
            let mut candidates = self.include_dirs(path).into_iter().map(|it| it.join(&name));
            let found = candidates.find(|it| self.text(it).is_some());
            return Vec::from_iter(found.map(|it| Place { path: real_path(&it), range: 0..0 }));
        }
        // Text that an `#ifdef` turns off means what it would with that macro.
        let macros = macros_needed(&file, offset);
        if macros.is_empty() {
            return places;
        }
        let root = self.root_for(&real_path(path));
        self.evaluate_defining(&root, &macros).map_or(places, |it| definitions(&it, path, offset))
    }

    /// In all roots of the projects.
    pub fn references(&mut self, path: &Path, offset: usize, with_definition: bool) -> Vec<Place> {
        let Ok(analysis) = self.analysis(path) else { return Vec::new() };
        let Some(mention) = analysis.mention_at(path, offset) else {
            let found = self.dollar_references(path, offset).into_iter();
            return found
                .filter(|it| with_definition || !it.is_definition)
                .map(|it| it.place)
                .collect();
        };
        let mut search = Search::new(mention);
        // The uses of what `def NAME#suffix` makes are spelled in other ways.
        search.takes_pasted = mention.heard.is_piece;
        search.add(&analysis);
        if mention.kind() != SymbolKind::Iterator {
            self.search_other_files(&mut search);
        }
        let mut places = search.places();
        places.retain(|place| with_definition || !search.definitions.contains(place));
        places.into_iter().collect()
    }

    /// Evaluates one root for each file that has the name in it.
    fn search_other_files(&mut self, search: &mut Search) {
        let readers = self.roots_including(&search.definition.path);
        for file in self.project_files() {
            let may_use = |text: &str| search.takes_pasted || text.contains(&search.name);
            if search.files.contains(&file) || !self.text(&file).is_some_and(|it| may_use(&it)) {
                continue;
            }
            let root = self.roots_including(&file).into_iter().find(|it| readers.contains(it));
            if let Some(Ok(analysis)) = root.map(|root| self.glance_at(&root)) {
                search.add(&analysis);
            }
        }
    }

    pub(super) fn roots_including(&mut self, path: &Path) -> IndexSet<Root> {
        self.projects().values_mut().flat_map(|project| project.roots_including(path)).collect()
    }

    /// Their real paths.
    pub(super) fn project_files(&mut self) -> BTreeSet<PathBuf> {
        self.projects()
            .values()
            .flat_map(|project| project.real_files().map(Path::to_owned))
            .collect()
    }
}

fn definitions(analysis: &Analysis, path: &Path, offset: usize) -> Vec<Place> {
    let mut places = IndexSet::new();
    for mention in analysis.meanings_at(path, offset) {
        let def = mention.value().filter(|_| mention.kind() == SymbolKind::Def);
        places
            .extend(def.and_then(Value::as_def).into_iter().flat_map(|it| analysis.places_of(it)));
        places.insert(analysis.place(&mention.definition()));
    }
    places.into_iter().collect()
}

/// The macros that must be defined for the text at `offset` to be read.
fn macros_needed(file: &Single, offset: usize) -> Vec<&str> {
    let mut open = Vec::new();
    for pair in file.tokens().windows(2).take(file.index_at(offset as u32)) {
        match file.slice(pair[0].span) {
            _ if pair[0].kind != Tok::Directive => {}
            word @ ("#ifdef" | "#ifndef") => {
                open.push((file.slice(pair[1].span), word == "#ifdef"))
            }
            "#else" => open.last_mut().into_iter().for_each(|(_, is_needed)| *is_needed ^= true),
            "#endif" => drop(open.pop()),
            _ => {}
        }
    }
    open.into_iter().filter_map(|(name, is_needed)| is_needed.then_some(name)).collect()
}

/// The places that mean the same as one mention, over several roots.
pub(super) struct Search {
    pub kind: SymbolKind,
    pub name: String,
    start: Place,
    pub definition: Place,
    takes_pasted: bool,
    /// The mentions of each thing that has the name in some root.
    groups: Vec<Vec<Place>>,
    definitions: FxHashSet<Place>,
    /// Those that the roots so far have read.
    pub files: BTreeSet<PathBuf>,
}

impl Search {
    pub fn new(mention: Mention) -> Self {
        let (kind, name) = (mention.kind(), mention.name().to_owned());
        let [start, definition] =
            [mention.location(), mention.definition()].map(|it| mention.analysis.place(&it));
        let (takes_pasted, groups, definitions, files) = Default::default();
        Search { kind, name, start, definition, takes_pasted, groups, definitions, files }
    }

    pub fn add(&mut self, analysis: &Analysis) {
        self.files.extend(analysis.files().map(|(path, _)| path.to_owned()));
        let name = analysis.records().store.values.find_string(self.name.as_bytes());
        let piece = analysis.span(&self.definition.path, self.definition.range.clone());
        let piece = piece.filter(|_| self.takes_pasted);
        let mut groups = FxHashMap::<_, Vec<Place>>::default();
        for mention in analysis.mentions().filter(|it| it.kind() == self.kind) {
            if Some(mention.heard.name) != name && Some(mention.heard.definition) != piece {
                continue;
            }
            // The arms of an `if` may each define a def of this name.
            let is_global =
                self.kind == SymbolKind::Def && !mention.heard.is_piece && piece.is_none();
            let place = analysis.place(&mention.location());
            self.definitions.extend(mention.is_definition().then(|| place.clone()));
            groups.entry((!is_global).then(|| mention.defining_span())).or_default().push(place);
        }
        self.groups.extend(groups.into_values());
    }

    /// Two things are one if a place means both, as a `let` or a file of two roots can.
    pub fn places(&self) -> BTreeSet<Place> {
        let mut places = BTreeSet::from([self.start.clone()]);
        let mut others = Vec::from_iter(&self.groups);
        loop {
            let count = others.len();
            others.retain(|group| {
                let is_same = group.iter().any(|place| places.contains(place));
                places.extend(group.iter().filter(|_| is_same).cloned());
                !is_same
            });
            if others.len() == count {
                return places;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::sample::Sample;

    /// Of the names with one mark, the first is the definition, and the others are all its uses.
    fn assert_linked(mut sample: Sample) {
        for (mark, place) in sample.marks.clone() {
            let mut all = sample.marked(mark);
            let (workspace, path) = (&mut sample.workspace, &place.path);
            assert_eq!(workspace.definition(path, place.range.end), all[..1], "@{mark} {place:?}");
            all.sort();
            assert_eq!(workspace.references(path, place.range.start, true), all, "@{mark}");
        }
    }

    #[test]
    fn each_kind_of_name_leads_to_its_definition() {
        let mut sample = Sample::of(
            "deftype @tSize = int; // é
             class @cDish<@tSize @pprice, int @qtax = @pprice> { int @ftotal = !add(@pprice, @qtax); }
             def @dSoup : @cDish<1, @qtax = 2> { defvar @vmore = 3; let @ftotal = @vmore; int twice = @ftotal; }
             defvar @gbest = @dSoup;
             multiclass @mMenu<@cDish @afirst> { def _a : @cDish<@afirst.@ftotal>; }
             defset list<@cDish> @sall = { defm Lunch : @mMenu<@gbest>; }
             foreach @idish = @sall in let @ftotal = 2 in def Copy#@idish : @cDish<@idish.@ftotal>;
             def Sum { int sum = !foldl(0, @sall, @xso_far, @yit, !add(@xso_far, @yit.@ftotal)); }",
        );
        assert_eq!(sample.messages("a.td"), [""; 0]);
        assert_linked(sample);
    }

    #[test]
    fn an_inner_name_hides_an_outer_one() {
        assert_linked(Sample::of(
            "defvar @1n = 1;
             class A<int @2n> { int x = @2n; }
             class B { int @3n = 2; int y = @3n; }
             class C : B { int @3n = 3; }
             class D { int @4n = 0; }
             foreach @5n = [@1n] in def X#@5n : D { int z = @4n; string s = \"\"#@4n; }
             def Y { string s = \"\"#n; int k = @1n; }",
        ));
    }

    #[test]
    fn bodies_that_never_run_are_heard() {
        assert_linked(Sample::of(
            "class @cA { int @fx = 0; } def @dD : @cA;
             if 0 then def P : @cA { let @fx = @dD.@fx; }
             foreach i = []<int> in let @fx = 1 in def Q#i : @cA;
             multiclass Unused { def R { @cA a = !if(1, ?, @dD); } }",
        ));
    }

    #[test]
    fn a_class_that_is_declared_ahead_leads_to_its_body() {
        let mut sample = Sample::of("class @1A; class B { @2A a; } class @3A { int x; }");
        let (path, offset) = sample.at('2');
        assert_eq!(sample.workspace.definition(&path, offset), sample.marked('3'));
        assert_eq!(sample.workspace.references(&path, offset, true).len(), 3);
    }

    #[test]
    fn a_pasted_name_leads_to_its_defm_and_its_def() {
        let mut sample =
            Sample::of("multiclass M { def @2rr; } defm @1Add : M; defvar x = @3Addrr;");
        let (path, offset) = sample.at('3');
        let expected = [sample.marked('1'), sample.marked('2')].concat();
        assert_eq!(sample.workspace.definition(&path, offset), expected);
        assert_eq!(sample.workspace.references(&path, sample.at('2').1, false), sample.marked('3'));
    }

    #[test]
    fn names_after_an_error_are_heard_and_the_errors_are_a_batch_runs() {
        let mut sample = Sample::of(
            "class @aA<list<int> l = []> { int @xx = !size(l); } defvar @vv = 1;
             class @bB<Nope n, int @pp> : @aA<[lost, @vv]> { int @yy = @pp; let @xx = gone; }
             def @dD : @bB<?, @vv> { let @yy = @vv; }
             def E : Absent<@dD>, @aA { let none = @vv; let @xx = !add(what, @vv); }
             foreach @ii = missing in def F#@ii : @aA;
             let @xx = unknown in def G : @aA { let none = 1; }
             def H : @aA { let none = @vv; let other = 2; }",
        );
        let error = crate::loader::Loader::new().load(sample.path("a.td")).unwrap_err();
        let batch = Vec::from_iter(error.diagnostics().iter().map(|it| it.message()));
        assert_eq!(sample.messages("a.td"), batch);
        let analysis = sample.workspace.analysis(&sample.path("a.td")).unwrap();
        assert_eq!(analysis.records().defs().len(), 0);
        assert_linked(sample);
    }

    #[test]
    fn half_typed_statements_are_heard() {
        for typed in [
            "def X : @aA<@dD, ",
            "def X : @aA<@dD, [@dD @dD",
            "def X : @aA<@dD> { let @xx = ",
            "def X : @aA<@dD> { let @xx = @dD.",
            "def X : @aA<@dD> { let @xx\n let @xx = !add(@dD.@xx, ; }",
            "def X : @aA<@dD, \"open> {\n let @xx = 1; }",
            "def X : @aA<@dD> { dag d = (@dD @dD:$ ) ) ; let @xx = 99999999999999999999999; }",
            "let @xx = 1 in { def X : @aA<@dD>",
            "multiclass M<int @pp> { def X : @aA { let @xx = @pp } }",
            "class B<int @pp, > : @aA { bits< b = @pp; }",
            "include \"nowhere.td\"",
        ] {
            let mut sample = Sample::of(&format!(
                "class @aA<string s = \"\", list<int> l = []> {{ int @xx = !size(l # [!size(s)]); }}
                 def @dD : @aA;\n{typed}\ndef @eE : @aA; def F {{ @aA a = @eE; }}"
            ));
            assert_eq!(sample.messages("a.td").len(), 1, "{typed}");
            assert_linked(sample);
        }
    }

    #[test]
    fn references_come_from_all_roots_and_their_fragments() {
        assert_linked(Sample::new(&[
            ("base.td", "class @aA { int @xx = 0; }"),
            ("one.td", "include \"base.td\"\ndef @1Own : @aA; include \"part.td\""),
            ("part.td", "def P : @aA { let @xx = @1Own.@xx; }"),
            ("two.td", "include \"base.td\"\ndef @2Own : @aA; defvar v = @2Own.@xx;"),
            ("apart.td", "class @bA { int x; } def Q : @bA;"),
        ]));
    }

    #[test]
    fn text_that_is_turned_off_leads_to_definitions_too() {
        let mut sample =
            Sample::of("class @1A;\n#ifdef X\n#ifndef Y\n#else\ndef D : @2A;\n#endif\n#endif\n");
        let (path, offset) = sample.at('2');
        assert_eq!(sample.workspace.definition(&path, offset), sample.marked('1'));
    }

    #[test]
    fn an_include_leads_to_its_file() {
        let mut sample = Sample::new(&[("a.td", "include \"@1b.td\""), ("b.td", "")]);
        let (path, offset) = sample.at('1');
        assert_eq!(sample.workspace.definition(&path, offset)[0].path, sample.path("b.td"));
    }
}
