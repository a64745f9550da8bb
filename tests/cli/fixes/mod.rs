//! `tdr check --fix`, on a project `p` beside a miniature of MLIR 24.

mod kinds;
mod safety;

use crate::{Folder, ODS_BASE, Run};

const HEAD: &str = "include \"mlir/IR/OpBase.td\"\n";
const DIALECT: &str = "def D : Dialect {\n  let name = \"d\";\n}\n";
const OFF: &str = "let useStrictPropertiesInAssemblyFormat = 0;";
/// Strict properties refuse its format.
const OP: &str = "def Weigh : Op<D, \"weigh\"> {
  let arguments = (ins I32Attr:$grams);
  let assemblyFormat = \"attr-dict\";
}
";

fn project(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new().with_copy("new/mlir", format!("{ODS_BASE}/mlir"));
    let core = folder.read("new/mlir/IR/MiniCore.td");
    let core = core.replace("usePropertiesForAttributes", "useStrictPropertiesInAssemblyFormat");
    let folder = folder.with("new/mlir/IR/MiniCore.td", core);
    files.iter().fold(folder, |folder, (name, text)| folder.with(&format!("p/{name}"), text))
}

fn check(folder: &Folder, flags: &str) -> Run {
    folder.run(&format!("tdr check -I new --ods-version 24 {flags}"))
}

/// The text after a run with these flags, which a second run must leave alone.
#[track_caller]
fn after(flags: &str, text: &str) -> (String, Run) {
    let folder = project(&[("a.td", &format!("{HEAD}{text}"))]);
    let run = check(&folder, &format!("p {flags}"));
    let new = folder.read("p/a.td");
    let again = check(&folder, &format!("p {flags}"));
    assert!(again.stderr.contains("applied 0 fixes"), "{}", again.stderr);
    assert_eq!((folder.read("p/a.td"), again.status), (new.clone(), run.status));
    (new.strip_prefix(HEAD).unwrap().to_owned(), run)
}

#[track_caller]
fn assert_fixes(old: &str, new: &str) {
    let (text, run) = after("--fix", old);
    assert_eq!((text.as_str(), run.status), (new, Some(0)), "{}", run.stderr);
}

/// `--fix` leaves the text, and `--unsafe-fixes` gives `new`.
#[track_caller]
fn assert_needs_unsafe(old: &str, new: &str) {
    let (text, run) = after("--fix", old);
    assert_eq!(text, old);
    crate::assert_has(&run.stderr, "can be fixed with `--unsafe-fixes`");
    let (text, run) = after("--unsafe-fixes", old);
    assert_eq!(text, new, "{}", run.stderr);
}
