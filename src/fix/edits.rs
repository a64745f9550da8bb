//! From a fix to the changes of text that carry it out.

use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::statements::{
    add_argument, drop_element, drop_let, find_word, in_string, include, let_around, name_value,
    set_field,
};
use super::text::Splice;
use crate::diagnostic::{Diagnostic, Edit, Fix};
use crate::source::Location;
use crate::syntax::Single;

/// A change to one file. Two are equal whichever path led to that file.
#[derive(Clone, Debug)]
pub(crate) struct FileEdit {
    /// Some place in the file.
    pub file: Location,
    pub splice: Splice,
}

impl FileEdit {
    /// The text that it replaces.
    pub fn place(&self) -> Location {
        self.file.in_same_file(self.splice.range.clone())
    }
}

impl PartialEq for FileEdit {
    fn eq(&self, other: &Self) -> bool {
        self.splice == other.splice && self.file.real_path() == other.file.real_path()
    }
}

impl Eq for FileEdit {}

impl Hash for FileEdit {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.splice.hash(state);
    }
}

/// Plans the fixes of one evaluation. It parses each file once.
pub(crate) struct Planner<'a> {
    may_edit: &'a dyn Fn(&Location) -> bool,
    files: FxHashMap<PathBuf, Option<Rc<Single>>>,
}

impl<'a> Planner<'a> {
    /// `may_edit` is asked once for each file.
    pub fn new(may_edit: &'a dyn Fn(&Location) -> bool) -> Self {
        Planner { may_edit, files: FxHashMap::default() }
    }

    /// `None` if a file may not be edited, or its text has no sure place for an edit.
    pub fn plan(&mut self, diagnostic: &Diagnostic, fix: &Fix) -> Option<Vec<FileEdit>> {
        let mut planned = Vec::new();
        for edit in &fix.edits {
            let (file, splices) = self.splices(diagnostic, edit)?;
            planned
                .extend(splices.into_iter().map(|splice| FileEdit { file: file.clone(), splice }));
        }
        // That character stands for bytes that could not be decoded, and a copy would lose them.
        let is_lossy = |it: &FileEdit| it.splice.text.contains(char::REPLACEMENT_CHARACTER);
        Some(planned).filter(|planned| !planned.is_empty() && !planned.iter().any(is_lossy))
    }

    fn syntax(&mut self, at: &Location) -> Option<Rc<Single>> {
        let parse = || Rc::new(Single::parse(at.path(), at.file_text().as_str()));
        let known = self.files.entry(at.real_path());
        // The file may have been saved between two readings of it.
        let file = known.or_insert_with(|| (self.may_edit)(at).then(parse)).clone();
        file.filter(|file| file.text() == at.file_text().as_str())
    }

    fn splices<'d>(
        &mut self,
        diagnostic: &'d Diagnostic,
        edit: &'d Edit,
    ) -> Option<(&'d Location, Vec<Splice>)> {
        let at = match edit {
            Edit::Replace { .. } | Edit::Include(_) => diagnostic.location()?,
            Edit::SetField { record, defm: Some(defm), .. } if self.syntax(record).is_none() => {
                defm
            }
            Edit::SetField { record: at, .. }
            | Edit::DropLet(at)
            | Edit::DropElement(at)
            | Edit::InString { at, .. }
            | Edit::NameValue { at, .. }
            | Edit::AddArgument { operator: at, .. } => at,
        };
        let (file, start) = (&*self.syntax(at)?, at.range().start);
        let splice = match edit {
            Edit::Replace { written, meant } => {
                let here = diagnostic.places().filter(|it| it.path() == at.path());
                let places = Vec::from_iter(here.map(Location::range));
                Splice::new(find_word(file, &places, written)?, meant)
            }
            Edit::Include(name) => include(file, start, name),
            Edit::SetField { record, field, value, .. } if record == at => {
                set_field(file, start, field, value)?
            }
            Edit::SetField { field, value, .. } => let_around(file, start, field, value)?,
            Edit::NameValue { name, body, .. } => {
                return Some((at, name_value(file, start, name, body)?));
            }
            Edit::DropLet(_) => return Some((at, drop_let(file, start)?)),
            Edit::DropElement(_) => return Some((at, drop_element(file, start)?)),
            Edit::InString { text, .. } => in_string(file, at.range(), text)?,
            Edit::AddArgument { index, text, .. } => add_argument(file, start, *index, text)?,
        };
        Some((at, vec![splice]))
    }
}
