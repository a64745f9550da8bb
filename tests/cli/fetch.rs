//! `tdr fetch`, from repositories that the tests make.

use std::process::Command;

use super::{Folder, Run, assert_has, job};

const BASE: &str = "from here/mlir/include/mlir/Base.td";

fn git(folder: &Folder, line: &str) -> String {
    let who = "-c user.name=Test -c user.email=test@example.invalid -c commit.gpgsign=false";
    let run = folder.run(&format!("git -C 'from here' {who} {line}"));
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    run.stdout.trim().to_owned()
}

/// Each release has a `Base.td` that tells it.
fn with_repository() -> Folder {
    let folder = Folder::new().with("use.td", "include \"mlir/Base.td\"");
    let folder = folder.with("from here/mlir/include/mlir/Base.h", "");
    git(&folder, "init --quiet --initial-branch main");
    git(&folder, "config uploadpack.allowFilter true");
    for release in ["21.1.8", "22.1.9", "22.1.10", "22.2.0-rc1"] {
        folder.write(BASE, format!("def Release {{ string of = \"{release}\"; }}\n"));
        git(&folder, "add --all");
        git(&folder, "commit --quiet --message release");
        git(&folder, &format!("tag --message release llvmorg-{release}"));
    }
    folder
}

fn command(folder: &Folder, release: &str) -> Command {
    let mut command = folder.command(&format!("tdr fetch {release} --url 'from here'"));
    command.env("GIT_ALLOW_PROTOCOL", "file");
    command
}

fn fetch(folder: &Folder, release: &str) -> Run {
    Run::of(&mut command(folder, release))
}

fn stored(folder: &Folder) -> Vec<std::ffi::OsString> {
    let entries = folder.path("home/fetched").read_dir().unwrap();
    let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name()));
    names.sort();
    names
}

#[track_caller]
fn assert_in_use(folder: &Folder, release: &str) {
    assert_has(&folder.run("tdr eval use.td").success(), &format!("\"{release}\""));
}

#[test]
fn a_release_a_tag_a_branch_or_a_commit_is_found_afterwards() {
    let folder = with_repository();
    assert_has(&folder.run("tdr check use.td").failure(1), "`tdr fetch 22`");
    let commit = git(&folder, "rev-parse HEAD~2");
    for (name, release) in [
        ("22", "22.1.10"),
        ("21.1.8", "21.1.8"),
        ("main", "22.2.0-rc1"),
        (&commit, "22.1.9"),
        ("llvmorg-22.1.10", "22.1.10"),
    ] {
        let run = fetch(&folder, name);
        assert_eq!(run.status, Some(0), "{}", run.stderr);
        assert_in_use(&folder, release);
        let files = std::path::Path::new(run.stdout.trim()).join("mlir").read_dir().unwrap();
        assert_eq!(Vec::from_iter(files.map(|it| it.unwrap().file_name())), ["Base.td"]);
    }
    folder.write("tdr.toml", job("print-records", "use.td", "out"));
    assert_eq!(folder.run("tdr build").status, Some(0));
    assert_has(&folder.read("out"), "22.1.10");
}

#[test]
fn every_other_place_wins_and_the_drop_in_does_not_look() {
    let folder = with_repository();
    assert_eq!(fetch(&folder, "22").status, Some(0));
    assert_has(&folder.run("tdr-tblgen use.td").failure(1), "as `tdr fetch 22` prints it");
    let own = "from here/mlir/include";
    assert_has(&folder.run(&format!("tdr eval use.td -I '{own}'")).success(), "rc1");
    assert_has(
        &Run::of(folder.command("tdr eval use.td").env("TDR_INCLUDE", own)).success(),
        "rc1",
    );
    let folder =
        folder.with(BASE, "class Own;").with("use.td", "include \"mlir/Base.td\" def : Own;");
    folder.run("tdr check . --exclude home").success();
}

#[test]
fn a_failure_changes_nothing() {
    let folder = with_repository();
    assert_eq!(fetch(&folder, "21").status, Some(0));
    let before = stored(&folder);
    assert_has(&fetch(&folder, "23").failure(1), "its newest is 22.1.10; for what comes after");
    assert_has(&fetch(&folder, "abc1234").failure(1), "a commit needs its whole hash");
    assert_has(&fetch(&folder, "main:other").failure(2), "expected a release");
    assert_has(&Run::of(command(&folder, "22").env("PATH", "none")).failure(1), "needs git");
    git(&folder, "rm --quiet mlir/include/mlir/Base.td");
    git(&folder, "commit --quiet --message gone");
    assert_has(&fetch(&folder, "main").failure(1), "there is no .td file in `main`");
    std::fs::rename(folder.path("from here"), folder.path("moved")).unwrap();
    assert_has(&fetch(&folder, "22").failure(1), "cannot fetch from `from here`");
    assert_eq!(stored(&folder), before);
    assert_in_use(&folder, "21.1.8");
}

#[test]
fn the_repository_of_a_hook_and_the_remains_of_a_killed_run_do_no_harm() {
    let folder = with_repository().with("home/fetched/partial/files/include/left.td", "");
    let mut in_hook = command(&folder, "22");
    in_hook.env("GIT_DIR", folder.path("own")).env("GIT_INDEX_FILE", folder.path("index"));
    assert_eq!(Run::of(&mut in_hook).stdout.lines().count(), 1);
    assert_eq!(folder.names(), ["from here", "home", "menu.td", "use.td"]);
    assert_in_use(&folder, "22.1.10");
}

#[test]
fn a_depfile_lists_the_choice_of_release_if_a_fetched_file_was_read() {
    let folder = with_repository();
    assert_eq!(fetch(&folder, "21").status, Some(0));
    let rule = |input| folder.run(&format!("tdr gen dump-json {input} -o out -d -")).success();
    assert_has(
        &rule("use.td"),
        &format!("{} ", folder.path("home").join("fetched").join("in-use").display()),
    );
    assert_eq!(rule("menu.td"), "out: menu.td\n");
}

/// The bytes of the fetched `Base.td`, after a fetch that must succeed.
#[track_caller]
fn fetched_base(command: &mut Command) -> String {
    let run = Run::of(command);
    assert_eq!(run.status, Some(0), "{command:?}: {}", run.stderr);
    std::fs::read_to_string(std::path::Path::new(run.stdout.trim()).join("mlir/Base.td")).unwrap()
}

#[test]
fn the_users_settings_for_git_do_not_change_the_files() {
    let folder = with_repository().with("attributes", "* text eol=crlf filter=broken\n");
    let commit = git(&folder, "rev-parse HEAD~2");
    let attributes = folder.path("attributes").display().to_string().replace('\\', "/");
    let settings = format!(
        "[init]\ndefaultObjectFormat = sha256\ndefaultRefFormat = reftable\n\
         [core]\nautocrlf = true\neol = crlf\nbare = true\nattributesFile = {attributes}\n\
         sparseCheckoutCone = true\n\
         [filter \"broken\"]\nsmudge = false\nrequired = true\n\
         [fetch]\nprune = true\npruneTags = true\n[protocol]\nversion = 0\n\
         [remote \"origin\"]\nurl = elsewhere\n[submodule]\nrecurse = true\n\
         [safe]\nbareRepository = explicit\n[color]\nui = always\n[index]\nsparse = true\n"
    );
    let folder = folder.with("settings", settings);
    for (variable, value) in [
        ("GIT_CONFIG_GLOBAL", folder.path("settings").to_str().unwrap()),
        ("GIT_DEFAULT_HASH", "sha256"),
        ("GIT_NO_LAZY_FETCH", "1"),
        ("GIT_QUARANTINE_PATH", "incoming"),
        ("GIT_ATTR_SOURCE", "absent"),
    ] {
        for name in ["22.1.9", &commit] {
            let base = fetched_base(command(&folder, name).env(variable, value));
            assert_eq!(base, "def Release { string of = \"22.1.9\"; }\n", "{variable}");
        }
    }
}

#[test]
fn a_repository_with_sha256_is_fetched() {
    let folder = Folder::new().with(BASE, "def Long;");
    git(&folder, "init --quiet --initial-branch main --object-format sha256");
    git(&folder, "add --all");
    git(&folder, "commit --quiet --message first");
    for name in ["main", "HEAD", &git(&folder, "rev-parse HEAD")] {
        assert_eq!(fetched_base(&mut command(&folder, name)), "def Long;");
    }
}

#[test]
fn a_clones_remote_branches_are_found() {
    let folder = with_repository();
    for (name, commit) in [
        ("origin/release/21.x", "HEAD~3"),
        ("fork/release/21.x", "HEAD~3"),
        ("origin/main", "HEAD~2"),
        ("origin/topic", "HEAD~2"),
        ("fork/topic", "HEAD~1"),
    ] {
        git(&folder, &format!("update-ref refs/remotes/{name} {commit}"));
    }
    for (name, release) in [
        ("release/21.x", "21.1.8"),
        ("main", "22.2.0-rc1"),
        ("origin/main", "22.1.9"),
        ("fork/topic", "22.1.10"),
    ] {
        assert_has(&fetched_base(&mut command(&folder, name)), release);
    }
    assert_has(&fetch(&folder, "topic").failure(1), "name one of `fork/topic`, `origin/topic`");
    assert_has(&fetch(&folder, "21.x").failure(1), "cannot fetch");
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_nothing() {
    use std::os::unix::process::ExitStatusExt;

    let folder =
        Folder::new().with("bin/git", "#!/bin/sh\nkill -TERM $PPID\nexec /bin/sleep 600\n");
    folder.set_mode("bin/git", 0o755);
    let status = command(&folder, "22").env("PATH", folder.path("bin")).status().unwrap();
    assert_eq!(status.signal(), Some(15));
    assert_eq!(stored(&folder), ["lock"]);
}

const CLAUSES: &str = r#"
class DirectiveLanguage { string cppNamespace = "omp"; }
class EnumVal { string name = "strict"; bit isUserValue = true; }
class Clause { string enumClauseValue = "Grain"; list<EnumVal> allowedClauseValues = [EnumVal<>]; }
def : DirectiveLanguage;
def : Clause;
"#;
const USER_OF_CLAUSES: &str = r#"
class I32EnumAttrCase<string s, int n, string t> { string all = s # n # t; }
class I32EnumAttr<string n, string s, list<I32EnumAttrCase> c> {
  string all = n # s # !size(c); string cppNamespace; bit genSpecializedAttr;
}
class Dialect;
class EnumAttr<Dialect d, I32EnumAttr e, string m> { dag all = (d e, m); }
def OpenMP_Dialect : Dialect;
def OpenACC_Dialect : Dialect;
"#;

/// The last commit has OpenMP and OpenACC, laid out as in LLVM, and `use.td` includes both.
fn with_directives() -> Folder {
    let mut folder = with_repository();
    let mut user = USER_OF_CLAUSES.to_owned();
    for (dialect, source, made) in [("OpenMP", "OMP", "Omp"), ("OpenACC", "ACC", "Acc")] {
        let ops = format!("include \"mlir/Dialect/{dialect}/{made}Common.td\"\n");
        let clauses = CLAUSES.replace("Grain", made);
        folder = folder
            .with(&format!("from here/llvm/include/llvm/Frontend/{dialect}/{source}.td"), clauses)
            .with(&format!("from here/mlir/include/mlir/Dialect/{dialect}/Ops.td"), ops);
        user += &format!("include \"mlir/Dialect/{dialect}/Ops.td\"\n");
    }
    git(&folder, "add --all");
    git(&folder, "commit --quiet --message directives");
    folder.with("use.td", user)
}

#[track_caller]
fn assert_complete(folder: &Folder, flags: &str) {
    let records = folder.run(&format!("tdr eval use.td {flags}")).success();
    assert_has(&records, "def Ompstrict");
    assert_has(&records, "def AccAttr");
}

#[test]
fn the_files_of_clauses_are_made_and_an_earlier_folder_is_completed() {
    let folder = with_directives();
    let printed = fetch(&folder, "main").stdout;
    assert_complete(&folder, "");

    // This leaves the folder as the first release of tdr filled it.
    let mlir = std::path::Path::new(printed.lines().last().unwrap());
    let lose = || {
        for name in ["OpenMP/OmpCommon.td", "OpenACC/AccCommon.td"] {
            std::fs::remove_file(mlir.join("mlir/Dialect").join(name)).unwrap();
        }
    };
    for release in ["main", "21"] {
        lose();
        let errors = folder.run("tdr eval use.td").failure(1);
        assert_has(&errors, "run `tdr fetch` again");
        assert!(!errors.contains("not part of tdr"), "{errors}");
        assert_eq!(fetch(&folder, release).status, Some(0));
        assert_complete(&folder, &format!("-I '{}'", mlir.display()));
    }
}

#[test]
fn the_hints_for_a_plain_checkout_work() {
    let folder = with_directives();
    let flags = "-I 'from here/mlir/include' --error-format short";
    let errors = folder.run(&format!("tdr-tblgen use.td {flags}")).failure(1);
    assert!(!errors.contains("tdr fetch"), "{errors}");
    for hint in errors.lines().filter_map(|line| line.split_once("or make it: `")) {
        folder.run(hint.1.trim_end_matches('`')).success();
    }
    assert_complete(&folder, flags);

    let linalg = "include \"mlir/Dialect/Linalg/IR/LinalgNamedStructuredOps.yamlgen.td\"";
    let errors = folder.with("use.td", linalg).run(&format!("tdr check use.td {flags}")).failure(1);
    assert_has(&errors, "`tools/mlir/include` of an LLVM build");
    assert!(!errors.contains("tdr fetch"), "{errors}");
}

#[test]
fn a_file_that_cannot_be_made_does_not_stop_a_fetch() {
    let source = "from here/llvm/include/llvm/Frontend/OpenMP/OMP.td";
    let folder = with_directives().with(source, "def A : Unknown;");
    git(&folder, "commit --quiet --all --message broken");
    let run = fetch(&folder, "main");
    assert_eq!(run.status, Some(0));
    assert_has(&run.stderr, "cannot make `mlir/Dialect/OpenMP/OmpCommon.td`");
    assert!(!run.stderr.contains("AccCommon"), "{}", run.stderr);
}
