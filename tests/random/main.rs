//! Properties that hold for any input, tried on seeded random programs and on damaged copies
//! of the corpus.

mod program;
mod reference;
mod rng;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use rng::Rng;
use tdr::{Error, Limits, Loader, Record, Records};

#[test]
fn most_programs_are_valid() {
    let valid = (0..100).filter(|&seed| load(program::generate(seed)).is_ok()).count();
    assert!(valid >= 95, "only {valid} of 100 programs are valid");
}

#[test]
fn programs_use_every_operator() {
    let operators = "add and cast con cond dag div empty eq exists filter find foldl foreach ge \
        getdagarg getdagname getdagop getdagopname gt head if initialized instances interleave \
        isa le listconcat listflatten listremove listsplat logtwo lt match mul ne not or range \
        repr setdagarg setdagname setdagop setdagopname shl size sra srl strconcat sub subst \
        substr tail tolower toupper xor";
    let text: String = (0..200).map(program::generate).collect();
    for operator in operators.split(' ') {
        let is_used = ["(", "<"].iter().any(|open| text.contains(&format!("!{operator}{open}")));
        assert!(is_used, "no program uses !{operator}");
    }
}

#[test]
fn dumps_are_the_same_on_each_run_and_json_holds_each_def() {
    for seed in 0..30 {
        let text = program::generate(seed);
        let Ok(records) = load(text.as_str()) else { continue };
        let json = dump("--dump-json", &text);
        assert_eq!(json, dump("--dump-json", &text), "seed {seed}");
        assert_eq!(dump("--print-records", &text), dump("--print-records", &text), "seed {seed}");

        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        for def in records.defs() {
            let object = json[def.name()].as_object().unwrap();
            let keys = object.keys().filter(|key| !key.starts_with('!')).count();
            assert_eq!(keys, def.fields().len(), "seed {seed}, {}", def.name());
        }
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for text in corpus().into_iter().chain((0..20).map(program::generate)) {
        let marked = format!("\u{feff}{text}");
        let variants: [(_, Vec<u8>); 4] = [
            ("a byte order mark", marked.clone().into()),
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ];
        let clean = describe(&load(text.as_str()));
        for (name, bytes) in variants {
            assert_eq!(describe(&load(bytes)), clean, "with {name}:\n{text}");
        }
    }
}

#[test]
fn damaged_files_give_records_or_located_errors() {
    let files: Vec<_> = corpus().into_iter().chain((0..20).map(program::generate)).collect();
    for seed in 0..800 {
        let mut rng = Rng::new(seed);
        let (file, donor) = (rng.pick(&files), rng.pick(&files));
        let text = damage(&file, &donor, &mut rng);
        let loaded = std::panic::catch_unwind(|| describe(&load(text.as_str())));
        let outcome = loaded.unwrap_or_else(|_| panic!("seed {seed} panics:\n{text}"));
        assert!(!outcome.contains("<no place>"), "seed {seed}:\n{text}\n{outcome}");
    }
}

/// Drops, repeats or replaces a few words and marks, which mostly leaves a file that still lexes.
fn damage(file: &str, donor: &str, rng: &mut Rng) -> String {
    let (mut pieces, spare) = (split(file), split(donor));
    for _ in 0..=rng.below(3) {
        let Some(at) = rng.pick_any(0..pieces.len()) else { break };
        let is_alike = |other: &&str| starts_word(other) == starts_word(pieces[at]);
        match rng.below(8) {
            0 => pieces.truncate(at),
            1 => drop(pieces.remove(at)),
            2 => pieces.insert(at, pieces[at]),
            3 => pieces[at] = rng.pick(&["?", "-1", "0x7fffffffffffffff", "[]", "\"\"", "NAME"]),
            _ => pieces[at] = rng.pick_any(spare.iter().copied().filter(is_alike)).unwrap_or(""),
        }
    }
    pieces.concat()
}

fn starts_word(piece: &str) -> bool {
    piece.starts_with(char::is_alphanumeric)
}

/// Words and single marks, each with the white space after it.
fn split(text: &str) -> Vec<&str> {
    let mut starts = vec![0];
    for (before, (at, next)) in text.chars().zip(text.char_indices().skip(1)) {
        if !(next.is_whitespace() || before.is_alphanumeric() && next.is_alphanumeric()) {
            starts.push(at);
        }
    }
    starts.push(text.len());
    starts.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}

/// The corpus without its comment lines.
fn corpus() -> Vec<String> {
    let folders =
        ["language", "beyond-llvm", "errors"].map(|name| Path::new("td-corpus").join(name));
    let entries = folders.iter().flat_map(|folder| folder.read_dir().unwrap());
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "td"));
    files.sort();
    let code =
        |text: String| text.split_inclusive('\n').filter(|line| !line.starts_with("//")).collect();
    files.iter().map(|file| code(fs::read_to_string(file).unwrap())).collect()
}

fn load(text: impl Into<Vec<u8>>) -> Result<Records, Error> {
    let mut limits = Limits::default();
    (limits.nesting, limits.instantiation_depth, limits.work) = (200, 50, 2);
    Loader::new().search_nearby(false).limits(limits).source("main.td", text).load("main.td")
}

/// Everything that a run tells its user.
fn describe(loaded: &Result<Records, Error>) -> String {
    let diagnostics = loaded.as_ref().map_or_else(Error::diagnostics, Records::diagnostics);
    let diagnostics = diagnostics.iter().map(|diagnostic| match diagnostic.location() {
        Some(_) => diagnostic.render(false),
        None => format!("<no place> {diagnostic}"),
    });
    let records = loaded.iter().flat_map(|records| records.classes().chain(records.defs()));
    diagnostics.chain(records.map(describe_record)).collect()
}

fn describe_record(record: Record) -> String {
    let fields = record.fields().map(|field| {
        format!("{} {} = {} at {}\n", field.ty(), field.name(), field.value(), field.location())
    });
    format!("{} at {}\n{}", record.name(), record.location(), fields.collect::<String>())
}

fn dump(action: &str, text: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdr-tblgen"));
    command.arg(action).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{text}");
    String::from_utf8(output.stdout).unwrap()
}
