//! Finding includes, and files as people save them.

use crate::{Folder, MENU, MENU_RECORDS, Run, assert_has, utf16};

#[test]
fn includes_are_sought_in_order() {
    let places = ["", "first/", "second/", "listed/", "tree/deep/", "tree/"];
    let mut folder = Folder::new().with("tree/deep/main.td", "include \"part.td\"");
    for place in places {
        folder = folder.with(&format!("{place}part.td"), format!("def \"in {place}\";"));
    }
    for place in places {
        let mut command = folder.command("tdr eval tree/deep/main.td -I first -Isecond");
        let listed = std::env::join_paths(["absent", "listed"]).unwrap();
        let records = Run::of(command.env("TDR_INCLUDE", listed)).success();
        assert_has(&records, &format!("def in {place} {{"));
        std::fs::remove_file(folder.path(&format!("{place}part.td"))).unwrap();
    }
}

#[test]
fn an_input_in_the_working_directory_finds_includes_above_it() {
    let folder =
        Folder::new().with("lib/base.td", MENU).with("lib/a/b/main.td", "include \"lib/base.td\"");
    let run = Run::of(folder.command("tdr eval main.td").current_dir(folder.path("lib/a/b")));
    assert_eq!(run.success(), MENU_RECORDS);
}

#[test]
fn the_drop_in_looks_only_where_llvm_does() {
    let folder = Folder::new().with("a/main.td", "include \"part.td\"").with("a/part.td", MENU);
    let run = Run::of(folder.command("tdr-tblgen a/main.td").env("TDR_INCLUDE", "a"));
    assert_has(&run.failure(1), "cannot find the include `part.td`");
    assert_eq!(folder.run("tdr-tblgen a/main.td -Ia").success(), MENU_RECORDS);
}

#[test]
fn a_missing_include_lists_the_folders_and_says_where_mlir_is() {
    let folder = Folder::new().with("main.td", "include \"mlir/IR/OpBase.td\"\ndef A : Op;");
    let errors = folder.run("tdr eval main.td -I one -I two --error-format short").failure(1);
    assert_has(&errors, "main.td:1:9: error: cannot find the include `mlir/IR/OpBase.td`");
    assert_has(&errors, "searched in: ., one, two");
    assert_has(&errors, "`mlir/include` of any LLVM checkout");
    assert_eq!(errors.matches("error:").count(), 1, "{errors}");
}

#[test]
fn a_cycle_is_named_however_its_paths_are_spelled() {
    let folder = Folder::new()
        .with("a.td", "include \"sub/b.td\"")
        .with("sub/b.td", "include \"sub/../a.td\"");
    assert_has(&folder.run("tdr eval a.td").failure(1), "include cycle: a.td -> sub/b.td -> ");
}

#[test]
fn macros_come_from_the_command_line() {
    let folder =
        Folder::new().with("main.td", "#ifdef A\n#ifdef B\ninclude \"menu.td\"\n#endif\n#endif\n");
    assert_eq!(folder.run("tdr eval main.td -DA -D B").success(), MENU_RECORDS);
    assert!(!folder.run("tdr eval main.td -DA").success().contains("Soup"));
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let text = "#ifndef G\n#define G\ndef A { code c = [{é\n🍮}]; } // ü\n#endif\n";
    let marked = format!("\u{feff}{text}");
    let saved: [Vec<u8>; 6] = [
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r\n").into(),
        marked.clone().into(),
        utf16(text),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for bytes in saved {
        let folder =
            Folder::new().with("my fïles/a b.td", bytes).with("main.td", "include \"a b.td\"");
        for input in ["'my fïles/a b.td'", "main.td -I 'my fïles'"] {
            let records = folder.run(&format!("tdr eval {input}")).success();
            assert!(records.ends_with("def A {\n  code c = [{é\n🍮}];\n}\n"), "{records}");
        }
    }
}

#[test]
fn invalid_bytes_get_a_warning_that_names_the_file() {
    let folder = Folder::new().with("latin.td", b"def A {\n  string s = \"caf\xe9\"; }");
    let run = folder.run("tdr eval latin.td --error-format short");
    assert_eq!(run.status, Some(0));
    assert_has(&run.stdout, "string s = \"caf\u{fffd}\";");
    assert_has(
        &run.stderr,
        "latin.td:2:18: warning: `latin.td` has bytes that are not valid UTF-8",
    );
}

#[test]
fn utf16_without_a_mark_is_explained() {
    let bytes: Vec<_> = MENU.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let errors = Folder::new().with("wide.td", bytes).run("tdr eval wide.td").failure(1);
    assert_has(&errors, "UTF-16 needs a byte order mark");
}

#[test]
fn an_empty_file_is_valid() {
    for bytes in ["", "\u{feff}", "// only a comment"] {
        let records = Folder::new().with("empty.td", bytes).run("tdr eval empty.td").success();
        assert_eq!(
            records,
            "------------- Classes -----------------\n------------- Defs -----------------\n"
        );
    }
}

#[test]
fn an_unknown_name_gets_the_best_file_to_include() {
    let main = "include \"lib/core/base.td\"
        def A { Dish a = Soup; }  def B : Drink;  defm C : Meal;  defvar d = price;
        defvar e = Sides;  defvar f = Inner;  defvar g = local;  defvar h = Own;";
    let folder = Folder::new()
        .with("main.td", main)
        .with("inc/lib/core/base.td", "class Dish; def Soap : Dish;")
        .with("inc/another/soups.td", "def Soup; def Own;")
        .with("inc/lib/a/deep/soups.td", "def Soup;")
        .with("inc/lib/core/mentions.td", "// def Soup;\nclass Soup { code c = [{ def Soup; }]; }")
        .with(
            "inc/lib/shared/soups.td",
            "let a = {1} in { def Soup : Dish<{1}> { defvar local = 1; } }",
        )
        .with("inc/lib/rest.td", "class Drink; multiclass Meal { def Inner; } defvar price = 1;")
        .with("inc/lib/sets.td", "defset list<Dish> Sides = {}");
    let errors = folder.run("tdr eval main.td -I inc --error-format short").failure(1);
    let hints = errors.lines().filter_map(|line| line.split_once("help: ")).map(|(_, hint)| hint);
    let files =
        ["lib/shared/soups", "lib/rest", "lib/rest", "lib/rest", "lib/sets", "another/soups"];
    let expected = files.map(|file| format!("add `include \"{file}.td\"`, which defines it"));
    assert_eq!(Vec::from_iter(hints), expected, "{errors}");
}

#[test]
#[cfg(unix)]
fn the_search_for_a_file_to_include_ends_in_spite_of_loops_and_pipes() {
    let folder = Folder::new().with("main.td", "def A : Absent;").with("inc/a.td", "");
    for name in ["inc/one", "inc/two"] {
        std::os::unix::fs::symlink(".", folder.path(name)).unwrap();
    }
    folder.run("mkfifo inc/pipe.td").success();
    assert_has(&folder.run("tdr eval main.td -I inc").failure(1), "`Absent` is not defined");
}

#[test]
#[cfg(unix)]
fn a_pipe_is_read_once_even_if_evaluation_starts_again() {
    let deep = "class Sum<int n> { int v = !if(n, !add(n, Sum<!sub(n, 1)>.v), 0); }
        def Total { int v = Sum<300>.v; }";
    let folder = Folder::new().with("deep.td", deep);
    let run = folder.shell(r#"cat deep.td | "$0" eval /dev/stdin --def Total"#);
    assert_has(&run.success(), "45150");
}
