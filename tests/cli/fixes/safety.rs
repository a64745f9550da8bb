//! Which fixes are kept, which files are edited, and how they are written.

use std::fs;

use super::{DIALECT, HEAD, OFF, OP, after, assert_fixes, check, project};
use crate::{Folder, assert_has, json, utf16};

fn dialect() -> String {
    format!("{HEAD}{DIALECT}")
}

fn fixed(text: &str) -> String {
    text.replace("\"d\";\n", &format!("\"d\";\n  {OFF}\n"))
}

/// The op is in `ops.td`, and its dialect in the file with this name.
fn split(name: &str) -> Folder {
    project(&[("ops.td", &format!("include \"{name}\"\n{OP}")), (name, &dialect())])
}

#[test]
fn fixes_that_unlock_others_take_one_run() {
    let ops = String::from_iter((0..120).map(|it| OP.replace("eigh", &format!("eigh{it}"))));
    let gone = DIALECT.replace('}', "  let usePropertiesForAttributes = 1;\n}");
    assert_fixes(&format!("{gone}{ops}"), &format!("{}{ops}", fixed(DIALECT)));
}

#[test]
fn an_error_that_was_hidden_does_not_count_against_a_fix() {
    let broken = OP.replace("attr-dict", "$gram");
    let gone = DIALECT.replace('}', "  let usePropertiesForAttributes = 1;\n}");
    let (text, run) = after("--fix", &format!("{gone}{broken}"));
    assert_eq!((text, run.status), (format!("{DIALECT}{broken}"), Some(1)));
}

#[test]
fn a_fix_that_harms_another_root_is_dropped_and_the_others_are_kept() {
    let shared = "def A : Dish;\n";
    let own = "include \"dish.td\"\ninclude \"shared.td\"\n";
    let whole = format!("{}{OP}", dialect());
    for paths in ["p", "p/a.td p/c.td"] {
        let folder = project(&[
            ("a.td", "include \"shared.td\"\n"),
            ("b.td", own),
            ("c.td", &whole),
            ("shared.td", shared),
            ("dish.td", "class Dish { int price; }\n"),
        ]);
        let run = check(&folder, &format!("{paths} --fix"));
        assert_has(
            &run.stderr,
            "applied 1 fix in 1 file\n1 problem stayed, as the fix did not help",
        );
        assert_eq!(
            (folder.read("p/shared.td"), folder.read("p/c.td")),
            (shared.into(), fixed(&whole))
        );
    }
}

#[test]
fn only_the_projects_own_files_are_edited() {
    for (name, flags, more) in [
        ("vendor/d.td", "p --exclude vendor", None),
        ("vendor/d.td", "p", Some(("p/vendor/.git", ""))),
        ("vendor/d.td", "p/ops.td", Some(("p/vendor/.git", ""))),
        ("../outside/d.td", "p", None),
        ("../new/mlir/d.td", "p/ops.td", None),
        ("../home/fetched/24/d.td", "p/ops.td", None),
    ] {
        let folder = more.into_iter().fold(split(name), |it, (name, text)| it.with(name, text));
        let folder =
            folder.with("p/ops.td", format!("include \"{}\"\n{OP}", name.replace("../new/", "")));
        let run = check(&folder, &format!("{flags} --fix"));
        assert_has(&run.stderr, "d.td`, which this run may not edit");
        assert_eq!(folder.read(&format!("p/{name}")), dialect(), "{name}");
    }
    let folder = split("d.td");
    assert_eq!(check(&folder, "p/ops.td --fix").status, Some(0));
    assert_eq!(folder.read("p/d.td"), fixed(&dialect()));
}

#[test]
fn a_file_is_saved_as_it_was() {
    let old = format!("// caf\u{e9}  \n{}{OP}", dialect());
    let ways: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{}", text.trim_end()).into(),
        |text| utf16(&text.replace('\n', "\r\n")),
        |text| text.chars().map(|it| it as u8).collect(),
    ];
    for save in ways {
        let folder = project(&[]).with("p/a.td", save(&old));
        assert_eq!(check(&folder, "p --fix").status, Some(0));
        assert_eq!(fs::read(folder.path("p/a.td")).unwrap(), save(&fixed(&old)));
    }
}

#[test]
fn only_a_formatted_file_is_formatted_again() {
    let old =
        "let usePropertiesForAttributes = 1 in {\n  def D : Dialect { let name = \"d\"; }\n}\n";
    assert_fixes(old, "def D : Dialect { let name = \"d\"; }\n");
    assert_fixes(&old.replace("D :", "D:"), "  def D: Dialect { let name = \"d\"; }\n");
}

fn two_files() -> (Folder, String) {
    let text = format!("{}{OP}", dialect());
    (project(&[("a.td", &text), ("b.td", &format!("{text}{}", "// Padding\n".repeat(2000)))]), text)
}

#[test]
fn a_read_only_file_leaves_all_as_they_were() {
    let (folder, text) = two_files();
    let mut permissions = fs::metadata(folder.path("p/b.td")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("p/b.td"), permissions).unwrap();
    assert_has(&check(&folder, "p --fix").failure(1), "it is read-only");
    assert_eq!((folder.read("p/a.td"), folder.path("p").read_dir().unwrap().count()), (text, 2));
}

#[cfg(unix)]
#[test]
fn a_full_disk_or_a_signal_leaves_all_as_they_were() {
    for trap in ["", "trap '' XFSZ;"] {
        let (folder, text) = two_files();
        let run = folder
            .shell(&format!("{trap} ulimit -c 0; ulimit -f 8; exec \"$0\" check -I new p --fix"));
        assert_eq!(run.status, (!trap.is_empty()).then_some(1));
        assert_eq!(
            (folder.read("p/a.td"), folder.path("p").read_dir().unwrap().count()),
            (text, 2)
        );
    }
}

#[cfg(unix)]
#[test]
fn git_applies_the_diff_from_inside_or_outside_the_project() {
    for script in [
        "\"$0\" check -I new p --diff | git apply",
        "cd new; \"$0\" check -I . ../p --diff > ../diff; cd ../p; git apply ../diff",
    ] {
        let folder = split("d.td");
        assert_eq!(check(&folder, "p --diff").status, Some(1));
        assert_eq!(folder.read("p/d.td"), dialect());
        assert_eq!(folder.shell(script).status, Some(0));
        assert_eq!(folder.read("p/d.td"), fixed(&dialect()));
    }
}

#[test]
fn standard_input_goes_to_standard_output_and_no_file_is_edited() {
    let (folder, text) = two_files();
    let run = folder.run_with_input("tdr check -I new - --fix", "p/a.td");
    assert_eq!((run.stdout, run.status), (fixed(&text), Some(0)));
    let folder = split("d.td");
    let run = folder.run_with_input("tdr check -I new -I p - --fix", "p/ops.td");
    assert_eq!((run.stdout, folder.read("p/d.td")), (folder.read("p/ops.td"), dialect()));
}

#[test]
fn a_report_tells_of_the_fixes() {
    let folder = split("d.td").with("p/typo.td", "class Dish;\ndef A : Dihs;\n");
    let summary =
        "1 problem can be fixed with `--fix`\n1 problem can be fixed with `--unsafe-fixes`\n";
    assert!(check(&folder, "p").failure(1).ends_with(summary));
    let lines = check(&folder, "p/typo.td --error-format json").failure(1);
    let expected = r#"[{"title": "Change `Dihs` to `Dish`", "safe": false, "edits": [
        {"file": "p/typo.td", "line": 2, "column": 9, "end_line": 2, "end_column": 13, "text": "Dish"}]}]"#;
    assert_eq!(json(&lines)["fixes"], json(expected));
}
