//! The life of the server, and how texts and places travel.

use std::io::{Seek, Write};
use std::process::Command;

use serde_json::{Value, json};

use crate::client::{Editor, Folder, TDR};

#[test]
fn requests_out_of_turn_or_out_of_shape_are_refused() {
    let mut editor = Editor::uninitialized(Folder::new(&[]), &["--stdio", "--clientProcessId=1"]);
    let code =
        |editor: &mut Editor, method, params| editor.try_ask(method, params).unwrap_err().code;
    assert_eq!(code(&mut editor, "textDocument/definition", json!({})), -32002);
    editor.initialize(json!({ "rootUri": null, "capabilities": 3 }));
    assert_eq!(code(&mut editor, "textDocument/moniker", json!({})), -32601);
    assert_eq!(code(&mut editor, "textDocument/definition", json!({ "position": 1 })), -32602);
    let absent = editor.about("absent.td");
    assert_eq!(code(&mut editor, "textDocument/documentSymbol", absent), -32602);
    assert_eq!(code(&mut editor, "initialize", json!({})), -32600);
    editor.tell("textDocument/didOpen", json!([]));
    assert_eq!(editor.ask("shutdown", Value::Null), Value::Null);
    assert_eq!(editor.heard.iter().filter(|it| it.0 == "window/logMessage").count(), 1);
    assert_eq!(code(&mut editor, "workspace/symbol", json!({ "query": "" })), -32600);
    editor.tell("exit", Value::Null);
    assert_eq!((editor.leave(), editor.stderr()), (Some(0), String::new()));
}

#[test]
fn a_malformed_message_is_answered_and_the_next_is_read() {
    let framed = |body: &str| format!("Content-Length: {}\r\n\r\n{body}", body.len());
    let cases = [
        (framed("{ not JSON"), json!([null, -32700])),
        (framed(""), json!([null, -32700])),
        (framed("[]"), json!([null, -32600])),
        (framed("{}"), json!([null, -32600])),
        (framed(r#"{"id":7}"#), json!([7, -32600])),
        (framed(r#"{"id":"x","method":3}"#), json!(["x", -32600])),
        (framed(r#"{"id":1.5,"method":"shutdown"}"#), json!([1.5, -32600])),
        (framed(r#"{"id":null,"method":"shutdown"}"#), json!([null, -32600])),
        ("Content-Length: many\r\n\r\n{}".into(), json!([null, -32700])),
        // A response is not answered, whatever its shape.
        (framed(r#"{"id":null,"error":{"code":1,"message":""}}"#), Value::Null),
        (framed(r#"{"id":8,"method":"shutdown"}"#), json!([8, -32002])),
    ];
    let mut input = tempfile::tempfile().unwrap();
    cases.iter().for_each(|(text, _)| input.write_all(text.as_bytes()).unwrap());
    input.rewind().unwrap();
    let output = Command::new(TDR).args(["lsp", "--clientProcessId", "1"]).stdin(input).output();
    let output = String::from_utf8(output.unwrap().stdout).unwrap();
    let answers = output.split("Content-Length: ").skip(1).map(|framed| {
        let answer: Value = serde_json::from_str(framed.split_once("\r\n\r\n").unwrap().1).unwrap();
        json!([answer["id"], answer["error"]["code"]])
    });
    let expected = cases.into_iter().map(|(_, answer)| answer).filter(|it| !it.is_null());
    assert_eq!(Vec::from_iter(answers), Vec::from_iter(expected));
}

#[test]
fn the_server_ends_with_its_input_and_fails_on_a_bare_exit() {
    assert_eq!(Editor::on(&[]).leave(), Some(0));
    let mut editor = Editor::on(&[]);
    editor.tell("exit", Value::Null);
    assert_eq!(editor.leave(), Some(1));
}

#[test]
fn columns_count_in_the_agreed_encoding() {
    for (offered, chosen, column) in [
        (json!(["utf-8", "utf-16"]), "utf-8", 21),
        (json!(["utf-7", "utf-32"]), "utf-32", 17),
        (json!(null), "utf-16", 18),
    ] {
        let mut editor = Editor::uninitialized(Folder::new(&[]), &[]);
        let general = json!({ "positionEncodings": offered });
        let capabilities = editor.initialize(json!({ "capabilities": { "general": general } }));
        assert_eq!(capabilities["positionEncoding"], chosen);
        editor.open_with("a.td", "class C;\n/* é🥞 */ def A : Nope;");
        let range = editor.diagnostics("a.td")[0]["range"].clone();
        let place = |character| json!({ "line": 1, "character": character });
        assert_eq!(range, json!({ "start": place(column), "end": place(column + 4) }));
        editor.change("a.td", json!([{ "range": range, "text": "C" }]), String::new());
        editor.expect("a.td", &[]);
    }
}

#[test]
fn edits_apply_in_order_and_places_past_an_end_move_back() {
    let mut editor = Editor::on(&[]);
    editor.open_with("a.td", "def A\r\ndef B;");
    let insert = |line: u32, character: u32, text| {
        let place = json!({ "line": line, "character": character });
        json!({ "range": { "start": place, "end": place }, "text": text })
    };
    let changes =
        [insert(0, u32::MAX, ";\r\ndef C"), insert(1, 5, ";"), insert(9, 9, "\rdef D : E;")];
    editor.change("a.td", json!(changes), "def A;\ndef C;\ndef B;\ndef D : E;".into());
    let found = editor.diagnostics("a.td");
    assert_eq!((found.len(), &*editor.slice("a.td", &found[0]["range"])), (1, "E"));
}

#[test]
fn files_as_people_save_them_have_the_same_places() {
    let text = "\u{feff}/* é */ class A;\r\nclass B;\r\n";
    let mut editor = Editor::on(&[("saved.td", text)]);
    editor.folder.write(
        "wide.td",
        Vec::from_iter("\u{feff}\r\n  class W;".encode_utf16().flat_map(u16::to_le_bytes)),
    );
    editor.open_with(
        "a.td",
        "\u{feff}include \"saved.td\" def D : A, B;\r\ninclude \"wide.td\"\r\ndef E : W;",
    );
    editor.expect("a.td", &[]);
    let mut start =
        |marked| editor.ask_at("definition", "a.td", marked)[0]["range"]["start"].take();
    assert_eq!(start(": |A"), json!({ "line": 0, "character": 14 }));
    assert_eq!(start(", |B"), json!({ "line": 1, "character": 6 }));
    assert_eq!(start(": |W"), json!({ "line": 1, "character": 8 }));
}

#[test]
fn a_broken_character_does_not_lose_its_message() {
    let mut editor = Editor::on(&[]);
    for broken in [&br"\ud83e"[..], b"\xe9"] {
        editor.open_with("a.td", "");
        let message = json!({ "method": "textDocument/didChange", "params": {
            "textDocument": { "uri": editor.uri("a.td"), "version": 2 },
            "contentChanges": [{ "text": "/* \\ud83e PAIR BROKEN */ class C;" }],
        }});
        let message = message.to_string().replace("PAIR", r"\ud83e\udd5e");
        let (before, after) = message.split_once("BROKEN").unwrap();
        editor.send_bytes(&[before.as_bytes(), broken, after.as_bytes()].concat());
        let symbols = editor.ask("textDocument/documentSymbol", editor.about("a.td"));
        assert_eq!(symbols[0]["location"]["range"]["start"]["character"], 18);
    }
}

#[test]
fn odd_paths_and_buffers_without_one_work() {
    let mut editor = Editor::on(&[("é [1] #%41/base.td", "class C;")]);
    let name = "é [1] #%41/a.td";
    editor.open_with(name, "include \"base.td\"\ndef A : C;");
    assert_eq!(
        editor.ask_at("definition", name, ": |C")[0]["uri"],
        editor.uri("é [1] #%41/base.td")
    );

    editor.open_with("untitled:Untitled-1", "class C;\ndef A : C;\ndef B : Nope;");
    editor.expect("untitled:Untitled-1", &["`Nope` is not defined"]);
    assert_eq!(
        editor.ask_at("definition", "untitled:Untitled-1", ": |C")[0]["uri"],
        "untitled:Untitled-1"
    );

    let unescaped = editor.uri("") + "b [é].td";
    editor.open_with(&unescaped, "class C;");
    assert_eq!(editor.ask("textDocument/documentSymbol", editor.about(&unescaped))[0]["name"], "C");
}

#[cfg(unix)]
#[test]
fn a_linked_folder_keeps_the_editors_spelling() {
    let folder =
        Folder::new(&[("real/a.td", "include \"b.td\"\ndef A : C;"), ("real/b.td", "class C;")]);
    std::os::unix::fs::symlink("real", folder.path("link")).unwrap();
    let mut editor = Editor::uninitialized(folder, &[]);
    editor.initialize(json!({ "rootUri": editor.uri("link") }));
    editor.open("link/a.td");
    let found = editor.ask_at("definition", "link/a.td", ": |C");
    assert_eq!(editor.show(&found), ["link/b.td:1:C"]);
}

#[test]
fn a_runaway_input_is_a_diagnostic() {
    let mut editor = Editor::uninitialized(Folder::new(&[]), &["--max-work=1"]);
    editor.initialize(json!({}));
    let deep = |open: &str, close: &str| {
        format!("class C; {}def A;{}", open.repeat(12_000), close.repeat(12_000))
    };
    for (text, limit) in [
        ("foreach i = 0...9999 in foreach j = 0...9999 in def;".into(), "--max-work"),
        ("class A<int n> { int m = A<!add(n, 1)>.m; }\ndef B : A<0>;".into(), "limit"),
        ("include \"a.td\"".into(), "include"),
        (format!("defvar a = {}1{};", "[".repeat(12_000), "]".repeat(12_000)), "nesting"),
        (deep("if 1 then {", "}"), "nesting"),
        (deep("defset list<C> s = {", "}"), "nesting"),
    ] {
        let text: String = text;
        editor.open_with("a.td", &text);
        let found = editor.diagnostics("a.td");
        assert!(
            found.iter().any(|it| it["message"].as_str().unwrap().contains(limit)),
            "{found:?}"
        );
        let middle = crate::client::position(&text, text.len() / 2);
        crate::random::ask_everything(&mut editor, "a.td", &middle, &middle);
    }
    editor.open_with("a.td", "def A;");
    editor.expect("a.td", &[]);
}
