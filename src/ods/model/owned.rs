//! [`Loader::load_model`] evaluates a file and reads its ops in one call.

use std::fmt;
use std::path::Path;

use crate::diagnostic::Error;
use crate::loader::Loader;
use crate::ods::{Model, Op};
use crate::records::Records;

self_cell::self_cell!(
    struct Cell {
        owner: Records,
        #[covariant]
        dependent: Model,
    }
);

/// A [`Model`] together with the [`Records`] that it borrows from.
pub struct OwnedModel(Cell);

impl Loader {
    /// Evaluates a file and reads its ops: [`Loader::load`], then [`Model::new`].
    pub fn load_model(&self, path: impl AsRef<Path>) -> Result<OwnedModel, Error> {
        Cell::try_new(self.load(path)?, |records| Model::new(records)).map(OwnedModel)
    }
}

impl OwnedModel {
    /// The ops, attributes, types, and all else that the file defines for MLIR.
    pub fn model(&self) -> &Model<'_> {
        self.0.borrow_dependent()
    }

    /// Everything that the file defines, and the files that were read.
    pub fn records(&self) -> &Records {
        self.0.borrow_owner()
    }

    /// Short for [`Model::ops`].
    pub fn ops(&self) -> &[Op<'_>] {
        self.model().ops()
    }
}

impl fmt::Debug for OwnedModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.model().fmt(f)
    }
}
