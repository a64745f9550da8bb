//! What a later message does to the work at hand.

use serde_json::{Value, json};

use crate::client::{Editor, Folder};

const RUNAWAY: &str = "foreach i = 0...9999 in foreach j = 0...9999 in foreach k = 0...9999 in
    assert !ge(k, 0), \"\";";

/// With no work limit in reach, only an interruption ends the evaluation.
fn running_away() -> Editor {
    let mut editor = Editor::uninitialized(Folder::new(&[]), &["--max-work=4000000000"]);
    editor.initialize(json!({}));
    editor.open_with("a.td", &format!("class C;\n{RUNAWAY}\ndef A : Nope;"));
    // This needs no evaluation. Once it is answered, the diagnostics are next.
    editor.ask("textDocument/foldingRange", editor.about("a.td"));
    editor
}

#[test]
fn an_edit_ends_a_runaway_evaluation() {
    let mut editor = running_away();
    editor.replace("a.td", RUNAWAY, "");
    editor.expect("a.td", &["`Nope` is not defined"]);
    assert_eq!(editor.publications.len(), 1);
}

#[test]
fn an_edit_ends_the_requests_that_wait_for_a_runaway() {
    let mut editor = running_away();
    let ids = ["semanticTokens/full", "hover", "documentSymbol"].map(|request| {
        editor.start_asking(&format!("textDocument/{request}"), editor.at("a.td", "class |C"))
    });
    editor.replace("a.td", RUNAWAY, "");
    assert_eq!(editor.answer(ids[0]).unwrap_err().code, -32800);
    assert_eq!(editor.answer(ids[1]).unwrap_err().code, -32800);
    assert_eq!(editor.answer(ids[2]).unwrap()[0]["name"], "C");
    editor.expect("a.td", &["`Nope` is not defined"]);
    assert_ne!(editor.ask_at("hover", "a.td", "class |C"), Value::Null);
}

#[test]
fn a_cancellation_and_a_shutdown_end_a_runaway_evaluation() {
    let mut editor = running_away();
    let hover = editor.at("a.td", "class |C");
    let first = editor.start_asking("textDocument/foldingRange", editor.about("a.td"));
    let [running, waiting] =
        [(); 2].map(|()| editor.start_asking("textDocument/hover", hover.clone()));
    editor.answer(first).unwrap();
    editor.tell("$/cancelRequest", json!({ "id": waiting }));
    editor.tell("$/cancelRequest", json!({ "id": running }));
    assert_eq!(editor.answer(running).unwrap_err().code, -32800);
    assert_eq!(editor.answer(waiting).unwrap_err().code, -32800);
    assert_eq!(editor.ask("shutdown", Value::Null), Value::Null);
    assert_eq!(editor.publications, []);
}

#[test]
fn other_files_are_served_beside_a_runaway() {
    let mut editor = running_away();
    editor.open_with("b.td", "def B : Nope;");
    editor.expect("b.td", &["`Nope` is not defined"]);
    assert_eq!(editor.ask("textDocument/documentSymbol", editor.about("b.td"))[0]["name"], "B");
}

/// The runaway keeps the server busy until all that follows it has arrived.
#[test]
fn a_request_before_a_queued_edit_is_answered_for_the_old_text() {
    let mut editor = running_away();
    editor.open_with("b.td", "def B;");
    editor.expect("b.td", &[]);
    let busy = editor.start_asking("textDocument/hover", editor.at("a.td", "class |C"));
    let tokens = editor.start_asking("textDocument/semanticTokens/full", editor.about("b.td"));
    editor.replace("b.td", "B", "Longer");
    editor.tell("$/cancelRequest", json!({ "id": busy }));
    editor.answer(busy).unwrap_err();
    assert_eq!(editor.answer(tokens).unwrap()["data"], json!([0, 4, 1, 2, 1]));
}
