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

/// Each case is an old and a new text for `side`, and the verdict for the IR of `d.o` or `!d.o`.
#[track_caller]
fn assert_verdicts(side: impl Fn(&str) -> String, flags: &str, cases: &[[&str; 3]]) {
    assert_all(cases.iter().map(|&[old, new, expected]| {
        let found = json(&compare([old, new].map(&side), &format!("--for ir {flags}")));
        let op = found["changes"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"] == "d.o" || it["name"] == "!d.o");
        let verdict = op.map_or("harmless", |it| it["verdict"].as_str().unwrap());
        (format!("{old} -> {new}"), verdict.to_owned(), expected.to_owned())
    }));
}

#[test]
fn a_constraint_breaks_if_it_refuses_more() {
    let no_token = r#"Not<Type<Isa<"::mlir::TokenType">>>"#;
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
        [r#"If<"0 < size($_self)">"#, r#"If<"size($_self) >= 0">"#, "harmless"],
        ["AnyTensor", r#"If<"$_self.getShape() == ::llvm::ArrayRef<int64_t>({2, 2})">"#, "breaks"],
        [r#"If<"isFine($_self)">"#, no_token, "harmless"],
        [r#"Of<"TensorType", AnyType>"#, &format!(r#"Of<"TensorType", {no_token}>"#), "harmless"],
        ["AnyType", no_token, "breaks"],
    ];
    assert_verdicts(
        |it| {
            format!(
                "def C : Both<AnyType, {it}>; def o : O<(ins C:$x)>; def p : Op<D, \"p\"> {{ let arguments = (ins {no_token}:$x); }}"
            )
        },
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
fn a_default_is_compared_by_its_value() {
    let side = |it: &str| {
        format!(
            r#"def E : I32EnumAttr<"E", "", [I32EnumAttrCase<"a", 0>, I32EnumAttrCase<"b", 1>]>;
            def o : O<(ins DefaultValuedAttr<{}, "{it}">:$x)>;"#,
            if it.contains("E::") { "E" } else { "I32Attr" }
        )
    };
    let cases = [
        ["16", "0x10LL", "harmless"],
        ["0x1f", "0x1", "breaks"],
        ["9007199254740992", "9007199254740993", "breaks"],
        ["false", "0", "harmless"],
        ["-1", "-1.f", "harmless"],
        ["0.5", "0.25", "breaks"],
        ["{1, 2}", "{1, 3}", "breaks"],
        ["{}", "::mlir::IntegerAttr()", "harmless"],
        ["kOne", "kUno", "unknown"],
        ["Small::kSize", "Large::kSize", "unknown"],
        ["E::a", "::d::E::a", "harmless"],
        ["E::a", "E::b", "breaks"],
        ["E::b", "1", "harmless"],
        ["E::b", "0", "breaks"],
        // Other numbers are no cases.
        ["1", "E::b", "breaks"],
    ];
    assert_verdicts(side, "", &cases);
}

#[test]
fn an_attribute_that_is_written_in_full_may_be_widened() {
    let side = |it: &str| {
        let (constraint, format) = it.split_once(' ').unwrap();
        format!(
            r#"def F : Flags<"F", "|">; def H : Holder<F, "`<` $value `>`">;
            def Small : Property<"int32_t">;
            def o : O<(ins {constraint}:$x), "{format} attr-dict">;"#
        )
    };
    let cases = [
        ["H ", "AnyAttr ", "harmless"],
        ["H qualified($x)", "AnyAttr $x", "harmless"],
        ["H $x", "AnyAttr $x", "breaks"],
        ["AnyAttr ", "H ", "breaks"],
        ["Small $x", "I64Prop $x", "harmless"],
        ["I64Prop $x", "Small $x", "breaks"],
    ];
    assert_verdicts(side, "", &cases);
}

#[test]
fn a_bare_value_must_fit_its_new_attribute() {
    let side = |it: &str| {
        format!(
            r#"class Int<int size> : Attr<CPred<"isa<IntegerAttr>($_self) && $_self.getType().isSignlessInteger(" # size # ")">> {{
              let storageType = "::mlir::IntegerAttr";
              let valueType = !if(!eq(size, 32), I32, I64);
            }}
            class ConfinedAttr<Attr of, Pred test> : AttrAround<of> {{
              let predicate = And<[of.predicate, test]>;
            }}
            class Least<Attr of, int n> : ConfinedAttr<of, CPred<"$_self.getInt() >= " # n>>;
            class Ref<string name> : Attr<Isa<name>> {{ let storageType = "::mlir::" # name; }}
            def o : O<(ins {it}:$x), "$x attr-dict">;"#
        )
    };
    let cases = [
        ["Int<32>", "Int<64>", "harmless"],
        ["Int<64>", "Int<32>", "breaks"],
        ["Int<32>", "Least<Int<64>, 1>", "breaks"],
        ["Least<Int<32>, 1>", "Least<Int<64>, 0>", "harmless"],
        [r#"Ref<"FlatSymbolRefAttr">"#, r#"Ref<"SymbolRefAttr">"#, "harmless"],
        [r#"Ref<"SymbolRefAttr">"#, r#"Ref<"FlatSymbolRefAttr">"#, "breaks"],
    ];
    assert_verdicts(side, "", &cases);
}

#[test]
fn parameters_are_compared_by_their_texts() {
    let side = |it: &str| {
        let (format, parameters) = it.split_once(' ').unwrap();
        format!(
            r#"def T : TypeDef<D, "T"> {{
              let mnemonic = "o";
              let parameters = (ins {parameters});
              let assemblyFormat = "`<` {format} `>`";
            }}"#
        )
    };
    let cases = [
        [r#"struct(params) "int":$a"#, r#"struct(params) "int":$b"#, "breaks"],
        [r#"params "int":$a"#, r#"params "int":$b"#, "harmless"],
        [r#"params "int":$a, "int":$b"#, r#"params "int":$b, "int":$a"#, "breaks"],
        [
            r#"struct(params) "int":$a, "int":$b"#,
            r#"struct(params) "int":$b, "int":$a"#,
            "harmless",
        ],
        [r#"$a "int":$a"#, r#"$a "int64_t":$a"#, "harmless"],
        [r#"$a "int64_t":$a"#, r#"$a "uint64_t":$a"#, "breaks"],
        [r#"$a "IntegerType":$a"#, r#"$a "Type":$a"#, "harmless"],
        [r#"$a "int":$a"#, r#"$a "Type":$a"#, "unknown"],
        ["$a AnyType:$a", "$a Coin:$a", "breaks"],
    ];
    assert_verdicts(side, "", &cases);
}

#[test]
fn a_builder_takes_the_calls_that_cpp_converts() {
    let side =
        |ty| format!(r#"def o : O<(ins)> {{ let builders = [OpBuilder<(ins "{ty}":$a)>]; }}"#);
    for (old, new, breaks) in [
        ("Price const &", "const Price &", false),
        ("StringRef", "const Twine &", false),
        ("float", "double", false),
        ("const Twine &", "StringRef", true),
    ] {
        assert_eq!(outline(&compare([old, new].map(side), "")).contains('!'), breaks, "{old}");
    }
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
