//! The options and warnings of `capi-header` and `capi-impl`. `tests/capi` compiles and runs them.

use crate::{Folder, ODS_BASE, Run, assert_has, job};

const SHOP: &str = r#"include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
def Shop_Dialect : Dialect { let name = "shop"; let cppNamespace = "::town::shop"; }
def Size : I32EnumAttr<"Size", "a size", [I32EnumAttrCase<"small", 3>]> {
  let cppNamespace = "::town::shop::size";
}
def Shop_Crate : TypeDef<Shop_Dialect, "Crate"> {
  let typeName = "shop.crate";
  let summary = "a crate\n of \\";
  let parameters = (ins "Type":$element, "ArrayRef<Span>":$spans, "Weight":$weight, "Size":$size);
}
"#;
const CONVERSIONS: [&str; 2] = ["town::shop::Span=ShopSpan,spanFromC,spanToC", "Weight=unsigned"];

fn run(folder: &Folder, line: &str) -> Run {
    Run::of(folder.command(line).args(["-I", ODS_BASE, "--error-format=short"]))
}

fn header(flags: &str) -> Run {
    run(&Folder::new().with("shop.td", SHOP), &format!("tdr gen capi-header shop.td {flags}"))
}

#[test]
fn what_needs_a_conversion_is_left_out_with_one_warning() {
    let Run { status, stdout, stderr } = header("");
    assert_eq!((status, stderr.matches("warning").count()), (Some(0), 1), "{stderr}");
    assert_has(&stderr, "shop.td:8:5: warning: the C API of `Shop_Crate` is incomplete: `spans`");
    assert_has(&stderr, "`weight` needs a conversion of `Weight` to C");
    assert!(!stdout.contains("mlirShopCrateTypeGet(") && !stdout.contains("GetWeight"));
    for kept in [
        "MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(Shop, shop);",
        "MlirShopSizeSmall = 3,",
        "/// a crate of \\ //\n",
        "bool mlirTypeIsAShopCrateType(MlirType type);",
        "MlirType mlirShopCrateTypeGetElement(MlirType type);",
        "MlirShopSize mlirShopCrateTypeGetSize(MlirType type);",
    ] {
        assert_has(&stdout, kept);
    }
}

#[test]
fn what_is_skipped_gives_no_warning() {
    for name in ["Shop_Crate", "CrateType"] {
        assert!(!header(&format!("--capi-skip {name}")).success().contains("CrateType"));
    }
    let functions = ["", "Checked", "Spans", "Weight"].map(|it| format!("aCrateTypeGet{it}"));
    let flags = format!("--capi-prefix a --capi-skip ASize --capi-skip {}", functions.join(","));
    let text = header(&flags).success();
    assert!(text.contains("ASize aCrateTypeGetSize(") && !text.contains("ASizeSmall"));
}

#[test]
fn every_way_to_run_takes_repeated_options() {
    let flags = CONVERSIONS.map(|it| format!("--capi-convert={it}")).join(" ");
    let keys = format!("capi-prefix = 'my'\ncapi-include = 'a.h'\ncapi-convert = {CONVERSIONS:?}");
    for (generator, wanted) in
        [("capi-header", "ShopSpan const *spans"), ("capi-impl", "::spanToC(")]
    {
        let manifest =
            format!("include = ['{ODS_BASE}']\n{}{keys}", job(generator, "shop.td", "out"));
        let folder = Folder::new().with("shop.td", SHOP).with("tdr.toml", manifest);
        assert_eq!(folder.run("tdr build").status, Some(0));
        let built = folder.read("out");
        for part in [wanted, "#include \"a.h\"", "unsigned myCrateTypeGetWeight("] {
            assert_has(&built, part);
        }
        for start in [
            format!("tdr gen {generator} --capi-prefix=my"),
            format!("tdr-tblgen -gen-{generator} -prefix=my"),
        ] {
            let line = format!("{start} shop.td --capi-include=a.h {flags}");
            assert_eq!(run(&folder, &line).success(), built);
        }
    }
}

#[test]
fn options_that_are_wrong_or_idle_are_reported() {
    assert_has(&header("--capi-prefix my-shop").failure(2), "expected a C identifier");
    assert_has(&header("--capi-convert Span").failure(2), "expected `CPP_TYPE=C_TYPE`");
    assert_has(&header("--dialect shoe").failure(1), "there is no dialect `shoe`");
    let Run { stdout, stderr, .. } = header("--capi-skip CreteType --capi-convert my::Type=int");
    assert_has(&stderr, "warning: the C API has no `CreteType` to leave out");
    assert_has(&stderr, "warning: no parameter uses the conversion of `my::Type`");
    assert_has(&stdout, "MlirType mlirShopCrateTypeGetElement(");
}

#[test]
fn several_inputs_give_each_def_once() {
    let more = "include \"shop.td\"\n\
        def Tag : AttrDef<Shop_Dialect, \"Tag\"> { let mnemonic = \"tag\"; }";
    let folder = Folder::new().with("shop.td", SHOP).with("more.td", more);
    let text = run(&folder, "tdr gen capi-header shop.td more.td").stdout;
    for part in ["mlirTypeIsAShopCrateType(", "mlirAttributeIsAShopTagAttr(", "SizeSmall"] {
        assert_eq!(text.matches(part).count(), 1, "{part}");
    }
}

/// The header for `SHOP`'s dialect and enum, and a type `Box` with this body.
fn header_of_box(body: &str) -> Run {
    let start = SHOP.split("def Shop_Crate").next().unwrap();
    let text = format!(
        "{start}def Box : TypeDef<Shop_Dialect, \"Box\"> {{ let typeName = \"a.b\"; {body} }}"
    );
    run(&Folder::new().with("shop.td", text), "tdr gen capi-header shop.td")
}

#[test]
fn only_public_accessors_give_getters() {
    let Run { stdout, stderr, .. } = header_of_box(
        r#"let parameters = (ins "int":$a, "int":$b, "int":$c); let genAccessors = 0;
        let extraClassDeclaration = [{
            /* int getA(); */
            long
            getB() const;
          private:
            int getC() const;
        }];"#,
    );
    assert_has(&stdout, "long mlirShopBoxTypeGetB(");
    assert_has(&stderr, "no accessor for `a`; its class declares no accessor for `c`");
}

#[test]
fn a_builder_that_would_assert_gives_no_checked_function() {
    let with = |call: &str| {
        header_of_box(&format!(
            r#"let parameters = (ins "int":$bits); let genVerifyDecl = 1; let skipDefaultBuilders = 1;
            let builders = [AttrOrTypeBuilder<(ins "int":$bytes), "return {call}($_ctxt, 8 * bytes);">];"#
        ))
    };
    assert_has(&with("$_get").success(), "mlirShopBoxTypeGetChecked(");
    let Run { stdout, stderr, .. } = with("Base::get");
    assert!(stdout.contains("mlirShopBoxTypeGet(") && !stdout.contains("BoxTypeGetChecked"));
    assert_has(&stderr, "its builder cannot report what the verifier refuses");
}

#[test]
fn an_enum_without_an_attribute_class_gives_no_attribute_functions() {
    assert_has(&header("").stdout, "mlirShopSizeAttrGet(");
    let text = SHOP.replace("::size\";", "::size\"; let genSpecializedAttr = 0;");
    let Run { stdout, .. } =
        run(&Folder::new().with("shop.td", text), "tdr gen capi-header shop.td");
    assert!(stdout.contains("MlirShopSizeSmall") && !stdout.contains("SizeAttr"));
}
