//! Whatever a generator refuses, `tdr check` has reported: tried on seeded damage to one dialect.
//!
//! `SEEDS=0..5000 cargo test --test mutations` tries more. A failure prints the damaged lines.

#[allow(dead_code)]
#[path = "random/rng.rs"]
mod rng;

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::thread;

use regex::Regex;
use rng::Rng;

const BASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/td-corpus/ods");
const DIALECT: &str = include_str!("../td-corpus/ods/cpp-support/everything.td");
const SEEDS: Range<u64> = 0..100;

/// Names that C++ or the generated classes reserve.
const NAMES: &[&str] = &[
    "class",
    "default",
    "context",
    "impl",
    "mnemonic",
    "odsState",
    "odsLocation",
    "operation",
    "attributes",
    "operands",
    "properties",
    "type",
    "verify",
    "Base",
    "Model",
    "getName",
];
const TEXTS: &[&str] = &["\"\"", "\"a b\"", "\"1x\"", "\"a-b\"", "\"||\"", "?", "I32"];
/// Defs and values that can stand in for one another, or nearly.
const KIN: &[&[&str]] = &[
    &["Always", "Odd", "?"],
    &["Light", "Strange", "I32", "Index", "AnyType", "Box", "Brief", "I64Attr", "Stamp", "4"],
    &["Brief", "Attr<Odd>", "I64Attr", "Speed", "SpeedMark"],
    &["Sealed", "Holds", "Vague", "Pure", "Legible", "Stacked", "Weighed", "ConstantLike", "?"],
    &["AttrSizedOperandSegments", "SameOperandsAndResultType", "FirstAttrDerivedResultType"],
    &["Variadic", "Optional"],
    &["ins", "outs", "region"],
    &["either", "variadic", "location", "returnType", "replaceWithValue", "Wrap", "Same"],
    &["true", "false"],
    &["0", "1", "40", "-1", "4294967296"],
    &["[]", "[MemRead]"],
];

#[test]
fn check_reports_what_any_generator_refuses() {
    let (manifest, seeds) = (manifest(), Vec::from_iter(seeds()));
    assert_eq!(Project::new(&manifest).refusals(DIALECT), BTreeSet::new(), "before any damage");

    let try_all = |seeds: &[u64]| {
        let project = Project::new(&manifest);
        seeds.iter().filter(|&&seed| project.reaches_a_refusal(seed)).count()
    };
    let share = seeds.len().div_ceil(thread::available_parallelism().map_or(1, usize::from));
    let refused: usize = thread::scope(|scope| {
        let workers: Vec<_> = seeds.chunks(share).map(|it| scope.spawn(|| try_all(it))).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).sum()
    });
    println!("generators refused {refused} of {} damaged dialects", seeds.len());
    assert!(refused > seeds.len() / 4, "too little damage reaches the generators");
}

/// A folder in which `tdr build` runs every generator on `input.td`.
struct Project(tempfile::TempDir);

impl Project {
    fn new(manifest: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("tdr.toml"), manifest).unwrap();
        Project(folder)
    }

    fn refusals(&self, text: &str) -> BTreeSet<String> {
        fs::write(self.0.path().join("input.td"), text).unwrap();
        errors(self.0.path(), &["build"])
    }

    /// Asserts the property, and tells whether the damage got past the evaluator to a refusal.
    fn reaches_a_refusal(&self, seed: u64) -> bool {
        let text = damaged(&mut Rng::new(seed));
        // This generator takes any records, so its output shows that there were some.
        let witness = self.0.path().join("pass-doc");
        let _ = fs::remove_file(&witness);
        let refusals = self.refusals(&text);
        if refusals.is_empty() {
            return false;
        }
        let reported = errors(self.0.path(), &["check", "input.td", "-I", BASE]);
        let missed: Vec<_> = refusals.difference(&reported).collect();
        let changed: Vec<_> = text.lines().filter(|line| !DIALECT.contains(line)).collect();
        assert!(
            missed.is_empty(),
            "seed {seed}: `check` lacks {missed:#?}\n{}",
            changed.join("\n")
        );
        witness.exists()
    }
}

fn seeds() -> Range<u64> {
    let Ok(given) = std::env::var("SEEDS") else { return SEEDS };
    let (start, end) = given.split_once("..").expect("SEEDS is like 0..100");
    start.parse().unwrap()..end.parse().unwrap()
}

/// A job for each generator that `--help` lists, so that a new one is covered at once.
fn manifest() -> String {
    let help = String::from_utf8(tdr(Path::new(BASE), &["gen", "--help"]).stdout).unwrap();
    let (arguments, _) = help.split_once("Options:").unwrap();
    let listed =
        arguments.lines().filter_map(|line| line.trim().strip_prefix("- ")?.split_once(':'));
    let names: Vec<_> = listed.map(|(name, _)| name).collect();
    assert!(names.contains(&"op-defs") && names.contains(&"julia"), "{names:?}");
    let job = |name: &str, output: &str| {
        format!("[[job]]\ngenerator = '{name}'\ninput = 'input.td'\noutput = '{output}'\n")
    };
    let options =
        |name| if name == "directive-decl" { "directives-dialect = 'Post'\n" } else { "" };
    let jobs: String = names.into_iter().map(|name| job(name, name) + options(name)).collect();
    format!("include = '{BASE}'\n{jobs}{}enums = true\n", job("julia", "julia-enums"))
}

/// The errors that a command prints, each with its place.
fn errors(folder: &Path, command: &[&str]) -> BTreeSet<String> {
    let output = tdr(folder, command);
    let stderr = String::from_utf8(output.stderr).unwrap();
    let errors: BTreeSet<_> =
        stderr.lines().filter(|line| line.contains("error: ")).map(str::to_owned).collect();
    assert_eq!(output.status.code(), Some(i32::from(!errors.is_empty())), "{stderr}");
    errors
}

fn tdr(folder: &Path, command: &[&str]) -> std::process::Output {
    let mut tdr = Command::new(env!("CARGO_BIN_EXE_tdr"));
    tdr.current_dir(folder).env_remove("TDR_INCLUDE").env("TDR_HOME", "no-fetched-files");
    tdr.args(command).args(["--error-format", "short"]).output().unwrap()
}

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"def [A-Za-z_]+|"[^"$]*"|\$[a-z]+|\[(MemRead)?\]|[A-Za-z0-9_]+"#).unwrap()
});

/// The dialect with a few lines changed. Its includes and classes stay.
fn damaged(rng: &mut Rng) -> String {
    let (head, defs) = DIALECT.split_at(DIALECT.find("\ndef ").unwrap());
    let mut lines: Vec<_> = defs.lines().map(str::to_owned).collect();
    let mut left = 1 + rng.below(3);
    while left > 0 {
        let index = rng.below(lines.len());
        if let Some(line) = change(&lines[index], rng) {
            lines[index] = line;
            left -= 1;
        }
    }
    head.to_owned() + &lines.join("\n")
}

fn change(line: &str, rng: &mut Rng) -> Option<String> {
    if line.ends_with(">,") && rng.one_in(5) {
        return Some(line.repeat(2));
    }
    if line.starts_with("  let ") && line.ends_with(';') && rng.one_in(8) {
        let (field, _) = line.split_once('=')?;
        return Some(if rng.one_in(2) { format!("{field}= ?;") } else { String::new() });
    }
    let found = rng.pick_any(TOKEN.find_iter(line))?;
    let mut line = line.to_owned();
    line.replace_range(found.range(), &replacement(found.as_str(), rng)?);
    Some(line)
}

fn replacement(token: &str, rng: &mut Rng) -> Option<String> {
    let sigil = &token[..1];
    let others = TOKEN.find_iter(DIALECT).map(|found| found.as_str());
    let alike = others.filter(|other| other.starts_with(sigil));
    Some(match sigil {
        // Nothing refers to the ops or the pass, so their names can change.
        _ if token.ends_with("Op") && token.starts_with("def ") || token == "def Deliver" => {
            format!("def {}", rng.pick(&["", "Post_1x", "Post_class", "\"a-b\""]))
        }
        "\"" | "$" if rng.one_in(3) => rng.pick_any(alike)?.to_owned(),
        "\"" if rng.one_in(2) => format!("{:?}", rng.pick(NAMES)),
        "\"" => rng.pick(TEXTS).to_owned(),
        "$" => format!("${}", rng.pick(NAMES)),
        _ => {
            let kin = rng.pick_any(KIN.iter().filter(|kin| kin.contains(&token)))?;
            rng.pick(kin).to_owned()
        }
    })
}
