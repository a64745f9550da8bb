//! Exit statuses, and the forms that errors take.

use serde_json::json as value;

use crate::{Folder, MENU_RECORDS, assert_has, json};

const PARTY: &str = "\
class Share<int kids> { int each = !div(12, kids); }
multiclass Week<int n> { def _sunday : Share<n>; }
defm Home : Week<0>;
def Typo : Shar<1>;
";

#[test]
fn statuses_tell_bad_input_from_bad_usage() {
    let folder = Folder::new().with("party.td", PARTY);
    assert_eq!(folder.run("tdr eval menu.td").success(), MENU_RECORDS);
    assert_has(&folder.run("tdr eval party.td").failure(1), "division by zero");
    assert_has(&folder.run("tdr eval absent.td").failure(1), "error: cannot read `absent.td`");
    assert_has(&folder.run("tdr eval .").failure(1), "error: cannot read `.`");
    for (line, named) in [
        ("tdr", "Usage:"),
        ("tdr evaluate menu.td", "'evaluate'"),
        ("tdr eval", "<FILE>"),
        ("tdr eval menu.td --jsno", "'--jsno'"),
        ("tdr eval menu.td --def Soup --class Dish", "cannot be used with"),
        ("tdr eval menu.td --error-format xml", "'xml'"),
        ("tdr eval menu.td -DA=1", "a macro is a name, and has no value"),
    ] {
        assert_has(&folder.run(line).failure(2), named);
    }
}

#[test]
fn the_short_format_puts_the_users_line_first() {
    let run = Folder::new().with("party.td", PARTY).run("tdr eval party.td --error-format short");
    let expected = "\
party.td:3:13: error: division by zero in `!div(12, 0)`
party.td:2:40: note: through class `Share`
party.td:1:29: note: field `each` is set here
party.td:4:12: error: class `Shar` is not defined
party.td:4:12: help: did you mean `Share`?
";
    assert_eq!(run.failure(1), expected);
}

#[test]
fn the_json_format_has_one_object_a_line() {
    let run = Folder::new().with("party.td", PARTY).run("tdr --error-format=json eval party.td");
    let errors: Vec<_> = run.failure(1).lines().map(json).collect();
    let step =
        value!({"message": "through class `Share`", "file": "party.td", "line": 2, "column": 40});
    assert_eq!(errors[0]["trace"][0], step);
    let typo = value!({
        "message": "class `Shar` is not defined", "file": "party.td", "line": 4, "column": 12,
        "severity": "error", "lint": null, "trace": [], "hints": ["did you mean `Share`?"],
        "fixes": [{"title": "Change `Shar` to `Share`", "safe": false, "edits": [{
            "file": "party.td", "line": 4, "column": 12, "end_line": 4, "end_column": 16, "text": "Share",
        }]}],
    });
    assert_eq!(errors[1..], [typo]);
}

#[test]
fn a_pipe_gets_source_lines_and_no_colour() {
    let errors = Folder::new().with("party.td", PARTY).run("tdr eval party.td").failure(1);
    assert!(errors.starts_with("error: division by zero"), "{errors}");
    assert_has(&errors, "party.td:3:13");
    assert_has(&errors, "defm Home : Week<0>;");
    assert!(!errors.contains('\u{1b}'), "{errors:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    use std::ffi::CStr;
    use std::fs::File;
    use std::io::Read;
    use std::os::fd::AsRawFd;

    let folder = Folder::new().with("typo.td", "def A : B;");
    for (no_color, term, is_coloured) in
        [("", "xterm", true), ("1", "xterm", false), ("", "dumb", false)]
    {
        let open = |path: &str| File::options().read(true).write(true).open(path).unwrap();
        let (mut screen, mut name) = (open("/dev/ptmx"), [0u8; 64]);
        let fd = screen.as_raw_fd();
        // SAFETY: the descriptor is open, and the length is that of the buffer.
        unsafe {
            assert_eq!(libc::unlockpt(fd), 0);
            assert_eq!(libc::ptsname_r(fd, name.as_mut_ptr().cast(), name.len()), 0);
        }
        let terminal = open(CStr::from_bytes_until_nul(&name).unwrap().to_str().unwrap());

        let variables = [("NO_COLOR", no_color), ("TERM", term)];
        folder.command("tdr eval typo.td").envs(variables).stderr(terminal).status().unwrap();
        let mut shown = Vec::new();
        // A terminal with no writer left ends in an error, after all that was written.
        screen.read_to_end(&mut shown).unwrap_err();
        assert_has(&String::from_utf8_lossy(&shown), "is not defined");
        assert_eq!(shown.contains(&0x1b), is_coloured, "{variables:?}");
    }
}

#[test]
fn unused_template_arguments_warn_unless_silenced() {
    let folder = Folder::new().with("unused.td", "class C<int n>;");
    let run = folder.run("tdr eval unused.td --error-format short");
    assert_eq!(run.status, Some(0));
    assert_has(&run.stderr, "unused.td:1:13: warning: unused template argument: C:n");
    let silenced = folder.run("tdr eval unused.td --no-warn-on-unused-template-args");
    assert_eq!(silenced.success(), run.stdout);
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let text: String = (0..500).map(|n| format!("def D{n} : Missing{n};\n")).collect();
    let errors =
        Folder::new().with("many.td", text).run("tdr eval many.td --error-format short").failure(1);
    assert_eq!(errors.matches("is not defined").count(), 100);
    assert!(errors.ends_with("error: stopping after 100 errors\n"), "{errors}");
}

#[test]
fn a_flood_of_one_warning_hides_no_other() {
    let unused: String = (0..1001).map(|n| format!("class Unused{n}<int n>;\n")).collect();
    let dropped = "multiclass M { def a; } foreach i = [1, 2] in defm : M;";
    let folder = Folder::new().with("in.td", unused + dropped);
    let run = folder.run("tdr check in.td --allow unused-template-argument --deny dropped-record");
    assert_has(&run.failure(1), "this record is dropped");
}
