//! Output that a small input blows up ends with a located error.

use crate::{Folder, assert_has, json};

const LONG_TEXT: &str = r#"defvar s = !interleave(!listsplat("aaaaaaaaaa", 10000), "");"#;

#[track_caller]
fn assert_no_room(text: &str, command: &str, place: &str) {
    let folder = Folder::new().with("main.td", format!("{LONG_TEXT}\n{text}")).with("out", "old");
    let run =
        folder.run(&format!("{command} main.td --error-format short --max-output-size 1000000"));
    assert_eq!(run.status, Some(1), "{}", run.stderr);
    let message = "error: this exceeds the output size limit of 1000000 bytes";
    assert_has(&run.stderr, &format!("main.td:{place}: {message}"));
    assert_has(&run.stderr, "`--max-output-size`");
    assert!(run.stdout.len() < 2_000_000);
    assert_eq!(folder.read("out"), "old");
}

#[test]
fn many_records_that_share_a_text() {
    let text = "foreach i = 0...999 in def D#i { string t = s; }";
    for command in [
        "tdr eval",
        "tdr eval --json",
        "tdr-tblgen -o out",
        "tdr-tblgen --dump-json -o out",
        "tdr gen pass-doc -o out",
        "tdr ops",
    ] {
        assert_no_room(text, command, "2:28");
    }
    // `tdr check` foresees the generators only for MLIR's files.
    assert_no_room(&format!("{text}\nclass Dialect;"), "tdr check", "2:28");
    let folder = Folder::new().with("main.td", format!("{LONG_TEXT}\n{text}"));
    folder.run("tdr check main.td --max-output-size 1000000").success();
}

#[test]
fn one_record_that_repeats_a_long_name() {
    let text = "class C; def !cast<string>(s) : C;\n\
                def A { list<C> l = !listsplat(!cast<C>(s), 1000000); }";
    for command in ["tdr eval", "tdr eval --json", "tdr eval --def A", "tdr eval --def A --json"] {
        assert_no_room(text, command, "3:5");
    }
}

#[test]
fn a_class() {
    assert_no_room("class C { list<string> l = !listsplat(s, 100); }", "tdr eval", "2:7");
}

#[test]
fn json_that_grows_with_the_square_of_a_dags_depth() {
    let text = "def op;\ndef Deep { dag d = !foldl((op), !range(30000), d2, i, (op d2)); }";
    assert_no_room(text, "tdr-tblgen --dump-json -o out", "3:5");
}

#[test]
fn a_record_larger_than_a_buffer_is_written_whole() {
    let text =
        format!("{LONG_TEXT} def A; def B {{ list<string> l = !listsplat(s, 100); }} def C;");
    let folder = Folder::new().with("main.td", text);
    let list = vec![format!("\"{}\"", "a".repeat(100_000)); 100].join(", ");
    let defs = format!("def A {{\n}}\ndef B {{\n  list<string> l = [{list}];\n}}\ndef C {{\n}}\n");
    assert!(folder.run("tdr eval main.td").success().ends_with(&defs));
    let json = json(&folder.run("tdr eval main.td --json").success());
    assert_eq!(json["B"]["l"].as_array().map(Vec::len), Some(100));
    assert_eq!(json["C"]["!name"], "C");
}

#[test]
fn json_of_defs_that_no_statement_names() {
    let text = "class Interface<int i> { string description = s; }\n\
                defvar all = !foreach(i, !range(1000), Interface<i>);";
    assert_no_room(text, "tdr ops --json", "3:40");
}

#[test]
fn json_of_arguments_that_no_field_keeps() {
    let text = "class Trait; class GenInternalTrait<list<string> l> : Trait { string trait = \"t\"; }\n\
                def Wide : GenInternalTrait<!listsplat(s, 1000)>;\n\
                class TypeDef { Dialect dialect = D; list<Trait> traits = [Wide]; } def T : TypeDef;";
    let text = format!("class Dialect; def D : Dialect; {text}");
    assert_no_room(&text, "tdr ops --json", "3:5");
}
