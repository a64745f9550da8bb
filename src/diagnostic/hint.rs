//! A hint on a diagnostic, and the fix that carries it out.

use crate::source::Location;

/// Advice on what to change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    pub text: String,
    pub fix: Option<Fix>,
}

/// What a [`Hint`] advises, for the editor and `--fix` to carry out. Of a diagnostic's fixes, the
/// first is taken that is allowed and helps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fix {
    /// In the imperative, as a menu shows it.
    pub title: String,
    /// Whether it keeps the meaning and the printed IR.
    pub is_safe: bool,
    /// Whether it may not be what the user meant at all. Only an editor offers such a fix.
    pub is_guess: bool,
    /// What the user must know once it is applied, a line each.
    pub effects: Vec<String>,
    /// All are made, or none.
    pub edits: Vec<Edit>,
}

/// A change to a file, in the terms of the language. The layer `fix` finds the bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    /// Write `meant` for the word `written`, which stands at one of the diagnostic's places.
    Replace { written: String, meant: String },
    /// Include the file of this name above the diagnostic's place.
    Include(String),
    /// Give a field this `value`, which is TableGen source, in the def or class at `record`. If that
    /// is not the user's to edit, a `let` goes around the `defm`. `Record::setting` makes one.
    SetField { record: Location, defm: Option<Location>, field: String, value: String },
    /// Make the `Class<args>` that starts here a def of this `name` with this `body`, and write
    /// that name wherever the file has the same value.
    NameValue { at: Location, name: String, body: String },
    /// Remove the binding whose name stands here, from a body or from a `let ... in`.
    DropLet(Location),
    /// Remove the element of a list that starts here.
    DropElement(Location),
    /// Write `text` for these bytes inside a string or a block of code, escaped as that needs.
    InString { at: Location, text: String },
    /// Make `text` the argument at `index` of the dag whose operator stands here.
    AddArgument { operator: Location, index: usize, text: String },
}

impl Fix {
    pub fn safe(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        let edits = Vec::from_iter(edits);
        Fix { title: title.into(), is_safe: true, is_guess: false, effects: Vec::new(), edits }
    }

    /// One that is applied only under `--unsafe-fixes`.
    pub fn risky(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Fix { is_safe: false, ..Fix::safe(title, edits) }
    }

    pub fn including(name: &str) -> Self {
        Fix::safe(format!("Add `include \"{name}\"`"), [Edit::Include(name.into())])
    }
}

impl Hint {
    pub fn fixing(text: impl Into<String>, fix: Fix) -> Self {
        Hint { text: text.into(), fix: Some(fix) }
    }

    pub fn replacing(written: &str, meant: &str, text: String) -> Self {
        let edit = Edit::Replace { written: written.into(), meant: meant.into() };
        Hint::fixing(text, Fix::risky(format!("Change `{written}` to `{meant}`"), [edit]))
    }

    pub fn suggests(&self, word: &str) -> bool {
        let mut edits = self.fix.iter().flat_map(|fix| &fix.edits);
        edits.any(|edit| matches!(edit, Edit::Replace { meant, .. } if meant == word))
    }

    /// `reason` ends the sentence.
    pub fn including(name: &str, reason: &str) -> Self {
        Hint::fixing(format!("add `include \"{name}\"`{reason}"), Fix::including(name))
    }

    /// The same, with a fix that no flag applies.
    pub fn guessed(self) -> Self {
        Hint { fix: self.fix.map(|fix| Fix { is_safe: false, is_guess: true, ..fix }), ..self }
    }

    /// The same, for a suggested name that this file defines, which is not included yet.
    pub fn needing(mut self, file: &str) -> Self {
        self.text += &format!(" (with `include \"{file}\"`)");
        if let Some(fix) = &mut self.fix {
            fix.title += &format!(", and add `include \"{file}\"`");
            fix.edits.insert(0, Edit::Include(file.into()));
        }
        self
    }

    /// The same, with a fix that is applied only under `--unsafe-fixes`.
    pub fn risky(self) -> Self {
        Hint { fix: self.fix.map(|fix| Fix { is_safe: false, ..fix }), ..self }
    }
}

impl From<String> for Hint {
    fn from(text: String) -> Self {
        Hint { text, fix: None }
    }
}

impl From<&str> for Hint {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
