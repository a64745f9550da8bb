//! The parts of `tdr::ods` that no command prints.

use tdr::ods::{Cause, Model, Part, ResultTypes, Rule, TypeSource};
use tdr::{Loader, Records};

fn load(text: &str) -> Records {
    let base = concat!(env!("CARGO_MANIFEST_DIR"), "/td-corpus/ods");
    Loader::new().include_dir(base).source("input.td", text).load("input.td").unwrap()
}

fn with_base(text: &str) -> Records {
    load(&format!("include \"mlir/TestDialect.td\"\n{text}"))
}

#[test]
fn a_model_can_be_shared_between_threads() {
    let records = load("include \"shop.td\"");
    let model = Model::new(&records).unwrap();
    let inferable = || {
        let ops = model.ops().iter().filter(|op| op.inference().can_infer());
        ops.map(|op| op.name()).collect::<Vec<_>>()
    };
    let names = std::thread::scope(|scope| scope.spawn(inferable).join().unwrap());
    assert_eq!(names, ["shop.count", "shop.merge", "shop.pick"]);

    let count = model.op("shop.count").unwrap().inference();
    assert_eq!(count.rule(), Some(Rule::ImpliedInterface));
    assert_eq!(count.sources(), [Some(TypeSource::Buildable("$_builder.getIndexType()"))]);
    assert_eq!(model.enums().map(|it| it.cpp_type()).collect::<Vec<_>>(), ["::shop::Unit"]);
}

#[test]
fn the_release_shows_in_the_base_classes() {
    let bases = [
        ("class Op { code verifier; } class Dialect { int emitAccessorPrefix; }", 14),
        ("class Op; class Dialect { int emitAccessorPrefix; }", 15),
        ("class Dialect { int useFoldAPI; } class TypeConstraint { string cppClassName; }", 16),
        ("class Property; class TypeConstraint { string cppClassName; }", 19),
        ("class Property; class TypeConstraint { string cppType; }", 22),
    ];
    for (text, version) in bases {
        let records = load(text);
        assert_eq!(Model::new(&records).unwrap().version(), version, "{text}");
        assert_eq!(Model::with_version(&records, Some(15)).unwrap().version(), 15);
        let error = Model::with_version(&records, Some(13)).unwrap_err();
        assert_eq!(error.to_string(), "error: tdr knows the rules of MLIR 14 to 24, not of 13");
    }
}

#[test]
fn predicates_combine_into_one_condition() {
    let conditions = [
        ("And<[]>", "true"),
        ("Or<[]>", "false"),
        ("And<[A]>", "(a($_self))"),
        ("And<[A, Or<[B, Neg<B>]>]>", "((a($_self))) && (((b)) || (!((b))))"),
        (r#"SubstLeaves<"x", "y", SubstLeaves<"$_self", "x.$_self", A>>"#, "(a(y.$_self))"),
        (r#"SubstLeaves<"b", "c", Concat<"b[", B, "]b">>"#, "c[(c)]c"),
    ];
    for (predicate, condition) in conditions {
        let records = with_base(&format!(
            r#"def A : CPred<"a($_self)">; def B : CPred<"b">;
               def op : T_Op<(ins Type<{predicate}>), (outs)>;"#
        ));
        let model = Model::new(&records).unwrap();
        let constraint = model.ops()[0].operands()[0].constraint();
        assert_eq!(constraint.condition().unwrap().as_deref(), Some(condition), "{predicate}");
    }
}

#[test]
fn bases_come_once_and_after_their_own() {
    let records = with_base(
        r#"def A : OpInterface<"A">; def B : OpInterface<"B", [A]>;
           def C : OpInterface<"C", [A]>; def D : OpInterface<"D", [B, C]>;"#,
    );
    let model = Model::new(&records).unwrap();
    let bases = model.interfaces().find(|it| it.name() == "D").unwrap().bases();
    assert_eq!(bases.iter().map(|it| it.name()).collect::<Vec<_>>(), ["A", "B", "C"]);
}

#[test]
fn records_that_refer_to_themselves_end_no_walk_badly() {
    let records = with_base(
        r#"def Loop : TraitList<[]> { let traits = [!cast<Trait>("Loop"), Commutative]; }
           def Own : Attr<Always> { let baseAttr = !cast<Attr>("Own"); }
           def op : T_Op<(ins Own:$a), (outs), [Loop]>;"#,
    );
    let model = Model::new(&records).unwrap();
    let op = &model.ops()[0];
    assert_eq!(
        op.traits().iter().map(|it| it.record().name()).collect::<Vec<_>>(),
        ["Commutative"]
    );
    assert_eq!(op.attributes()[0].constraint().base().as_written(), "Own");
}

#[test]
fn an_op_tells_its_class_traits_effects_and_builders() {
    let records = load("include \"model/class-traits.td\"");
    let model = Model::new(&records).unwrap();
    let load = model.op("t.load").unwrap();

    let last = load.cpp_traits().pop().unwrap();
    assert_eq!(last.cpp_name(), "::t::EffectInterface::Trait");
    let Cause::Effect(effect, part) = last.cause() else { panic!("{}", last.reason()) };
    assert_eq!((effect.cpp_class(), load.part_name(part)), ("::t::Read", "from"));
    assert_eq!(load.effects(), [(effect, Some(Part::Operand(0)))]);

    let first = &load.build_methods()[0];
    assert_eq!(first.result_types(), Some(ResultTypes::OneByOne));
    let parts: Vec<_> = first.parameters().iter().filter_map(|it| it.part).collect();
    assert_eq!(parts, [Part::Result(0), Part::Attribute(0), Part::Operand(0), Part::Operand(1)]);
}
