//! Feeds arbitrary bytes to the lexer, the parser, the evaluator, the diagnostics and the dumps.

#![no_main]

use std::io;
use std::path::Path;

use tdr::{Diagnostic, Error, FileLookup, Job, Limits, Loader, Records};

/// Text after this marker is the file `part.td`.
const SECOND_FILE: &[u8] = b"\n//part.td\n";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let marker = data.windows(SECOND_FILE.len()).position(|window| window == SECOND_FILE);
    let (main, part) = data.split_at(marker.unwrap_or(data.len()));
    let loader = Loader::new().lookup(NoFiles).search_nearby(false).limits(small_limits());
    let loader = loader.source("main.td", main).source("part.td", part);
    let alone = loader.load("main.td");
    match &alone {
        Ok(records) => read(records),
        Err(error) => draw(error.diagnostics()),
    }
    // This takes several loads, so only some inputs get it.
    if marker.is_some() || data.len().is_multiple_of(8) {
        let paths = ["part.td", "main.td", "main.td", "main.td"];
        for together in &tdr::fuzzing::load_together(&loader, &paths)[1..] {
            assert!(outcome(together) == outcome(&alone), "a build differs from a single load");
        }
    }
});

/// Nothing if it passes the limit on outputs.
fn dump(name: &str, records: &Records) -> Option<Vec<u8>> {
    Some(Job::new(name).run_on([records]).ok()?.bytes().to_vec())
}

fn outcome(loaded: &Result<Records, Error>) -> ([Option<Vec<u8>>; 2], Vec<String>) {
    let dumps = ["print-records", "dump-json"].map(|name| dump(name, loaded.as_ref().ok()?));
    let diagnostics = loaded.as_ref().map_or_else(Error::diagnostics, Records::diagnostics);
    (dumps, diagnostics.iter().map(Diagnostic::to_string).collect())
}

/// Keeps `include` away from the disk.
struct NoFiles;

impl FileLookup for NoFiles {
    fn read(&self, _path: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

/// With these, any input that runs for seconds has found work that no limit counts.
fn small_limits() -> Limits {
    let mut limits = Limits::default();
    limits.include_depth = 8;
    limits.nesting = 100;
    limits.instantiation_depth = 20;
    limits.list_length = 1_000;
    limits.string_length = 10_000;
    limits.bits_width = 300;
    limits.value_size = 20_000;
    limits.work = 1;
    limits
}

fn read(records: &Records) {
    draw(records.diagnostics());
    std::hint::black_box(dump("print-records", records));
    if let Some(json) = dump("dump-json", records)
        && let Err(error) = serde_json::from_slice::<serde_json::Value>(&json)
    {
        assert!(error.to_string().starts_with("recursion limit"), "invalid JSON: {error}");
    }
    for record in records.classes().chain(records.defs()).take(50) {
        std::hint::black_box((record.as_written(), record.location(), record.defm_chain()));
        for field in record.fields() {
            std::hint::black_box((field.location(), field.set_by(), field.value().as_written()));
        }
    }
}

fn draw(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let is_summary = diagnostic.message().starts_with("stopping after");
        assert!(diagnostic.location().is_some() || is_summary, "no place: {diagnostic}");
    }
    // Drawing is slow, and mutation brings each kind of message to the front in time.
    if let Some(first) = diagnostics.first() {
        std::hint::black_box((first.render(false), first.to_string()));
    }
}
