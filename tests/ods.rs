//! Runs the `// RUN:` lines of each file in td-corpus/ods, and compares all that tdr prints with
//! the `.out` file beside it. `BLESS=1` rewrites those files.
//!
//! A line holds a subcommand and its flags. With the word `EACH` it runs once for every op, and
//! after `| grep TEXT` only the lines of standard output that have the text count.
//!
//! The files in td-corpus/mlir-22 need MLIR's own includes, so they run only with `--ignored`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use libtest_mimic::{Arguments, Failed, Trial};

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/td-corpus");

/// A folder of inputs, and where their includes are if not in it.
#[derive(Clone)]
struct Suite {
    folder: PathBuf,
    includes: Option<PathBuf>,
}

fn main() {
    let cache = || std::env::home_dir().unwrap_or_default().join(".cache/tdr-reference");
    let reference = std::env::var_os("TDR_REFERENCE").map_or_else(cache, PathBuf::from);
    let mut trials = Vec::new();
    for (folder, includes) in [("ods", None), ("mlir-22", Some(reference.join("22/include")))] {
        let suite = Suite { folder: Path::new(CORPUS).join(folder), includes };
        for path in inputs(&suite.folder) {
            let file = path.strip_prefix(&suite.folder).unwrap();
            let (file, suite) = (file.to_string_lossy().replace('\\', "/"), suite.clone());
            let needs_mlir = suite.includes.is_some();
            let trial = Trial::test(format!("{folder}/{file}"), move || test(&suite, &file));
            trials.push(trial.with_ignored_flag(needs_mlir));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

/// The `.td` files under `folder`, without the ODS base that they include.
fn inputs(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false).filter_entry(|entry| entry.file_name() != "mlir");
    let paths = walk.sort_by_file_path(Path::cmp).build().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "td"))
}

fn test(suite: &Suite, file: &str) -> Result<(), Failed> {
    let path = suite.folder.join(file);
    let source = fs::read_to_string(&path)?;
    let mut transcript = String::new();
    for line in source.lines().filter_map(|line| line.strip_prefix("// RUN: ")) {
        for command in commands(suite, file, line)? {
            let (flags, wanted) = command.split_once(" | grep ").unwrap_or((&command, ""));
            let Output { status, stdout, stderr } = tdr(suite, file, flags)?;
            let stdout = String::from_utf8(stdout)?;
            let kept: String =
                stdout.split_inclusive('\n').filter(|l| l.contains(wanted)).collect();
            let mut printed = without_numbers(&(kept + &String::from_utf8(stderr)?));
            if let Some(includes) = &suite.includes {
                printed = printed.replace(&format!("{}/", includes.display()), "");
            }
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

fn commands(suite: &Suite, file: &str, line: &str) -> Result<Vec<String>, Failed> {
    if !line.contains("EACH") {
        return Ok(vec![line.to_owned()]);
    }
    let document: serde_json::Value =
        serde_json::from_slice(&tdr(suite, file, "ops --json")?.stdout)?;
    let ops = document["ops"].as_array().ok_or("`tdr ops --json` gave no ops")?;
    Ok(ops.iter().filter_map(|op| Some(line.replace("EACH", op["name"].as_str()?))).collect())
}

fn tdr(suite: &Suite, file: &str, command: &str) -> std::io::Result<Output> {
    Command::new(env!("CARGO_BIN_EXE_tdr"))
        .current_dir(&suite.folder)
        .env_remove("TDR_INCLUDE")
        .env("TDR_HOME", "no-fetched-files")
        .args(command.split_whitespace())
        .args([file, "--error-format", "short"])
        .args(suite.includes.iter().flat_map(|folder| ["-I".as_ref(), folder.as_os_str()]))
        .output()
}
