//! A file's own indentation, and the lines that its code blocks tie down.

use crate::format;

#[track_caller]
fn assert_becomes(old: &str, new: &str) {
    assert_eq!(format(old), new);
    assert_eq!(format(new), new);
}

#[track_caller]
fn assert_stays(text: &str) {
    assert_eq!(format(text), text);
}

#[test]
fn a_file_keeps_its_own_indentation() {
    for level in ["  ", "   ", "    ", "\t"] {
        let sound = "def A {\n>int a;\n}\nforeach i = [1] in {\n>def B {\n>>int b;\n>}\n}\n";
        let sound = sound.replace('>', level);
        assert_becomes(
            &format!("{sound}def C {{\nint c;\n}}\n"),
            &format!("{sound}def C {{\n{level}int c;\n}}\n"),
        );
    }
    assert_stays("def A {\n\t/* One,\n\t * two.\n\t */\n\tint a;\n}\n");
    assert_stays("defvar a = [\n    1\n];\n");
    // The rest of a head is no body.
    assert_becomes("def A\n    : B {\nint a;\n}\n", "def A\n    : B {\n  int a;\n}\n");
}

#[test]
fn a_line_that_goes_on_may_align_or_hang() {
    for margin in [2, 4, 12] {
        assert_stays(&format!("defvar a = [1,\n{}2];\n", " ".repeat(margin)));
    }
    assert_becomes("defvar a = [1,\n   2];\n", "defvar a = [1,\n            2];\n");
}

#[test]
fn a_block_keeps_its_body_in_place() {
    let usual = "def A {\n  int a;\n}\ndef B {\n  int b;\n}\n";
    let own = "def C {\n    // Why.\n    let c = [{\n        text\n    }];\n    int d;\n}\n";
    assert_stays(&format!("{usual}{own}"));
    assert_stays("let a = 1 in {\ndef C {\n  let c = [{\n    text\n  }];\n}\n}\n");
    let list = "def C {\n  let c = [\n      D<[{\n        text\n      }]>,\n      E\n  ];\n}\n";
    assert_stays(list);
}

#[test]
fn a_statement_goes_back_to_its_block() {
    let file = |margin: &str| {
        format!(
            "def A\n        : B {{\n{margin}let a = [{{\n        text\n    }}];\n{margin}int b;\n}}\n"
        )
    };
    assert_becomes(&file("  "), &file("    "));
    assert_becomes(&file(""), &file("    "));
    assert_becomes(&file("          "), &file("    "));

    let usual = "def B {\n    int b;\n}\n";
    assert_becomes(
        &format!("{usual}{usual}    def A {{\nlet a = [{{\n        text\n  }}];\n}}\n"),
        &format!("{usual}{usual}def A {{\n  let a = [{{\n        text\n  }}];\n}}\n"),
    );
}

#[test]
fn a_block_that_its_author_set_out_otherwise_stays_so() {
    for block in ["\n    text\n    ", "\ntext\n", "\n    text ", " text\n             more "] {
        assert_stays(&format!("def A {{\n  let a = [{{{block}}}];\n}}\n"));
    }
    let usual = "def A {\n  int a;\n}\ndef B {\n  int b;\n}\n";
    assert_stays(&format!("{usual}def C {{\n    let c = [{{\n        text }}];\n}}\n"));
}

#[test]
fn a_line_that_was_held_back_follows_in_the_same_run() {
    let (near, far) = (" ".repeat(11), " ".repeat(26));
    let blocks = format!("{near}let a = [{{ b\n{far}c }}];\n{near}let d = [{{ e\n{far}f }}];\n");
    let once = format(&format!("{near}def A {{\n{near}int g;\n{blocks}{near}}}\n"));
    assert_stays(&once);
}
