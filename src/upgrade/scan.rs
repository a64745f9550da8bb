//! The project's files of all languages, and one automaton that finds many words in them.

use std::ops::Range;
use std::path::PathBuf;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use indexmap::IndexMap;

use super::text::{Language, is_in_word};
use crate::diagnostic::Diagnostic;
use crate::loader::Loader;
use crate::project::Project;
use crate::source::Location;
use crate::threads::Threads;

const FEWEST_FILES_PER_THREAD: usize = 16;
/// A full table of transitions searches fastest, but takes up to 512 bytes for each byte of a word.
const MOST_BYTES_IN_TABLE: usize = 64 << 10;

pub(super) struct Files {
    /// The start of each.
    starts: Vec<Location>,
    threads: Threads,
}

impl Files {
    /// A note tells of each file that cannot be read.
    pub fn read(loader: &Loader, project: &Project, notes: &mut Vec<String>) -> Self {
        let (paths, threads) =
            (project.other_files(|it| Language::of(it).is_some()), loader.spare_threads());
        let read = |path: &PathBuf| match loader.read_bytes(path) {
            Ok(bytes) => Ok(Location::start_of(path, bytes)),
            Err(error) => Err(format!("`{}` is not searched: {error}", path.display())),
        };
        let mut starts = Vec::new();
        for read in threads.map(paths.len() / FEWEST_FILES_PER_THREAD, &paths, read) {
            read.map_or_else(|note| notes.push(note), |start| starts.extend(start));
        }
        Files { starts, threads }
    }

    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    pub fn map<T: Send>(&self, work: impl Fn(&Location) -> T + Sync) -> Vec<T> {
        self.threads.map(self.starts.len() / FEWEST_FILES_PER_THREAD, &self.starts, work)
    }
}

/// Words, each with any number of values. A word may have punctuation in it.
pub(super) struct Words<T> {
    automaton: AhoCorasick,
    values: IndexMap<String, Vec<T>>,
}

impl<T> Words<T> {
    pub fn new(entries: impl IntoIterator<Item = (String, T)>) -> Result<Self, Diagnostic> {
        let mut values = IndexMap::<_, Vec<_>>::new();
        for (word, value) in entries.into_iter().filter(|(word, _)| !word.is_empty()) {
            values.entry(word).or_default().push(value);
        }
        let fits = values.keys().map(String::len).sum::<usize>() <= MOST_BYTES_IN_TABLE;
        let automaton = AhoCorasick::builder()
            .kind(fits.then_some(AhoCorasickKind::DFA))
            .build(values.keys())
            .map_err(|error| Diagnostic::error(format!("cannot search for uses: {error}")))?;
        Ok(Words { automaton, values })
    }

    /// Each place where a word is not part of a longer one, once for each of its values.
    pub fn find_in(&self, text: &str) -> impl Iterator<Item = (Range<usize>, &T)> {
        let joins =
            |at: usize| text[..at].ends_with(is_in_word) && text[at..].starts_with(is_in_word);
        let found = self.automaton.find_overlapping_iter(text);
        found.filter(move |it| !joins(it.start()) && !joins(it.end())).flat_map(|found| {
            self.values[found.pattern().as_usize()].iter().map(move |value| (found.range(), value))
        })
    }
}
