//! An edit is sent only if the editor is sure to put it in the right place.

use serde_json::{Value, json};

use crate::client::{Editor, Folder};

const BASE: &str = "class Foo<string s> { string t = s; }";
const USER: &str = "include \"a.td\"\ndef X : Foo<\"é\">; def Y : Foo<\"x\">;\n";

fn rename(editor: &mut Editor) -> Result<Value, String> {
    editor.try_ask("textDocument/rename", editor.at("a.td", "|Foo")).map_err(|it| it.message)
}

fn with_user(bytes: impl AsRef<[u8]>) -> Editor {
    let mut editor = Editor::on(&[("a.td", BASE)]);
    editor.folder.write("b.td", bytes);
    editor.open("a.td");
    editor
}

#[test]
fn a_closed_file_whose_columns_are_in_doubt_must_be_opened() {
    let latin1 = Vec::from_iter(USER.chars().map(|it| it as u8));
    let wide = format!("\u{feff}{USER}");
    for (bytes, cause) in [
        (latin1, "not UTF-8"),
        (wide.encode_utf16().flat_map(u16::to_le_bytes).collect(), "not UTF-8"),
        (wide.encode_utf16().flat_map(u16::to_be_bytes).collect(), "not UTF-8"),
        (wide.replacen('\n', " ", 1).into(), "byte order mark"),
        (USER.replace('\n', "\r").into(), "carriage return"),
    ] {
        let mut editor = with_user(bytes);
        let refusal = rename(&mut editor).unwrap_err();
        assert!(refusal.contains("b.td") && refusal.contains(cause), "{refusal}");
        editor.open_with("b.td", USER);
        let edit = rename(&mut editor).unwrap();
        editor.apply("b.td", &edit["changes"][editor.uri("b.td")]);
        assert_eq!(editor.text("b.td"), USER.replace("Foo", "Renamed"));
    }
}

#[test]
fn a_closed_file_is_edited_where_all_editors_agree() {
    for text in [USER.to_owned(), USER.replace('\n', "\r\n"), format!("\u{feff}{USER}")] {
        let mut editor = with_user(&text);
        let edit = rename(&mut editor).unwrap();
        editor.open("b.td");
        editor.apply("b.td", &edit["changes"][editor.uri("b.td")]);
        assert_eq!(editor.text("b.td"), text.replace("Foo", "Renamed"));
    }
}

#[test]
fn no_kind_of_edit_goes_to_a_buffer_whose_places_are_in_doubt() {
    let sound = "include \"a.td\"\n/* é */ def  X : Foo<\"\">; def Y : Fooo<\"\">;\n";
    for (doubtful, cause) in [("\r", "carriage return"), ("\u{fffd}", "not UTF-8")] {
        let mut editor = Editor::on(&[("a.td", BASE)]);
        editor.open_with("b.td", &sound.replace('é', doubtful));
        assert!(rename(&mut editor).unwrap_err().contains(cause));
        let ends = [0, 9].map(|line| json!({ "line": line, "character": 0 }));
        let all = editor.between("b.td", &ends[0], &ends[1]);
        let refusal = editor.try_ask("textDocument/formatting", all.clone()).unwrap_err();
        assert!(refusal.message.contains(cause), "{refusal:?}");
        assert_eq!(editor.ask("textDocument/codeAction", all.clone()), json!([]));
        editor.open_with("b.td", sound);
        assert_eq!(editor.ask("textDocument/codeAction", all)[0]["kind"], "quickfix");
    }
}

#[test]
fn edits_name_the_versions_that_they_are_for() {
    let can = json!({ "workspace": { "workspaceEdit": { "documentChanges": true } } });
    let folder = Folder::new(&[("a.td", BASE), ("b.td", USER)]);
    let mut editor = Editor::start(folder, json!({ "capabilities": can }));
    editor.open("a.td");
    let edit = rename(&mut editor).unwrap();
    let named = |index: usize| &edit["documentChanges"][index]["textDocument"];
    assert_eq!(*named(0), json!({ "uri": editor.uri("a.td"), "version": 1 }));
    assert_eq!(*named(1), json!({ "uri": editor.uri("b.td"), "version": null }));
}
