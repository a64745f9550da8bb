//! `tdr eval --field`, `--changed` and `--where`, and fragments.

use serde_json::json as value;
use tdr::{Loader, Piece};

use crate::{Folder, ODS_BASE, assert_has, json};

const CPU: &str = r#"class Opcode<bits<3> v> { bits<3> Value = v; }
def LOAD : Opcode<0b101>;
class Base { string Asm = ""; int Size = 2; list<string> Needs = []; dag Uses = (LOAD); }
class Inst<Opcode op, string name, bit wide = false> : Base {
  bits<4> rd;
  bits<8> Inst = 0;
  let Inst{7-4} = rd;
  let Inst{2-0} = op.Value;
  let Asm = name # !if(wide, ".w", "");
  Opcode Kind = op;
}
class Load<string mnemonic> : Inst<LOAD, mnemonic>;
multiclass Sizes<string stem> {
  foreach size = [8, 16] in
    def _ # size : Load<stem # size> { string Own = NAME; }
}
let Size = 4 in
defm LD : Sizes<"ld">;
def ODD : Load<"odd"> { let Inst{5-4} = 0b11; let Needs = ["a", "b"]; }
"#;

fn cpu(flags: &str) -> crate::Run {
    Folder::new().with("cpu.td", CPU).run(&format!("tdr eval cpu.td {flags}"))
}

/// The pieces of the story of `D.x` on one line: `role name line=value(sources)`.
fn outline(text: &str) -> String {
    fn list(pieces: &[Piece]) -> String {
        let one = |it: &Piece| {
            let bits = it.bits.map(|bits| bits.to_string()).unwrap_or_default();
            let (role, line, value) = (it.role.name(), it.location.line(), it.value.as_deref());
            let way =
                String::from_iter(it.through.iter().map(|it| format!(">{}", it.location.line())));
            let sources = if it.sources.is_empty() {
                String::new()
            } else {
                format!("({})", list(&it.sources))
            };
            format!("{role} {}{bits} {line}{way}={}{sources}", it.name, value.unwrap_or("unknown"))
        };
        Vec::from_iter(pieces.iter().map(one)).join("; ")
    }
    let records = Loader::new().with_stories().source("in.td", text).load("in.td").unwrap();
    let story = records.def("D").unwrap().field("x").unwrap().story().unwrap();
    [list(&story.pieces), list(&story.overridden)].join(" over ").trim_end_matches(" over ").into()
}

#[test]
fn a_story_leads_through_arguments_a_defm_and_a_loop() {
    let expected = r#"LD_16.Asm = "ld16"

cpu.td:9   Asm = name # !if(wide, ".w", "")  // set in class Inst
cpu.td:15    name = stem # size => "ld16"  // given by def _ # size in Sizes
                 via Load (line 12)
cpu.td:18      stem = "ld"  // given by defm LD
cpu.td:14      size = 16, from [8, 16]  // foreach in multiclass Sizes
cpu.td:9     wide is false, so ""
cpu.td:4       wide = false  // default in class Inst

overrides:
cpu.td:3   Asm = ""  // declared in class Base
"#;
    assert_eq!(cpu("--def LD_16 --field Asm").success(), expected);
}

#[test]
fn bits_are_told_range_by_range() {
    let expected = "\
ODD.Inst = { rd{3-2}, 0b110101 }

cpu.td:7   Inst{7-6} = rd{3-2}  // set in class Inst
cpu.td:19  Inst{5-4} = 0b11  // set in def ODD
cpu.td:6   Inst{3} = 0b0, from bits {3} of 0  // declared in class Inst
cpu.td:8   Inst{2-0} = op.Value => 0b101  // set in class Inst
cpu.td:12    op = LOAD  // given by class Load
cpu.td:2     op.Value = 0b101  // given by def LOAD
                 via Opcode (line 1)

overrides:
cpu.td:7   Inst{5-4} = bits {1-0} of rd  // set in class Inst
";
    assert_eq!(cpu("--def ODD --field Inst").success(), expected);
    let one = cpu("--field 'ODD.Inst{3}'").success();
    assert!(one.starts_with("ODD.Inst{3} = 0b0\n\ncpu.td:6") && one.lines().count() == 3, "{one}");
}

#[test]
fn a_story_as_json() {
    let story = json(&cpu("--def LD_8 --field Size --json").success());
    let piece = |role, written, line, column, within: Option<&str>| {
        value!([{
            "role": role, "name": "Size", "bits": null, "part": null, "written": written,
            "value": written, "location": {"file": "cpu.td", "line": line, "column": column},
            "within": within, "template": null, "repeat": false, "cut": false,
            "through": [], "sources": [],
        }])
    };
    let expected = value!({
        "schema_version": 1, "record": "LD_8", "field": "Size", "bits": null, "value": "4",
        "pieces": piece("let_in", "4", 17, 12, None),
        "overridden": piece("declaration", "2", 3, 42, Some("class Base")),
    });
    assert_eq!(story, expected);
}

#[test]
fn each_kind_of_name_is_followed() {
    for (text, expected) in [
        (
            "defvar a = 1;\ndefvar b = !add(a, 1);\ndef D { int x = b; }",
            "declaration x 3=2(defvar b 2=2(defvar a 1=1))",
        ),
        (
            "class C { int y = 1; int x = !mul(y, 2); }\ndef D : C { let y = 5; }",
            "declaration x 1=10(let y 2=5)",
        ),
        (
            "class C<int a, int b = !add(a, 1)> { int x = b; }\ndef D : C<a = 1>;",
            "declaration x 1=2(default b 1=2(argument a 2=1))",
        ),
        (
            "class C { string x = NAME; }\nmulticlass M { def \"\" : C; }\nmulticlass N : M;\ndefm D : N;",
            r#"declaration x 1="D"(name NAME 2="D"(name NAME 4="D"))"#,
        ),
        (
            "class C { list<int> x = [1]; }\nlet append x = [2] in\ndef D : C { let prepend x = [0]; }",
            "declaration x 1=[1]; append x 2=[2]; prepend x 3=[0]",
        ),
        (
            "class C;\ndefset list<C> all = { def A : C; }\ndef D { int x = !size(all); }",
            "declaration x 3=1(defset all 2=[A])",
        ),
        (
            "def E { int n = 6; }\ndef D { bits<2> x = E.n{2-1}; }",
            "declaration x 2=0b11(declaration E.n 1=6)",
        ),
        // The loop waits in the multiclass until its list is known.
        (
            "multiclass M<list<int> l> {\nforeach i = l in def \"\" { int x = i; } }\ndefm D : M<[7]>;",
            "declaration x 2=7(foreach i 2=7(argument l 3=[7]))",
        ),
        (
            "defvar top = 2;\nforeach i = 1...top in if !eq(i, 2) then def D { int x = i; }",
            "declaration x 2=2(foreach i 2=2(defvar top 1=2))",
        ),
        // The equal record on line 2 is not the one that `D` reads.
        (
            "class P<int a, int b> { int v = a; }\ndef E { P p = P<1, 2>; }\n\
             class C<P p> { int x = p.v; }\ndef D : C<P<1, 2>>;",
            "declaration x 3=1(argument p 4=P<1, 2>; argument a 4>1=1)",
        ),
        (
            "class C<int n, int a, int b> { int x = !cond(!lt(n, 0): a,\ntrue: b); }\ndef D : C<1, 2, 3>;",
            "declaration x 1=3(arm nothing else holds 2=3(argument b 3=3; argument n 3=1))",
        ),
        (
            "class C<int n> { int x = !switch(n, 1: 10,\n2: 20, 0); }\ndef D : C<2>;",
            "declaration x 1=20(arm n is 2 2=20(argument n 3=2))",
        ),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
}

#[test]
fn equal_values_and_parts_of_one_value_are_kept_apart() {
    let lists = "defvar a = 1;\ndefvar b = 1;\ndefvar l = [a, b];\n";
    let class = "class P<int a, int b> { int v = a; int w = b; }\n";
    for (text, expected) in [
        (
            format!("{lists}def D {{ int x = l[1]; }}"),
            "declaration x 4=1(defvar l 3=[1, 1](defvar b 2=1))",
        ),
        (
            format!("{lists}def D {{ int x = !add(l[0], l[1]); }}"),
            "declaration x 4=2(defvar l 3=[1, 1](defvar a 1=1; defvar b 2=1))",
        ),
        (
            format!(
                "{lists}foreach e = [a, 2, b] in def {{ int x = e; }}\ndef D {{ int x = anonymous_2.x; }}"
            ),
            "declaration x 5=1(foreach e 4>4=1(defvar a 1=1; defvar b 2=1))",
        ),
        (
            format!(
                "{class}defvar n = 2;\ndefvar p = P<1, n>;\ndef D {{ int x = !add(p.v, !size(!repr(p))); }}"
            ),
            "defvar p 3=P<1, 2>(defvar n 2=2)",
        ),
        (
            format!(
                "{class}defvar p = P<1, 2>;\ndefvar q = P<1, 2>;\ndef D {{ int x = !add(p.v, q.v, p.w); }}"
            ),
            "argument a 3>1=1; argument b 2>1=2)",
        ),
    ] {
        assert_has(&outline(&text), expected);
    }
}

#[test]
fn a_line_of_a_story_is_not_misleading() {
    let text = "class C<int a> {\n  int y = a;\n  int x = !add(a, // First.\n    y);\n\
                code c = [{\n// Kept.\n}]; }\ndef D : C<3>;";
    let told = Folder::new().with("in.td", text).run("tdr eval in.td --field D.x --field D.c");
    let told = told.success();
    for part in ["x = !add(a, y)", "y = 3  // as above", "via C (line 2)", "D.c = [{ // Kept. }]"] {
        assert_has(&told, part);
    }
}

#[test]
fn what_was_overridden_is_listed() {
    for (text, expected) in [
        (
            "class C { int x = 1; }\nlet x = 2 in\nlet x = 3 in\ndef D : C;",
            "let_in x 3=3 over let_in x 2=2; declaration x 1=1",
        ),
        // A `let` around a `defm` comes after the body of its defs.
        (
            "multiclass M { def \"\" { int x = 1; } }\nlet x = 2 in defm D : M;",
            "let_in x 2=2 over declaration x 1=1",
        ),
        // A later parent brings its own value.
        (
            "class A { int x = 1; }\nclass B { int x; }\ndef D : A, B;",
            "declaration x 2=? over declaration x 1=1",
        ),
        (
            "class C<int a, int b> { bits<1> l = a; bits<1> h = b;\nbits<2> x = {h, l}; }\n\
             def D : C<0, 1> { let x{0} = 1; }",
            "declaration x{1} 2=0b1(argument b 3>1=1); let x{0} 3=0b1",
        ),
        ("def D { bits<4> x; let x{0-3} = 0b0001; }", "let x{0-3} 1=0b0001"),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
}

#[test]
fn a_file_that_is_included_twice_has_two_stories() {
    let text = "class C { int x = 0; }\n\
                foreach i = [1] in { defvar n = \"A\"; defvar v = 1; include \"part.td\" }\n\
                foreach i = [1] in { defvar n = \"B\"; defvar v = 2; include \"part.td\" }";
    let loader = Loader::new().source("in.td", text).source("part.td", "def n : C { let x = v; }");
    let records = loader.load("in.td").unwrap();
    for (def, line) in [("A", 2), ("B", 3)] {
        let story = records.def(def).unwrap().field("x").unwrap().story().unwrap();
        assert_eq!(story.pieces[0].sources[0].location.line(), line);
    }
}

#[test]
fn a_plain_load_tells_the_same_story_after_its_files_have_changed() {
    let folder = Folder::new().with("cpu.td", CPU.replace('\n', "\r\n"));
    let loads =
        [Loader::new(), Loader::new().with_stories()].map(|it| it.load(folder.path("cpu.td")));
    folder.write("cpu.td", "def Other;");
    let [plain, noted] =
        loads.map(|it| it.unwrap().def("LD_8").unwrap().field("Own").unwrap().story());
    assert_eq!(plain.as_ref().unwrap().pieces[0].sources[0].location.text(), "LD");
    assert_eq!(plain.unwrap(), noted.unwrap());
}

/// `tests/stories.py` checks more of each piece. Here the inputs also have classes and errors.
#[test]
fn every_field_of_the_corpus_has_a_story() {
    fn check(piece: &Piece) {
        let written = piece.written.as_deref().unwrap_or_default();
        assert!(piece.location.text().starts_with(written.trim_end_matches("...")), "{piece:?}");
        piece.through.iter().chain(&piece.sources).for_each(check);
    }
    let corpus = std::path::Path::new(ODS_BASE).parent().unwrap();
    let folders =
        ["language", "beyond-llvm", "errors"].map(|it| corpus.join(it).read_dir().unwrap());
    let mut count = 0;
    for file in folders.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        let is_source = file.extension().is_some_and(|it| it == "td");
        let load = || Loader::new().with_stories().recovering().load(&file).ok();
        let Some(records) = is_source.then(load).flatten() else { continue };
        let is_sound = records.diagnostics().iter().all(|it| it.severity() != tdr::Severity::Error);
        for field in records.defs().take(200).chain(records.classes()).flat_map(|it| it.fields()) {
            let story = field.story().unwrap();
            assert!(!is_sound || !story.pieces.is_empty(), "{file:?}: {story:?}");
            assert!(story.describe().starts_with(&format!("{}.{} = ", story.record, story.field)));
            story.pieces.iter().chain(&story.overridden).for_each(check);
            count += 1;
        }
    }
    assert!(count > 500, "{count}");
}

#[test]
fn a_long_story_is_bounded() {
    let double = |n| {
        format!(
            "defvar v{} = !or(v{n}, !add(v{n}, 0), w{n}); defvar w{} = !or(v{n}, 0);\n",
            n + 1,
            n + 1
        )
    };
    let chain = String::from_iter((0..500).map(double));
    let text = format!("defvar v0 = 1; defvar w0 = 1;\n{chain}def D {{ int x = v500; }}");
    let folder = Folder::new().with("in.td", text);
    let shown = folder.run("tdr eval in.td --field D.x").success();
    assert!(shown.lines().count() < 50, "{shown}");
    assert_has(&shown, "`--full` shows them");
    assert_has(&folder.run("tdr eval in.td --field D.x --full").success(), "too long to go on");
    assert_eq!(json(&folder.run("tdr eval in.td --field D.x --json").success())["value"], "1");
}

#[test]
fn a_wrong_name_gets_a_suggestion() {
    for (flags, status, message) in [
        ("--def ODD --field asm", 1, "did you mean `Asm`?"),
        ("--def OD --field Asm", 1, "did you mean `ODD`?"),
        ("--def LD --field Asm", 1, "such as `LD_8`, `LD_16`"),
        ("--field 'ODD.Inst{8}'", 1, "so it has no bit 8"),
        ("--field Asm", 2, "needs `--def NAME`"),
        ("--where Sise=4", 1, "did you mean `Size`?"),
        ("--where Kind=LAOD", 1, "did you mean `LOAD`?"),
        ("--where Size=big", 1, "cannot hold `big`"),
        ("--where 'Inst{8}=1'", 1, "no def has the bits `Inst{8}`"),
        ("--where 'Inst{1}=on'", 2, "compared with a number"),
        ("--where Size", 2, "FIELD=VALUE"),
    ] {
        assert_has(&cpu(flags).failure(status), message);
    }
}

#[test]
fn a_def_shows_its_ranges_and_what_is_changed() {
    let expected = r#"def ODD   cpu.td:19
superclasses  Base Inst Load

string Asm = "odd";                    // cpu.td:9, in Inst
list<string> Needs = ["a", "b"];       // cpu.td:19
bits<8> Inst = { rd{3-2}, 0b110101 };
  Inst{7-6} = rd{3-2}                  // cpu.td:7, in Inst
  Inst{5-4} = 0b11                     // cpu.td:19
  Inst{3} = 0b0                        // cpu.td:6, in Inst
  Inst{2-0} = 0b101                    // cpu.td:8, in Inst
Opcode Kind = LOAD;                    // cpu.td:10, in Inst
"#;
    let spaced = |text: &str| Vec::from_iter(text.split(' ').filter(|it| !it.is_empty())).join(" ");
    assert_eq!(spaced(&cpu("--def ODD --changed").success()), spaced(expected));
    assert_has(&cpu("--def ODD").success(), "bits<4> rd = ?;");

    let inst = &json(&cpu("--def ODD --changed --json").success())["fields"][2];
    assert_eq!(inst["written"], "{ rd{3}, rd{2}, 1, 1, 0, 1, 0, 1 }");
    let set_at = value!({"file": "cpu.td", "line": 8, "column": 7});
    let range = value!({"bits": [2, 0], "written": "0b101", "set_at": set_at, "set_by": "Inst"});
    assert_eq!(inst["ranges"][3], range);
}

#[test]
fn defs_are_chosen_by_their_fields() {
    for (conditions, expected) in [
        ("Size=4", "LD_16 LD_8"),
        ("'Size != 0x4'", "ODD"),
        ("Size==4 --where Asm=ld8", "LD_8"),
        (r#"'Asm="odd"' --class Load"#, "ODD"),
        ("'Asm = odd'", "ODD"),
        ("'Inst{5-4}=3'", "ODD"),
        ("'Inst{0-3}=0b1010'", "LD_16 LD_8 ODD"),
        ("'Inst{5-4}!=3'", "LD_16 LD_8"),
        ("Value=5", "LOAD"),
        ("Value=0b101", "LOAD"),
        ("Value=-3", "LOAD"),
        ("Value=13", ""),
        ("'Value={1,0,1}'", "LOAD"),
        ("'Inst={rd{3-0}, 0b0101}'", "LD_16 LD_8"),
        ("rd=? --where Kind=LOAD --where 'Uses=(LOAD)'", "LD_16 LD_8 ODD"),
        ("Needs=b", "ODD"),
        ("Needs=b,a", "ODD"),
        ("Needs=[b,a]", ""),
        (r#"'Needs=["a", "b"]'"#, "ODD"),
        ("Needs=[]", "LD_16 LD_8"),
    ] {
        let names = cpu(&format!("--names --where {conditions}")).success();
        assert_eq!(Vec::from_iter(names.lines()).join(" "), expected, "{conditions}");
    }
}

#[test]
fn a_fragment_goes_through_its_root() {
    let folder = Folder::of(&[
        (
            "top.td",
            "class C; def Before : C; multiclass M { def _m : C; }\ninclude \"sub/part.td\"",
        ),
        ("sub/part.td", "class Own : C; def A : Own; defm B : M; include \"more.td\""),
        ("sub/more.td", "def More : C;"),
    ]);
    let run = folder.run("tdr eval sub/part.td --names");
    assert_eq!((run.status, run.stdout.as_str()), (Some(0), "A\nB_m\nMore\n"));
    assert_has(&run.stderr, "`sub/part.td` is a fragment, so it is evaluated through `top.td`");
    let dump = folder.run("tdr eval sub/part.td").stdout;
    assert!(dump.contains("class Own {") && !dump.contains("class C {"), "{dump}");
    assert_has(&folder.run("tdr eval sub/part.td --def Before").stdout, "def Before");
    assert_has(&folder.run("tdr-tblgen sub/part.td -I sub").failure(1), "class `C` is not defined");

    folder.write("sub/part.td", "def A : C; def B : Typo;");
    let errors = folder.run("tdr eval sub/part.td").failure(1);
    assert!(errors.contains("`Typo` is not defined") && !errors.contains("`C` is not"), "{errors}");
    folder.write("sub/part.td", "def B : Typo;");
    assert!(!folder.run("tdr eval sub/part.td").failure(1).contains("fragment"));
}

#[test]
fn a_root_gives_way_to_the_file_that_it_starts_with() {
    let folder = Folder::of(&[
        ("cpu.td", "class C { int x = 1; }\ninclude \"part.td\""),
        ("part.td", "def A : C;"),
    ]);
    for (more, root, value) in [
        ("// More.\ninclude \"cpu.td\"\ndef B : C;", "`cpu.td`", "A.x = 1"),
        ("#define BIG\ninclude \"cpu.td\"", "`more.td`", "A.x = 1"),
    ] {
        folder.write("more.td", more);
        let run = folder.run("tdr eval part.td --field A.x");
        assert_has(&run.stderr, root);
        assert_has(&run.stdout, value);
    }
}

#[test]
fn the_ops_of_a_fragment() {
    let root = "include \"mlir/IR/OpBase.td\"\n\
                def D : Dialect { let name = \"d\"; let cppNamespace = \"d\"; }\n\
                def D_OuterOp : Op<D, \"outer\">;\ninclude \"part.td\"";
    let folder = Folder::of(&[("all.td", root), ("part.td", "def D_InnerOp : Op<D, \"inner\">;")]);
    let table = folder.run(&format!("tdr ops part.td -I '{ODS_BASE}'")).stdout;
    assert!(table.contains("d.inner") && !table.contains("d.outer"), "{table}");
    let story =
        folder.run(&format!("tdr eval part.td -I '{ODS_BASE}' --op d.inner --field opName"));
    assert_has(&story.stdout, "\"inner\"  // given by def D_InnerOp");
}
