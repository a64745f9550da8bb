//! Nothing is lost: files are replaced whole, and failures to write are told.

use std::fs::{self, File};
use std::process::Stdio;
use std::time::SystemTime;

use crate::{Folder, MENU, MENU_RECORDS, assert_has, job};

/// Its records fill more than a pipe's buffer.
const LARGE: &str = "foreach i = 0...9999 in def D#i { int n = i; }";

#[test]
fn an_output_is_replaced_and_never_written_in_place() {
    let folder = Folder::new().with("out", "old");
    fs::hard_link(folder.path("out"), folder.path("reader")).unwrap();
    assert_eq!(folder.run("tdr-tblgen menu.td -o out").success(), "");
    assert_eq!([folder.read("out"), folder.read("reader")], [MENU_RECORDS, "old"]);
    assert_eq!(folder.names(), ["menu.td", "out", "reader"]);
}

#[test]
fn a_failed_run_leaves_the_old_files() {
    let folder =
        Folder::new().with("bad.td", "def A; def B : C;").with("out", "old").with("out.d", "old");
    assert_has(&folder.run("tdr-tblgen bad.td -o out -d out.d").failure(1), "`C` is not defined");
    assert_has(
        &folder.run("tdr-tblgen menu.td -o out -d no/out.d").failure(1),
        "cannot write `no/out.d`",
    );
    for output in ["no/out", "."] {
        let errors = folder.run(&format!("tdr-tblgen menu.td -o {output} -d out.d")).failure(1);
        assert_has(&errors, &format!("cannot write `{output}`"));
    }
    assert_eq!([folder.read("out"), folder.read("out.d")], ["old"; 2]);
    assert_eq!(folder.names(), ["bad.td", "menu.td", "out", "out.d"]);
}

#[test]
fn a_source_file_is_never_replaced() {
    let manifest = job("dump-json", "top.td", "menu.td");
    let folder = Folder::new().with("top.td", "include \"menu.td\"").with("tdr.toml", manifest);
    for line in [
        "tdr-tblgen menu.td -o menu.td",
        "tdr-tblgen top.td -o ./menu.td",
        "tdr-tblgen top.td -o out -d menu.td",
        "tdr gen op-decls top.td -o menu.td",
        "tdr build",
    ] {
        assert_has(&folder.run(line).failure(1), "would replace the source file `menu.td`");
        assert_eq!(folder.read("menu.td"), MENU);
    }
}

#[test]
fn no_job_replaces_what_another_includes() {
    let job = |input, output| job("dump-json", input, output);
    // An evaluation that fails has read its includes too.
    for (top, summary) in [("", "1 written, 0 unchanged, 1 failed"), ("def B : C;", "2 failed")] {
        let mut jobs = [job("other.td", "menu.td"), job("top.td", "top.json")];
        for threads in ["-j1", "-j1", "-j4"] {
            jobs.reverse();
            let folder = Folder::new()
                .with("top.td", format!("include \"menu.td\"\n{top}"))
                .with("other.td", "def A;")
                .with("tdr.toml", jobs.concat());
            let errors = folder.run(&format!("tdr build {threads}")).failure(1);
            assert_has(&errors, "`menu.td` would replace the source file `menu.td`");
            assert_has(&errors, summary);
            assert_eq!(folder.read("menu.td"), MENU);
            assert!(!folder.names().iter().any(|name| name.starts_with('.')));
        }
    }
}

#[test]
fn a_response_file_is_never_replaced() {
    let folder = Folder::new().with("flags", "menu.td");
    assert_has(&folder.run("tdr-tblgen @flags -o flags").failure(1), "would replace");
    assert_eq!(folder.read("flags"), "menu.td");
}

#[test]
fn a_depfile_is_written_or_refused() {
    let folder = Folder::new().with("old", "old");
    for tool in ["tdr-tblgen", "tdr gen op-decls"] {
        for (flags, status, reason) in [
            ("-o x -d x", 1, "`x` is also the output"),
            ("-o old -d ./old", 1, "`./old` is also the output"),
            ("-o - -d x", 2, "a depfile needs an output with a name"),
        ] {
            assert_has(&folder.run(&format!("{tool} menu.td {flags}")).failure(status), reason);
        }
    }
    assert_eq!(folder.names(), ["menu.td", "old"]);
    assert_eq!(folder.read("old"), "old");
    assert_eq!(folder.run("tdr gen op-decls menu.td -o x -d -").success(), "x: menu.td\n");
}

#[test]
fn standard_input_is_no_dependency() {
    let folder = Folder::new().with("top.td", "include \"menu.td\"");
    folder.run_with_input("tdr gen op-decls - -o out -d out.d", "top.td").success();
    assert_eq!(folder.read("out.d"), "out: menu.td\n");
    if cfg!(unix) {
        let run = folder.run_with_input("tdr-tblgen /dev/stdin -o out -d -", "top.td");
        assert_eq!(run.success(), "out: menu.td\n");
    }
}

#[test]
fn the_input_is_a_dependency_and_a_response_file_is_not() {
    let folder = Folder::new().with("flags", "menu.td -o out -d -");
    assert_eq!(folder.run("tdr-tblgen @flags").success(), "out: menu.td\n");
}

#[test]
fn write_if_changed_keeps_the_time_of_an_equal_file() {
    let longer = format!("{MENU_RECORDS}more");
    for (old, flag, is_kept) in [
        (MENU_RECORDS, "--write-if-changed", true),
        (MENU_RECORDS, "--write-if-changed=false", false),
        (&longer, "--write-if-changed", false),
        ("", "--write-if-changed", false),
    ] {
        let folder = Folder::new().with("out", old);
        let file = File::options().write(true).open(folder.path("out")).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        drop(file);
        folder.run(&format!("tdr-tblgen menu.td -o out {flag}")).success();
        let time = folder.path("out").metadata().unwrap().modified().unwrap();
        assert_eq!(
            (time == SystemTime::UNIX_EPOCH, folder.read("out").as_str()),
            (is_kept, MENU_RECORDS)
        );
    }
}

#[test]
#[cfg(unix)]
fn a_link_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new().with("real", "old");
    folder.set_mode("real", 0o640);
    symlink("real", folder.path("link")).unwrap();
    folder.run("tdr-tblgen menu.td -o link").success();
    assert!(folder.path("link").is_symlink());
    assert_eq!(folder.read("real"), MENU_RECORDS);
    assert_eq!(folder.path("real").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new().with("large.td", LARGE);
    for line in ["tdr eval large.td", "tdr eval large.td --json"] {
        let mut child =
            folder.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let folder = Folder::new().with("large.td", LARGE);
    for line in ["tdr eval menu.td", "tdr eval large.td --json", "tdr eval menu.td --def Soup"] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let errors = crate::Run::of(folder.command(line).stdout(full)).failure(1);
        assert_has(&errors, "error: cannot write standard output: No space left on device");
    }
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_midway_leaves_the_old_file() {
    let folder = Folder::new().with("large.td", LARGE).with("out", "old");
    let errors =
        folder.shell(r#"trap "" XFSZ; ulimit -f 8; exec "$0" tblgen large.td -o out"#).failure(1);
    assert_has(&errors, "error: cannot write `out`");
    assert_eq!(folder.read("out"), "old");
    assert_eq!(folder.names(), ["large.td", "menu.td", "out"]);
}
