//! Where the server learns of include folders, macros and lints.

use std::process::Command;

use serde_json::json;

use crate::client::{Editor, Folder, TDR};

const MISSING: &[&str] = &["cannot find the include `lib.td`"];

/// The library is outside the editor's folder, so nothing finds it unaided.
fn start(prepare: impl FnOnce(&Folder, &mut Command), mut params: serde_json::Value) -> Editor {
    let folder = Folder::new(&[("work/a.td", "include \"lib.td\""), ("far/away/lib.td", "")]);
    let mut command = Command::new(TDR);
    prepare(&folder, command.current_dir(folder.path("")));
    let mut editor = Editor::spawn(folder, &mut command);
    params["rootUri"] = editor.uri("work").into();
    editor.initialize(params);
    editor.open("work/a.td");
    editor
}

fn plainly(_: &Folder, command: &mut Command) {
    command.arg("lsp");
}

#[test]
fn include_folders_come_from_flags_the_environment_or_options() {
    start(plainly, json!({})).expect("work/a.td", MISSING);
    start(|_, it| _ = it.args(["lsp", "-Ifar/away"]), json!({})).expect("work/a.td", &[]);
    start(|folder, it| _ = it.arg("lsp").env("TDR_INCLUDE", folder.path("far/away")), json!({}))
        .expect("work/a.td", &[]);
    let options = json!({ "includeDirs": ["../far/away"] });
    for options in [json!({ "tdr": options }), options] {
        start(plainly, json!({ "initializationOptions": options })).expect("work/a.td", &[]);
    }
}

#[test]
fn settings_may_change_by_push_or_by_pull() {
    let mut editor =
        start(plainly, json!({ "capabilities": { "workspace": { "configuration": true } } }));
    editor.settings = json!({ "includeDirs": [editor.folder.path("far/away")] });
    editor.expect("work/a.td", &[]);
    editor.tell("workspace/didChangeConfiguration", json!({ "settings": { "tdr": {} } }));
    editor.expect("work/a.td", MISSING);
    editor.tell("workspace/didChangeConfiguration", json!({ "settings": null }));
    editor.expect("work/a.td", &[]);
}

#[test]
fn llvms_extension_for_vs_code_can_start_the_server() {
    let database = |folder: &Folder, command: &mut Command| {
        let (file, includes) = (folder.path("work/a.td"), folder.path("far/away"));
        let entry = format!("--- !FileInfo:\n  filepath: {:?}\n  includes: {:?}\n", file, includes);
        folder.write("out/tablegen_compile_commands.yml", entry);
        for name in ["work/build", "out"] {
            let path = folder.path(name).join("tablegen_compile_commands.yml");
            command.arg(format!("--tablegen-compilation-database={}", path.display()));
        }
    };
    let mut editor = start(database, json!({}));
    editor.expect("work/a.td", &[]);
    assert_eq!(editor.heard, []);
    let extra = ["--log=verbose", "--tablegen-extra-dir=far/away"];
    start(|_, it| _ = it.args(extra), json!({})).expect("work/a.td", &[]);
}

#[test]
fn what_is_fetched_meanwhile_is_found() {
    let mut editor = Editor::on(&[]);
    editor.open_with("a.td", "include \"mlir/IR/OpBase.td\"");
    editor.expect("a.td", &["`tdr fetch 22`"]);
    editor.folder.write(".home/fetched/22/mlir/IR/OpBase.td", "");
    editor.folder.write(".home/fetched/in-use", "22\n");
    editor.expect("a.td", &[]);
}

#[test]
fn macros_and_lints_are_settings() {
    let options = json!({ "defines": ["ON"], "deny": ["unused-template-argument"] });
    let mut editor = Editor::start(Folder::new(&[]), json!({ "initializationOptions": options }));
    editor.open_with("a.td", "#ifdef ON\nclass A<int unused>;\n#endif\n");
    assert_eq!(editor.diagnostics("a.td")[0]["severity"], 1);
}

#[test]
fn a_bad_setting_is_named_and_spoils_no_other() {
    let options = json!({
        "includeDir": [1],
        "allow": ["unused-template-arguments", 3],
        "odsVersion": "new",
        "includeDirs": ["../far/away"],
    });
    let mut editor = start(plainly, json!({ "initializationOptions": options }));
    editor.expect("work/a.td", &[]);
    let said = Vec::from_iter(editor.heard.iter().map(|it| it.1["message"].as_str().unwrap()));
    let expected = [
        "`includeDir`: it does not exist; did you mean `includeDirs`?",
        "`allow`: there is no lint `unused-template-arguments`; did you mean `unused-template-argument`?",
        "`allow`: expected a string, found `3`",
        "`odsVersion`: expected a release such as 22, found `\"new\"`",
    ];
    assert_eq!(said, expected.map(|text| format!("tdr: the setting {text}")));
}

#[test]
fn a_folder_may_join_the_workspace() {
    let files = [
        ("one/a.td", ""),
        ("two/root.td", "class B;\ninclude \"sub/part.td\""),
        ("two/sub/part.td", "def A : B;"),
    ];
    let mut editor = Editor::uninitialized(Folder::new(&files), &[]);
    editor.initialize(json!({ "workspaceFolders": [{ "uri": editor.uri("one"), "name": "one" }] }));
    assert_eq!(editor.ask("workspace/symbol", json!({ "query": "B" })), json!([]));
    let event = json!({ "added": [{ "uri": editor.uri("two"), "name": "two" }], "removed": [] });
    editor.tell("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    assert_eq!(editor.ask("workspace/symbol", json!({ "query": "B" }))[0]["name"], "B");
    editor.open("two/sub/part.td");
    editor.expect("two/sub/part.td", &[]);
}
