//! Runs the `// RUN:` lines of each file in td-corpus/ods, and compares all that tdr prints with
//! the `.out` file beside it. `BLESS=1` rewrites those files.
//!
//! A line holds a subcommand and its flags. With the word `EACH` it runs once for every op.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use libtest_mimic::{Arguments, Failed, Trial};

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/td-corpus/ods");

fn main() {
    let trials = inputs(Path::new(CORPUS)).into_iter().map(|path| {
        let name = path.strip_prefix(CORPUS).unwrap().to_string_lossy().replace('\\', "/");
        Trial::test(name.clone(), move || test(&name))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

/// The `.td` files under `folder`, without the ODS base that they include.
fn inputs(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !path.ends_with("mlir") {
            found.extend(inputs(&path));
        } else if path.extension().is_some_and(|extension| extension == "td") {
            found.push(path);
        }
    }
    found.sort();
    found
}

fn test(file: &str) -> Result<(), Failed> {
    let path = Path::new(CORPUS).join(file);
    let source = fs::read_to_string(&path)?;
    let mut transcript = String::new();
    for line in source.lines().filter_map(|line| line.strip_prefix("// RUN: ")) {
        for command in commands(file, line)? {
            let Output { status, stdout, stderr } = tdr(file, &command)?;
            let printed = without_numbers(&String::from_utf8([stdout, stderr].concat())?);
            let status = status.code().ok_or("tdr was killed")?;
            transcript += &format!("$ {command}\n{printed}[status {status}]\n\n");
        }
    }
    if transcript.is_empty() {
        return Err("the file has no `// RUN:` line".into());
    }
    let expected = path.with_extension("out");
    if std::env::var_os("BLESS").is_some() {
        return Ok(fs::write(expected, transcript)?);
    }
    let expected = fs::read_to_string(expected)?;
    if transcript == expected {
        return Ok(());
    }
    let same = expected.lines().zip(transcript.lines()).take_while(|(a, b)| a == b).count();
    let [want, got] = [&expected, &transcript].map(|text| text.lines().nth(same).unwrap_or(""));
    Err(format!("line {}:\nwant {want}\n got {got}", same + 1).into())
}

/// Any change to the ODS base renumbers the anonymous records.
fn without_numbers(text: &str) -> String {
    let parts = text.split("\"anonymous_").map(|part| part.trim_start_matches(char::is_numeric));
    parts.collect::<Vec<_>>().join("\"anonymous_N")
}

fn commands(file: &str, line: &str) -> Result<Vec<String>, Failed> {
    if !line.contains("EACH") {
        return Ok(vec![line.to_owned()]);
    }
    let document: serde_json::Value = serde_json::from_slice(&tdr(file, "ops --json")?.stdout)?;
    let ops = document["ops"].as_array().ok_or("`tdr ops --json` gave no ops")?;
    Ok(ops.iter().filter_map(|op| Some(line.replace("EACH", op["name"].as_str()?))).collect())
}

fn tdr(file: &str, command: &str) -> std::io::Result<Output> {
    Command::new(env!("CARGO_BIN_EXE_tdr"))
        .current_dir(CORPUS)
        .env_remove("TDR_INCLUDE")
        .args(command.split_whitespace())
        .args([file, "--error-format", "short"])
        .output()
}
