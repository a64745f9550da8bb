//! Random programs, compared with `llvm-tblgen` 22.
//!
//! ```sh
//! LLVM_TBLGEN=llvm-tblgen-22 SEEDS=0..10000 cargo test --release --test random -- --ignored --nocapture
//! ```

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Output};
use std::{env, fs};

use crate::program;

const SAME: &str = "same records and JSON";
const BOTH_REFUSE: &str = "both refuse";
/// The fault of LLVM that `td-corpus/beyond-llvm/instance-known-early.td` shows.
const STUCK_INSTANCE: &str = "only LLVM refuses, as it leaves `Class<args>` unevaluated";

#[test]
#[ignore = "needs llvm-tblgen 22"]
fn programs_agree_with_llvm() {
    let llvm = env::var("LLVM_TBLGEN").expect("LLVM_TBLGEN names llvm-tblgen 22");
    let seeds = env::var("SEEDS").unwrap_or("0..500".into());
    let (first, end) = seeds.split_once("..").expect("SEEDS is FIRST..END");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("random");
    fs::create_dir_all(&folder).unwrap();

    let mut verdicts = BTreeMap::<_, Vec<u64>>::new();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let file = folder.join(format!("{seed}.td"));
        fs::write(&file, program::generate(seed)).unwrap();
        let verdict = judge(&llvm, &file);
        if verdict == SAME {
            fs::remove_file(file).unwrap();
        }
        verdicts.entry(verdict).or_default().push(seed);
    }
    for (verdict, seeds) in &verdicts {
        println!("{:6} {verdict}: seeds {:?}", seeds.len(), &seeds[..seeds.len().min(10)]);
    }
    let agrees =
        verdicts.keys().all(|verdict| [SAME, BOTH_REFUSE, STUCK_INSTANCE].contains(verdict));
    assert!(agrees, "the programs are in {}", folder.display());
}

fn judge(llvm: &str, file: &Path) -> &'static str {
    for (action, difference) in
        [("--print-records", "records differ"), ("--dump-json", "JSON differs")]
    {
        let theirs = run(llvm, action, file);
        let ours = run(env!("CARGO_BIN_EXE_tdr-tblgen"), action, file);
        return match (theirs.status.code(), ours.status.code()) {
            (Some(0), Some(0)) if theirs.stdout == ours.stdout => continue,
            (Some(1), Some(0)) if fails_on_instance(&theirs) => STUCK_INSTANCE,
            (Some(0), Some(0)) => difference,
            (Some(1), Some(1)) => BOTH_REFUSE,
            (Some(0), Some(1)) => "only tdr refuses",
            (Some(1), Some(0)) => "only LLVM refuses",
            (_, Some(0 | 1)) => "LLVM crashes",
            _ => "tdr crashes",
        };
    }
    SAME
}

fn fails_on_instance(theirs: &Output) -> bool {
    let errors = String::from_utf8_lossy(&theirs.stderr);
    let unresolved = errors.lines().find(|line| line.contains("could not be fully resolved"));
    unresolved.is_some_and(|line| line.contains("<0: ") || line.contains("<\"C"))
}

fn run(tool: &str, action: &str, file: &Path) -> Output {
    // Naming the frames of a crash takes LLVM seconds.
    Command::new(tool)
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .args([action, "-no-warn-on-unused-template-args"])
        .arg(file)
        .output()
        .unwrap()
}
