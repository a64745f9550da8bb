//! Each request, as the protocol spells its answer.

use serde_json::{Value, json};

use crate::client::{Editor, Folder};

const OPS: &str = "StockOps.td";

fn shop() -> Editor {
    let mut editor = Editor::start(Folder::shop(), json!({}));
    editor.open(OPS);
    editor
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

#[test]
fn definitions_and_references_cross_fragments() {
    let mut editor = shop();
    editor.replace(OPS, "let summary", "let = ; let summary");
    let found = editor.ask_at("definition", OPS, "Shop_|Op<\"close\"");
    assert_eq!(editor.show(&found), ["ShopBase.td:7:Shop_Op"]);
    let found = editor.ask_at("references", OPS, "Shop_|Op<\"close\"");
    let all = ["ShopBase.td:7:Shop_Op", "StockOps.td:1:Shop_Op", "StockOps.td:8:Shop_Op"];
    assert_eq!(editor.show(&found), all);
    let found = editor.ask_at("documentHighlight", OPS, "Shop_|Op<\"close\"");
    assert_eq!(
        Vec::from_iter(items(&found).map(|it| editor.slice(OPS, &it["range"]))),
        ["Shop_Op"; 2]
    );
    let found = editor.ask_at("definition", "Shop.td", "\"Shop|Base.td\"");
    assert_eq!(editor.show(&found), ["ShopBase.td:1:"]);
    let found = editor.ask("workspace/symbol", json!({ "query": "Shop_CloseOp" }));
    assert_eq!(editor.show(&json!([found[0]["location"]])), ["StockOps.td:8:Shop_CloseOp"]);
}

#[test]
fn a_rename_edits_every_file_or_says_why_not() {
    let mut editor = shop();
    let name = editor.ask_at("prepareRename", OPS, "Shop_|Op<\"close\"");
    assert_eq!(editor.slice(OPS, &name), "Shop_Op");
    let edit = editor.ask_at("rename", OPS, "Shop_|Op<\"close\"");
    editor.open("ShopBase.td");
    for name in [OPS, "ShopBase.td"] {
        let expected = editor.text(name).replace("Shop_Op<", "Renamed<");
        editor.apply(name, &edit["changes"][editor.uri(name)]);
        assert_eq!(editor.text(name), expected);
    }

    editor.open_with("a.td", "class C;\ndef A1 : C;\ndefvar a = !cast<C>(\"A\" # 1);");
    let refusal = editor.try_ask("textDocument/rename", editor.at("a.td", "|A1")).unwrap_err();
    assert!(refusal.code == -32803 && refusal.message.contains("a.td:3"), "{refusal:?}");
}

#[test]
fn symbols_nest_and_survive_a_syntax_error() {
    let nested = json!({ "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } });
    let mut editor =
        Editor::start(Folder::new(&[]), json!({ "capabilities": { "textDocument": nested } }));
    let text = "class A<int n = 1> { field int f = n; }
        multiclass M { foreach i = [1] in def _ # i : A { let f = 2; } }
        def Broken : A<;
        let f = 3 in { if 1 then defm X : M; else def : A; }
        defset list<A> S = { defvar v = 1; }";
    editor.open_with("a.td", text);
    fn lines(editor: &Editor, symbols: &Value, indent: &str) -> Vec<String> {
        let describe = |it: &Value| {
            assert_eq!(it["name"], editor.slice("a.td", &it["selectionRange"]));
            let (name, whole) = (it["name"].as_str().unwrap(), editor.slice("a.td", &it["range"]));
            let own = format!("{indent}{name} ({}): {whole}", it["detail"].as_str().unwrap_or(""));
            [vec![own], lines(editor, &it["children"], &format!("{indent}  "))].concat()
        };
        items(symbols).flat_map(describe).collect()
    }
    let symbols = editor.ask("textDocument/documentSymbol", editor.about("a.td"));
    let expected = [
        "A (): class A<int n = 1> { field int f = n; }",
        "  n (int): int n = 1",
        "  f (int): field int f = n;",
        "M (): multiclass M { foreach i = [1] in def _ # i : A { let f = 2; } }",
        "  _ # i (A): def _ # i : A { let f = 2; }",
        "    f (): let f = 2;",
        "Broken (): def Broken : A<;",
        "X (M): defm X : M;",
        "def (A): def : A;",
        "S (list<A>): defset list<A> S = { defvar v = 1; }",
        "  v (): defvar v = 1;",
    ];
    assert_eq!(lines(&editor, &symbols, ""), expected);
}

#[test]
fn folds_leave_their_closing_line_in_view() {
    let mut editor = Editor::on(&[]);
    let text = "// a\n// b\n\n// c\n#ifndef G\ninclude \"a\"\ninclude \"b\"\ndef A : B<[\n1,\n2]> { // d\n  \
        // e\n  code c = [{\n  x\n  }];\n}\n#endif";
    editor.open_with("a.td", text);
    let folds = editor.ask("textDocument/foldingRange", editor.about("a.td"));
    let folds =
        Vec::from_iter(items(&folds).map(|it| json!([it["startLine"], it["endLine"], it["kind"]])));
    let expected = json!([
        [0, 1, "comment"],
        [4, 14, "region"],
        [5, 6, "imports"],
        [7, 9, null],
        [9, 13, null],
        [11, 12, null]
    ]);
    assert_eq!(json!(folds), expected);
}

#[test]
fn semantic_tokens_tell_what_each_name_is() {
    let mut editor = Editor::uninitialized(Folder::new(&[]), &[]);
    let types =
        editor.initialize(json!({}))["semanticTokensProvider"]["legend"]["tokenTypes"].take();
    editor.open_with(
        "a.td",
        "class A<int n> { int f = n; }\n/* 🥞 */ def Bb : A<1>;\ndefvar v = Bb.f;",
    );
    let data = editor.ask("textDocument/semanticTokens/full", editor.about("a.td"))["data"].take();
    let (mut line, mut column, mut found) = (0, 0, Vec::new());
    for token in serde_json::from_value::<Vec<usize>>(data).unwrap().chunks(5) {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let place = |character| json!({ "line": line, "character": character });
        let name = editor
            .slice("a.td", &json!({ "start": place(column), "end": place(column + token[2]) }));
        found.push(format!("{name}:{}{}", types[token[3]].as_str().unwrap(), "!".repeat(token[4])));
    }
    let expected = "A:class! n:parameter! f:property! n:parameter Bb:enumMember! A:class v:variable! Bb:enumMember f:property";
    assert_eq!(found.join(" "), expected);
}

#[test]
fn formatting_replaces_only_white_space() {
    let mut editor = Editor::on(&[]);
    let text = "def  /* é */ A{\r\nint a=1;\r\n      int b=2;\r\n}";
    editor.open_with("a.td", text);
    let edits = editor.ask_at("formatting", "a.td", "|def");
    assert!(items(&edits).all(|edit| editor.slice("a.td", &edit["range"]).trim().is_empty()));
    editor.apply("a.td", &edits);
    assert_eq!(editor.text("a.td"), tdr::format("a.td", text).unwrap());
    assert_eq!(editor.ask_at("formatting", "a.td", "|def"), json!([]));

    editor.open_with("a.td", text);
    let place = |line| json!({ "line": line, "character": 0 });
    let edits =
        editor.ask("textDocument/rangeFormatting", editor.between("a.td", &place(2), &place(3)));
    editor.apply("a.td", &edits);
    assert_eq!(editor.text("a.td"), text.replace("      int b=2", "  int b = 2"));

    editor.open_with("a.td", "def  A :");
    let refusal = editor.try_ask("textDocument/formatting", editor.at("a.td", "|def")).unwrap_err();
    assert!(refusal.message.contains("a.td:1:"), "{refusal:?}");
}
