//! Which dialect, defs and enums make up an API.

use indexmap::IndexMap;

use crate::diagnostic::{Diagnostic, Error};
use crate::generate::Input;
use crate::generate::binding::path;
use crate::ods::attr_type::{self, Def, Kind};
use crate::ods::model::select::sole_dialect;
use crate::ods::{Dialect, Enum, own_dialects};
use crate::records::Record;

pub(super) struct Contents<'r> {
    /// A file of enums may have none.
    pub dialect: Option<Dialect<'r>>,
    /// The attributes and then the types, each in the order of their definitions.
    pub defs: Vec<Def<'r>>,
    /// Without the enums of other dialects that `defs` use.
    pub enums: Vec<Enum<'r>>,
}

impl<'r> Contents<'r> {
    pub fn new(input: &Input<'_, 'r>) -> Result<Self, Error> {
        let dialects = Vec::from_iter(input.all.iter().flat_map(|it| Dialect::all(it)));
        Error::if_any(input.selection.unknown_dialects(&dialects).collect())?;
        let dialect = choose_dialect(input, &dialects)?;
        let is_chosen = |it: Dialect| dialect.is_some_and(|chosen| chosen.name() == it.name());

        // Several inputs may include one file.
        let mut defs = IndexMap::new();
        for kind in [Kind::Attr, Kind::Type] {
            for records in &input.all {
                for def in attr_type::defs(records, kind, |def| is_chosen(def.dialect))? {
                    defs.entry(def.cpp_name()).or_insert(def);
                }
            }
        }

        // An enum names no dialect, so its namespace decides, or else the place of its file.
        let namespaces = dialects.iter().map(|&it| (path(it.cpp_namespace()), it));
        let namespaces = Vec::from_iter(namespaces.filter(|(_, it)| it.name() != "builtin"));
        let folder = |record: Record| record.location().path().parent().map(ToOwned::to_owned);
        let home = dialect.map(|it| folder(it.record()));
        let is_own = |it: &Enum| {
            let namespace = path(it.cpp_namespace());
            let mut owners = namespaces.iter().filter(|owner| owner.0 == namespace).peekable();
            match owners.peek() {
                Some(_) => owners.any(|owner| is_chosen(owner.1)),
                None => {
                    it.record().is_in_input() || home.iter().all(|at| *at == folder(it.record()))
                }
            }
        };
        let mut enums = IndexMap::new();
        for enumeration in input.all.iter().flat_map(|it| Enum::all(it)).filter(is_own) {
            enums.entry(path(&enumeration.cpp_type())).or_insert(enumeration);
        }
        if dialect.is_none() && enums.is_empty() {
            return Err(Diagnostic::error("the input defines no dialect and no enum").into());
        }
        let (defs, enums) = (defs.into_values().collect(), enums.into_values().collect());
        Ok(Contents { dialect, defs, enums })
    }
}

/// The dialect that the option names, or else the only one that the inputs add to or include.
fn choose_dialect<'r>(
    input: &Input<'_, 'r>,
    all: &[Dialect<'r>],
) -> Result<Option<Dialect<'r>>, Diagnostic> {
    if !input.selection.dialects.is_empty() {
        return Ok(all.iter().copied().find(|&it| input.selection.admits(it)));
    }
    let own = Vec::from_iter(input.all.iter().flat_map(|it| own_dialects(it)));
    let included = Vec::from_iter(all.iter().copied().filter(|it| it.name() != "builtin"));
    [own, included].iter().find(|it| !it.is_empty()).map(|it| sole_dialect(it)).transpose()
}
