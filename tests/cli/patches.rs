//! The diff of `tdr fmt --check` applies, and gives what `tdr fmt` writes.

use std::fs;

use crate::{Folder, utf16};

const OLD: &str = "def  A; // é\ndef B;\n\n\n\n\ndef C;\ndef D;\ndef E;\ndef F;\ndef G;\ndef H;\ndef I;\ndef J:A;\n";

/// `files` are the real files that `paths` stand for.
#[track_caller]
fn assert_applies(make: impl Fn() -> Folder, paths: &str, files: &[&str]) {
    let read =
        |folder: &Folder| Vec::from_iter(files.iter().map(|it| fs::read(folder.path(it)).unwrap()));
    let run = |folder: &Folder, command: &str| {
        let paths = paths.replace("HERE", folder.path("").to_str().unwrap());
        folder.command(&format!("{command} {paths}")).output().unwrap()
    };
    let formatted = make();
    assert!(run(&formatted, "tdr fmt").status.success());
    for tool in ["patch -p0 --batch -i", "git apply -p0"] {
        let folder = make();
        assert_ne!(read(&folder), read(&formatted));
        let diff = run(&folder, "tdr fmt --check").stdout;
        let folder = folder.with("diff", &diff);
        let applied = folder.command(&format!("{tool} diff")).output().unwrap();
        assert!(applied.status.success(), "{tool}: {applied:?}\n{}", diff.escape_ascii());
        assert_eq!(read(&folder), read(&formatted), "{tool}: {}", diff.escape_ascii());
    }
}

#[test]
fn however_a_file_is_saved() {
    let texts = [
        OLD.to_owned(),
        OLD.replace('\n', "\r\n"),
        OLD.replace('\n', "\r"),
        OLD.replacen('\n', "\r", 2).replacen(";\n", ";\r\n", 3),
        OLD.trim_end().to_owned(),
        OLD.trim_end().replace('\n', "\r\n"),
        " \n\n".to_owned(),
    ];
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.chars().map(|it| it as u8).collect(),
        utf16,
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let saved = texts.iter().flat_map(|text| encodings.map(|encode| encode(text)));
    let files = Vec::from_iter(saved.enumerate().map(|(at, bytes)| (format!("{at}.td"), bytes)));
    let make =
        || files.iter().fold(Folder::new(), |folder, (name, bytes)| folder.with(name, bytes));
    assert_applies(make, ".", &Vec::from_iter(files.iter().map(|(name, _)| name.as_str())));
}

#[test]
fn whatever_a_file_is_named() {
    let names = [
        "sub/a.td",
        "two words/a b.td",
        " lead.td",
        "tab\t.td",
        "line\nend.td",
        "\"quote\".td",
        "back\\slash.td",
        "é.td",
        "-dash.td",
        "a/b.td",
        "a 2020-01-01 00:00:00.td",
        "*?[#$.td",
    ];
    assert_applies(|| names.iter().fold(Folder::new(), |all, it| all.with(it, OLD)), ".", &names);
}

#[test]
fn however_a_path_is_spelled() {
    let make = || {
        let folder = Folder::new().with("sub/a.td", OLD);
        std::os::unix::fs::symlink("sub", folder.path("linked")).unwrap();
        std::os::unix::fs::symlink("sub/a.td", folder.path("link.td")).unwrap();
        folder
    };
    for path in ["./sub/", "sub/../sub//a.td", "HERE/sub", "link.td", "linked/a.td"] {
        assert_applies(make, path, &["sub/a.td"]);
    }
}
