//! Runs `tdr gen` on each file in td-corpus/doc. A line `// OUTPUT: GENERATOR FLAGS` at the top
//! of a file names the file beside it that holds the expected page, or for `.err`, the expected
//! errors. `BLESS=1` rewrites those files.

use std::fs;
use std::path::Path;
use std::process::Command;

use libtest_mimic::{Arguments, Failed, Trial};

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/td-corpus/doc");

fn main() {
    let mut trials = Vec::new();
    for entry in fs::read_dir(CORPUS).unwrap().map(Result::unwrap) {
        let input = entry.file_name().into_string().unwrap();
        if !input.ends_with(".td") {
            continue;
        }
        let source = fs::read_to_string(entry.path()).unwrap();
        let runs = source.lines().map_while(|line| line.strip_prefix("// ")?.split_once(": "));
        let runs: Vec<_> = runs.collect();
        assert!(!runs.is_empty(), "{input} names no output");
        for (output, command) in runs {
            let [input, output, command] = [input.as_str(), output, command].map(str::to_owned);
            trials.push(Trial::test(output.clone(), move || test(&input, &output, &command)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn test(input: &str, output: &str, command: &str) -> Result<(), Failed> {
    let run = Command::new(env!("CARGO_BIN_EXE_tdr"))
        .current_dir(CORPUS)
        .env_remove("TDR_INCLUDE")
        .env("TDR_HOME", "no-fetched-files")
        .arg("gen")
        .args(command.split_whitespace())
        .args([input, "-I", "../ods", "--error-format", "short"])
        .output()?;
    let printed = String::from_utf8([run.stdout, run.stderr].concat())?;
    assert_eq!(run.status.code(), Some(output.ends_with(".err").into()), "{printed}");
    let expected = Path::new(CORPUS).join(output);
    if std::env::var_os("BLESS").is_some() {
        fs::write(&expected, &printed)?;
    }
    assert_eq!(printed, fs::read_to_string(expected)?);
    Ok(())
}
