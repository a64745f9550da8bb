//! `tdr build`, on manifests in temporary folders.

use std::fs::File;
use std::time::SystemTime;

use crate::{Folder, ODS_BASE, job, utf16};

/// The messages of a build that must end with `status`.
#[track_caller]
fn build(project: &Folder, flags: &str, status: i32) -> String {
    project.run(&format!("tdr build --error-format=short {flags}")).failure(status)
}

fn two_dumps() -> Folder {
    let manifest = job("print-records", "a.td", "out/a.txt") + &job("dump-json", "a.td", "a.json");
    Folder::of(&[("tdr.toml", &manifest), ("a.td", "def A;")])
}

#[test]
fn outputs_are_those_of_single_commands() {
    let shop = format!("{ODS_BASE}/shop.td");
    let manifest = job("julia", &shop, "out/1")
        .replace(&format!("'{shop}'"), &format!("['{shop}']"))
        + "flavor = 'reactant'\nenums = false\nmodule-name = 'Store'\n"
        + &job("op-defs", &shop, "out/2")
        + "op-shard-count = 2\n"
        + &job("dump-json", &shop, "out/3");
    let project = Folder::of(&[("tdr.toml", &manifest)]);
    assert!(build(&project, "", 0).ends_with("3 written, 0 unchanged, 0 failed\n"));

    let single = [
        "gen julia --flavor=reactant --module-name=Store",
        "gen op-defs --op-shard-count=2",
        &format!("tblgen --dump-json -I {ODS_BASE:?}"),
    ];
    for (words, number) in single.into_iter().zip(1..) {
        assert_eq!(project.run(&format!("tdr {words} {shop:?} -o single")).status, Some(0));
        assert_eq!(project.read(&format!("out/{number}")), project.read("single"));
    }
}

#[test]
fn paths_start_at_the_manifest_and_jobs_add_to_its_settings() {
    let manifest = "version = 1\ninclude = ['shared']\ndefine = 'ALL'\n".to_owned()
        + &job("print-records", "a.td", "plain")
        + &job("print-records", "a.td", "own")
        + "include = 'mine'\ndefine = ['ONE']\n";
    let project = Folder::of(&[
        ("sub/tdr.toml", &manifest),
        (
            "sub/a.td",
            "include \"b.td\"\n#ifdef ALL\ndef All;\n#endif\n#ifdef ONE\ndef One;\n#endif\n",
        ),
        ("sub/shared/b.td", "def Shared;"),
        ("sub/mine/b.td", "def Mine;"),
        ("b.td", "def Decoy;"),
    ]);
    build(&project, "sub/tdr.toml", 0);
    let defs = |name| {
        let text = project.read(name);
        text.lines().filter_map(|line| line.strip_prefix("def ")).collect::<String>()
    };
    assert_eq!(defs("sub/plain"), "All {Shared {");
    assert_eq!(defs("sub/own"), "All {Mine {One {");
}

/// A pipe can be read only once, so a second evaluation would find it empty.
#[cfg(target_os = "linux")]
#[test]
fn an_input_is_evaluated_once() {
    let manifest = job("print-records", "/dev/stdin", "1") + &job("dump-json", "/dev/stdin", "2");
    let project = Folder::of(&[("tdr.toml", &manifest)]);
    assert_eq!(project.shell("echo 'def Once;' | \"$0\" build").status, Some(0));
    assert!(project.read("1").contains("Once") && project.read("2").contains("Once"));
}

/// Long enough for an evaluator to be worth saving after it.
fn common_include(name: &str, extra: &str) -> String {
    let defs = (0..100).map(|n| format!("def {name}{n} {{ Box box = Box<{n}>; }}\n"));
    let defs: Vec<_> = defs.collect();
    let (first, second) = (defs[..80].concat(), defs[80..].concat());
    format!("#ifndef {name}\n#define {name}\n{first}{extra}\n{second}#endif\n")
}

#[test]
fn inputs_with_common_includes_give_what_each_gives_alone() {
    let variable = "#ifdef WIDE\ndef Wide { Box box = Box<1000>; }\n#endif\n\
        def Split {\n#ifdef WIDE\nint width = 64;\n#else\nint width = 32;\n#endif\n}";
    let project = Folder::of(&[
        ("box.td", "class Box<int n> { int size = n; }"),
        ("a.td", &common_include("A", "")),
        ("b.td", &common_include("B", "")),
        ("variable.td", &common_include("V", variable)),
        ("warns.td", &common_include("W", "class Unused<int n>;")),
        ("ill-formed.td", &common_include("I", "def Broken : ;")),
        ("ill-typed.td", &common_include("T", "def Wrong : Box<\"text\">;")),
        ("guarded.td", &common_include("G", "defvar v = !cond(true: 1, true: !div(1, 0));")),
        ("open-if.td", &(common_include("O", "") + "if false then def Then;")),
    ]);
    project.write("not-utf8.td", [common_include("N", "").as_bytes(), b"// \xff"].concat());
    let includes = |names: &str| -> String {
        names.split(' ').map(|name| format!("include \"{name}.td\"\n")).collect()
    };
    let starts = [
        includes("a b"),
        includes("a"),
        includes("b a b"),
        includes("a variable"),
        "#define WIDE\n".to_owned() + &includes("a variable"),
        includes("a warns b"),
        includes("a ill-formed b"),
        includes("a ill-typed b"),
        includes("a guarded"),
        includes("a")
            + "class Sum<int n> { int v = !if(n, !add(n, Sum<!sub(n, 1)>.v), 0); }\n\
            def Deep { int v = Sum<300>.v; }",
        includes("a not-utf8 ill-typed"),
        includes("a open-if"),
        includes("a open-if") + "else def Else;",
        includes("a") + "def B5;\n" + &includes("b"),
    ];
    // The first input with a start finds it, the second saves it, and later ones use it.
    let inputs: Vec<_> = (0..4 * starts.len()).map(|index| format!("{index}.td")).collect();
    let (mut manifest, mut said) = (String::new(), String::new());
    for (index, (input, start)) in inputs.iter().zip(starts.iter().cycle()).enumerate() {
        let own = format!("def Own {{ Box box = Box<{}>; }}", 2000 + index);
        project.write(input, includes("box") + start + &own);
        manifest += &job("dump-json", input, &format!("{input}.json"));
    }
    project.write("tdr.toml", manifest);
    let alone = inputs.iter().map(|input| {
        let run = project.run(&format!("tdr eval --json --error-format=short {input}"));
        said += &run.stderr;
        (run.status == Some(0)).then_some(run.stdout)
    });
    let alone: Vec<_> = alone.collect();
    assert_eq!(alone.iter().flatten().count(), 4 * 10);

    for threads in ["-j1", "-j4"] {
        let together = build(&project, threads, 1);
        for (input, alone) in inputs.iter().zip(&alone) {
            let output = format!("{input}.json");
            assert_eq!(
                &project.path(&output).exists().then(|| project.read(&output)),
                alone,
                "{input}"
            );
        }
        assert_eq!(together.split_at_checked(said.len()).unwrap().0, said);
        assert!(together.ends_with("16 failed\n"));
    }
}

#[test]
fn a_common_include_is_held_to_the_limits_of_each_job() {
    let project = Folder::of(&[
        ("common.td", &common_include("A", "defvar many = !range(50);")),
        ("box.td", "class Box<int n> { int size = n; }"),
    ]);
    let mut manifest = String::new();
    for name in ["a", "b", "c", "d"] {
        project.write(&format!("{name}.td"), "include \"box.td\"\ninclude \"common.td\"\ndef Own;");
        manifest += &job("print-records", &format!("{name}.td"), name);
    }
    project.write("tdr.toml", manifest + "max-list-length = 10\n");
    let said = build(&project, "-j1", 1);
    assert!(said.starts_with("common.td:83:15: error: "), "{said}");
    assert!(said.ends_with("3 written, 0 unchanged, 1 failed\n"), "{said}");
}

#[test]
fn unchanged_outputs_are_untouched() {
    let project = two_dumps();
    build(&project, "", 0);
    let path = project.path("out/a.txt");
    File::options().write(true).open(&path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    project.write("a.json", "edited");
    assert_eq!(build(&project, "", 0), "1 written, 1 unchanged, 0 failed\n");
    assert_eq!(path.metadata().unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
}

#[test]
fn check_names_stale_files_and_writes_nothing() {
    let project = two_dumps();
    let missing = build(&project, "--check", 1);
    assert!(missing.starts_with("tdr.toml:4:10: error: `out/a.txt` is missing\n"), "{missing}");
    assert!(!project.path("out").exists() && !project.path("a.json").exists());

    build(&project, "", 0);
    assert_eq!(build(&project, "--check", 0), "2 up to date, 0 stale, 0 failed\n");
    let right = project.read("a.json");
    for wrong in [right.replace('A', "B"), right.clone() + " ", right[..9].to_owned()] {
        project.write("a.json", &wrong);
        assert_eq!(
            build(&project, "--check", 1),
            "tdr.toml:8:10: error: `a.json` is out of date\n1 up to date, 1 stale, 0 failed\n"
        );
        assert_eq!(project.read("a.json"), wrong);
    }
}

#[test]
fn failures_come_once_in_job_order_and_stop_no_other_job() {
    let jobs = [("slow.td", "1"), ("absent.td", "2"), ("good.td", "3"), ("slow.td", "4")];
    let project = Folder::of(&[
        ("tdr.toml", &jobs.map(|(input, output)| job("print-records", input, output)).concat()),
        ("slow.td", "foreach i = 0...5000 in def D#i;\ndef A : Nothing;"),
        ("good.td", "def Good;"),
        ("1", "old"),
    ]);
    for threads in ["-j1", "-j4"] {
        let stderr = build(&project, threads, 1);
        let places: Vec<_> =
            stderr.lines().filter_map(|line| Some(line.split_once(": error")?.0)).collect();
        assert_eq!(places, ["slow.td:2:9", "tdr.toml:7:9"], "{stderr}");
        assert!(stderr.ends_with("3 failed\n"));
    }
    assert!(project.read("3").contains("def Good"));
    assert_eq!(project.read("1"), "old");
}

#[test]
fn a_manifest_may_have_a_byte_order_mark() {
    let project = two_dumps();
    let text = project.read("tdr.toml").replace('\n', "\r\n");
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16(&text)] {
        project.write("tdr.toml", bytes);
        build(&project, "", 0);
    }
    assert!(project.read("out/a.txt").contains("def A"));
}

#[test]
fn faults_of_the_manifest_are_located_and_nothing_runs() {
    let good = job("dump-json", "a.td", "out");
    let with = |more: &str| format!("{good}{more}");
    let cases = [
        ("version = 2\nnew = 1".to_owned(), "1:11: error: this manifest has version 2", "update"),
        ("version = '1'".to_owned(), "1:11: error: expected an integer, found a string", ""),
        ("include = ".to_owned(), "1:11: error:", ""),
        ("[[jobs]]".to_owned(), "1:3: error: unknown key `jobs`", "did you mean `job`?"),
        ("[job]".to_owned(), "1:1: error: expected `[[job]]`, found a table", ""),
        ("enums = true".to_owned(), "1:1: error: unknown key `enums`", "under a `[[job]]`"),
        ("define = ['A=1']".to_owned(), "1:11: error: a macro is a name", ""),
        (with("[[job]]"), "5:1: error: this job has no `generator`", "no `output`"),
        (with("no_module = true"), "5:1: error: unknown key `no_module`", "mean `no-module`?"),
        (with("flavor = 'reactent'"), "5:10: error: bad value for `flavor`", "mean `reactant`?"),
        (with("ods-version = 9"), "5:15: error: bad value for `ods-version`", "14..="),
        (with("skip = '('"), "5:8: error: bad value for `skip`", "unclosed group"),
        (with("enums = 1"), "5:9: error: expected `true` or `false`, found an integer", ""),
        (job("julai", "a.td", "b"), "2:13: error: tdr has no generator", "mean `julia`?"),
        (good.replace("'a.td'", "['a', 'b']"), "3:9: error: a record dump takes one input", ""),
        (job("dump-json", "a.td", ""), "4:10: error: this path is empty", ""),
        (job("dump-json", "a.td", "./a.td"), "4:10: error: `a.td` is also an input", ""),
        (job("dump-json", "a.td", "tdr.toml"), "4:10: error: `tdr.toml` is also the manifest", ""),
        (
            with(&job("dump-json", "a.td", "x/../out")),
            "8:10: error: `x/../out` is also the output of another job",
            "tdr.toml:4:10: note: named here",
        ),
    ];
    for (manifest, start, later) in cases {
        let project = Folder::of(&[("tdr.toml", &manifest), ("a.td", "def A;")]);
        let stderr = build(&project, "", 1);
        assert!(stderr.starts_with(&format!("tdr.toml:{start}")), "{start} in {stderr}");
        assert!(stderr.contains(later), "{later} in {stderr}");
        assert!(!project.path("out").exists());
    }
}
