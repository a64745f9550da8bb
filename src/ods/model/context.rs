//! [`Context`] caches the model of one input and the results of the checks on it.

use std::sync::OnceLock;

use crate::diagnostic::{Diagnostic, Error};
use crate::ods::check::lint::deprecated;
use crate::ods::check::validity;
use crate::ods::reading::field_types;
use crate::ods::{Features, Model, Op, unknown_fields};
use crate::records::{Record, Records};

/// An input's records, and the answers that take a search of all its defs. Each is worked out when
/// it is first asked for, so the outputs of one input share the work.
pub(crate) struct Context<'r> {
    pub records: &'r Records,
    /// The MLIR release that the user has named, if any.
    pub version: Option<u32>,
    known: Known<'r>,
}

#[derive(Default)]
struct Known<'r> {
    features: OnceLock<Features>,
    readable: OnceLock<Result<(), Error>>,
    deprecated_uses: OnceLock<Vec<Diagnostic>>,
    has_unknown_fields: OnceLock<bool>,
    model: OnceLock<(Model<'r>, Vec<Diagnostic>)>,
    /// The first set of ops that was found fit to be the C++ classes of one file.
    sound_classes: OnceLock<Vec<Record<'r>>>,
}

impl<'r> Context<'r> {
    pub fn new(records: &'r Records, version: Option<u32>) -> Self {
        Context { records, version, known: Known::default() }
    }

    pub fn features(&self) -> Features {
        *self.known.features.get_or_init(|| Features::of(self.records, self.version))
    }

    /// Refuses records that ODS cannot read: too large ones, and each field of the wrong type.
    pub fn require_readable(&self) -> Result<(), Error> {
        self.known.readable.get_or_init(|| field_types::check(self.records)).clone()
    }

    /// The model, unless the records are unreadable or an op is ill-formed.
    pub fn model(&self) -> Result<Model<'r>, Error> {
        self.require_readable()?;
        let (model, errors) = self.partial_model();
        Error::if_any(errors.clone()).map(|()| model.clone())
    }

    /// The well-formed ops, and what is wrong with the others. The records must be readable.
    pub fn partial_model(&self) -> &(Model<'r>, Vec<Diagnostic>) {
        let ops = || Vec::from_iter(self.records.defs_of("Op"));
        self.known.model.get_or_init(|| Model::read_ops(self.records, self.features(), &ops()))
    }

    /// A warning for each use of a def that is marked `Deprecated`.
    pub fn deprecated_uses(&self) -> &[Diagnostic] {
        self.known.deprecated_uses.get_or_init(|| deprecated::uses(self.records))
    }

    /// An error for each field of a newer MLIR that reaches a `wanted` def of these classes.
    /// A user who names the release has said that such fields do not matter.
    pub fn unknown_fields(
        &self,
        classes: &[&str],
        wanted: impl Fn(Record) -> bool,
    ) -> Vec<Diagnostic> {
        let has_any = || unknown_fields::exist(self.records);
        match self.version.is_none() && *self.known.has_unknown_fields.get_or_init(has_any) {
            true => unknown_fields::errors(self.records, classes, wanted),
            false => Vec::new(),
        }
    }

    /// Refuses ops that cannot be the C++ classes of one file.
    pub fn require_sound_classes(&self, ops: &[&Op<'r>]) -> Result<(), Error> {
        let asked = Vec::from_iter(ops.iter().map(|op| op.record()));
        if self.known.sound_classes.get() != Some(&asked) {
            Error::if_any(validity::class_errors(ops))?;
            let _ = self.known.sound_classes.set(asked);
        }
        Ok(())
    }
}
