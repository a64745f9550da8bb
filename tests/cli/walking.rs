//! What a walk through a folder may pass over, and what it must report.

use super::{Folder, ODS_BASE, assert_has, job};

const SHOP: &str = "include \"mlir/IR/OpBase.td\"
def Shop_Dialect : Dialect { let name = \"shop\"; }
def Shop_SellOp : Op<Shop_Dialect, \"sell\">;
";

#[cfg(unix)]
fn walks() -> [String; 3] {
    ["tdr check in".into(), "tdr fmt --check in".into(), format!("tdr diff in in -I {ODS_BASE:?}")]
}

#[cfg(unix)]
#[test]
fn what_a_user_may_not_read_is_an_error() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;

    let folder = Folder::new()
        .with(".git/HEAD", "")
        .with(".gitignore", "ignored\n")
        .with("in/a.td", "def A;\n")
        .with("in/sub.d/b.td", "def B;\n")
        .with("in/.gitignore", "")
        .with("in/tdr.toml", "")
        .with("in/tablegen_compile_commands.yml", "")
        .with("in/ignored/c.td", "")
        .with("in/key.pem", "");
    // Root reads everything, so another user runs a copy of the program.
    let is_root = folder.path("in").metadata().unwrap().uid() == 0;
    super::Run::of(folder.command("cp").args([env!("CARGO_BIN_EXE_tdr"), "program"])).success();
    folder.run("chmod -R a+rX .").success();
    let run = |line: &str| {
        let mut command = folder.command(&format!("./program {line}"));
        super::Run::of(if is_root { command.uid(65534).gid(65534) } else { &mut command })
    };
    folder.set_mode("in/ignored", 0);
    folder.set_mode("in/key.pem", 0);
    run("check in").success();
    run("fmt --check in").success();
    for (name, mode, is_of_build) in [
        ("in/sub.d", 0, false),
        ("in/sub.d", 0o444, false),
        ("in/sub.d/b.td", 0, false),
        ("in/.gitignore", 0, false),
        (".gitignore", 0, false),
        ("in", 0, false),
        ("in/tdr.toml", 0, true),
        ("in/tablegen_compile_commands.yml", 0, true),
    ] {
        folder.set_mode(name, mode);
        let lines = ["check in", "diff in in", "fmt --check in"];
        for line in &lines[..if is_of_build { 2 } else { 3 }] {
            assert_has(&run(line).failure(1), &format!("cannot read `{name}"));
        }
        folder.set_mode(name, 0o755);
    }
    folder.set_mode("in/sub.d", 0);
    run("check in --exclude sub.d").success();
    ["in/sub.d", "in/ignored"].into_iter().for_each(|name| folder.set_mode(name, 0o755));
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_is_an_error_if_it_could_have_brought_sources() {
    use std::os::unix::fs::symlink;

    let folder = Folder::new().with("in/a.td", "def A;\n");
    for name in ["compile_commands.json", ".#a.td"] {
        symlink("gone", folder.path("in").join(name)).unwrap();
    }
    folder.run("mkfifo in/log").success();
    folder.run("tdr check in").success();
    let links = [("gone", "b.td"), ("gone", "include"), ("gone", "v1.2"), ("gone", ".gitignore")];
    for (target, name) in links.into_iter().chain([("loop.d", "loop.d")]) {
        let link = folder.path("in").join(name);
        symlink(target, &link).unwrap();
        for line in walks() {
            if line.contains("fmt") && ["include", "v1.2"].contains(&name) {
                folder.run(&line).success();
                continue;
            }
            assert_has(&folder.run(&line).failure(1), &format!("cannot read `in/{name}`"));
        }
        if name != ".gitignore" {
            folder.run(&format!("tdr check in --exclude {name}")).success();
        }
        std::fs::remove_file(link).unwrap();
    }
    folder.run("mkfifo in/pipe.td in/tdr.toml").success();
    let said = folder.run("tdr check in").failure(1);
    assert_has(&said, "`in/pipe.td`: it is neither a file nor a folder");
    assert_has(&said, "`in/tdr.toml`: it is neither a file nor a folder");
}

#[test]
fn an_exclusion_must_name_something_in_one_of_the_folders() {
    let folder = Folder::new().with("a/drafts/x.td", "bad").with("a/y.td", "").with("b/z.td", "");
    folder.run("tdr check a b --exclude drafts/").success();
    for (flags, hint) in [
        ("a b --exclude drafts --exclude darfts", "did you mean `drafts`?"),
        ("a --exclude a/drafts", "so write `drafts`"),
        ("a --exclude 'dr*'", "not a pattern"),
        ("b --exclude drafts", "relative to the folder"),
        ("a/y.td --exclude a/y.td", "no folder is named"),
    ] {
        let said = folder.run(&format!("tdr check {flags}")).failure(1);
        assert_eq!(said.matches("names nothing").count(), 1, "{said}");
        assert_has(&said, hint);
    }

    assert_has(&folder.run("tdr diff a b --exclude darfts").failure(1), "names nothing");

    let loader = tdr::Loader::new().source("shop/a.td", "").source("shop/old/b.td", "bad");
    let checker = tdr::ods::Checker::new();
    let check = |excluded| tdr::Project::open(&loader, "shop").exclude(excluded).check(&checker);
    assert_eq!(check("old"), []);
    assert_eq!(check("odl")[0].message(), "the excluded `odl` names nothing");
    assert_eq!(checker.run_on_paths(&loader, ["shop"], &["odl".into()]).len(), 1);
}

#[test]
fn a_manifest_s_paths_must_exist_unless_a_job_makes_them() {
    let job = |input, output| job("print-records", input, output);
    let jobs = job("menu.td", "made/a.td") + &job("made/a.td", "out");
    let folder = Folder::new().with("tdr.toml", format!("include = 'made'\n{jobs}"));
    folder.run("tdr check .").success();
    let folder = folder.with("tdr.toml", format!("include = 'mad'\n{}", job("mneu.td", "out")));
    let said = folder.run("tdr check . --error-format short").failure(1);
    assert_has(&said, "tdr.toml:1:11: warning: there is no folder `mad`");
    assert_has(&said, "tdr.toml:4:9: error: there is no input `mneu.td`");
}

/// Adds the miniature base under `include`, with a dialect that has a lint.
fn with_mlir(include: &str) -> Folder {
    let folder =
        Folder::new().with_copy(&format!("{include}/mlir/IR"), format!("{ODS_BASE}/mlir/IR"));
    let dialect = "include \"mlir/IR/OpBase.td\"
        class Unused<int n>;
        def Bank_Dialect : Dialect { let name = \"bank\"; }
        def Bank_PayOp : Op<Bank_Dialect, \"bank.pay\">;";
    folder.with(&format!("{include}/mlir/Dialect/Bank.td"), dialect)
}

#[test]
fn a_nested_llvm_serves_its_includes_but_is_not_checked() {
    for (top, include, faulty, mark) in [
        ("llvm", "llvm/mlir/include", "llvm/other/bad.td", "llvm/.git"),
        ("ext/llvm-project", "ext/llvm-project/mlir/include", "ext/llvm-project/clang/bad.td", "x"),
        ("ext", "ext/mlir/include", "ext/mlir/test/bad.td", "x"),
        ("ext", "ext/ir/include", "ext/ir/test/bad.td", "ext/ir/lib/TableGen/Op.cpp"),
        ("deps", "deps/include", "deps/share/bad.td", "deps/lib/cmake/mlir/MLIRConfig.cmake"),
        ("vendor", "vendor", "vendor/mlir/bad.td", "x"),
    ] {
        let own = format!("include \"mlir/Dialect/Bank.td\"\n{SHOP}");
        let folder = with_mlir(include).with(faulty, "bad").with(mark, "");
        let folder = folder.with("lib/Shop.td", &own);
        folder.run("tdr check . --deny all").success();
        folder.run(&format!("tdr check . --exclude {top} --deny all")).success();
        folder.run("tdr fmt --check .").success();
        assert_has(&folder.run("tdr diff . . --json").success(), "changes");

        let said = folder.run(&format!("tdr check {top}")).failure(1);
        assert_has(&said, "bad.td");
        assert_has(&said, "[repeated-dialect-name]");

        let folder = folder.with("lib/Shop.td", own + "def Pen : Unknown;");
        assert_has(&folder.run("tdr check .").failure(1), "`Unknown` is not defined");
    }
}

#[test]
fn an_ignored_llvm_and_a_build_of_it_serve_includes_too() {
    let made = "include \"mlir/Dialect/Made.td\"\n";
    let folder = with_mlir("llvm-project/mlir/include")
        .with(".gitignore", "llvm-project\n")
        .with("out/CMakeCache.txt", "")
        .with("out/tools/mlir/include/mlir/Dialect/Made.td", "class Unused<int n>;")
        .with("out/tools/mlir/python/bad.td", "bad")
        .with("lib/Shop.td", format!("{made}{SHOP}"));
    folder.run("tdr check .").success();
}

#[test]
fn a_project_s_own_folders_are_not_taken_for_llvm() {
    let folder = with_mlir("one/include").with("two/lib/Shop.td", SHOP);
    let own =
        ["one/include/shop/a.td", "one/include/offload/b.td", "two/include/mlir/Dialect/c.td"];
    let folder = own.iter().fold(folder, |folder, name| folder.with(name, "bad"));
    let said = folder.run("tdr check . --error-format short").failure(1).replace('\\', "/");
    own.iter().for_each(|name| assert_has(&said, name));
}

#[test]
fn an_excluded_folder_still_serves_includes() {
    let folder = Folder::new()
        .with("third/shop/api/shop/base.td", "class Item<int unused>;")
        .with("third/shop/test/bad.td", "bad")
        .with("lib/own.td", "include \"shop/base.td\"\ndef Pen : Item<1>;");
    folder.run("tdr check . --exclude third").success();
}

#[test]
fn of_mlir_s_included_files_only_the_errors_are_shown() {
    let own = format!("include \"mlir/Dialect/Bank.td\"\n{SHOP}");
    let folder = with_mlir("sdk").with("own/Shop.td", &own);
    folder.run("tdr check own own/Shop.td -I sdk --deny all").success();
    let said = folder.run("tdr check sdk/mlir/Dialect/Bank.td").failure(0);
    assert_has(&said, "[repeated-dialect-name]");
    assert_has(&said, "[unused-template-argument]");

    let faults = "include \"mlir/Dialect/Bank.td\"
        def Bank_TwiceOp : Op<Bank_Dialect, \"twice\"> { let arguments = (ins I32:$a_b, I32:$aB); }
        def Bank_LostOp : Unknown;";
    let clash =
        "include \"mlir/Dialect/Faults.td\"\ndef Own_AgainOp : Op<Bank_Dialect, \"twice\">;";
    let folder = folder.with("sdk/mlir/Dialect/Faults.td", faults).with("own/Shop.td", clash);
    for path in ["own", "own/Shop.td"] {
        let said = folder.run(&format!("tdr check {path} -I sdk")).failure(1);
        for part in ["[accessor-clash]", "`Unknown` is not defined", "[duplicate-op]"] {
            assert_has(&said, part);
        }
        assert!(!said.contains("repeated-dialect-name"), "{said}");
    }
}
