//! Hover, completion, signature help and inlay hints, in the protocol's terms.

use serde_json::json;

use crate::client::{Editor, Folder};

const TEXT: &str = "class Dish<string icon = \"🥞\", int price = 1> { dag arguments = ?; string format; }\r
def ins;\r
/* 🥞 */ def Pie : Dish<\"a\", 2> { let arguments = (ins 1:$size); let format = \"`🥞` $si $size\"; }";

fn editor(capabilities: serde_json::Value) -> Editor {
    let folder = Folder::new(&[("a.td", TEXT)]);
    let mut editor = Editor::start(folder, json!({ "capabilities": capabilities }));
    editor.open("a.td");
    editor
}

#[test]
fn ranges_count_in_the_editors_units() {
    let mut editor = editor(json!({}));
    let hover = editor.ask_at("hover", "a.td", ": Di|sh");
    assert_eq!(editor.slice("a.td", &hover["range"]), "Dish");

    let edit = &editor.ask_at("completion", "a.td", "` $s|i ")["items"][0]["textEdit"];
    assert_eq!(
        (&*editor.slice("a.td", &edit["range"]), &edit["newText"]),
        ("$si", &json!("$size"))
    );

    let found = editor.ask_at("definition", "a.td", "$si $si|ze");
    assert_eq!(found[0]["range"]["start"], editor.at("a.td", "1:|$size")["position"]);

    let ends = [0, 3].map(|line| json!({ "line": line, "character": 0 }));
    let hints = editor.ask("textDocument/inlayHint", editor.between("a.td", &ends[0], &ends[1]));
    assert_eq!(hints[0]["label"], "price =");
    assert_eq!(hints[0]["position"], editor.at("a.td", ", |2>")["position"]);
}

#[test]
fn a_parameter_is_named_in_the_way_that_the_editor_knows() {
    let help = editor(json!({})).ask_at("signatureHelp", "a.td", ", |2>");
    assert_eq!(help["activeParameter"], 1);
    assert_eq!(help["signatures"][0]["parameters"][1]["label"], "int price = 1");

    let offsets = json!({ "parameterInformation": { "labelOffsetSupport": true } });
    let can = json!({ "textDocument": { "signatureHelp": { "signatureInformation": offsets } } });
    let help = editor(can).ask_at("signatureHelp", "a.td", ", |2>");
    assert_eq!(help["signatures"][0]["parameters"][1]["label"], json!([25, 38]));
}

#[test]
fn past_the_last_parameter_none_is_active() {
    let mut editor = editor(json!({}));
    editor.replace("a.td", ", 2>", ", 2, 3>");
    let help = editor.ask_at("signatureHelp", "a.td", ", |3>");
    assert!(help["signatures"][0]["label"].as_str().unwrap().ends_with("int price = 1>"));
    assert_eq!(
        json!([help["activeParameter"], help["signatures"][0]["parameters"]]),
        json!([null, []])
    );
}

#[test]
fn a_completion_adds_its_include_with_the_files_line_ends() {
    let text = "include \"base.td\"\r\ndef Pie : Dis";
    let mut editor = Editor::on(&[("a.td", text), ("base.td", ""), ("dish.td", "class Dish;")]);
    editor.open("a.td");
    let item = &editor.ask_at("completion", "a.td", "Dis|")["items"][0];
    editor.apply("a.td", &json!([item["additionalTextEdits"][0], item["textEdit"]]));
    assert_eq!(editor.text("a.td"), "include \"base.td\"\r\ninclude \"dish.td\"\r\ndef Pie : Dish");
}

#[test]
fn a_fix_adds_a_dialects_prefix_and_its_include() {
    let mut editor =
        Editor::on(&[("a.td", "defvar op = PayOp;\n"), ("ops.td", "def Shop_PayOp;\n")]);
    editor.open("a.td");
    let at = &editor.at("a.td", "|PayOp")["position"];
    let mut params = editor.between("a.td", at, at);
    params["context"] = json!({ "diagnostics": [] });
    let fix = &editor.ask("textDocument/codeAction", params)[0];
    editor.apply("a.td", &fix["edit"]["changes"][editor.uri("a.td")]);
    assert_eq!(editor.text("a.td"), "include \"ops.td\"\n\ndefvar op = Shop_PayOp;\n");
}
