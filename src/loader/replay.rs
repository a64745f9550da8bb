//! A second run with a listener, for the stories of records that were loaded without one.

use std::io;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use super::{CommonWork, Loader, Overlay};
use crate::diagnostic::Diagnostic;
use crate::records::{Records, Replay};
use crate::source::{FileLookup, Sources};

/// A loader without its files, so that a change on disk cannot reach the second run.
struct Again(AssertUnwindSafe<Loader>);

struct NoFiles;

impl FileLookup for NoFiles {
    fn read(&self, _path: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

impl Loader {
    /// Makes a load take the notes that [`Field::story`](crate::Field::story) needs. The load is a
    /// little slower, but the first story then needs no second one.
    pub fn with_stories(self) -> Self {
        Loader { takes_notes: true, ..self }
    }

    pub(super) fn replay(&self) -> Box<dyn Replay> {
        let files = Overlay { in_memory: Arc::default(), rest: Arc::new(NoFiles) };
        let loader = Loader { files, hint_searches: None, ..self.clone() };
        Box::new(Again(AssertUnwindSafe(loader.with_stories())))
    }
}

impl Replay for Again {
    fn run(&self, texts: &Sources) -> Result<Records, Diagnostic> {
        let files = texts.files();
        let loader = files
            .iter()
            .fold(self.0.clone(), |loader, file| loader.source(&file.path, file.saved_bytes()));
        let run = loader.run(&files[0].path, &CommonWork::default());
        run.map(|run| run.records).map_err(|error| error.diagnostics()[0].clone())
    }
}
