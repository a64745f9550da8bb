//! Attributes, types, passes and checks through `tdr::ods`, with any features.

use tdr::ods::attr_type::{Def, Element, Item, Kind, Syntax};
use tdr::ods::{
    AttrConstraint, Checker, Constraint, Dialect, Enum, Interface, Level, Lint, Model, Pass,
    Predicate, PropConstraint, TypeConstraint, substitute,
};
use tdr::{Diagnostic, Loader, Records, Severity};

const BASE: &str =
    r#"include "shop.td" include "mlir/IR/AttrTypeBase.td" include "mlir/Pass/PassBase.td""#;

const DEFS: &str = r#"
def Shop_Shelf : TypeDef<Shop_Dialect, "Shelf"> {
  let mnemonic = "shelf";
  let parameters = (ins "int":$rows, DefaultValuedParameter<"int", "1", "how deep">:$depth);
  let assemblyFormat = "`<` $rows (`x` $depth^)? `>`";
}
def Shop_Crate : TypeDef<Shop_Dialect, "Crate"> { let mnemonic = "crate"; }
def Shop_Tag : AttrDef<Shop_Dialect, "Tag"> { let mnemonic = "tag"; }
def Restock : Pass<"restock"> {
  let options = [Option<"most", "at-most", "int", "10", "the limit">, ListOption<"skip", "skip", "int", "">];
  let statistics = [Statistic<"orders", "num-orders", "orders placed">];
}"#;

fn loader() -> Loader {
    Loader::new().include_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/td-corpus/ods"))
}

fn load(text: &str) -> Records {
    loader().source("input.td", format!("{BASE}\n{text}")).recovering().load("input.td").unwrap()
}

#[test]
fn a_type_has_its_parameters_and_its_parsed_format() {
    let records = load(DEFS);
    let model = Model::new(&records).unwrap();
    let types: Vec<_> = model.types().collect();
    assert_eq!(Vec::from_iter(types.iter().map(Def::name)), ["shop.shelf", "shop.crate"]);
    assert_eq!(Vec::from_iter(model.attributes().map(|it| it.cpp_class())), ["TagAttr"]);
    assert!(matches!(types[1].syntax(), Syntax::None));

    let parameters = types[0].parameters().iter();
    let parameters =
        parameters.map(|it| (it.name(), it.cpp_type(), it.default_value(), it.summary()));
    assert_eq!(
        Vec::from_iter(parameters),
        [("rows", "int", None, ""), ("depth", "int", Some("1"), "how deep")]
    );

    let Syntax::Format(elements) = types[0].syntax() else { panic!("{:?}", types[0]) };
    let [Element::Literal(open), Element::Item(Item::Variable(rows)), Element::Group(group), _] =
        &elements[..]
    else {
        panic!("{elements:?}")
    };
    assert_eq!((open.text(), rows.parameter, &group.anchor[..]), ("<", 0, &[1][..]));
}

#[test]
fn an_ill_formed_type_is_listed_with_all_its_errors() {
    let records = load(
        r#"def Bin : TypeDef<Shop_Dialect, "Bin"> {
             let mnemonic = "bin";
             let parameters = (ins "int", 3:$size, "bool":$open);
           }"#,
    );
    let bin = Model::new(&records).unwrap().types().next().unwrap();
    assert_eq!(Vec::from_iter(bin.parameters().iter().map(|it| it.name())), ["", "size", "open"]);
    assert_eq!(
        Vec::from_iter(bin.errors().iter().map(Diagnostic::message)),
        [
            "parameter #0 of `Bin` has no name",
            "parameter `size` of `Bin` is `3`, which has no C++ type"
        ]
    );
}

#[test]
fn a_pass_has_its_options_and_statistics() {
    let records = load(DEFS);
    let pass = Model::new(&records).unwrap().passes().next().unwrap();
    assert_eq!((pass.name(), pass.flag()), ("Restock", "restock"));
    let options = pass.options().into_iter().map(|it| (it.flag, it.is_list, it.default_value));
    assert_eq!(Vec::from_iter(options), [("at-most", false, Some("10")), ("skip", true, None)]);
    assert_eq!(Vec::from_iter(pass.statistics().iter().map(|it| it.name)), ["num-orders"]);
}

#[test]
fn a_record_leads_to_what_it_is_and_to_nothing_else() {
    let records = load(DEFS);
    let model = Model::new(&records).unwrap();
    let kinds = |record| {
        let all = [
            ("op", model.op_of(record).is_some()),
            ("dialect", Dialect::of(record).is_some()),
            ("enum", Enum::of(record).is_some()),
            ("interface", Interface::of(record).is_some()),
            ("pass", Pass::of(record).is_some()),
            ("def", Def::of(record).is_some()),
            ("constraint", Constraint::of(record).is_some()),
            ("type", TypeConstraint::of(record).is_some()),
            ("attr", AttrConstraint::of(record).is_some()),
            ("prop", PropConstraint::of(record).is_some()),
        ];
        Vec::from_iter(all.into_iter().filter(|it| it.1).map(|it| it.0)).join(" ")
    };
    let def = |name| records.def(name).unwrap();
    for (name, expected) in [
        ("Shop_PickOp", "op"),
        ("Shop_Dialect", "dialect"),
        ("Shop_Unit", "enum constraint attr"),
        ("Shop_Priced", "interface"),
        ("Restock", "pass"),
        ("Shop_Shelf", "def constraint type"),
        ("Shop_Tag", "def constraint attr"),
        ("Commutative", ""),
    ] {
        assert_eq!(kinds(def(name)), expected, "{name}");
    }
    assert!(records.classes().all(|class| kinds(class).is_empty()));
    assert!(model.ops().iter().all(|op| model.op_of(op.record()).unwrap().name() == op.name()));
    assert_eq!(Def::of(def("Shop_Tag")).unwrap().kind(), Kind::Attr);

    assert_eq!(def("Shop_PickOp").get::<Dialect>("opDialect"), model.dialect("shop"));
    let error = def("Shop_PickOp").get::<Enum>("opDialect").unwrap_err();
    assert!(error.message().ends_with("but an enum is needed"), "{error}");
    assert_eq!(model.dialect("shap").unwrap_err().hints().next(), Some("did you mean `shop`?"));
}

#[test]
fn a_field_of_the_wrong_type_is_an_error_at_the_field() {
    let records =
        load("def Odd : TypeConstraint<Always, \"\", \"T\"> {\n  int builderCall = 3;\n}");
    let error = Model::new(&records).unwrap_err();
    let [only] = error.diagnostics() else { panic!("{error}") };
    assert_eq!(only.message(), "field `builderCall` of `Odd` is `3`, but a string is needed");
    assert_eq!(only.location().unwrap().line(), 3);
    assert_eq!(Checker::new().run(&records), error.diagnostics());
}

#[test]
fn lints_of_ods_and_of_the_language_run_at_the_chosen_levels() {
    let records = load(r#"class Idle<int a>; def Shop_TwiceOp : Shop_Op<"shop.twice">;"#);
    let found = |checker: Checker| {
        let all = checker.run(&records);
        Vec::from_iter(all.iter().map(|it| format!("{} {}", it.severity(), it.lint().unwrap())))
    };
    let (idle, twice) = ("unused-template-argument", "repeated-dialect-name");
    assert_eq!(found(Checker::new()), [format!("warning {idle}"), format!("warning {twice}")]);
    let strict = Checker::new().level(Checker::ALL, Level::Deny).unwrap();
    assert_eq!(found(strict.level(idle, Level::Allow).unwrap()), [format!("error {twice}")]);

    for name in [idle, twice] {
        let lint = Lint::all().find(|lint| lint.name() == name).unwrap();
        assert_eq!(lint.default_level(), Level::Warn);
    }
    let error = Checker::new().level("deprecatd", Level::Deny).unwrap_err();
    assert_eq!(error.hints().next(), Some("did you mean `deprecated`?"));
    assert!(Checker::new().version(Some(13)).is_err());
}

#[test]
fn checks_go_on_after_an_error_of_the_language() {
    let records =
        load("def A : Missing;\ndef Shop_BadOp : Shop_Op<\"bad\"> { let results = (outs 1:$x); }");
    let found = Checker::new().run(&records);
    let places = found.iter().map(|it| (it.severity(), it.location().unwrap().line()));
    assert_eq!(Vec::from_iter(places), [(Severity::Error, 2), (Severity::Error, 3)]);
}

#[test]
fn several_files_load_as_one_input() {
    let odd = r#"a "b" \c.td"#;
    let loader = loader().source(odd, r#"def Shop_MoreOp : Shop_Op<"more">;"#);
    let records = loader.load_together(["shop.td", odd]).unwrap();
    assert_eq!(Model::new(&records).unwrap().op("shop.more").unwrap().cpp_class(), "MoreOp");
    let error = loader.load_together(["shop.td", "absent.td"]).unwrap_err();
    assert_eq!(error.diagnostics()[0].location().unwrap().line(), 2);
}

#[test]
fn digits_in_names_can_be_ordered_as_numbers() {
    let order = ["Log", "Log1p", "Log2", "Log02", "Log10", "Log10a", "LogA", "Log_"];
    let text = order.map(|name| format!("def {name};")).concat();
    let records = Loader::new().source("input.td", text).load("input.td").unwrap();
    let mut defs = Vec::from_iter(records.defs());
    defs.sort_by(tdr::Record::cmp_numeric);
    assert_eq!(Vec::from_iter(defs.iter().map(|def| def.name())), order);
}

#[test]
fn a_backend_gets_accessor_names_conditions_and_extra_cpp() {
    let records = load(
        r#"
def Till_Dialect : Dialect { let name = "till"; let dependentDialects = ["::shop::ShopDialect"]; }
def Fresh : OpVariableDecorator;
def Small : Neg<CPred<"isLarge($_self)">>;
def Till_PayOp : Op<Till_Dialect, "pay", [PredOpTrait<"is small", Small>]> {
  let arguments = (ins Arg<I32, "", [Fresh]>:$first_coin, I32, I64Attr:$upper_bound);
  let extraClassDefinition = "void $cppClass::count() {}";
}"#,
    );
    let model = Model::new(&records).unwrap();
    let pay = model.op("till.pay").unwrap();
    let getters = Vec::from_iter(pay.operands().iter().map(|it| it.getter()));
    assert_eq!(getters, [Some("getFirstCoin".to_owned()), None]);
    assert_eq!(pay.attributes()[0].setter().unwrap(), "setUpperBound");
    assert_eq!(pay.operands()[0].decorators(), [records.def("Fresh").unwrap()]);
    assert_eq!(Vec::from_iter(pay.extra_definitions()), ["void $cppClass::count() {}"]);
    assert_eq!(pay.dialect().cpp_name(), "till::TillDialect");
    assert_eq!(pay.dialect().dependent_dialects(), ["::shop::ShopDialect"]);

    let small = Predicate::of(records.def("Small").unwrap()).unwrap();
    assert_eq!(pay.traits()[0].predicate(), Some(small));
    assert_eq!(substitute(&small.condition().unwrap(), &[("_self", "op")]), "!((isLarge(op)))");
}
