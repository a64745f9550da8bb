//! Runs every `.td` file in `td-corpus/language`, `beyond-llvm` and `errors`.
//!
//! `NAME.records` holds the output of `--print-records`, and `NAME.json`, where there is one,
//! that of `--dump-json`. Each diagnostic stands under the line that it points at, as
//! `//~ COLUMN: error: message`. `BLESS=1 cargo test --test corpus` rewrites all three.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output};

use libtest_mimic::{Arguments, Failed, Trial};

/// Each folder, and whether its files are valid.
const FOLDERS: [(&str, bool); 3] = [("language", true), ("beyond-llvm", true), ("errors", false)];
const MARKER: &str = "//~ ";

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for (folder, is_valid) in FOLDERS {
        for file in td_files(&Path::new("td-corpus").join(folder)) {
            trials.push(Trial::test(file.display().to_string(), move || check(&file, is_valid)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn td_files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "td"));
    files.sort();
    files
}

fn check(file: &Path, is_valid: bool) -> Result<(), Failed> {
    let output = run(file, "--print-records")?;
    let diagnostics = String::from_utf8(output.stderr)?;
    if output.status.code() != Some(if is_valid { 0 } else { 1 }) {
        return Err(format!("unexpected {}\n{diagnostics}", output.status).into());
    }
    let name = file.file_name().unwrap().to_string_lossy();
    expect(file, &annotated(&fs::read_to_string(file)?, &name, &diagnostics))?;
    if is_valid {
        expect(&file.with_extension("records"), &String::from_utf8(output.stdout)?)?;
    } else if !output.stdout.is_empty() {
        return Err("a failed run printed records".into());
    }
    let json = file.with_extension("json");
    if json.exists() {
        expect(&json, &String::from_utf8(run(file, "--dump-json")?.stdout)?)?;
    }
    Ok(())
}

fn run(file: &Path, action: &str) -> std::io::Result<Output> {
    Command::new(env!("CARGO_BIN_EXE_tdr-tblgen"))
        .current_dir(file.parent().unwrap())
        .args([action, "--error-format=short"])
        .arg(file.file_name().unwrap())
        .output()
}

/// `source` with `diagnostics` in place of the ones that it states. A line about another file
/// stays whole, under the one before it.
fn annotated(source: &str, name: &str, diagnostics: &str) -> String {
    let mut lines: Vec<_> = source
        .split_inclusive('\n')
        .map(|line| if line.starts_with(MARKER) { String::new() } else { line.to_owned() })
        .collect();
    let mut current = 0;
    for diagnostic in diagnostics.lines() {
        let place = diagnostic.strip_prefix(&format!("{name}:")).and_then(|d| d.split_once(':'));
        if let Some((line, _)) = place {
            current = line.parse::<usize>().unwrap().min(lines.len()) - 1;
        }
        lines[current] += &format!("{MARKER}{}\n", place.map_or(diagnostic, |(_, rest)| rest));
    }
    lines.concat()
}

fn expect(file: &Path, actual: &str) -> Result<(), Failed> {
    let expected = fs::read_to_string(file).unwrap_or_default();
    if expected == actual {
        return Ok(());
    } else if std::env::var_os("BLESS").is_some() {
        return Ok(fs::write(file, actual)?);
    }
    let same = expected.lines().zip(actual.lines()).take_while(|(a, b)| a == b).count();
    let [expected, actual] = [&expected, actual].map(|text| text.lines().nth(same).unwrap_or(""));
    let place = format!("{}:{}", file.display(), same + 1);
    Err(format!("{place} differs\nexpected: {expected}\n  actual: {actual}").into())
}
