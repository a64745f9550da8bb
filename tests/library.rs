//! The public API, as a build script or a backend uses it.

use std::io;
use std::path::Path;

use tdr::ods::Model;
use tdr::{Dag, Diagnostic, Error, FileLookup, Loader, Record, Records};

const MENU: &str = r#"def with;
class Dish<int cost, string title = "dish"> {
  int price = cost;
  string label = title;
  string note = ?;
  bit hot = true;
  list<int> sizes = [1, 2];
  Dish side = ?;
  dag recipe = (with 2:$eggs, "salt");
}
def Soup : Dish<4>;
def Pie : Dish<7, "pie"> {
  let side = Soup;
  let note = "fresh";
}
defvar tax = 19;
"#;

fn load(text: &str) -> Result<Records, Error> {
    Loader::new().source("in.td", text).load("in.td")
}

fn line(diagnostic: &Diagnostic) -> usize {
    diagnostic.location().unwrap().line()
}

#[test]
fn fields_read_as_rust_types() -> Result<(), Error> {
    let records = load(MENU)?;
    let (pie, soup) = (records.def("Pie").unwrap(), records.def("Soup").unwrap());
    assert_eq!(pie.get::<i64>("price")?, 7);
    assert_eq!(pie.get::<&str>("label")?, "pie");
    assert!(pie.get::<bool>("hot")?);
    assert_eq!(pie.get::<Vec<i64>>("sizes")?, [1, 2]);
    assert_eq!(pie.get::<Record>("side")?, soup);
    assert_eq!(soup.get::<Option<String>>("note")?, None);
    let recipe: Dag = pie.get("recipe")?;
    assert_eq!(recipe.operator().as_def(), records.def("with"));
    let args: Vec<_> = recipe.args().map(|arg| (arg.name, arg.value.as_int())).collect();
    assert_eq!(args, [(Some("eggs"), Some(2)), (None, None)]);
    Ok(())
}

#[test]
fn a_wrong_type_is_an_error_where_the_field_was_set() {
    let records = load(MENU).unwrap();
    let error = records.def("Pie").unwrap().get::<i64>("note").unwrap_err();
    assert_eq!(error.message(), "field `note` of `Pie` is `\"fresh\"`, but an integer is needed");
    assert_eq!(line(&error), 14);
}

#[test]
fn a_missing_field_is_an_error_at_the_record() {
    let records = load(MENU).unwrap();
    let error = records.def("Pie").unwrap().get::<i64>("prise").unwrap_err();
    assert_eq!((error.message(), line(&error)), ("`Pie` has no field `prise`", 12));
    assert!(error.hints().any(|hint| hint.contains("`price`")));
}

#[test]
fn records_are_found_by_name_and_by_class() {
    let records = load(MENU).unwrap();
    assert_eq!(Vec::from_iter(records.defs_of("Dish").map(Record::name)), ["Pie", "Soup"]);
    assert_eq!(records.defs_of("Drink").count(), 0);
    assert_eq!((records.def("Dish"), records.class("Pie")), (None, None));
    assert_eq!(records.global("tax").unwrap().as_int(), Some(19));
}

#[test]
fn a_class_tells_its_template_arguments() {
    let records = load(MENU).unwrap();
    let args = records.class("Dish").unwrap().template_args();
    let args = args.map(|arg| format!("{} {} {:?}", arg.ty, arg.name, arg.default));
    assert_eq!(Vec::from_iter(args), ["int cost None", "string title Some(\"dish\")"]);
    assert_eq!(records.def("Pie").unwrap().template_args().len(), 0);
}

#[test]
fn bits_tell_the_fields_that_they_refer_to() {
    let records =
        load("def I { bits<3> rd; bit s; bits<5> Inst = { 1, ?, s, rd{2-1} }; }").unwrap();
    let encoding = records.def("I").unwrap().field("Inst").unwrap().value();
    assert_eq!(encoding.as_bits().unwrap(), [None, None, None, None, Some(true)]);
    let expected = [Some(("rd", 1)), Some(("rd", 2)), Some(("s", 0)), None, None];
    assert_eq!(encoding.bit_references().unwrap(), expected);
}

struct Archive;

impl FileLookup for Archive {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let is_base = path == Path::new("lib/base.td");
        is_base.then(|| b"class Base;".to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }
}

#[test]
fn files_come_from_memory_and_from_a_lookup_and_are_listed() {
    let records = Loader::new()
        .lookup(Archive)
        .include_dir("lib")
        .define("FULL")
        .source("in.td", "include \"base.td\"\n#ifdef FULL\ninclude \"more.td\"\n#endif\n")
        .source("more.td", "def More : Base;")
        .source("unused.td", "")
        .load("in.td")
        .unwrap();
    assert!(records.def("More").unwrap().is_a("Base"));
    assert_eq!(Vec::from_iter(records.files()), ["in.td", "lib/base.td", "more.td"].map(Path::new));
}

#[test]
fn a_lookup_replaces_the_disk() {
    let shop = concat!(env!("CARGO_MANIFEST_DIR"), "/td-corpus/ods/shop.td");
    let error = Loader::new().lookup(Archive).load(shop).unwrap_err();
    assert!(error.diagnostics()[0].message().contains("shop.td"), "{error}");
    let records = Loader::new().load(shop).unwrap();
    assert!(!Model::new(&records).unwrap().ops().is_empty());
}

#[test]
fn one_call_gives_records_and_ops() {
    let shop = concat!(env!("CARGO_MANIFEST_DIR"), "/td-corpus/ods/shop.td");
    let loaded =
        std::thread::spawn(move || Loader::new().load_model(shop)).join().unwrap().unwrap();
    let defs = loaded.records().defs_of("Op").map(Record::name);
    assert!(!loaded.ops().is_empty());
    assert!(loaded.ops().iter().map(|op| op.record().name()).eq(defs));

    let error = Loader::new().source("in.td", "def A : B;").load_model("in.td").unwrap_err();
    assert_eq!(error.diagnostics()[0].message(), "class `B` is not defined");
}

#[test]
fn one_error_holds_all_independent_faults() {
    let error = load("def A : Missing;\ndef B { int x = \"text\"; }").unwrap_err();
    assert_eq!(Vec::from_iter(error.diagnostics().iter().map(line)), [1, 2]);
}

#[test]
fn a_file_in_memory_is_suggested_as_an_include() {
    let loader = Loader::new().include_dir("lib").source("lib/menu/dishes.td", "class Dish;");
    let error = loader.source("in.td", "def Soup : Dish;").load("in.td").unwrap_err();
    let hints = Vec::from_iter(error.diagnostics()[0].hints());
    assert_eq!(hints, ["add `include \"menu/dishes.td\"`, which defines it"]);
}

#[test]
fn results_cross_threads() {
    fn shareable<T: Send + Sync>(value: T) -> T {
        value
    }
    let records = shareable(load(MENU)).unwrap();
    let (_, _, pie) = shareable((Loader::new(), Model::new(&records), records.def("Pie").unwrap()));
    let price = std::thread::scope(|scope| scope.spawn(|| pie.get::<i64>("price")).join());
    assert_eq!(price.unwrap(), Ok(7));
}

#[test]
fn a_named_argument_is_written_with_its_name() {
    let text = "class A<int a, int b = 0, int c = 0> { list<int> all = [a, b, c]; }
                def D { A x = A<1, c = 2>; }";
    let records = load(text).unwrap();
    assert_eq!(records.def("D").unwrap().get::<Record>("x").unwrap().as_written(), "A<1, c = 2>");
}

fn on_a_small_stack(work: fn()) {
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn deep_values_load_print_and_drop_on_a_small_stack() {
    on_a_small_stack(|| {
        let nested = |open: &str, core, close: &str| open.repeat(3000) + core + &close.repeat(3000);
        let (dag, ty) = (nested("(op ", "1", ")"), nested("list<", "int", ">"));
        let records = load(&format!("def op; def A {{ dag d = {dag}; {ty} l = []; }}")).unwrap();
        let deep = records.def("A").unwrap();
        assert_eq!(deep.field("d").unwrap().value().as_written(), dag);
        assert_eq!(deep.field("l").unwrap().ty().to_string(), ty);
        assert!(deep.to_string().contains(&dag));
        assert_eq!(line(&deep.get::<i64>("d").unwrap_err()), 1);
    });
}

#[test]
fn runaway_input_is_an_error_on_a_small_stack() {
    on_a_small_stack(|| {
        let endless = "class C<int n> { int x = C<!add(n, 1)>.x; } def D : C<0>;";
        let error = load(endless).unwrap_err();
        assert!(error.diagnostics()[0].message().contains("instantiation depth"));
    });
}

fn names<'r>(defs: impl Iterator<Item = Record<'r>>) -> Vec<&'r str> {
    defs.map(Record::name).collect()
}

#[test]
fn defs_come_in_the_order_of_their_definition() {
    let text =
        "class C<int n> { int x = n; } def Z; foreach i = [2, 1] in def M#i; def A { C c = C<1>; }";
    assert_eq!(names(load(text).unwrap().defs_in_order()), ["Z", "M2", "M1", "anonymous_0", "A"]);
}

#[test]
fn each_defm_has_its_own_defs() {
    let records = load(
        r#"class C<int n> { int x = n; string name = "N" # n; }
        multiclass M<int n> { def b { C c = C<n>; } foreach k = [0] in def a#k; }
        multiclass Nothing { if 0 then def x; }
        multiclass Child : M<5>;
        foreach i = [1, 10] in { defm R#i : M<i>; def Between#i; }
        defm R1 : Nothing;
        defm Twice : M<2>;
        multiclass Other { def c; }
        defm Twice : Other;
        if 0 then defm Never : Other;
        defm Heir : Child;
        foreach i = [77] in defm C<i>.name : Nothing;"#,
    )
    .unwrap();
    let made = |name| records.defm(name).map(|defm| names(defm.defs()));
    assert_eq!(made("R1").unwrap(), ["R1b", "R1a0"]);
    assert_eq!(made("R10").unwrap(), ["R10b", "R10a0"]);
    assert_eq!(made("Twice").unwrap(), ["Twiceb", "Twicea0", "Twicec"]);
    assert_eq!((made("Never"), made("M")), (None, None));
    assert_eq!(records.defm("R10").unwrap().location().text(), "R#i");
    assert_eq!(records.multiclass("M").unwrap().defs().len(), 8);
    assert_eq!(names(records.multiclass("Child").unwrap().defs()), ["Heirb", "Heira0"]);
    // LLVM never works out a name that no def uses, and so makes no `C<77>`.
    assert_eq!(records.defs_of("C").count(), 4);
}

#[test]
fn a_range_indexes_the_file_as_it_is_saved() {
    let text = "// é 🍲\ndef A;\n/* é */ def Soup # \n \"s\";\n";
    let crlf = text.replace('\n', "\r\n");
    type Encode = fn(&str) -> Vec<u8>;
    let encodings: [(&str, Encode); 5] = [
        ("", |text| text.into()),
        ("\u{feff}", |text| text.into()),
        ("\u{feff}", |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("\u{feff}", |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("", |text| text.chars().map(|latin_1| u8::try_from(latin_1).unwrap_or(b'?')).collect()),
    ];
    for (mark, encode) in encodings {
        for (text, name) in [(text, "Soup # \n \"s\""), (&crlf, "Soup # \r\n \"s\"")] {
            let saved = encode(&format!("{mark}{text}"));
            let records = Loader::new().source("in.td", saved.clone()).load("in.td").unwrap();
            let at = records.def("Soups").unwrap().location();
            assert_eq!((at.line(), at.column(), at.end_line(), at.end_column()), (3, 13, 4, 5));
            assert_eq!(at.text(), "Soup # \n \"s\"");
            assert_eq!(saved[at.byte_range()], encode(name));
        }
    }
}

#[test]
fn errors_name_no_flags() {
    let deep = "class C<int n> { int x = C<!add(n, 1)>.x; } def D : C<0>;";
    for text in ["include \"mlir/IR/OpBase.td\"", "include \"absent.td\"", deep] {
        let said = load(text).unwrap_err().to_string();
        assert!(!said.contains("`-") && !said.contains("MLIR"), "{said}");
    }
}

#[test]
fn one_thread_gives_the_same_records_and_errors() {
    let many = String::from_iter((0..2000).map(|n| format!("def D{n} : Dish<{n}>;\n")));
    for end in ["", "def Bad : Absent;"] {
        let [one, four] = [1, 4].map(|count| {
            let loader = Loader::new().threads(count.try_into().unwrap());
            let loaded = loader.source("in.td", format!("{MENU}{many}{end}")).load("in.td");
            loaded.map(|records| Vec::from_iter(records.defs().map(|def| def.to_string())))
        });
        assert_eq!(one.as_ref().map(Vec::len).ok(), end.is_empty().then_some(2003));
        assert_eq!(one, four);
    }
}

#[test]
fn comments_in_a_row_take_no_stack() {
    for comment in ["// a note\n", "/* a note */ "] {
        let text = comment.repeat(200_000) + "def Soup;\n";
        assert!(load(&text).unwrap().def("Soup").is_some());
        assert!(tdr::format("in.td", &text).unwrap().ends_with("def Soup;\n"));
    }
}
