//! Which generator heeds which option, in the drop-in, `tdr gen` and `tdr.toml`.

use crate::{Folder, ODS_BASE, Run, assert_has, job};

const TOWN: &str = r#"
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Pass/PassBase.td"
def Shop_Dialect : Dialect { let name = "shop"; }
def Bank_Dialect : Dialect { let name = "bank"; }
def Shop_Cart : TypeDef<Shop_Dialect, "Cart"> { let mnemonic = "cart"; }
def Bank_Rate : AttrDef<Bank_Dialect, "Rate"> { let mnemonic = "rate"; }
def Shop_SellOp : Op<Shop_Dialect, "sell">;
def Shop_Buy2Op : Op<Shop_Dialect, "buy2">;
def Restock : Pass<"restock">;
"#;

fn on_town(line: &str) -> Run {
    let folder = Folder::new().with("town.td", TOWN);
    Run::of(folder.command(line).args(["town.td", "-I", ODS_BASE, "--error-format=short"]))
}

fn drop_in(flags: &str) -> String {
    on_town(&format!("tdr-tblgen {flags}")).success()
}

#[test]
fn a_generator_ignores_the_flags_of_others() {
    let flags = [
        "-dialect=shop",
        "-attrdefs-dialect=bank",
        "-typedefs-dialect=shop",
        "-name=Group",
        "-prefix=Prefix",
        "-bind-dialect=bank",
    ];
    for (generator, own, wanted) in [
        ("dialect-decls", flags[0], "class ShopDialect"),
        ("dialect-doc", flags[0], "shop.sell"),
        ("attrdef-decls", flags[1], "class RateAttr"),
        ("typedef-decls", flags[2], "class CartType"),
        ("pass-decls", flags[3], "registerGroupPasses"),
        ("pass-capi-header", flags[4], "mlirRegisterPrefixPasses"),
        ("attrdef-doc", "", "RateAttr"),
        ("op-decls", "", "class SellOp"),
    ] {
        let alone = drop_in(&format!("-gen-{generator} {own}"));
        assert_has(&alone, wanted);
        let others = flags.map(|flag| if flag == own { "" } else { flag }).join(" ");
        assert_eq!(drop_in(&format!("-gen-{generator} {own} {others}")), alone, "{generator}");
    }
    assert_has(&drop_in("-gen-pass-decls -prefix=X"), "registerPasses");
}

#[test]
fn the_last_value_counts_and_an_empty_one_clears() {
    for (flags, same) in [
        ("-gen-op-decls -op-include-regex=sell -op-include-regex=", "-gen-op-decls"),
        ("-gen-op-decls -op-exclude-regex=sell -op-exclude-regex ''", "-gen-op-decls"),
        ("-gen-pass-decls -name=Group -name=", "-gen-pass-decls"),
        ("-gen-attrdef-decls -attrdefs-dialect=shop -attrdefs-dialect=", "-gen-attrdef-decls"),
        ("-gen-op-defs -gen-op-decls -d deps -d=", "-gen-op-decls"),
        ("-gen-dialect-decls -dialect=bank -dialect=shop", "-gen-dialect-decls -dialect=shop"),
        ("-gen-dialect-decls -dialect=bank,shop", "-gen-dialect-decls -dialect=shop"),
    ] {
        assert_eq!(drop_in(flags), drop_in(same), "{flags}");
    }
}

#[test]
fn a_misspelled_dialect_is_not_passed_over() {
    for flags in
        ["gen typedef-defs --dialect=shoop", "tblgen -gen-attrdef-decls -attrdefs-dialect=shoop"]
    {
        let run = on_town(&format!("tdr {flags}"));
        let warning = "warning: there is no dialect `shoop`\nhelp: did you mean `shop`?\n";
        assert_eq!((run.status, run.stderr.as_str()), (Some(0), warning));
    }
}

#[test]
fn op_classes_obey_the_dialect_except_in_the_drop_in() {
    for (generator, mark) in [("op-decls", "class SellOp"), ("op-defs", "SellOp::")] {
        let run = |dialect| on_town(&format!("tdr gen {generator} --dialect {dialect}"));
        assert_has(&run("shop").success(), mark);
        assert!(!run("bank").success().contains(mark));
        assert_has(&run("shoop").failure(1), "there is no dialect `shoop`");
        assert_has(&drop_in(&format!("-gen-{generator} -dialect=bank")), mark);
    }
}

#[test]
fn a_missing_generator_is_named_before_its_flags() {
    for flags in ["--frobnicate", "--frobnicate=1", "-z", "--only a --frobnicate"] {
        let errors = on_town(&format!("tdr gen instr-info {flags}")).failure(2);
        assert!(errors.starts_with("error: invalid value 'instr-info'"), "{errors}");
        assert_has(
            &on_town(&format!("tdr gen op-decls {flags}")).failure(2),
            "unexpected argument",
        );
    }
}

#[test]
fn a_deprecated_def_is_a_warning_unless_a_flag_says_otherwise() {
    let old = "def Weighed : NativeOpTrait<\"Weighed\">, Deprecated<\"use Counted\">;\n\
        def Shop_WeighOp : Op<Shop_Dialect, \"weigh\", [Weighed]>;";
    for (action, status, severity) in
        [("", 0, "warning"), ("warn", 0, "warning"), ("none", 0, ""), ("error", 1, "error")]
    {
        let given = |text: String| if action.is_empty() { String::new() } else { text };
        let flags =
            format!("-I '{ODS_BASE}' -o out ") + &given(format!("--on-deprecated={action}"));
        let manifest = job("op-decls", "old.td", "out")
            + &format!("include = '{ODS_BASE}'\n")
            + &given(format!("on-deprecated = '{action}'"));
        for line in [
            format!("tdr-tblgen -gen-enum-decls old.td {flags}"),
            format!("tdr-tblgen old.td {flags}"),
            format!("tdr gen op-defs old.td {flags}"),
            format!("tdr gen op-doc old.td ./old.td {flags}"),
            "tdr build".to_owned(),
        ] {
            let folder =
                Folder::new().with("old.td", TOWN.to_owned() + old).with("tdr.toml", &manifest);
            let run = folder.run(&format!("{line} --error-format=short"));
            assert_eq!(
                (run.status, folder.path("out").exists()),
                (Some(status), status == 0),
                "{line}"
            );
            let said: Vec<_> =
                run.stderr.lines().filter(|line| line.contains("use Counted")).collect();
            assert_eq!(said.len(), usize::from(action != "none"), "{line}: {}", run.stderr);
            said.iter().for_each(|line| assert_has(line, &format!("old.td:13:5: {severity}")));
        }
    }
    drop_in("-gen-op-decls -on-deprecated=error");
}

#[test]
fn patterns_have_the_usual_classes() {
    for (pattern, sell, buy) in [
        (r"shop\.\w+", true, true),
        (r"\d$", false, true),
        (r"\bsell\b", true, false),
        (r"(?i)SELL", true, false),
        (r"^\S+\.[[:alpha:]]+$", true, false),
        (r"[^é]l", true, false),
    ] {
        let text = on_town(&format!("tdr gen op-decls --only '{pattern}'")).success();
        let found = [text.contains("class SellOp"), text.contains("class Buy2Op")];
        assert_eq!(found, [sell, buy], "{pattern}");
    }
    for (pattern, reason) in [(r"\p{Greek}", "only ASCII classes"), (r"\w(", "unclosed group")] {
        let errors = on_town(&format!("tdr gen op-decls --only '{pattern}'")).failure(2);
        assert_has(&errors, reason);
        assert!(!errors.contains("feature"), "{errors}");
    }
}

#[test]
fn an_option_that_the_generator_does_not_use_is_a_warning() {
    let run = on_town("tdr gen op-decls --flavor reactant --enums --only sell");
    assert_eq!(run.stdout, on_town("tdr gen op-decls --only sell").success());
    let warnings: Vec<_> = run.stderr.lines().filter(|line| line.contains("warning")).collect();
    let expected = ["flavor", "enums"]
        .map(|name| format!("warning: `op-decls` does not use the option `{name}`"));
    assert_eq!(warnings, expected);

    let job = job("dump-json", "menu.td", "out") + "skip = 'a'";
    let run = Folder::new().with("tdr.toml", job).run("tdr build --error-format=short");
    assert_eq!(run.status, Some(0));
    assert_has(&run.stderr, "tdr.toml:5:1: warning: `dump-json` does not use the option `skip`");
}

#[test]
fn a_pass_group_must_fit_into_a_name() {
    assert_has(&drop_in("-gen-pass-decls -name=2D"), "register2DPasses");
    let fault = r#"the pass group "my-shop" gives "registermy-shopPasses", which is no C++"#;
    let declared = on_town("tdr-tblgen -gen-pass-decls -name=my-shop");
    assert_has(&declared.stdout, "class RestockBase");
    assert_has(&declared.stderr, &format!("warning: {fault}"));
    let refusal = on_town("tdr gen pass-capi-header --pass-group my-shop").failure(1);
    assert_has(&refusal, &format!("error: {fault}"));
}

#[test]
fn digits_in_names_are_ordered_as_by_mlir_tblgen() {
    let sized = r##"include "mlir/IR/EnumAttr.td"
        foreach n = [16, 8] in {
          def Shop_Size#n : TypeDef<Shop_Dialect, "Size"#n> { let mnemonic = "size"#n; }
          def Shop_Size#n#Op : Op<Shop_Dialect, "size"#n>;
          def Size#n#Pass : Pass<"size"#n>;
          def Size#n#Test : Type<CPred<"true">> { string cppFunctionName = "isSize"#n; }
          def Size#n#Kind : I32EnumAttr<"Size"#n#"Kind", "", [I32EnumAttrCase<"a", 0>]>;
        }"##;
    let folder = Folder::new().with("sized.td", [TOWN, sized].concat());
    for (generator, is_numeric) in [
        ("pass-decls", true),
        ("pass-capi-impl", true),
        ("enum-decls", true),
        ("type-constraint-decls", true),
        ("enum-doc", true),
        ("typedef-doc --dialect shop", true),
        ("op-decls", false),
    ] {
        let text = folder.run(&format!("tdr gen {generator} sized.td -I {ODS_BASE:?}")).success();
        let [small, large] = ["Size8", "Size16"].map(|name| text.find(name).unwrap());
        assert_eq!(small < large, is_numeric, "{generator}");
    }
}
