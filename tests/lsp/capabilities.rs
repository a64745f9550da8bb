//! An editor gets only what it says that it understands.

use serde_json::{Value, json};

use crate::client::{Editor, Folder};

const TEXT: &str = "// A *hot* dish.\nclass Dish<int unused>;\ndef Pie : Dish<1>;\ndef Pie : Dish<2>;\ndefvar v = Pie;";

/// Also gives the server's capabilities.
fn editor(can: Value) -> (Editor, Value) {
    let mut editor = Editor::uninitialized(Folder::new(&[]), &[]);
    let offered = editor.initialize(json!({ "capabilities": { "textDocument": can } }));
    editor.open_with("a.td", TEXT);
    (editor, offered)
}

#[test]
fn documentation_has_the_format_that_the_editor_prefers() {
    for (formats, is_markdown) in [
        (json!(["markdown", "plaintext"]), true),
        (json!(["html", "markdown"]), true),
        (json!(["plaintext", "markdown"]), false),
        (json!(null), false),
    ] {
        let item = json!({ "documentationFormat": formats });
        let (mut editor, _) = editor(json!({
            "hover": { "contentFormat": formats },
            "completion": { "completionItem": item },
            "signatureHelp": { "signatureInformation": item },
        }));
        let hover = editor.ask_at("hover", "a.td", ": |Dish")["contents"].take();
        let item = editor.ask_at("completion", "a.td", ": Dis|h")["items"][0].take();
        let signature = editor.ask_at("signatureHelp", "a.td", "<|1")["signatures"][0].take();
        let others = [&item["documentation"], &signature["documentation"]];
        if is_markdown {
            assert!(others.into_iter().chain([&hover]).all(|it| it["kind"] == "markdown"));
        } else {
            let plain = "class Dish<int unused>\n\nA *hot* dish.";
            assert_eq!(hover, json!({ "kind": "plaintext", "value": plain }));
            assert!(others.iter().all(|it| it.as_str().unwrap().ends_with("A *hot* dish.")));
        }
    }
}

#[test]
fn an_editor_that_knows_little_gets_the_oldest_forms() {
    let (mut editor, offered) = editor(json!({}));
    assert_eq!(
        json!([offered["renameProvider"], offered["codeActionProvider"]]),
        json!([true, false])
    );
    assert_eq!(editor.ask("textDocument/documentSymbol", editor.about("a.td"))[2]["kind"], 14);
    assert_eq!(editor.ask_at("completion", "a.td", "= Pi|e")["items"][0]["kind"], 12);
    let found = editor.diagnostics("a.td");
    assert!(found.iter().all(|it| it["tags"].is_null() && it["relatedInformation"].is_null()));
    assert!(found[1]["message"].as_str().unwrap().contains("a.td:3:5: "), "{found:?}");
}

#[test]
fn an_editor_that_knows_more_gets_more() {
    let kinds = json!({ "valueSet": [1] });
    let (mut editor, offered) = editor(json!({
        "rename": { "prepareSupport": true },
        "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [""] } } },
        "documentSymbol": { "symbolKind": kinds },
        "completion": { "completionItemKind": kinds },
    }));
    assert_eq!(offered["renameProvider"]["prepareProvider"], true);
    assert_eq!(offered["codeActionProvider"]["codeActionKinds"], json!(["quickfix"]));
    assert_eq!(editor.ask("textDocument/documentSymbol", editor.about("a.td"))[2]["kind"], 23);
    assert_eq!(editor.ask_at("completion", "a.td", "= Pi|e")["items"][0]["kind"], 21);
}
