//! The lint `strict-properties`, and its rewrite of formats.

use super::{Folder, ODS_BASE, assert_has};

const DIALECT: &str = r#"include "mlir/IR/OpBase.td"
class Strict : Dialect { bit useStrictPropertiesInAssemblyFormat = true; }
def Shop : Strict {
  let name = "shop";
}
class Shop_Op<string name, dag takes, string format = "", list<Trait> traits = []>
    : Op<Shop, name, traits> {
  let arguments = takes;
  let assemblyFormat = format;
}
"#;
const OPT_OUT: &str = "let useStrictPropertiesInAssemblyFormat = 0;";
const WEIGH: &str = r#"def Weigh : Shop_Op<"weigh", (ins I32:$x, I32Attr:$n), "$x attr-dict">;"#;
const SHARED: &str = r#"
class Unary<string name, dag takes> : Shop_Op<name, !con((ins I32:$x), takes)> {
  let assemblyFormat = [{ $x attr-dict }];
}
def Plain : Unary<"plain", (ins)>;
def Weigh : Unary<"weigh", (ins I32Attr:$n)> {
  let summary = "weighs";
}
def Name : Unary<"name", (ins StrAttr:$s)>;
"#;

fn shop(ops: &str) -> Folder {
    Folder::new().with("Shop.td", format!("{DIALECT}{ops}\n"))
}

/// The messages of a run that finds no error.
#[track_caller]
fn check(folder: &Folder, version: u32, flags: &str) -> String {
    let base = shlex::try_quote(ODS_BASE).unwrap();
    let flags = format!("--error-format short --ods-version {version} {flags}");
    folder.run(&format!("tdr check . -I {base} {flags}")).failure(0)
}

/// The messages of the fix, and the ops afterwards, which must be clean and need no second fix.
#[track_caller]
fn rewrite(ops: &str, version: u32) -> (String, String) {
    let folder = shop(ops);
    let messages = check(&folder, version, "--warn strict-properties --unsafe-fixes");
    assert_eq!(check(&folder, version, "--deny strict-properties"), "");
    (messages, folder.read("Shop.td").strip_prefix(DIALECT).unwrap().to_owned())
}

#[test]
fn it_is_off_by_default_and_lists_all_that_a_format_lacks() {
    let folder = shop(
        r#"def A : Shop_Op<"a", (ins I32Attr:$n, StrAttr:$s, UnitAttr:$u, I64Prop:$p), "$s attr-dict">;"#,
    );
    assert_eq!(check(&folder, 22, ""), "");
    let messages = check(&folder, 22, "--warn strict-properties");
    assert_has(&messages, "`shop.a` has no place for `p`, `n`, `u` in its format");
    assert_has(&messages, "before: shop.a \"s\" {n = 1 : i32, u}\n");
    assert_has(&messages, "after:  shop.a \"s\" <{n = 1 : i32, p = $p, u}>\n");
}

#[test]
fn prop_dict_goes_where_nothing_can_be_confused_with_it() {
    let (required, optional) = ("I32Attr:$n", "OptionalAttr<I32Attr>:$n");
    for (more, old, new) in [
        (required, "$x attr-dict `:` type($x)", "$x prop-dict attr-dict `:` type($x)"),
        (required, "$x attr-dict-with-keyword", "$x prop-dict attr-dict-with-keyword"),
        (required, "$x `:` type($x) attr-dict", "$x prop-dict `:` type($x) attr-dict"),
        (required, "$x `,` type($x) attr-dict", "prop-dict $x `,` type($x) attr-dict"),
        (required, "custom<X>($x) attr-dict", "prop-dict custom<X>($x) attr-dict"),
        (required, "attr-dict `<` $x `>`", "prop-dict attr-dict `<` $x `>`"),
        (optional, "attr-dict `<` $x `>`", "attr-dict `<` $x `>` prop-dict"),
        (required, "attr-dict `{` $x `}`", "attr-dict prop-dict `{` $x `}`"),
        (optional, "custom<X>($x) attr-dict", "(`n` `(` $n^ `)`)? custom<X>($x) attr-dict"),
        ("UnitAttr:$u", "custom<X>($x) attr-dict", "(`u` $u^)? custom<X>($x) attr-dict"),
        ("AnyAttr:$a, I32Attr:$n", "$x $a attr-dict", "$x prop-dict $a attr-dict"),
        (
            "OptionalAttr<I32Attr>:$k, I32Attr:$n",
            "$x (`<` $k^ `>`)? attr-dict",
            "$x prop-dict (`<` $k^ `>`)? attr-dict",
        ),
        (
            "OptionalAttr<I32Attr>:$k, I32Attr:$n",
            "$x oilist(`k` $k) attr-dict",
            "$x oilist(`k` $k) prop-dict attr-dict",
        ),
    ] {
        let op = |format| format!("def A : Shop_Op<\"a\", (ins I32:$x, {more}), \"{format}\">;");
        assert_eq!(rewrite(&op(old), 24).1.trim(), op(new));
    }
}

#[test]
fn a_format_is_edited_where_it_is_written() {
    let ops = r#"
defvar takes = (ins I32:$x, I32Attr:$n);
class Pasted<string name, string head> : Shop_Op<name, takes, head # " HERE">;
def A : Pasted<"a", "$x">;
def B : Pasted<"b", "`b` $x">;
let assemblyFormat = "`of` $x HERE" in
def C : Shop_Op<"c", takes>;
defvar bracketed = "`[` $x `]` HERE";
def D : Shop_Op<"d", takes, bracketed>;
def E : Shop_Op<"e", takes, !if(false, "attr-dict", "`\\n` $x HERE")>;
multiclass Twice<string format> {
  def One : Shop_Op<NAME # "1", takes, format>;
  def Two : Shop_Op<NAME # "2", takes, format>;
}
defm f : Twice<"`f` $x HERE">;"#;
    let (_, new) = rewrite(&ops.replace("HERE", "attr-dict"), 24);
    assert_eq!(new.trim(), ops.replace("HERE", "prop-dict attr-dict").trim());
}

#[test]
fn a_shared_format_is_edited_once_and_each_changed_op_is_shown() {
    let (messages, new) = rewrite(SHARED, 24);
    assert_eq!(new.trim(), SHARED.replace("attr-dict", "prop-dict attr-dict").trim());
    assert_has(&messages, "before: shop.weigh %x {n = 1 : i32}\n");
    assert_has(&messages, "after:  shop.weigh %x <n = 1>\n");
    assert_has(&messages, "after:  shop.name %x <s = \"s\">\n");
    assert!(!messages.contains("shop.plain"), "{messages}");
}

#[test]
fn ops_get_their_own_formats_if_the_shared_one_would_change_another() {
    let (_, new) = rewrite(SHARED, 23);
    assert_has(&new, "[{ $x attr-dict }]");
    assert_has(&new, "\"weighs\";\n  let assemblyFormat = \" $x prop-dict attr-dict \";\n");
    assert_eq!(new.matches("prop-dict").count(), 2);
}

#[test]
fn an_op_of_another_root_keeps_a_shared_format_from_being_edited() {
    let base = r#"class Tail<string name, dag takes, string head> : Shop_Op<name, takes, head # "attr-dict">;"#;
    let root = |op| format!("include \"Shop.td\"\n{op}\n");
    let folder = shop(base)
        .with("A.td", root(r#"def A : Tail<"a", (ins I32Attr:$n), "">;"#))
        .with("B.td", root(r#"def B : Tail<"b", (ins I32Attr:$n), "prop-dict ">;"#));
    check(&folder, 24, "--unsafe-fixes");
    assert_eq!(folder.read("Shop.td"), format!("{DIALECT}{base}\n"));
    assert_has(&folder.read("A.td"), "let assemblyFormat = \"prop-dict attr-dict\";");
}

#[test]
fn a_multiclass_does_not_get_the_format_of_one_of_its_ops() {
    let base = r#"multiclass M<string word> {
  def Op : Shop_Op<word, (ins I32Attr:$n), !subst("WORD", word, "`WORD` attr-dict")>;
}"#;
    let root = |word| format!("include \"Shop.td\"\ndefm {word} : M<\"{word}\">;\n");
    let folder = shop(base).with("A.td", root("cut")).with("B.td", root("mix"));
    check(&folder, 24, "--unsafe-fixes");
    assert_has(&folder.read("Shop.td"), base);
}

#[test]
fn the_format_of_one_branch_does_not_override_that_of_another() {
    let op = r#"def A : Shop_Op<"a", (ins I32Attr:$n)> {
#ifdef LONG
  let assemblyFormat = "`long` attr-dict";
#else
  let assemblyFormat = !tolower("ATTR-DICT");
#endif
}"#;
    let folder = shop(op);
    check(&folder, 24, "--unsafe-fixes");
    assert_has(&folder.read("Shop.td"), op);
}

#[test]
fn each_op_of_a_loop_is_shown_without_the_lint_too() {
    let folder = shop(
        r#"foreach it = ["a", "b"] in def Op#it : Shop_Op<it, (ins I32Attr:$n), "attr-dict">;"#,
    );
    let messages = check(&folder, 24, "--unsafe-fixes");
    assert_has(&messages, "after:  shop.a <n = 1>\n");
    assert_has(&messages, "after:  shop.b <n = 1>\n");
    assert!(!folder.read("Shop.td").contains(OPT_OUT));
}

#[test]
fn an_earlier_opt_out_is_removed() {
    for flags in ["--warn strict-properties", "--deny strict-properties"] {
        let folder = shop(WEIGH);
        let messages = check(&folder, 24, "--fix --warn strict-properties");
        assert_has(&messages, "`Shop` turns strict properties off, which is deprecated");
        assert_has(&folder.read("Shop.td"), OPT_OUT);
        check(&folder, 24, &format!("--unsafe-fixes {flags}"));
        let op = WEIGH.replace("attr-dict", "prop-dict attr-dict");
        assert_eq!(folder.read("Shop.td"), format!("{DIALECT}{op}\n"));
    }
}

#[test]
fn the_opt_out_serves_an_op_that_has_no_rewrite() {
    let stuck = r#"def A : Shop_Op<"a", (ins I32:$x, DefaultValuedProp<I64Prop, "0">:$p), "custom<X>($x) attr-dict">;"#;
    let folder = shop(&format!("{stuck}\n{WEIGH}"));
    let messages = check(&folder, 24, "--warn strict-properties --unsafe-fixes");
    assert_has(&messages, "add `prop-dict` or the variables by hand");
    for part in [OPT_OUT, stuck, "$x prop-dict attr-dict"] {
        assert_has(&folder.read("Shop.td"), part);
    }
}

#[test]
fn cpp_that_handles_the_dictionary_is_named() {
    let op = WEIGH.replace("attr-dict", "`` custom<Rest>(attr-dict)");
    let (messages, new) = rewrite(&op, 24);
    assert_has(&new, "$x prop-dict `` custom<Rest>(attr-dict)");
    assert_has(&messages, "by hand: `parseRest` and `printRest` may handle `n` of `shop.weigh`");
}

#[test]
fn the_sizes_of_groups_need_a_place_too() {
    let op = r#"def A : Shop_Op<"a", (ins Variadic<I32>:$a, Variadic<I32>:$b, I32:$c),
        "`(` operands `)` attr-dict `:` type(operands)", [AttrSizedOperandSegments]>;"#;
    let messages = check(&shop(op), 23, "--warn strict-properties --unsafe-fixes");
    assert_has(&messages, "cannot parse the sizes of groups before MLIR 24");
    let folder = shop(op);
    let messages = check(&folder, 24, "--warn strict-properties");
    assert_has(&messages, "`shop.a` loses `operandSegmentSizes` from its text");
    check(&folder, 24, "--warn strict-properties --fix");
    assert_has(&folder.read("Shop.td"), OPT_OUT);
    assert_has(
        &rewrite(op, 24).0,
        "after:  shop.a(%operand) <operandSegmentSizes = [...]> : !type",
    );
}

#[test]
fn upgrade_makes_formats_strict_only_if_asked_to() {
    let dialect =
        DIALECT.replace("Strict {", "Dialect {").replace("class Strict", "// class Strict");
    let sized = r#"def A : Shop_Op<"a", (ins Variadic<I32>:$a, Variadic<I32>:$b, I32:$c),
        "`(` operands `)` attr-dict `:` type(operands)", [AttrSizedOperandSegments]>;"#;
    for op in [WEIGH, sized] {
        let folder = Folder::new().with_copy("old", ODS_BASE).with_copy("new", ODS_BASE);
        for (file, line, added) in [
            ("MiniCore", "class Dialect {", "bit useStrictPropertiesInAssemblyFormat = true;"),
            ("OpBase", "Dialect opDialect = owner;", "bit hasCustomPropertiesPrinter = false;"),
        ] {
            let path = format!("new/mlir/IR/{file}.td");
            folder.write(&path, folder.read(&path).replace(line, &format!("{line} {added}")));
        }
        let original = format!("{dialect}{op}\n");
        folder.write("shop/Shop.td", &original);
        let upgrade = |flags| folder.run(&format!("tdr upgrade shop --from old {flags}")).status;
        assert_eq!(upgrade("--to old --unsafe-fixes"), Some(0));
        assert_eq!(upgrade("--to new"), Some(1));
        assert_eq!(folder.read("shop/Shop.td"), original);
        assert_eq!(upgrade("--to new --fix"), Some(0));
        assert_has(&folder.read("shop/Shop.td"), OPT_OUT);
        upgrade("--to new --unsafe-fixes");
        assert_eq!(
            folder.read("shop/Shop.td"),
            original.replace("attr-dict", "prop-dict attr-dict")
        );
    }
}
