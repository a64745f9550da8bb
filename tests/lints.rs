//! Runs the example of each lint, and checks that `docs/lints.md` is what the explanations give.
//! `BLESS=1` rewrites that page from its heading "The lints" on.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tdr::ods::{Level, Lint};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn tdr() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tdr"));
    command.env_remove("TDR_INCLUDE").env("TDR_HOME", "no-fetched-files");
    command
}

/// The lints that an example gives. Any other diagnostic is there in full.
fn findings(example: &str, includes: &Path) -> BTreeSet<String> {
    let folder = tempfile::tempdir().unwrap();
    let mut preamble = if example.contains("Shop_") { Lint::EXAMPLE_PREAMBLE } else { "" };
    for file in example.split("// In ").filter(|file| !file.is_empty()) {
        let (name, text) = file.split_once(".td:\n").unwrap_or(("Example", file));
        let text = [std::mem::take(&mut preamble), text].concat();
        fs::write(folder.path().join(name).with_extension("td"), text).unwrap();
    }
    let flags = "check . --warn all --error-format json -DPARSER_SWITCHES -DMEMORY_EFFECTS -I";
    let run = tdr().current_dir(&folder).args(flags.split(' ')).arg(includes).output().unwrap();
    let name = |line: &str| {
        let diagnostic: serde_json::Value = serde_json::from_str(line).expect(line);
        diagnostic["lint"].as_str().unwrap_or(line).to_owned()
    };
    String::from_utf8(run.stderr).unwrap().lines().map(name).collect()
}

fn run_examples(includes: &Path) {
    let mut faults = Vec::new();
    for lint in Lint::all() {
        let explanation = lint.explanation();
        let blocks = explanation.split("```tablegen\n").skip(1);
        let examples = blocks.map(|block| block.split_once("```").unwrap().0);
        let found = Vec::from_iter(examples.map(|example| findings(example, includes)));
        if found != [BTreeSet::from([lint.name().to_owned()]), BTreeSet::new()] {
            faults.push(format!("{}: {found:?}", lint.name()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_example_gives_its_lint_and_its_mended_form_none() {
    run_examples(&Path::new(ROOT).join("td-corpus/ods"));
}

#[test]
#[ignore = "needs MLIR's own includes"]
fn the_examples_hold_on_mlir_22() {
    let cache = || std::env::home_dir().unwrap_or_default().join(".cache/tdr-reference");
    let reference = std::env::var_os("TDR_REFERENCE").map_or_else(cache, PathBuf::from);
    run_examples(&reference.join("22/include"));
}

#[test]
fn the_manual_is_up_to_date() {
    let (mut rows, mut sections) = (String::new(), String::new());
    for lint in Lint::all() {
        let level = match lint.default_level() {
            Level::Allow => "off",
            Level::Warn => "warning",
            _ => "error",
        };
        let name = lint.name();
        rows += &format!("| [`{name}`](#{name}) | {level} | {} |\n", lint.about());
        sections += &format!("\n### {name}\n\nDefault: {level}. {}", lint.explanation());
    }
    let path = Path::new(ROOT).join("docs/lints.md");
    let page = fs::read_to_string(&path).unwrap();
    let (general, _) = page.split_once("## The lints\n").unwrap();
    let preamble = Lint::EXAMPLE_PREAMBLE;
    let wanted = format!(
        "{general}## The lints\n\n\
         <!-- From here on, `BLESS=1 cargo test --test lints` writes this page from src/ods/check/lint. -->\n\n\
         | Lint | Default | Finds |\n|---|---|---|\n{rows}\n\
         An example that names `Shop_Dialect` or `Shop_Op` comes after these lines:\n\n\
         ```tablegen\n{preamble}```\n{sections}"
    );
    if std::env::var_os("BLESS").is_some() {
        fs::write(path, wanted).unwrap();
    } else {
        assert!(page == wanted, "docs/lints.md is stale: run `BLESS=1 cargo test --test lints`");
    }
}

#[test]
fn explain_prints_one_lint_and_suggests_the_nearest_name() {
    let explain = |name| {
        let Output { status, stdout, stderr } =
            tdr().args(["check", "--explain", name]).output().unwrap();
        (status.code(), String::from_utf8([stdout, stderr].concat()).unwrap())
    };
    for (name, status, wanted) in [
        ("duplicate-op", 0, "`duplicate-op` is a warning by default.\n\nTwo ops have the same"),
        ("duplicate-op", 0, Lint::EXAMPLE_PREAMBLE),
        ("unread-member", 0, "the bytecode (docs/bytecode.md) and"),
        ("duplicat-op", 2, "a similar value exists: 'duplicate-op'"),
        ("all", 2, "invalid value 'all'"),
    ] {
        let (code, text) = explain(name);
        assert!(code == Some(status) && text.contains(wanted), "{name}: {code:?}\n{text}");
    }
}
