//! A file that gets new content keeps its owner, permissions, attributes and links.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;

use crate::{Folder, MENU_RECORDS, Run, assert_has, job};

const OLD: &str = "def A:B;\n";
const NEW: &str = "def A : B;\n";
/// Each writes `sub/a.td`, with this text.
const WRITERS: [(&str, &str); 3] =
    [("fmt sub/a.td", NEW), ("tblgen menu.td -o sub/a.td", MENU_RECORDS), ("build", MENU_RECORDS)];

fn folder() -> Folder {
    Folder::new()
        .with("sub/a.td", OLD)
        .with("tdr.toml", job("print-records", "menu.td", "sub/a.td"))
}

/// The owner, group and mode of `sub/a.td`, which must be alone in its folder.
#[track_caller]
fn access(folder: &Folder) -> (u32, u32, u32) {
    assert_eq!(folder.path("sub").read_dir().unwrap().count(), 1);
    let file = folder.path("sub/a.td").metadata().unwrap();
    (file.uid(), file.gid(), file.mode() & 0o7777)
}

/// Linux's form of a list that lets the owner and user 1234 write, and nobody else.
#[cfg(target_os = "linux")]
fn access_list() -> Vec<u8> {
    let entries = [(0x01, 6, !0), (0x02, 6, 1234), (0x04, 0, !0), (0x10, 6, !0), (0x20, 0, !0)];
    let words = entries.into_iter().flat_map(|(tag, rights, id)| [tag | rights << 16, id]);
    [2].into_iter().chain(words).flat_map(u32::to_le_bytes).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn extended_attributes_and_access_lists_are_kept() {
    let attributes = [("user.note", b"mine".to_vec()), ("system.posix_acl_access", access_list())];
    for (line, text) in WRITERS {
        let folder = folder();
        let file = folder.path("sub/a.td");
        attributes.iter().for_each(|(name, value)| xattr::set(&file, name, value).unwrap());
        let before = access(&folder);
        assert_eq!(folder.run(&format!("tdr {line}")).status, Some(0));
        assert_eq!((folder.read("sub/a.td").as_str(), access(&folder)), (text, before));
        for (name, value) in &attributes {
            assert_eq!(xattr::get(&file, name).unwrap().as_ref(), Some(value), "{line}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_does_not_gain_its_folders_access_list() {
    for (line, _) in WRITERS {
        let folder = folder();
        xattr::set(folder.path("sub"), "system.posix_acl_default", &access_list()).unwrap();
        assert_eq!(folder.run(&format!("tdr {line}")).status, Some(0));
        assert_eq!(xattr::get(folder.path("sub/a.td"), "system.posix_acl_access").unwrap(), None);
    }
}

#[test]
fn all_hard_links_of_a_source_get_the_new_text() {
    for (old, paths) in [(OLD, "sub/a.td"), ("def    A   :   B;\n\n\n", "sub/a.td twin.td")] {
        let folder = folder().with("sub/a.td", old);
        fs::hard_link(folder.path("sub/a.td"), folder.path("twin.td")).unwrap();
        let before = access(&folder);
        folder.run(&format!("tdr fmt {paths}")).success();
        assert_eq!([folder.read("sub/a.td"), folder.read("twin.td")], [NEW; 2]);
        assert_eq!(folder.path("twin.td").metadata().unwrap().nlink(), 2);
        assert_eq!(access(&folder), before);
    }
}

#[test]
fn a_write_that_fails_or_is_ended_by_a_signal_leaves_the_source() {
    let large = OLD.repeat(2000);
    for (trap, is_linked) in
        [("", false), ("", true), ("trap '' XFSZ;", false), ("trap '' XFSZ;", true)]
    {
        let folder = folder().with("sub/a.td", &large);
        if is_linked {
            fs::hard_link(folder.path("sub/a.td"), folder.path("twin.td")).unwrap();
        }
        let before = access(&folder);
        let script = format!("{trap} ulimit -c 0; ulimit -f 8; exec \"$0\" fmt sub/a.td");
        let run = folder.shell(&script);
        assert_eq!(run.status, (!trap.is_empty()).then_some(1));
        assert_eq!((folder.read("sub/a.td"), access(&folder)), (large.clone(), before));
    }
}

#[test]
#[ignore = "it makes files of other users"]
fn as_root_the_owner_is_kept_and_other_users_need_permission() {
    const USER: u32 = 1234;
    const OTHER: u32 = 4321;
    // The build folder may be closed to others.
    let program = Folder::new();
    fs::copy(env!("CARGO_BIN_EXE_tdr"), program.path("tdr")).unwrap();
    program.set_mode("", 0o755);
    for (line, text) in WRITERS {
        for (runner, folder_mode, file, is_allowed) in [
            (0, 0o755, (OTHER, USER, 0o640), true),
            (USER, 0o777, (OTHER, USER, 0o664), true),
            (USER, 0o1777, (OTHER, OTHER, 0o666), true),
            (USER, 0o777, (USER, OTHER, 0o640), true),
            (USER, 0o755, (USER, USER, 0o644), true),
            (USER, 0o777, (OTHER, OTHER, 0o644), false),
            (USER, 0o777, (USER, USER, 0o444), false),
        ] {
            let folder = folder();
            chown(folder.path("sub/a.td"), Some(file.0), Some(file.1)).unwrap();
            for (name, mode) in [("", 0o755), ("sub", folder_mode), ("sub/a.td", file.2)] {
                folder.set_mode(name, mode);
            }
            let mut command = folder.command(&format!("{} {line}", program.path("tdr").display()));
            let run = Run::of(command.uid(runner).gid(runner));
            assert_eq!(run.status, Some(i32::from(!is_allowed)), "{line} {file:?}: {}", run.stderr);
            if !is_allowed {
                assert_has(&run.stderr, "cannot write `sub/a.td`");
            }
            let expected = if is_allowed { text } else { OLD };
            assert_eq!((folder.read("sub/a.td").as_str(), access(&folder)), (expected, file));
        }
    }
}
