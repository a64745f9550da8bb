//! A hint on a diagnostic, and the quick fix that an editor can offer for it.

/// Advice on what to change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    pub text: String,
    pub fix: Option<Fix>,
}

/// What a [`Hint`] advises, for an editor to carry out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fix {
    /// Write `meant` for the word `written`, which stands at one of the diagnostic's places.
    Replace { written: String, meant: String },
    /// Include the file of this name.
    Include(String),
}

impl Hint {
    pub fn replacing(written: &str, meant: &str, text: String) -> Self {
        Hint { text, fix: Some(Fix::Replace { written: written.into(), meant: meant.into() }) }
    }

    pub fn suggests(&self, word: &str) -> bool {
        matches!(&self.fix, Some(Fix::Replace { meant, .. }) if meant == word)
    }

    /// `reason` ends the sentence.
    pub fn including(name: &str, reason: &str) -> Self {
        let text = format!("add `include \"{name}\"`{reason}");
        Hint { text, fix: Some(Fix::Include(name.into())) }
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
