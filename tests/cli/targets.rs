//! Outputs that are no plain files, and signals that come while one is written.

use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::{Folder, MENU, MENU_RECORDS, assert_has, job};

#[test]
fn a_descriptor_is_written_where_the_caller_left_it() {
    let folder = Folder::new().with("tdr.toml", job("print-records", "menu.td", "/dev/stdout"));
    symlink("/dev/stdout", folder.path("link")).unwrap();
    for command in [
        "tblgen menu.td -o /dev/stdout",
        "tblgen menu.td -o /dev/stdout --write-if-changed",
        "tblgen menu.td -o /dev/stderr 2>&1",
        "tblgen menu.td -o /dev/fd/3 3>&1",
        "tblgen menu.td -o link",
        "build 2>/dev/null",
    ] {
        folder.shell(&format!("(echo head; \"$0\" {command}; echo tail) > log")).success();
        assert_eq!(folder.read("log"), format!("head\n{MENU_RECORDS}tail\n"), "{command}");
    }
    let both = "\"$0\" tblgen menu.td -o /dev/stdout -d /dev/stdout > log";
    folder.shell(both).success();
    let log = folder.read("log");
    assert!(log.starts_with("/dev/stdout: /"), "{log}");
    assert!(log.ends_with(&format!("/menu.td\n{MENU_RECORDS}")), "{log}");
}

#[test]
fn a_descriptor_does_not_hide_a_clash() {
    let folder = Folder::new();
    let run = folder.shell("\"$0\" tblgen menu.td -o /dev/stdout >> menu.td");
    assert_has(&run.failure(1), "would replace the source file `menu.td`");
    let run = folder.shell("\"$0\" tblgen -o menu.td < menu.td");
    assert_has(&run.failure(1), "would replace the source file `<stdin>`");
    assert_eq!(folder.read("menu.td"), MENU);
    let run = folder.shell("\"$0\" tblgen menu.td -o /dev/stdout -d log > log");
    assert_has(&run.failure(1), "`log` is also the output");
}

#[test]
fn a_named_pipe_stays_one() {
    let folder = Folder::new();
    let script = "mkfifo pipe; \"$0\" tblgen menu.td -o pipe & cat pipe; wait; test -p pipe";
    assert_eq!(folder.shell(script).success(), MENU_RECORDS);
}

#[test]
fn a_dangling_link_gets_its_target() {
    for line in ["tdr-tblgen menu.td -o link", "tdr build"] {
        let folder = Folder::new()
            .with("tdr.toml", job("print-records", "menu.td", "link"))
            .with("sub/other", "");
        symlink("sub/link", folder.path("link")).unwrap();
        symlink("real", folder.path("sub/link")).unwrap();
        assert_eq!(folder.run(line).status, Some(0));
        assert!(folder.path("link").is_symlink() && folder.path("sub/link").is_symlink());
        assert_eq!(folder.read("sub/real"), MENU_RECORDS);
    }
}

#[test]
fn a_link_that_leads_nowhere_writable_is_kept() {
    let folder = Folder::new();
    for (link, target) in [("loop", "loop"), ("lost", "absent/out"), ("twin", "out")] {
        symlink(target, folder.path(link)).unwrap();
    }
    for (flags, reason) in [
        ("-o loop", "cannot write `loop`"),
        ("-o lost", "cannot write `lost`"),
        ("-o out -d twin", "`twin` is also the output"),
    ] {
        assert_has(&folder.run(&format!("tdr-tblgen menu.td {flags}")).failure(1), reason);
    }
    assert_eq!(folder.names(), ["loop", "lost", "menu.td", "twin"]);
    assert!(folder.path("loop").is_symlink() && folder.path("lost").is_symlink());
}

/// A build whose first output is in a temporary file, while its second job waits for input.
fn paused_build(before: &str) -> (Folder, Child) {
    let manifest =
        job("print-records", "menu.td", "out") + &job("print-records", "/dev/stdin", "late");
    let folder = Folder::new().with("tdr.toml", manifest).with("out", "old");
    let script = format!("{before} exec \"$0\" build -j2");
    let mut command = folder.command("sh -c");
    command.args([&script, env!("CARGO_BIN_EXE_tdr")]).stdin(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    while folder.names().len() == 3 {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(5));
    }
    (folder, child)
}

fn send(signal: i32, child: &Child, folder: &Folder) {
    folder.shell(&format!("kill -{signal} {}", child.id())).success();
}

#[test]
fn a_signal_leaves_no_temporary_file() {
    // A test runner may ignore SIGINT and SIGHUP, and its children with it.
    for signal in [libc::SIGTERM, libc::SIGUSR1] {
        let (folder, mut child) = paused_build("");
        let _still_open = child.stdin.take();
        send(signal, &child, &folder);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(folder.names(), ["menu.td", "out", "tdr.toml"]);
        assert_eq!(folder.read("out"), "old");
    }
}

#[test]
fn a_limit_on_file_size_leaves_no_temporary_file() {
    let folder = Folder::new().with("large.td", "foreach i = 0...999 in def D#i { int n = i; }");
    let run = folder.shell("ulimit -c 0; ulimit -f 8; exec \"$0\" tblgen large.td -o out");
    assert_ne!(run.status, Some(0));
    assert_eq!(folder.names(), ["large.td", "menu.td"]);
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let (folder, mut child) = paused_build("trap '' HUP;");
    send(libc::SIGHUP, &child, &folder);
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.read("out"), MENU_RECORDS);
}
