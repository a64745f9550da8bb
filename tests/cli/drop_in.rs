//! The flags of LLVM's tools, as builds pass them.

use crate::{Folder, MENU, MENU_RECORDS, assert_has, json, utf16};

#[test]
fn actions_take_one_dash_or_two() {
    let folder = Folder::new();
    for tool in ["tdr tblgen", "tdr-tblgen"] {
        assert_eq!(folder.run(&format!("{tool} menu.td")).success(), MENU_RECORDS);
        for dashes in ["-", "--"] {
            let run = |action| folder.run(&format!("{tool} {dashes}{action} menu.td")).success();
            assert_eq!(run("print-records"), MENU_RECORDS);
            assert_eq!(json(&run("dump-json"))["Soup"]["price"], 4);
            assert_eq!(run("null-backend"), "");
        }
    }
}

#[test]
fn values_are_joined_or_separate() {
    let folder = Folder::new()
        .with("main.td", "#ifdef ON\ninclude \"part.td\"\n#endif")
        .with("a=b/part.td", MENU);
    for (index, flags) in [
        "-Ia=b -DON -o OUT main.td",
        "main.td -I a=b -D ON -o=OUT",
        "-I=a=b main.td -D=ON --o OUT",
        "--I a=b --D ON --o=OUT -- main.td",
        "main.td -Ia=b -DON -o OUT -no-warn-on-unused-template-args --long-string-literals=0",
    ]
    .iter()
    .enumerate()
    {
        let out = format!("out{index}");
        assert_eq!(folder.run(&format!("tdr-tblgen {}", flags.replace("OUT", &out))).success(), "");
        assert_eq!(folder.read(&out), MENU_RECORDS, "{flags}");
    }
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let folder = Folder::new();
    for line in ["tdr-tblgen", "tdr-tblgen -", "tdr tblgen - -o -", "tdr eval -"] {
        assert_eq!(folder.run_with_input(line, "menu.td").success(), MENU_RECORDS, "{line}");
    }
    let dump = json(&folder.run_with_input("tdr-tblgen -dump-json", "menu.td").success());
    assert_eq!(dump["Soup"]["!locs"][0], "<stdin>:2");
}

#[test]
#[cfg(unix)]
fn a_depfile_lists_the_input_and_each_include_once() {
    let folder = Folder::new()
        .with("main.td", "include \"z.td\"\ninclude \"a#$.td\"\ninclude \"z.td\"")
        .with("my dir/z.td", "")
        .with("my dir/a#$.td", "");
    folder.run("tdr-tblgen main.td -I 'my dir' -o 'out put' -d deps").success();
    assert_eq!(folder.read("deps"), "out\\ put: main.td my\\ dir/a\\#$$.td my\\ dir/z.td\n");
    assert_has(&folder.run("tdr-tblgen menu.td -d deps").failure(2), "--output");
}

#[test]
fn response_files_nest_and_quote() {
    let folder = Folder::new()
        .with("my menu.td", MENU)
        .with("outer", "\u{feff}-print-records\r\n@inner\r\n")
        .with("inner", "\"my menu.td\"")
        .with("again", "@again");
    assert_eq!(folder.run("tdr-tblgen @outer").success(), MENU_RECORDS);
    let errors = folder.run("tdr-tblgen @again").failure(2);
    assert_has(&errors, "cannot use the response file `again`: it includes itself");
}

#[test]
fn a_response_file_has_no_comments() {
    let text = "menu.td -o #out";
    for bytes in [text.as_bytes(), &utf16(text)] {
        let folder = Folder::new().with("flags", bytes);
        folder.run("tdr-tblgen @flags").success();
        assert_eq!(folder.read("#out"), MENU_RECORDS);
    }
}

#[test]
fn a_word_that_names_no_response_file_stays() {
    let folder = Folder::new().with("@menu", MENU);
    assert_eq!(folder.run("tdr-tblgen @menu").success(), MENU_RECORDS);
    assert_has(&folder.run("tdr-tblgen @absent").failure(1), "cannot read `@absent`");
}

#[test]
fn help_has_all_of_llvms_spellings() {
    let folder = Folder::new();
    for flag in ["-h", "-help", "--help", "--help-list", "--help-hidden", "-help-list-hidden"] {
        let help = folder.run(&format!("tdr-tblgen {flag}")).success();
        assert_has(&help, "--gen-op-decls");
        assert_has(&help, "--typedefs-dialect");
        assert_eq!(help.contains("--long-string-literals"), flag.ends_with("hidden"), "{flag}");
    }
    assert_has(&folder.run("tdr-tblgen -version").success(), env!("CARGO_PKG_VERSION"));
}

#[test]
fn phases_are_timed_on_standard_error() {
    let run = Folder::new().run("tdr-tblgen menu.td --time-phases");
    assert_eq!((run.status, run.stdout.as_str()), (Some(0), MENU_RECORDS));
    assert_has(&run.stderr, "Parse, build records");
}

#[test]
fn a_generator_that_tdr_lacks_is_refused_by_name() {
    let folder = Folder::new();
    let errors = folder.run("tdr-tblgen -gen-instr-info menu.td -o out").failure(2);
    for part in ["instr-info", "op-decls", "dump-json"] {
        assert_has(&errors, part);
    }
    assert!(!folder.path("out").exists());
    for flags in ["-frobnicate=1 -gen-instr-info", "-gen-instr-info -frobnicate 1"] {
        let errors = folder.run(&format!("tdr-tblgen {flags} menu.td")).failure(2);
        assert!(errors.starts_with("error: tdr has no generator `instr-info`"), "{errors}");
    }
}

#[test]
fn a_generator_of_one_of_mlirs_own_dialects_is_refused_as_such() {
    let folder = Folder::new();
    for (flags, owner) in [
        ("-gen-llvmir-intrinsics -llvmir-intrinsics-filter=x", "LLVM dialect"),
        ("-gen-op-from-llvmir-conversions", "LLVM dialect"),
        ("-gen-spirv-serialization", "SPIR-V dialect"),
        ("-gen-tosa-avail-impls", "TOSA dialect"),
        ("-verify-openmp-ops", "OpenMP dialect"),
    ] {
        let errors = folder.run(&format!("tdr-tblgen {flags} menu.td")).failure(2);
        assert_has(&errors, &format!("which serves MLIR's own {owner}"));
        assert_has(&errors, "keep mlir-tblgen for this output");
    }
}

#[test]
fn bad_flags_are_bad_usage() {
    let folder = Folder::new();
    assert_has(&folder.run("tdr-tblgen menu.td -o").failure(2), "`-o` needs a value");
    assert_has(&folder.run("tdr-tblgen menu.td -o ''").failure(2), "`-o` needs a value");
    assert_has(&folder.run("tdr-tblgen menu.td -frobnicate").failure(2), "frobnicate");
    assert_has(&folder.run("tdr-tblgen menu.td --write-if-changed=maybe").failure(2), "maybe");
}

/// With `-o`, evaluation starts on the main thread, and moves to another if the input grows.
#[cfg(target_os = "linux")]
#[test]
fn a_named_output_changes_no_result() {
    let large = format!("// {}\ninclude \"menu.td\"\n", "x".repeat(2 << 20));
    let early = String::from_iter((0..500).map(|it| format!("def D{it} : C<C<{it}>.v>;\n")));
    let early = format!("class C<int n> {{ int v = n; }}\n{early}");
    let deep = format!("def A {{ int x = {}1{}; }}", "!not(".repeat(2000), ")".repeat(2000));
    let endless = "class E<int n> { int v = E<!add(n, 1)>.v; } def A : E<0>;";
    for (end, status) in [("", 0), (&*deep, 0), ("def : Absent;", 1), (endless, 1)] {
        for middle in ["", "include \"large.td\""] {
            let text = format!("{early}{middle}\ndef Last : C<C<900>.v>;\n{end}");
            let folder = Folder::new().with("main.td", text).with("large.td", &large);
            // An unoptimised evaluator needs more than the usual stack.
            let run = |flag: &str| {
                folder.shell(&format!(r#"ulimit -s 32768; "$0" tblgen main.td {flag}"#))
            };
            let [plain, named] = ["", "-o -"].map(run);
            assert_eq!((plain.status, named.status), (Some(status), Some(status)));
            assert_eq!((named.stdout, named.stderr), (plain.stdout, plain.stderr));
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_main_stack_is_not_used_for_evaluation() {
    let deep = format!("def A {{ int x = {}1{}; }}", "!not(".repeat(900), ")".repeat(900));
    let folder = Folder::new().with("deep.td", deep);
    let run = folder.shell(r#"ulimit -s 256; "$0" tblgen deep.td -o -"#);
    assert_has(&run.success(), "int x = 1;");
}
