//! Diagnostics as one types, and their fixes.

use serde_json::{Value, json};

use crate::client::{Editor, Folder};

#[test]
fn a_fragment_has_the_diagnostics_of_its_root() {
    let mut editor = Editor::start(Folder::shop(), json!({}));
    editor.open("StockOps.td");
    editor.expect("StockOps.td", &[]);
    editor.replace("StockOps.td", "type($shelf)", "type($shelv)");
    let found = editor.diagnostics("StockOps.td");
    assert_eq!((found.len(), &found[0]["severity"]), (1, &json!(1)));
    assert_eq!(editor.slice("StockOps.td", &found[0]["range"]), "$shelv");
    assert!(
        found[0]["message"].as_str().unwrap().ends_with("\nhelp: did you mean `shelf`?"),
        "{found:?}"
    );
    let steps = json!([found[0]["relatedInformation"][0]["location"]]);
    assert_eq!(editor.show(&steps), ["StockOps.td:1:Shop_CountOp"]);
}

#[test]
fn a_lint_has_its_name_and_a_dump_is_information() {
    let mut editor = Editor::on(&[]);
    editor.open_with("a.td", "class A<int unused>;\ndump \"hello\";");
    let found = editor.diagnostics("a.td");
    let facts = |it: &Value| json!([it["severity"], it["code"], it["tags"], it["source"]]);
    assert_eq!(facts(&found[0]), json!([2, "unused-template-argument", [1], "tdr"]));
    assert_eq!(facts(&found[1]), json!([3, null, null, "tdr"]));
}

#[test]
fn an_unsaved_include_counts_until_it_is_closed() {
    let mut editor = Editor::on(&[("a.td", "include \"b.td\"\ndef A : B;"), ("b.td", "class B;")]);
    editor.open("a.td");
    editor.open("b.td");
    editor.expect("a.td", &[]);
    editor.replace("b.td", "class B;", "class Other;");
    editor.expect("a.td", &["`B` is not defined"]);
    editor.close("b.td");
    editor.expect("a.td", &[]);
}

#[test]
fn an_error_in_an_include_shows_there_and_at_the_include() {
    let mut editor = Editor::on(&[("a.td", "include \"b.td\"\n"), ("b.td", "def B : Nope;")]);
    editor.open("a.td");
    editor.expect("b.td", &["`Nope` is not defined"]);
    editor.expect("a.td", &["in an included file: "]);
    editor.close("a.td");
    editor.expect("a.td", &[]);
    editor.expect("b.td", &[]);
}

#[test]
fn changes_on_disk_are_seen_with_no_watcher() {
    let mut editor = Editor::on(&[("a.td", "include \"b.td\"\ndef A : B;")]);
    editor.open("a.td");
    assert!(editor.diagnostics("a.td")[0]["message"].as_str().unwrap().contains("`includeDirs`"));
    editor.folder.write("b.td", "class B;");
    editor.expect("a.td", &[]);
    editor.folder.write("b.td", "class Other;");
    editor.expect("a.td", &["`B` is not defined"]);
}

#[test]
fn a_watcher_tells_of_a_new_root() {
    let workspace = json!({
        "didChangeWatchedFiles": { "dynamicRegistration": true },
        "semanticTokens": { "refreshSupport": true },
    });
    let folder = Folder::new(&[("part.td", "def A : B;")]);
    let mut editor = Editor::start(folder, json!({ "capabilities": { "workspace": workspace } }));
    editor.open("part.td");
    editor.expect("part.td", &["`B` is not defined"]);
    let watchers = &editor.heard[0].1["registrations"][0]["registerOptions"]["watchers"];
    assert_eq!(watchers[0]["globPattern"], "**/*.td");
    editor.folder.write("root.td", "class B;\ninclude \"part.td\"");
    let changes = json!([{ "uri": editor.uri("root.td"), "type": 1 }]);
    editor.tell("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
    editor.expect("part.td", &[]);
    editor.wait_until(|it| it.heard.iter().any(|it| it.0 == "workspace/semanticTokens/refresh"));
}

#[test]
fn a_fault_in_the_manifest_shows_there() {
    let mut editor = Editor::on(&[("a.td", ""), ("tdr.toml", "version = ")]);
    editor.open("a.td");
    editor.expect("tdr.toml", &[""]);
    editor.folder.write("tdr.toml", "version = 1\n");
    editor.expect("tdr.toml", &[]);
}

#[test]
fn a_class_that_was_just_written_can_be_included() {
    let mut editor = Editor::on(&[("a.td", "def A : Dish;"), ("b.td", "")]);
    editor.open("a.td");
    editor.expect("a.td", &["`Dish` is not defined"]);
    editor.open_with("b.td", "class Dish;");
    assert_eq!(mended(&mut editor, "def B : Dish;", "|Dish"), "include \"b.td\"\n\ndef B : Dish;");
}

#[test]
fn a_guarded_file_that_comes_too_late_can_be_included_before() {
    let guarded = "#ifndef DISH\n#define DISH\nclass Dish;\n#endif\n";
    let mut editor = Editor::on(&[("guarded.td", guarded), ("bare.td", "class Dish;")]);
    let text = "def A : Dish;\ninclude \"guarded.td\"";
    assert_eq!(mended(&mut editor, text, "|Dish"), format!("include \"guarded.td\"\n\n{text}"));
    for later in ["include \"bare.td\"", guarded] {
        editor.open_with("a.td", &format!("def A : Dish;\n{later}"));
        editor.expect("a.td", &["only later"]);
        assert_eq!(editor.ask_at("codeAction", "a.td", "|Dish"), json!([]));
    }
}

/// The text after the one fix that the line of `marked` offers, which must leave no diagnostic.
fn mended(editor: &mut Editor, text: &str, marked: &str) -> String {
    editor.open_with("a.td", text);
    let actions = editor.ask_at("codeAction", "a.td", marked);
    assert_eq!(actions.as_array().unwrap().len(), 1, "{text}: {:?}", editor.diagnostics("a.td"));
    assert_eq!(actions[0]["diagnostics"][0], editor.diagnostics("a.td")[0]);
    editor.apply("a.td", &actions[0]["edit"]["changes"][editor.uri("a.td")]);
    assert_eq!(editor.diagnostics("a.td"), [Value::Null; 0], "{text}");
    editor.text("a.td")
}

#[test]
fn a_fix_may_edit_another_file_but_none_of_mlirs() {
    let field = "useStrictPropertiesInAssemblyFormat";
    let dialect = "include \"mlir/IR/OpBase.td\"\ndef D : Dialect { let name = \"d\"; }\n";
    let op = "def A : Op<D, \"a\"> {
        let arguments = (ins I32Attr:$n);
        let assemblyFormat = \"attr-dict\";
    }";
    for name in ["d.td", "mlir/d.td"] {
        let folder = Folder::shop();
        let core = std::fs::read_to_string(folder.path("mlir/IR/MiniCore.td")).unwrap();
        folder.write("mlir/IR/MiniCore.td", core.replace("usePropertiesForAttributes", field));
        folder.write(name, dialect);
        let mut editor = Editor::start(folder, json!({}));
        editor.open_with("a.td", &format!("include \"{name}\"\n{op}"));
        let actions = editor.ask_at("codeAction", "a.td", "|assemblyFormat");
        let edits =
            actions.as_array().unwrap().iter().map(|it| &it["edit"]["changes"][editor.uri(name)]);
        let edits = Vec::from_iter(edits.filter(|it| it.is_array()));
        assert_eq!(edits.len(), usize::from(name == "d.td"), "{actions}");
        for edit in edits {
            editor.open(name);
            editor.apply(name, edit);
            assert_eq!(editor.text(name), dialect.replace('}', &format!("let {field} = 0; }}")));
        }
    }
}

#[test]
fn a_suggested_name_can_be_taken() {
    let mut editor = Editor::on(&[("other.td", "")]);
    for (text, wrong, right) in [
        ("class Dish;\ndef /* 🥞 */ A : Dihs;", "Dihs", "Dish"),
        ("class A { int price; }\ndef B : A { let prise = 1; }", "prise", "price"),
        ("def A { int price = 1; }\ndefvar b = A.prise;", "prise", "price"),
        ("class A<int count> { int n = count; }\ndef B : A<cuont = 1>;", "cuont", "count"),
        ("defvar a = !strconcta(\"a\", \"b\");", "strconcta", "strconcat"),
        ("clas A;", "clas", "class"),
        ("include \"ohter.td\"", "ohter", "other"),
    ] {
        assert_eq!(mended(&mut editor, text, &format!("|{wrong}")), text.replace(wrong, right));
    }
    let mut editor = Editor::start(Folder::shop(), json!({}));
    let whole =
        editor.text("Shop.td").replace("include \"StockOps.td\"", &editor.text("StockOps.td"));
    for (right, wrong) in [("type($shelf)", "type($shelv)"), ("attr-dict", "attr-dcit")] {
        assert_eq!(mended(&mut editor, &whole.replace(right, wrong), &format!("|{wrong}")), whole);
    }
}

#[test]
fn a_missing_include_goes_where_an_author_would_put_it() {
    let mut editor = Editor::on(&[("dish.td", "class Dish;"), ("b.td", "")]);
    for (before, added, after) in [
        ("", "\n\n", "def A : Dish;"),
        ("// Licence\n\n", "\n\n", "// About A\ndef A : Dish;"),
        ("#ifndef G\n#define G\n\n", "\n\n", "class B;\ndef A : Dish;\n#endif\n"),
        ("include \"b.td\" // why\n", "\n", "#ifdef X\ninclude \"b.td\"\n#endif\ndef A : Dish;"),
        ("include \"b.td\"\r\n", "\r\n", "\r\ndef A : Dish;\r\ninclude \"b.td\""),
    ] {
        let expected = format!("{before}include \"dish.td\"{added}{after}");
        assert_eq!(mended(&mut editor, &format!("{before}{after}"), ": |Dish"), expected);
    }
}
