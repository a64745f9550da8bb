//! Runaway input ends with a located error that names the limit and its flag.

use crate::{Folder, assert_has};

#[track_caller]
fn assert_stopped(folder: &Folder, flags: &str, limit: &str) {
    let errors = folder.run(&format!("tdr eval main.td --error-format short {flags}")).failure(1);
    let first = errors.lines().next().unwrap();
    assert_has(first, ".td:1:");
    assert_has(first, &format!("error: this exceeds the {} limit of ", limit.replace('-', " ")));
    assert_has(&errors, &format!("`--max-{limit}`"));
    assert_eq!(errors.matches("error:").count(), 1, "{errors}");
}

#[track_caller]
fn assert_runs_away(text: &str, limit: &str) {
    assert_stopped(&Folder::new().with("main.td", text), "", limit);
}

#[test]
fn each_flag_moves_its_limit() {
    let countdown = "class C<int n> { int v = !if(n, C<!sub(n, 1)>.v, 0); } def A : C<9>;";
    let cases = [
        ("include-depth", 1, 2, "include \"part.td\""),
        ("nesting", 3, 20, "defvar v = !not(!not(!not(!not(1))));"),
        ("instantiation-depth", 8, 9, countdown),
        ("list-length", 4, 5, "defvar v = !range(5);"),
        ("list-length", 4, 5, "defvar v = !listconcat([1, 2], [3, 4, 5]);"),
        ("list-length", 4, 5, "defvar v = !listsplat(0, 5);"),
        ("string-length", 3, 4, "defvar v = \"ab\" # \"cd\";"),
        ("string-length", 3, 4, "defvar v = !interleave([1, 2], \", \");"),
        ("bits-width", 7, 8, "def A { bits<8> b; }"),
        (
            "value-size",
            100_000,
            9_000_000,
            "def A { list<list<int>> l = !listsplat(!range(999), 200); }",
        ),
        ("work", 1, 50, "defvar v = !range(1500000);"),
    ];
    for (limit, too_low, enough, text) in cases {
        let folder = Folder::new().with("main.td", text).with("part.td", "include \"menu.td\"");
        assert_stopped(&folder, &format!("--max-{limit} {too_low}"), limit);
        folder.run(&format!("tdr eval main.td --max-{limit} {enough}")).success();
    }
}

#[test]
fn a_class_that_instantiates_itself_without_end() {
    let text = "class C<int n> { int v = C<!add(n, 1)>.v; } def A : C<0>;";
    assert_runs_away(text, "instantiation-depth");
}

#[test]
fn a_file_that_includes_itself() {
    let run = Folder::new().with("main.td", "include \"main.td\"").run("tdr eval main.td");
    assert_has(&run.failure(1), "error: include cycle: main.td -> main.td");
}

#[test]
fn a_huge_range() {
    assert_runs_away("defvar v = !range(0, 4000000000);", "list-length");
}

#[test]
fn huge_bits() {
    assert_runs_away("def A { bits<4000000000> b; }", "bits-width");
}

#[test]
fn deeply_nested_operators() {
    let (open, close) = ("!add(1, ".repeat(100_000), ")".repeat(100_000));
    assert_runs_away(&format!("defvar v = {open}1{close};"), "nesting");
}

#[test]
fn deeply_nested_types_values_and_statements() {
    for (start, open, middle, close, end) in [
        ("def A { ", "list<", "int", ">", " l; }"),
        ("defvar v = ", "[", "1", "]", ";"),
        ("def op; defvar v = ", "(op ", "1", ")", ";"),
        ("defvar v = ", "\"a\" # ", "1", "", ";"),
        ("defvar v = ", "", "1", "{0}", ";"),
        ("", "if 1 then ", "def A;", "", ""),
        ("", "let a = 1 in { ", "", "}", ""),
    ] {
        let (open, close) = (open.repeat(20_000), close.repeat(20_000));
        assert_runs_away(&format!("{start}{open}{middle}{close}{end}"), "nesting");
    }
}

#[test]
fn a_string_doubled_sixty_times() {
    assert_runs_away("defvar v = !foldl(\"x\", !range(60), s, i, s # s);", "string-length");
}

#[test]
fn a_dag_doubled_sixty_times() {
    let text = "def op; def A { dag d = !foldl((op), !range(60), s, i, (op s, s)); }";
    assert_runs_away(text, "value-size");
}

#[test]
fn three_nested_loops() {
    let loops = ["a", "b", "c"].map(|name| format!("foreach {name} = 0...9999 in ")).concat();
    assert_runs_away(&format!("{loops}def D#a#_#b#_#c;"), "work");
}
