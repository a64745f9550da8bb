//! Finds the names in scope at the cursor, by evaluating the text with a marker there.

use std::path::Path;

use super::{Analysis, Mention, Workspace};
use crate::eval::listen::{CURSOR, Cursor, Slot};
use crate::records::Type;
use crate::records::store::TypeId;
use crate::source::real_path;

/// An evaluation that ended at a place.
pub(crate) struct Probe {
    /// It has the records up to the place.
    pub analysis: Analysis,
    cursor: Cursor,
}

impl Workspace {
    /// Gives `None` where no name that exists can stand, as in a comment.
    pub fn probe(&mut self, path: &Path, offset: usize) -> Option<Probe> {
        let path = real_path(path);
        let text = self.text(&path)?;
        let (before, after) = text.split_at_checked(offset)?;
        let root = self.root_for(&path);
        let marked = [(path, [before, CURSOR, after].concat())];
        let _undo = self.buffers.suppose(&marked);
        let mut analysis = self.evaluate(&root).ok()?;
        Some(Probe { cursor: analysis.transcript.cursor.take()?, analysis })
    }
}

impl Probe {
    pub fn slot(&self) -> Slot {
        self.cursor.slot
    }

    pub fn expected(&self) -> Option<Type<'_>> {
        let ty = self.cursor.expected;
        (ty != TypeId::NONE).then(|| Type::new(self.analysis.records(), ty))
    }

    /// The definitions that are visible, the innermost first, each with whether it has the
    /// expected type.
    pub fn candidates(&self) -> Vec<(Mention<'_>, bool)> {
        let all = self.cursor.candidates.iter();
        let all = all.map(|(heard, fits)| (Mention { analysis: &self.analysis, heard }, *fits));
        all.filter(|(mention, _)| !mention.name().is_empty()).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::sample::Sample;

    /// The slot, and the names that fit.
    fn probe(typed: &str) -> Option<String> {
        let mut sample = Sample::of(&format!(
            "class T {{ int x = 0; }} class Op<list<T> traits> {{ list<T> all = traits; }}
             def Pure : T; def Other; multiclass M {{ def a; }}\n{typed}\ndef Later : T;"
        ));
        let (path, offset) = sample.at('|');
        let probe = sample.workspace.probe(&path, offset)?;
        let fitting = probe.candidates().into_iter().filter(|it| it.1).map(|it| it.0.name());
        Some(format!("{:?} {}", probe.slot(), Vec::from_iter(fitting).join(" ")))
    }

    #[test]
    fn the_names_that_fit_a_place_are_found() {
        for (typed, expected) in [
            ("def X : Op<[@|", "Value Pure T"),
            ("def X : Op<[nothing, P@|]>;", "Value Pure T"),
            ("def X : Op<!listconcat([@|", "Value Pure T"),
            ("def X : Op<!if(1, [@|", "Value Pure T"),
            ("class C<T own> : Op<[in@|", "Value own Pure T"),
            ("def X : T { let x = !foldl(0, [Pure], sum, t, t.@|", "Member x"),
            ("def X : Op<[]> { let @|", "Let all"),
            ("let @| = 1 in def X : T;", "Let x"),
            ("def X : @|", "Parent T Op"),
            ("def X { list<@| }", "Type T Op"),
            ("defm X : @|", "Multiclass M"),
        ] {
            assert_eq!(probe(typed).as_deref(), Some(expected), "{typed}");
        }
        for typed in
            ["// @|", "def X : T\nde@|", "def X@|", "defvar s = \"@|\";", "def X { int @|; }"]
        {
            assert_eq!(probe(typed), None, "{typed}");
        }
    }
}
