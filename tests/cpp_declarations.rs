//! What the C++ classes of ops declare. The twin builds in tests/cpp judge the function bodies.

use std::process::Command;

const INFERENCE: &str = "cases/inference.td";
const BUILDERS: &str = "op-classes/builders.td";

fn generate(file: &str, flags: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_tdr-tblgen"))
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/td-corpus/ods"))
        .args([file, "-I."])
        .args(flags)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().replace("::mlir::", "").replace("::llvm::", "")
}

fn declarations_of(file: &str, op: &str) -> String {
    let only = format!("-op-include-regex=[.]{op}$");
    generate(file, &["-gen-op-decls", &only, "-DINFER"])
}

/// The parameters of each declared `build`, after the builder and the state.
fn builders(declarations: &str) -> Vec<&str> {
    let head = "static void build(OpBuilder &odsBuilder, OperationState &odsState";
    let rests = declarations.lines().filter_map(|line| line.trim().strip_prefix(head));
    rests.map(|rest| rest.trim_start_matches(", ").trim_end_matches(");")).collect()
}

#[test]
fn an_include_alone_adds_inference() {
    let with = declarations_of(INFERENCE, "count");
    assert!(with.contains("static LogicalResult inferReturnTypes("));
    assert!(builders(&with).contains(&""));

    let without = generate(INFERENCE, &["-gen-op-decls", "-op-include-regex=count"]);
    assert!(!without.contains(" inferReturnTypes("));
    assert_eq!(builders(&without)[..2], ["Type resultType0", "TypeRange resultTypes"]);
}

#[test]
fn the_generated_inference_wins_over_a_declared_one() {
    let declarations = declarations_of(INFERENCE, "weigh");
    assert_eq!(declarations.matches(" inferReturnTypes(").count(), 1);
}

#[test]
fn a_named_default_method_is_declared() {
    let declarations = declarations_of(INFERENCE, "pack");
    assert!(declarations.contains("LogicalResult reifyReturnTypeShapes("));
}

#[test]
fn size_traits_precede_listed_traits() {
    let declarations = declarations_of(INFERENCE, "price");
    let head = "class PriceOp : public Op<PriceOp, OpTrait::ZeroRegions, OpTrait::NResults<2>::Impl, \
        OpTrait::ZeroSuccessors, OpTrait::OneOperand, OpTrait::OpInvariants, OpTrait::ConstantLike, ";
    assert!(declarations.contains(head), "{declarations}");
}

#[test]
fn a_custom_builder_replaces_the_generated_one() {
    let declarations = declarations_of(INFERENCE, "shelf");
    let own = "Value stock, Value row";
    assert_eq!(builders(&declarations).iter().filter(|&&found| found == own).count(), 1);
}

#[test]
fn a_custom_builder_replaces_one_that_is_spelled_otherwise() {
    let declarations = declarations_of(BUILDERS, "Respelled");
    assert_eq!(builders(&declarations)[0], "Value mine");
    assert!(!builders(&declarations).contains(&"Value a"));
}

#[test]
fn default_builders_can_be_skipped() {
    let declarations = declarations_of(BUILDERS, "OnlyCustom");
    assert_eq!(builders(&declarations), ["int count = 3"]);
    assert_eq!(declarations.matches("static OnlyCustom create(").count(), 2);
}

#[test]
fn defaults_never_make_two_builders_ambiguous() {
    let declarations = declarations_of(BUILDERS, "Defaults");
    let builders = builders(&declarations);
    assert!(builders.contains(&"IntegerAttr a, IntegerAttr b = nullptr"), "{builders:?}");
    assert!(builders.contains(&"uint32_t a = 1, uint32_t b = 2"), "{builders:?}");
}

#[test]
fn no_string_literal_is_too_long_for_msvc() {
    let literal = regex::Regex::new(r#""(?:[^"\\\n]|\\.)*""#).unwrap();
    for generator in ["-gen-op-defs", "-gen-enum-decls", "-gen-pass-decls"] {
        let code = generate("cpp-support/long-texts.td", &[generator]);
        let lengths = Vec::from_iter(literal.find_iter(&code).map(|found| found.len()));
        assert!(lengths.iter().sum::<usize>() > 20_000, "{generator} has no long text");
        assert!(lengths.iter().all(|&length| length <= 16_380), "{generator}");
    }
}
