//! Editors escape different characters in a URI, and must get their own spelling back.

use serde_json::json;

use crate::client::{Editor, Folder};

const FILES: [(&str, &str); 2] =
    [("c++ [1]/a.td", "include \"b.td\"\ndef A : C;"), ("c++ [1]/b.td", "class C;\ndef B : Nope;")];

#[test]
fn each_spelling_of_a_folder_is_kept() {
    for folder in ["c++%20%5B1%5D", "c%2B%2B%20%5B1%5D", "%63%2b%2b%20%5b1%5d", "c++ [1]"] {
        let mut editor = Editor::on(&FILES);
        let [a, b] = ["a.td", "b.td"].map(|name| format!("{}{folder}/{name}", editor.uri("")));
        editor.open_with(&a, FILES[0].1);
        editor.expect(&b, &["`Nope` is not defined"]);
        assert_eq!(editor.diagnostics(&a)[0]["relatedInformation"][0]["location"]["uri"], b);
        assert_eq!(editor.ask_at("definition", &a, ": |C")[0]["uri"], b);
        let edit = editor.ask_at("rename", &a, ": |C");
        assert!(edit["changes"][&a].is_array() && edit["changes"][&b].is_array(), "{edit}");
    }
}

#[test]
fn a_file_that_is_opened_under_another_spelling_keeps_its_diagnostics() {
    let mut editor = Editor::on(&FILES);
    editor.open(FILES[0].0);
    editor.expect(FILES[1].0, &["`Nope` is not defined"]);
    let (guessed, own) = (editor.uri(FILES[1].0), editor.uri("") + "c++%20[1]/%62.td");
    editor.publications.clear();
    editor.open_with(&own, FILES[1].1);
    editor.expect(&own, &["`Nope` is not defined"]);
    editor.replace(FILES[0].0, "def A", "def Later");
    editor.diagnostics(FILES[0].0);
    editor.close(&own);
    editor.expect(&own, &["`Nope` is not defined"]);
    editor.publications.retain(|(uri, _)| [&guessed, &own].contains(&uri));
    let expected = [(guessed, 0), (own.clone(), 1), (own.clone(), 0), (own, 1)];
    assert_eq!(editor.publications, expected);
}

#[test]
fn a_request_finds_the_buffer_under_any_spelling() {
    let mut editor = Editor::on(&FILES);
    editor.open_with(FILES[1].0, "class Unsaved;");
    let other = editor.about(&(editor.uri("") + "c++%20[1]/b.td"));
    assert_eq!(editor.ask("textDocument/documentSymbol", other)[0]["name"], "Unsaved");
}

#[test]
fn the_folder_may_be_given_as_a_path() {
    let mut editor = Editor::uninitialized(Folder::new(&FILES), &[]);
    editor.initialize(json!({ "rootUri": null, "rootPath": editor.folder.path("") }));
    assert_eq!(editor.ask("workspace/symbol", json!({ "query": "C" }))[0]["name"], "C");
}
