//! What `tdr diff` decides about constraints, formats, defaults and builders.

use crate::diff::{assert_all, outline};
use crate::{Folder, ODS_BASE, json};

const PRELUDE: &str = r#"
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
def Coin : TypeDef<D, "Coin"> {
  let mnemonic = "coin";
  let parameters = (ins "int":$cents);
  let assemblyFormat = "`<` $cents `>`";
}
class Flags<string name, string between, bit quoted = false>
    : I32BitEnum<name, "", [I32BitEnumCaseBit<"a", 0>, I32BitEnumCaseBit<"b", 1>]> {
  let cppNamespace = "::d";
  let separator = between;
  let printBitEnumQuoted = quoted;
}
class Holder<EnumInfo info, string format> : AttrDef<D, "Holder"> {
  EnumInfo enum = info;
  let mnemonic = "holder";
  let parameters = (ins info.cppType:$value);
  let assemblyFormat = format;
}
class If<string cpp> : Type<CPred<cpp>>;
class Both<Type a, Type b> : Type<And<[a.predicate, b.predicate]>>;
class Not<Type a> : Type<Neg<a.predicate>>;
class Of<string container, Type each> : Type<And<[
  Isa<"::mlir::" # container>,
  Concat<"[](::mlir::Type e) { return ", SubstLeaves<"$_self", "e", each.predicate>,
         "; }(::llvm::cast<::mlir::ShapedType>($_self).getElementType())">]>>;
class Rank<string test> : Both<Of<"RankedTensorType", AnyType>,
                               If<"::llvm::cast<::mlir::ShapedType>($_self).getRank() " # test>>;
class Each<Type each> : Type<Concat<"::llvm::all_of($_self.getTypes(), [&](::mlir::Type t) { return ",
                                    SubstLeaves<"$_self", "t", each.predicate>, "; })">>;
class O<dag ins, string format = ""> : Op<D, "o"> {
  let arguments = ins;
  let assemblyFormat = format;
}
"#;

fn compare([old, new]: [String; 2], flags: &str) -> String {
    let folder = Folder::new().with("old.td", [PRELUDE, &old].concat());
    let folder = folder.with("new.td", [PRELUDE, &new].concat());
    folder.run(&format!("tdr diff old.td new.td --json {flags} -I {ODS_BASE:?}")).success()
}

/// Each case is an old and a new text for `side`, and the verdict for the IR of the op `d.o`.
#[track_caller]
fn assert_verdicts(side: impl Fn(&str) -> String, flags: &str, cases: &[[&str; 3]]) {
    assert_all(cases.iter().map(|&[old, new, expected]| {
        let found = json(&compare([old, new].map(&side), &format!("--for ir {flags}")));
        let op = found["changes"].as_array().unwrap().iter().find(|it| it["name"] == "d.o");
        let verdict = op.map_or("harmless", |it| it["verdict"].as_str().unwrap());
        (format!("{old} -> {new}"), verdict.to_owned(), expected.to_owned())
    }));
}

#[test]
fn a_constraint_breaks_if_it_refuses_more() {
    let cases = [
        ["I32", "AnyTypeOf<[F32, I32]>", "harmless"],
        ["AnyTypeOf<[F32, I32]>", "AnyTypeOf<[AnyInteger, AnyFloat]>", "harmless"],
        ["AnyInteger", "AnyTypeOf<[I1, I8, I16, I32, I64]>", "breaks"],
        ["AnyInteger", "Both<AnyInteger, Not<I1>>", "breaks"],
        ["I32", "Both<AnyInteger, Not<I1>>", "harmless"],
        ["Coin", "Not<AnyFloat>", "harmless"],
        ["Coin", "AnyTensor", "breaks"],
        [r#"Of<"TensorType", AnyTypeOf<[I32, F32]>>"#, r#"Of<"TensorType", I32>"#, "breaks"],
        [r#"Of<"RankedTensorType", I32>"#, r#"Of<"ShapedType", AnyInteger>"#, "harmless"],
        [r#"Of<"TensorType", I32>"#, r#"Of<"RankedTensorType", I32>"#, "breaks"],
        [r#"Rank<"== 2">"#, r#"Rank<"> 1">"#, "harmless"],
        [r#"Rank<">= 1">"#, r#"Rank<"!= 0">"#, "harmless"],
        [r#"Rank<"<= 3">"#, r#"Rank<"< 3">"#, "breaks"],
        ["AnyTypeOf<[Each<I32>, Each<F32>]>", "Each<AnyTypeOf<[I32, F32]>>", "harmless"],
        ["Each<AnyTypeOf<[I32, F32]>>", "AnyTypeOf<[Each<I32>, Each<F32>]>", "breaks"],
        ["I32", r#"Both<I32, If<"isFine($_self)">>"#, "unknown"],
        [r#"If<"isFine($_self)">"#, r#"If<"isGood($_self)">"#, "unknown"],
        [r#"Both<I32, If<"isFine($_self)">>"#, r#"If<"isFine( $_self )">"#, "harmless"],
        ["AnyTypeOf<[I32, F32]>", r#"Both<I32, If<"isFine($_self)">>"#, "breaks"],
        [r#"If<"hasNItems($_self, 1)">"#, r#"If<"hasNItemsOrLess($_self, 2)">"#, "harmless"],
        [r#"If<"hasNItemsOrMore($_self, 1)">"#, r#"If<"hasNItems($_self, 1)">"#, "breaks"],
        ["AnyType", r#"Type<Isa<"::d::Payable">>"#, "breaks"],
    ];
    assert_verdicts(
        |it| format!("def C : Both<AnyType, {it}>; def o : O<(ins C:$x)>;"),
        "",
        &cases,
    );
}

#[test]
fn formats_are_compared_by_their_texts() {
    let op = |format: &str| {
        format!(
            r#"def o : O<(ins I32:$a, Variadic<I32>:$b, OptionalAttr<I64Attr>:$n, UnitAttr:$u), "{format}">;"#
        )
    };
    let plain = "$a `[` $b `]` attr-dict";
    let groups = "$a `[` $b `]` (`n` $n^)? (`u` $u^)? attr-dict";
    let clauses = "$a `[` $b `]` oilist(`n` $n | `u` $u) attr-dict";
    let cases = [
        [plain, groups, "harmless"],
        [groups, plain, "breaks"],
        [groups, clauses, "harmless"],
        [clauses, groups, "breaks"],
        [clauses, "$a `[` $b `]` oilist<`,`>(`n` $n | `u` $u) attr-dict", "breaks"],
        [plain, "$a `[` $b `]` prop-dict attr-dict", "harmless"],
        [plain, "$a (`[` $b^ `]`)? attr-dict", "harmless"],
        ["$a (`[` $b^ `]`)? attr-dict", plain, "breaks"],
        [plain, "$a `[` $b `]` attr-dict-with-keyword", "breaks"],
        // The parser enters the group at its first token.
        [plain, "$a (`[` $n^ `]`)? `[` $b `]` attr-dict", "breaks"],
        [plain, "$a custom<List>($b) attr-dict", "unknown"],
        ["$a custom<List>($b) attr-dict", "$a custom<List>($b) (`u` $u^)? attr-dict", "harmless"],
    ];
    assert_verdicts(op, "", &cases);
    let cases = [
        [plain, groups, "breaks"],
        [plain, "$a `[` $b `]` prop-dict attr-dict", "breaks"],
        [groups, groups, "breaks"],
    ];
    assert_verdicts(op, "--old-ods-version 23 --new-ods-version 24", &cases);
}

#[test]
fn a_type_has_its_short_form_only_where_its_class_is_known() {
    let op = |it: &str| {
        let (constraint, ty) = it.split_once(' ').unwrap();
        format!(r#"def o : O<(ins {constraint}:$x), "$x attr-dict `:` {ty}">;"#)
    };
    let cases = [
        ["Coin type($x)", "AnyType type($x)", "breaks"],
        ["Coin qualified(type($x))", "AnyType type($x)", "harmless"],
        ["Coin type($x)", "Coin qualified(type($x))", "breaks"],
        ["Coin qualified(type($x))", "Coin type($x)", "harmless"],
        ["I32 type($x)", "I32 qualified(type($x))", "harmless"],
        ["I32 ", "AnyType type($x)", "breaks"],
    ];
    assert_verdicts(op, "", &cases);
}

#[test]
fn an_op_has_the_text_of_its_enum_attribute() {
    let side = |it: &str| {
        let [flags, inner, outer] = Vec::from_iter(it.split(" / "))[..] else { panic!("{it}") };
        format!(
            r#"def F : Flags<"F", {flags}>; def H : Holder<F, "{inner}">;
            def o : O<(ins H:$x), "{outer} attr-dict">;"#
        )
    };
    let bare = r#""|" / $value / $x"#;
    let cases = [
        [bare, r#""|" / `<` $value `>` / $x"#, "breaks"],
        [bare, r#""|" / `<` $value `>` / enum($x)"#, "harmless"],
        [r#""|" / `<` $value `>` / $x"#, r#""|" / `<` $value `>` / enum($x)"#, "breaks"],
        [r#""|" / `<` $value `>` / $x"#, r#""|" / `<` $value `>` / `<` enum($x) `>`"#, "harmless"],
        [r#""|" / $value / "#, r#""|" / `<` $value `>` / "#, "breaks"],
        [bare, r#""," / $value / $x"#, "breaks"],
        [bare, r#"" | " / $value / $x"#, "harmless"],
        [bare, r#""|", true / $value / $x"#, "breaks"],
        [bare, r#""|" / $value / qualified($x)"#, "breaks"],
    ];
    assert_verdicts(side, "", &cases);
}

#[test]
fn a_string_default_is_exact() {
    let side = |it: &str| format!(r#"def o : O<(ins DefaultValuedAttr<StrAttr, [{{{it}}}]>:$x)>;"#);
    let cases = [
        [r#"", ""#, r#"",""#, "breaks"],
        [r#""a b""#, r#""a  b""#, "breaks"],
        [r#""a::b""#, r#""b""#, "breaks"],
        [r#"::llvm::StringRef( "a" )"#, r#"StringRef("a")"#, "harmless"],
        ["one()", "other()", "unknown"],
    ];
    assert_verdicts(side, "", &cases);
}

#[test]
fn a_generated_builder_can_take_the_calls_of_a_lost_one() {
    let side = |builder: &str| {
        format!(
            "def o : O<(ins AnyType:$x)> {{ let results = (outs AnyType); let builders = [{builder}]; }}"
        )
    };
    for (first, expected) in [("MemRefType", "d.o builder"), ("Location", "d.o builder!C")] {
        let builder = format!(r#"OpBuilder<(ins "::mlir::{first}":$a, "::mlir::Value":$x)>"#);
        assert_eq!(outline(&compare([side(&builder), side("")], "")), expected);
    }
}
