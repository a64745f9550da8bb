//! Each kind of fix, and the ways that its target can be written.

use super::{DIALECT, HEAD, OFF, OP, after, assert_fixes, assert_needs_unsafe, check, project};

#[test]
fn strict_properties_are_turned_off_once_in_the_dialects_def() {
    let base = "class B : Dialect { let name = \"d\"; }\n";
    let ops = format!("{OP}{}", OP.replace("eigh", "rap"));
    for (old, new) in [
        ("def D : B;", "def D : B {\n  @\n}"),
        ("def D : B {}", "def D : B {\n  @\n}"),
        ("def D : B { let summary = \"\"; }", "def D : B { let summary = \"\"; @ }"),
        (
            "def D : B {\n\tlet summary = \"\"; // c\n}",
            "def D : B {\n\tlet summary = \"\"; // c\n\t@\n}",
        ),
        ("def D : B // c\n;", "def D : B // c\n{\n  @\n}"),
        (
            "multiclass M {\n  def \"\" : B;\n}\ndefm D : M;",
            "multiclass M {\n  def \"\" : B {\n    @\n  }\n}\ndefm D : M;",
        ),
    ] {
        assert_fixes(
            &format!("{base}{old}\n{ops}"),
            &format!("{base}{}\n{ops}", new.replace('@', OFF)),
        );
    }
}

#[test]
fn a_dialect_that_asks_for_strict_properties_keeps_them() {
    let asking = DIALECT.replace('}', &format!("  {}\n}}", OFF.replace('0', "1")));
    let in_class = asking.replace("def D", "class B") + "def D : B;\n";
    for text in [asking + OP, in_class + OP] {
        assert_eq!(after("--fix", &text).0, text);
    }
}

#[test]
fn a_multiclass_of_mlir_gets_a_let_around_its_use() {
    let head = "include \"mlir/M.td\"\n";
    let made = format!("{HEAD}multiclass M {{ def \"\" : Dialect {{ let name = \"d\"; }} }}");
    let folder =
        project(&[("a.td", &format!("{head}defm D : M;\n{OP}"))]).with("new/mlir/M.td", &made);
    assert_eq!(check(&folder, "p --fix").status, Some(0));
    let around = OFF.replace(';', " in");
    assert_eq!(folder.read("p/a.td"), format!("{head}{around}\ndefm D : M;\n{OP}"));
    assert_eq!(folder.read("new/mlir/M.td"), made);
}

#[test]
fn a_let_of_a_field_that_is_gone_is_dropped() {
    for (old, new) in [
        ("def D : N {\n  @;\n}", "def D : N {\n}"),
        ("def D : N { @; }", "def D : N { }"),
        ("def D : N {\n  // a\n  @ /* b */; // c\n}", "def D : N {\n  // a\n  /* b */// c\n}"),
        ("class C : N {\n  @;\n}\ndef D : C;", "class C : N {\n}\ndef D : C;"),
        ("@ in\ndef D : N;", "def D : N;"),
        ("@ in {\n  def D : N;\n} // c", "def D : N;\n// c"),
        ("if 1 then @ in { def D : N; }", "if 1 then { def D : N; }"),
        ("@, summary = \"\" in\ndef D : N;", "let summary = \"\" in\ndef D : N;"),
        ("let summary = \"\",\n    # in\ndef D : N;", "let summary = \"\" in\ndef D : N;"),
        (
            "let summary = \"\", #, name = \"e\" in\ndef D : N;",
            "let summary = \"\", name = \"e\" in\ndef D : N;",
        ),
    ] {
        // The two spaces keep the formatter away.
        let head = "class  N : Dialect { let name = \"d\"; }\n";
        let old = old.replace('@', "let #").replace('#', "usePropertiesForAttributes = 1");
        let (text, run) = after("--fix", &format!("{head}{old}\n"));
        let lines = |text: &str| Vec::from_iter(text.lines().map(|it| it.trim().to_owned()));
        assert_eq!((lines(&text), run.status), (lines(&format!("{head}{new}")), Some(0)));
    }
}

#[test]
fn a_let_stays_if_it_had_a_meaning() {
    let with = |binding: &str| DIALECT.replace('}', &format!("  let {binding};\n}}"));
    assert_needs_unsafe(&with("usePropertiesForAttributes = 0"), DIALECT);
    let scope = format!(
        "let usePropertiesForAttributes = 1 in {{ defvar v = 1; class B : Dialect; {DIALECT} }}"
    );
    let of_another = "class C;\ndef A : C { let usePropertiesForAttributes = 1; }\n";
    let shared = format!(
        "class C {{ bit usePropertiesForAttributes = 0; }}
        let usePropertiesForAttributes = 1 in {{ def A : C; {DIALECT} }}"
    );
    for text in [of_another, &shared, &scope] {
        assert_eq!(after("--fix", text).0, text);
    }
}

#[test]
fn what_mlir_has_renamed_gets_its_new_name() {
    let text = "def AnyVectorOfNonZeroRank : Type<CPred<\"1\">> { let FIELD = \"V\"; }
defvar types = [NAME, NAME];
defvar cpp = I32.FIELD;
";
    let with = |field, name| text.replace("FIELD", field).replace("NAME", name);
    assert_fixes(&with("cppClassName", "AnyVector"), &with("cppType", "AnyVectorOfNonZeroRank"));
}

const PATTERNS: &str = r#"include "mlir/IR/PatternBase.td"
def IsNullAttr : AttrConstraint<CPred<"!$_self">>;
class ConstantProp<Property of, string cpp> : Property<of.storageType> { string value = cpp; }
def D : Dialect { let name = "d"; }
class O<string name, dag takes> : Op<D, name> {
  let arguments = takes;
  let results = (outs I32:$r);
}
def Cut : O<"cut", (ins I32:$x, OptionalAttr<I32Attr>:$size)>;
def Mix : O<"mix", (ins DefaultValuedAttr<StrAttr, "\"s\"">:$how, I32:$x, UnitAttr:$hot)>;
def Two : O<"two", (ins I32:$x, UnitAttr:$hot, UnitAttr:$wet)>;
def Stir : O<"stir", (ins I32:$x, UnitAttr:$hot)>;
"#;

fn patterns(text: &str) -> String {
    let text = text.replace("HOW", r#"ConstantAttr<StrAttr, "\"s\"">"#);
    format!(
        "{PATTERNS}{}\n",
        text.replace("NO_SIZE", r#"(NativeCodeCall<"::mlir::IntegerAttr()">)"#)
    )
}

#[test]
fn a_pattern_passes_the_defaults_of_new_arguments() {
    for (old, new) in [
        ("(Cut (Cut $a)), (Cut $a)", "(Cut (Cut $a, IsNullAttr), IsNullAttr), (Cut $a, NO_SIZE)"),
        (
            "(Mix:$m $a), (Cut $a, (location $m))",
            "(Mix:$m HOW, $a, IsNullAttr), (Cut $a, NO_SIZE, (location $m))",
        ),
        ("(Two $a, $wet), (Mix $a, $wet)", "(Two $a, IsNullAttr, $wet), (Mix HOW, $a, $wet)"),
    ] {
        for statement in [
            "def : Pat<@>;",
            "class P : Pat<@>;\ndef : P;",
            "multiclass M { def a : Pat<@>; }\ndefm : M;",
        ] {
            let [old, new] = [old, new].map(|it| patterns(&statement.replace('@', it)));
            assert_fixes(&old, &new);
        }
    }
}

#[test]
fn a_pattern_passes_the_default_of_a_property() {
    let text = |more: &str| {
        let op = r#"def Set : O<"set", (ins I32:$x, DefaultValuedProp<I64Prop, "3">:$n)>;"#;
        patterns(&format!("{op}\ndef : Pat<(Cut $a, $_), (Set $a{more})>;"))
    };
    assert_fixes(&text(""), &text(", ConstantProp<I64Prop, \"3\">"));
}

#[test]
fn the_fix_is_unsafe_if_a_pattern_may_lack_either_of_two_arguments() {
    let text = |source: &str| patterns(&format!("def : Pat<{source}, (replaceWithValue $a)>;"));
    assert_needs_unsafe(&text("(Two $a, $b)"), &text("(Two $a, $b, IsNullAttr)"));
}

#[test]
fn a_class_is_not_fixed_for_one_op_at_the_cost_of_another() {
    let text = patterns(
        "class P<Op op> : Pat<(op $a), (replaceWithValue $a)>;
        def Keep : O<\"keep\", (ins I32:$x)>;\ndef : P<Stir>;\ndef : P<Keep>;",
    );
    let (new, run) = after("--unsafe-fixes", &text);
    assert_eq!(new, text);
    crate::assert_has(&run.stderr, "1 problem stayed, as the fix did not help");
}

#[test]
fn an_optional_attribute_goes_into_a_group() {
    let op = OP.replace("I32Attr", "OptionalAttr<I32Attr>");
    let text = |format: &str| format!("{DIALECT}{}", op.replace("attr-dict", format));
    assert_fixes(
        &text("$grams `;` attr-dict").replace("`;`", "`=`"),
        &text("($grams^)? `=` attr-dict"),
    );
}

#[test]
fn a_group_is_unsafe_in_a_format_that_other_ops_may_share() {
    for ops in [
        r#"class C<string name, Attr kind> : Op<D, name> { BODY }
        def A : C<"a", OptionalAttr<I32Attr>>;
        def B : C<"b", DefaultValuedAttr<I32Attr, "1">>;"#,
        r#"multiclass M<Attr kind> { def Op : Op<D, NAME> { BODY } }
        defm a : M<OptionalAttr<I32Attr>>;
        defm b : M<DefaultValuedAttr<I32Attr, "1">>;"#,
    ] {
        let text = |element: &str| {
            let format = format!("let assemblyFormat = \"{element} `=` attr-dict\";");
            let body = format!("let arguments = (ins kind:$n); {format}");
            format!("{DIALECT}{}\n", ops.replace("BODY", &body))
        };
        assert_needs_unsafe(&text("$n"), &text("($n^)?"));
    }
}

#[test]
fn no_flag_applies_a_guess() {
    for text in ["class Dish;\ndef A : Dihs;\n", &DIALECT.replace("name", "nmae")] {
        let (new, run) = after("--unsafe-fixes", text);
        assert_eq!(new, text);
        crate::assert_has(&run.stderr, "did you mean");
        assert!(run.stderr.ends_with("applied 0 fixes in 0 files\n"), "{}", run.stderr);
    }
}

#[test]
fn a_builder_that_older_releases_dropped_is_removed() {
    let text = |builders: &str| {
        format!(
            "include \"mlir/IR/AttrTypeBase.td\"\n{DIALECT}def T : TypeDef<D, \"T\"> {{
  let typeName = \"d.t\";
  let parameters = (ins \"int\":$n);
  let builders = [{builders}];
}}\n"
        )
    };
    let [same, other] =
        ["\"int\":$n", "\"char\":$c"].map(|it| format!("AttrOrTypeBuilder<(ins {it})>"));
    assert_fixes(&text(&format!("{same}, {other}")), &text(&other));
    assert_fixes(&text(&format!("{other}, {same}")), &text(&other));
    assert_fixes(&text(&same), &text(""));
}

#[test]
fn an_include_is_added_unless_two_files_define_the_name() {
    let files = [
        ("a.td", "def A : Dish;\n"),
        ("dish.td", "class Dish;\n"),
        ("other.td", "class Dish { int n; }"),
    ];
    let folder = project(&files[..2]);
    assert_eq!(check(&folder, "p/a.td --fix").status, Some(0));
    assert_eq!(folder.read("p/a.td"), "include \"dish.td\"\n\ndef A : Dish;\n");
    let folder = project(&files);
    assert_eq!(check(&folder, "p/a.td --unsafe-fixes").status, Some(1));
    assert_eq!(folder.read("p/a.td"), files[0].1);
}

#[test]
fn an_include_that_brings_ops_is_unsafe_unless_an_op_is_missing() {
    let ops = "include \"d.td\"\nclass O<string name> : Op<D, name>;\ndef CutOp : O<\"cut\">;\n";
    let dialect = format!("#ifndef D_TD\n#define D_TD\n{HEAD}{DIALECT}#endif\n");
    for (text, is_safe) in [("def MixOp : O<\"mix\">;\n", false), ("defvar op = CutOp;\n", true)] {
        let text = format!("include \"d.td\"\n{text}");
        let folder = project(&[("d.td", &dialect), ("ops.td", ops), ("a.td", &text)]);
        check(&folder, "p/a.td --fix");
        assert_eq!(folder.read("p/a.td") != text, is_safe);
        assert_eq!(check(&folder, "p/a.td --unsafe-fixes").status, Some(0));
    }
}
