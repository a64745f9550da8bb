//! The names with one mark mean the same.

use crate::ide::rename::Renaming;
use crate::ide::sample::Sample;

const HEAD: &str = r#"include "mlir/TestPatterns.td"
include "mlir/IR/AttrTypeBase.td"
class O<string name, list<Trait> traits = []> : Op<T_Dialect, name, traits>;
"#;

fn dialect(text: &str) -> Sample {
    Sample::with_mlir(&[("a.td", &format!("{HEAD}{text}"))])
}

fn rename(sample: &mut Sample, new: &str) -> Result<Renaming, String> {
    let (path, offset) = sample.at('1');
    sample.workspace.rename(&path, offset, new)
}

#[track_caller]
fn assert_linked(mut sample: Sample) {
    for (mark, place) in sample.marks.clone() {
        let (mut all, path, offset) = (sample.marked(mark), &place.path, place.range.start);
        all.sort();
        let starts = |places: Vec<crate::ide::Place>| {
            Vec::from_iter(places.into_iter().map(|it| (it.path, it.range.start)))
        };
        assert_eq!(starts(sample.workspace.references(path, offset, true)), starts(all.clone()));
        let renaming = sample.workspace.rename(path, offset, "$fresh").unwrap();
        assert_eq!((starts(renaming.places), &*renaming.name), (starts(all), "fresh"));
    }
}

#[test]
fn a_name_is_linked_across_dags_format_and_traits() {
    assert_linked(dialect(
        r#"def Label : AttrDef<T_Dialect, "Label"> {
             let mnemonic = "a";
             let parameters = (ins "int":$@1a);
             let assemblyFormat = "`<` $@1a `>`";
           }
           def A : O<"a", [AllTypesMatch<["@2a", "@3out"]>, TypesMatchWith<"a", "@2a", "b", "$_self">,
                           PredOpTrait<"out", CPred<"isFine($@2a, $ab)">>]> {
             let description = [{ Takes $a. }];
             let arguments = (ins AnyType:$@2a, AnyType:$b, I32:$ab, Label:$tag);
             let results = (outs AnyType:$@3out);
             let builders = [OpBuilder<(ins "int":$a)>];
             let assemblyFormat = [{ $@2a `a` $b `,` $ab $tag attr-dict `:` type($@2a) }];
           }
           def B : O<"b", [AllTypesMatch<["@4a", "out"]>]> {
             let arguments = (ins I32:$@4a, VariadicOfVariadic<I32, "@5sizes">:$rows, DenseI32ArrayAttr:$@5sizes);
             let results = (outs I32:$out);
           }"#,
    ));
}

#[test]
fn ops_that_share_a_class_change_together_in_all_roots() {
    let base = format!(
        r#"{HEAD}defvar common = (ins I32:$@1left);
           class Binary<string name, string tied = "@1left"> : O<name, [AllTypesMatch<[tied, "out"]>]> {{
             let results = (outs I32:$out);
             let assemblyFormat = !if(!empty(name), "$@1left", "`(` $@1left `)`") # " attr-dict";
           }}"#
    );
    assert_linked(Sample::with_mlir(&[
        ("base.td", &base),
        (
            "one.td",
            "include \"base.td\"\ndef A : Binary<\"a\"> { let arguments = !con(common, (ins)); }",
        ),
        (
            "two.td",
            r#"include "base.td"
               def B : Binary<"b", "@1left"> { let arguments = (ins I32:$@1left); }
               def C : O<"c"> { let arguments = (ins I32:$@2left); }"#,
        ),
    ]));
}

#[test]
fn a_pattern_has_names_of_its_own() {
    assert_linked(dialect(
        "def : Pat<(Keep (Pair:$@1both $@2item)), (Mix $@1both__1, $@2item), [(Unused:$@2item)]>;
         def : Pat<(Keep $@3item), (replaceWithValue $@3item)>;",
    ));
}

#[test]
fn highlights_tell_the_declaration_and_outlive_an_error() {
    for (parent, declarations) in [("O<\"a\">", [true, false]), ("Nope", [false, false])] {
        let mut sample = dialect(&format!(
            r#"def A : {parent} {{ let arguments = (ins I32:$@1x); let assemblyFormat = "$@1x attr-dict"; }}
               def B : O<"x"> {{ let arguments = (ins I32:$x); }}"#
        ));
        let (path, offset) = sample.at('1');
        let found = sample.workspace.dollar_highlights(&path, offset - 1).into_iter();
        let found: (Vec<_>, Vec<_>) = found.map(|it| (it.place, it.is_definition)).unzip();
        assert_eq!(found, (sample.marked('1'), declarations.into()));
    }
}

#[test]
fn a_string_that_a_tag_would_spoil_is_left_alone() {
    assert_linked(dialect(
        r#"def a : Trait;
           class Kind<string kind> : O<"k", [!cast<Trait>(kind)]>;
           class First : Kind<"a">;
           def A : First { let arguments = (ins I32:$@1a); let assemblyFormat = "$@1a attr-dict"; }"#,
    ));
}

#[test]
fn the_notice_tells_what_changes_in_cpp_and_ir() {
    let notice = |text: &str, new| rename(&mut dialect(text), new).unwrap().notice;
    let operand = r#"def A : O<"a"> { let arguments = (ins I32:$@1old_x);
        let extraClassDeclaration = "int f() { return getOldX(); }"; }"#;
    assert_eq!(
        notice(operand, "y").unwrap(),
        "In `A`, this renames the C++ accessors `getOldX` to `getY`, `getOldXMutable` to \
         `getYMutable`. Their callers are not changed. The C++ of `extraClassDeclaration` at a.td:5 \
         still has an old name."
    );
    assert_eq!(notice(operand, "oldX"), None);
    let attribute = r#"def A : O<"a"> { let arguments = (ins OptionalAttr<I32Attr>:$@1x); }"#;
    let said = notice(attribute, "y").unwrap();
    for part in
        ["`getXAttr` to", "`getXAttrName`", "`setX`", "`setXAttr`", "`removeXAttr`", "IR that"]
    {
        assert!(said.contains(part), "{said}");
    }
    for (format, changes_ir) in [("struct(params)", true), ("params", false)] {
        let parameter = format!(
            r#"def T : TypeDef<T_Dialect, "T"> {{ let mnemonic = "t";
                 let parameters = (ins "int":$@1x); let assemblyFormat = "`<` {format} `>`"; }}"#
        );
        assert_eq!(notice(&parameter, "y").unwrap().contains("IR that"), changes_ir);
    }
    assert_eq!(notice("def : Pat<(Keep $@1x), (replaceWithValue $x)>;", "y"), None);
}

#[test]
fn a_rename_that_would_do_harm_is_refused_with_the_reason() {
    let plain = r#"def A : O<"a"> { let arguments = (ins I32:$@1x, I32:$row_count); }"#;
    let base = r#"class B<string n> : O<n> { let arguments = (ins I32:$@1x); } def A : B<"a">;"#;
    for (text, new, reason) in [
        (plain, "row_count", "already has a `$row_count`"),
        (plain, "rowCount", "the getter of both"),
        (plain, "a b", "cannot be a name"),
        (plain, "_self", "for itself"),
        ("def : Pat<(Mix $@1x, $y), (Mix $y, $x)>;", "y", "already has a `$y`"),
        (
            r#"def A : O<"a"> { let arguments = (ins I32:$@1xy); let assemblyFormat = "$x" # "y attr-dict"; }"#,
            "z",
            "pasted together",
        ),
        (
            r#"class N<string n> : O<n> { let arguments = !dag(ins, [I32], [n]); } def A : N<"@1x">;"#,
            "y",
            "more than the name would change",
        ),
        (
            r#"def A : T_Op<(ins), (outs)> { let builders = [OpBuilder<(ins "int":$@1x)>]; }"#,
            "y",
            "no part of",
        ),
        (r#"def A : O<"@1x"> { let arguments = (ins I32:$x); }"#, "y", "no name here"),
        (
            "def A : O<\"a\"> { let arguments = (ins I32:$@1x);\n#ifdef OFF\nlet assemblyFormat = \"$x\";\n#endif\n}",
            "y",
            "turned off",
        ),
        (
            &format!(
                "{base}\n#ifdef OFF\ndef C : B<\"c\"> {{ let assemblyFormat = \"$x\"; }}\n#endif\n"
            ),
            "y",
            "turned off",
        ),
        (
            &format!("{base} def C : B<oops> {{ let assemblyFormat = \"$x\"; }}"),
            "y",
            "has an error",
        ),
    ] {
        let refusal = rename(&mut dialect(text), new).unwrap_err();
        assert!(refusal.contains(reason), "{text}: {refusal}");
    }
}

#[test]
fn a_name_that_a_library_has_too_is_not_renamed() {
    let library =
        Sample::of(&format!(r#"{HEAD}class Unary : O<"u"> {{ let arguments = (ins I32:$x); }}"#));
    let include = library.path("a.td").display().to_string().replace('\\', "\\\\");
    let text = format!(
        "include \"{include}\"\ndef A : Unary {{ let assemblyFormat = \"$@1x attr-dict\"; }}"
    );
    let refusal = rename(&mut Sample::with_mlir(&[("a.td", &text)]), "y").unwrap_err();
    assert!(refusal.contains("outside the project"), "{refusal}");
}

#[test]
fn other_values_keep_their_text() {
    let pasted = r#"class C<string n> : O<"a", [AllTypesMatch<[n, "r"]>]> {
                      string intrinsic = "llvm." # n;
                      let results = (outs I32:$r);
                    }
                    def A : C<"abs"> { let arguments = (ins I32:$@1abs); }"#;
    let refusal = rename(&mut dialect(pasted), "y").err().unwrap();
    assert!(refusal.contains("`A` at"), "{refusal}");
    let listed = r#"def A : O<"a"> { let arguments = (ins I32:$@1x); list<string> tags = ["x"]; }"#;
    assert_linked(dialect(listed));
    assert!(rename(&mut dialect(listed), "class").err().unwrap().contains("keyword of C++"));
}

#[test]
fn the_notice_names_builders_that_have_the_old_name() {
    for body in ["getSizeAttrName();", r#"$_state.addAttribute("size", {});"#] {
        let mut sample = dialect(&format!(
            r#"def A : O<"a"> {{
                 let arguments = (ins I32Attr:$@1size);
                 let builders = [OpBuilder<(ins), [{{ {body} }}]>];
               }}"#
        ));
        let notice = rename(&mut sample, "count").unwrap().notice.unwrap();
        assert!(notice.contains("The C++ of `builders` at a.td:"), "{notice}");
    }
}
