//! `tdr fmt`: which files it takes, and how it writes them.

use std::fs;

use crate::{Folder, MENU, assert_has, utf16};

const OLD: &str = "def A:B;\ndef C;\n";
const NEW: &str = "def A : B;\ndef C;\n";

#[test]
fn a_folder_is_formatted_apart_from_what_is_ignored() {
    let folder = ["a.td", "sub/b.td", "build/c.td", "d.txt"]
        .iter()
        .fold(Folder::new().with(".gitignore", "build/\n"), |folder, name| folder.with(name, OLD));
    let modified = || fs::metadata(folder.path("menu.td")).unwrap().modified().unwrap();
    let before = modified();
    assert_eq!(folder.run("tdr fmt . a.td").success(), "");
    let read = || ["a.td", "sub/b.td", "build/c.td", "d.txt"].map(|name| folder.read(name));
    assert_eq!(read(), [NEW, NEW, OLD, OLD]);
    assert_eq!((modified(), folder.read("menu.td").as_str()), (before, MENU));

    folder.run("tdr fmt build/c.td d.txt").success();
    assert_eq!(read(), [NEW; 4]);
    assert_eq!(folder.names(), [".gitignore", "a.td", "build", "d.txt", "menu.td", "sub"]);
}

#[test]
fn the_files_of_others_count_only_if_named() {
    let folder = Folder::new().with("top/.git/HEAD", "").with("top/.gitignore", "build\n");
    let folder = folder.with("top/build/a.td", OLD).with("top/llvm/.git", "");
    let read = |folder: &Folder| ["top/build/a.td", "top/llvm/b.td"].map(|it| folder.read(it));
    assert_has(&folder.run("tdr fmt top").failure(1), "`top` has no .td file");
    let folder = folder.with("top/llvm/b.td", OLD).with("top/own.td", OLD);
    folder.run("tdr fmt top").success();
    assert_eq!(read(&folder), [OLD; 2]);
    assert_eq!(folder.read("top/own.td"), NEW);
    folder.run("tdr fmt top/build top/llvm").success();
    assert_eq!(read(&folder), [NEW; 2]);
}

#[test]
fn a_diff_has_the_bytes_of_the_file() {
    let folder = Folder::new();
    let diff = |saved: &[u8]| {
        folder.write("é.td", saved);
        let printed = folder.command("tdr fmt --check é.td").output().unwrap().stdout;
        printed.strip_prefix("--- é.td\n+++ é.td\n@@ -1 +1 @@\n".as_bytes()).unwrap().to_vec()
    };
    assert_eq!(
        diff(b"def  A; // \xe9\x85.\r\n"),
        b"-def  A; // \xe9\x85.\r\n+def A; // \xe9\x85.\r\n"
    );
    let shown = "# --- é.td\n# +++ é.td\n# @@ -1,2 +1,2 @@\n# -def  A;\n# +def A;\n#  def B;\n--- ";
    for saved in [utf16("def  A;\ndef B;\n"), b"def  A;\rdef B;\r".to_vec()] {
        folder.write("é.td", saved);
        let printed = folder.command("tdr fmt --check é.td").output().unwrap().stdout;
        assert!(printed.starts_with(shown.as_bytes()), "{}", printed.escape_ascii());
    }
}

#[test]
fn check_prints_a_diff_and_writes_nothing() {
    let folder = Folder::new().with("a.td", OLD);
    let run = folder.run("tdr fmt --check a.td menu.td ./a.td");
    let diff = "--- a.td\n+++ a.td\n@@ -1,2 +1,2 @@\n-def A:B;\n+def A : B;\n def C;\n";
    assert_eq!((run.status, run.stdout.as_str(), run.stderr.as_str()), (Some(1), diff, ""));
    assert_eq!(folder.read("a.td"), OLD);
    assert_eq!(folder.run("tdr fmt --check menu.td").success(), "");
}

#[test]
fn standard_input_goes_to_standard_output() {
    let folder = Folder::new().with("old", OLD).with("new", NEW).with("broken", "def A :;");
    let run = |line, input| folder.run_with_input(line, input);
    assert_eq!(run("tdr fmt -", "old").success(), NEW);
    assert_eq!(run("tdr fmt -", "new").success(), NEW);
    assert_eq!(run("tdr fmt --check -", "new").success(), "");
    assert_eq!(run("tdr fmt --check -", "old").status, Some(1));
    assert_has(&run("tdr fmt -", "broken").failure(1), "<stdin>:1:8");
}

#[test]
fn a_fault_costs_only_its_own_file() {
    let folder = Folder::new().with("broken.td", "def  A : ;").with("locked.td", OLD);
    let folder = folder.with("z.td", OLD).with("empty/readme", "");
    let mut permissions = fs::metadata(folder.path("locked.td")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("locked.td"), permissions).unwrap();

    let errors = folder.run("tdr fmt broken.td lost.td locked.td empty z.td").failure(1);
    assert_has(&errors, "broken.td:1:10");
    assert_has(&errors, "cannot read `lost.td`");
    assert_has(&errors, "cannot write `locked.td`: it is read-only");
    assert_has(&errors, "`empty` has no .td file");
    let texts = ["broken.td", "locked.td", "z.td"].map(|name| folder.read(name));
    assert_eq!(texts, ["def  A : ;", OLD, NEW]);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new().with("other/a.td", OLD).with("own/b.td", OLD);
    symlink("../other/a.td", folder.path("own/link.td")).unwrap();
    symlink("../other", folder.path("own/vendor")).unwrap();
    folder.set_mode("other/a.td", 0o640);

    folder.run("tdr fmt own").success();
    assert_eq!(["own/b.td", "other/a.td"].map(|name| folder.read(name)), [NEW, OLD]);
    folder.run("tdr fmt own/link.td").success();
    assert_eq!(folder.read("other/a.td"), NEW);
    assert!(folder.path("own/link.td").is_symlink());
    let mode = fs::metadata(folder.path("other/a.td")).unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o640);
}

#[test]
fn the_indent_width_comes_from_the_project() {
    let body = |margin: &str| format!("def A {{\n{margin}int a;\n}}\n");
    let files = ["a.td", "own/b.td", "tabs/c.td", "set/sub/d.td"];
    let folder = files.iter().fold(Folder::new(), |folder, name| folder.with(name, body("   ")));
    let folder = folder
        .with(
            ".editorconfig",
            "root = true\n[*.td]\nindent_size = 4\n[tabs/*]\nindent_style = tab\n",
        )
        .with("own/.editorconfig", "[*]\nindent_size = unset\n")
        .with("set/tdr.toml", "indent-width = 2\n")
        .with("set/sub/tdr.toml", "version = 1\n");
    folder.run("tdr fmt a.td own tabs set").success();
    assert_eq!(files.map(|name| folder.read(name)), ["    ", "   ", "\t", "  "].map(body));

    folder.write("set/tdr.toml", "indent-width = 40\n");
    for command in ["tdr fmt set", "tdr check set", "tdr build set/tdr.toml"] {
        let said = folder.run(&format!("{command} --error-format short")).failure(1);
        assert_has(&said, "tdr.toml:1:16: error: an indent width is from 1 to 8");
    }
    folder.write("own/.editorconfig", "[*]\nindent\n");
    assert_has(&folder.run("tdr fmt own").failure(1), ".editorconfig:2: invalid line");
}

#[test]
fn a_manifest_with_only_an_indent_width_only_formats() {
    let folder = Folder::of(&[
        ("tdr.toml", "define = 'BIG'"),
        ("top.td", "class C;\ninclude \"sub/part.td\""),
        ("sub/tdr.toml", "indent-width = 4"),
        ("sub/part.td", "def A : C;"),
        ("sub/own.td", "#ifdef BIG\nclass Big;\n#endif\ndef B : Big;"),
    ]);
    folder.run("tdr check .").success();
    assert_eq!(folder.run("tdr eval sub/part.td --names").stdout, "A\n");

    folder.write("sub/tdr.toml", "indent_width = 4");
    assert_has(&folder.run("tdr fmt sub").failure(1), "did you mean `indent-width`?");
}

#[test]
fn excluded_and_generated_files_are_left_out() {
    let generated = [
        "// Automatically generated file, do not edit!",
        "// A licence.\n\n// This file is generated using a tool (0.1).",
        "/* @generated */",
        "// DO NOT EDIT - made by a tool",
        "// Auto-generated on 2024-01-01 by a tool",
        "//===- Ops.td -===//\n//\n// Autogenerated by a tool. Do not manually edit.",
    ];
    let written = [
        "// This file was originally auto-generated from a header.",
        "// These patterns are not auto-generated.",
        "// The C++ is\n// generated by the build. Do not edit the order of the cases.",
    ];
    let heads = generated.iter().map(|it| (it, OLD)).chain(written.iter().map(|it| (it, NEW)));
    for (head, body) in heads {
        let folder = Folder::new().with("a.td", format!("{head}\n{OLD}"));
        folder.run("tdr fmt .").success();
        assert_eq!(folder.read("a.td"), format!("{head}\n{body}"));
        folder.run("tdr fmt . a.td").success();
        assert_eq!(folder.read("a.td"), format!("{head}\n{NEW}"));
    }

    let files = ["a.td", "b.td", "sub/c.td"];
    let folder = files.iter().fold(Folder::new(), |folder, name| folder.with(name, OLD));
    assert_has(&folder.run("tdr fmt . --exclude sbu").failure(1), "did you mean `sub`?");
    folder.run("tdr fmt . --exclude sub --exclude b.td").success();
    assert_eq!(files.map(|name| folder.read(name)), [NEW, OLD, OLD]);
}
