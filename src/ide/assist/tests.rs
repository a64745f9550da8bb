//! The cursor is at the mark `@c`, and what it should lead to at `@d`.

use pulldown_cmark::{Event, Parser};

use super::*;
use crate::ide::sample::Sample;

const MENU: &str = r#"
// What the kitchen makes.
// It has <b>a price</b>.
class Dish<int price, string label = "plain", // as on the card
           list<int> sizes = []> {
  // In cents.
  int cost = !mul(price, 100);
  string name = label;
  bit isHot = false;
}
class Soup<int p> : Dish<p> { let isHot = true; }
class Drink;
def Leek : Soup<4>;
def Tea : Drink;
multiclass Sizes<int base, int step = 1> { def _small : Dish<base>; def _large : Dish<!add(base, step)>; }
"#;

const DIALECT: &str = r#"include "mlir/TestPatterns.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
class Shop_Op<string name, list<Trait> traits = []> : Op<T_Dialect, name, traits>;
"#;

const PARTS: &str = "let arguments = (ins I32:$left, I32:$right, StrAttr:$note);
  let results = (outs I32:$sum);
  let regions = (region AnyRegion:$body);";

fn menu(text: &str) -> Sample {
    Sample::of(&format!("{MENU}{text}"))
}

fn dialect(text: &str) -> Sample {
    Sample::with_mlir(&[("a.td", &format!("{DIALECT}{text}"))])
}

fn with_format(format: &str) -> Sample {
    dialect(&format!("def Add : Shop_Op<\"add\"> {{\n  {PARTS}\n  let assemblyFormat = {format}"))
}

fn hovered(mut sample: Sample) -> String {
    let (path, offset) = sample.at('c');
    hover(&mut sample.workspace, &path, offset).map_or(String::new(), |hover| hover.markdown)
}

fn offered(mut sample: Sample) -> Vec<String> {
    let (path, offset) = sample.at('c');
    complete(&mut sample.workspace, &path, offset).items.into_iter().map(|it| it.label).collect()
}

/// The label, with the active parameter between stars.
fn signature(mut sample: Sample) -> String {
    let (path, offset) = sample.at('c');
    let Some(mut found) = signature_help(&mut sample.workspace, &path, offset) else {
        return String::new();
    };
    if let Some(active) = found.active.map(|active| &found.parameters[active]) {
        found.label.insert(active.end, '*');
        found.label.insert(active.start, '*');
    }
    found.label
}

#[track_caller]
fn leads_to_mark(mut sample: Sample) {
    let (path, offset) = sample.at('c');
    let found = dollar_definition(&mut sample.workspace, &path, offset);
    let found = found.map(|place| (place.path, place.range.start));
    assert_eq!(found, sample.marked('d').pop().map(|place| (place.path, place.range.start)));
}

#[track_caller]
fn has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

#[track_caller]
fn offers(sample: Sample, wanted: &str, unwanted: &str) {
    let labels = offered(sample);
    let is_offered = |word: &str| labels.iter().any(|label| label == word);
    assert!(wanted.split_whitespace().all(is_offered), "{labels:?}");
    assert!(!unwanted.split_whitespace().any(is_offered), "{labels:?}");
}

#[test]
fn a_class_shows_its_signature_and_comment() {
    let expected = "```tablegen\nclass Dish<int price, string label = \"plain\", list<int> sizes = []>\n```\n\n\
                    ```text\nWhat the kitchen makes.\nIt has <b>a price</b>.\n```";
    assert_eq!(hovered(menu("def Pie : @cDish<")), expected);
    assert_eq!(hovered(menu("def Pea : @cSoup<1>;")), "```tablegen\nclass Soup<int p> : Dish\n```");
}

#[test]
fn a_comment_belongs_to_one_name() {
    let comment =
        |text: &str| hovered(Sample::of(text)).split_once("```text\n").map(|it| it.1.to_owned());
    assert_eq!(comment("// Of A.\nclass A<int a> { int b = @ca; }"), None);
    assert_eq!(comment("// Far.\n\ndef @cA;"), None);
    assert_eq!(comment("// Section\n//===---===//\ndef @cA;"), None);
    assert_eq!(comment("def B; // Of B.\ndef @cA;"), None);
    assert_eq!(comment("class A<int b,\n  int @ca> // Of a.\n;").unwrap(), "Of a.\n```");
    assert_eq!(comment("/* One\n * two */\ndef @cA;").unwrap(), "One\ntwo\n```");
}

#[test]
fn a_field_shows_its_value_and_who_set_it() {
    let cost = hovered(menu("defvar a = Leek.@ccost;"));
    has(&cost, &["int cost = 400;", "Declared in class `Dish`, at a.td:7.", "In cents."]);
    let hot = hovered(menu("defvar a = Leek.@cisHot;"));
    has(&hot, &["bit isHot = 1;", "Set in class `Soup`, at a.td:11. Declared at a.td:9."]);
    let each =
        hovered(menu("foreach i = [1, 2] in def D#i : Dish<1> { let @ccost = !add(i, 5); }"));
    has(&each, &["D1.cost = 6\nD2.cost = 7"]);
}

#[test]
fn a_defm_shows_what_it_makes() {
    let made = hovered(menu("defm @cPie : Sizes<3>;"));
    has(
        &made,
        &["defm Pie : Sizes<3>", "Makes 2 defs.", "def Pie_small : Dish\ndef Pie_large : Dish"],
    );
}

#[test]
fn an_op_shows_what_mlir_concludes() {
    let text =
        format!("def @cAdd : Shop_Op<\"add\"> {{ {PARTS} let description = [{{ *Adds.* }}]; }}");
    has(
        &hovered(dialect(&text)),
        &["t.add   Add, a.td:5", "InferTypeOpInterface", "implied", "*Adds.*"],
    );
}

#[test]
fn operators_directives_and_dollar_names_are_explained() {
    has(&hovered(menu("defvar a = !@csize([1]);")), &["!size(value)"]);
    has(
        &hovered(with_format("\"attr@c-dict\"; }")),
        &["The attributes that the format does not name"],
    );
    has(&hovered(with_format("\"$@cnote\"; }")), &["// attribute\nStrAttr:$note"]);
    let pattern = |text: &str| hovered(dialect(&format!("def : Pat<{text}>;")));
    has(
        &pattern("(Tag $x, $n, $s), (Tag $x, @c$n, $s)"),
        &["// attribute of Tag\nI32Attr:$amount"],
    );
    has(&pattern("(Mix (either $a, $b)), (Keep @c$b)"), &["AnyType:$right"]);
    has(&pattern("(Keep (Pair:$p $a)), (Keep @c$p__1)"), &["I32:$first\nI32:$second"]);
}

#[test]
fn users_text_stays_text_and_is_bounded() {
    let text = "// ```\n// <i>\ndef @cA { string summary = \"*a* <b> [c](d)\"; string s = \"```\\n# e\"; }";
    let markdown = hovered(Sample::of(text));
    let shown = String::from_iter(Parser::new(&markdown).filter_map(|event| match event {
        Event::Text(text) => Some(text.into_string()),
        Event::Html(_) | Event::InlineHtml(_) => panic!("{markdown}"),
        _ => None,
    }));
    has(&shown, &["*a* <b> [c](d)", "```\n<i>", r#"string s = "```\n# e";"#]);

    let long = "é ".repeat(50_000);
    let large = [
        format!("// {long}\ndef @cA {{ string description = \"{long}\"; string s = \"{long}\"; }}"),
        "defvar @ca = !range(100000);".to_owned(),
        "multiclass M { foreach i = 1...5000 in def _#i; } defm @cA : M;".to_owned(),
    ];
    for text in large {
        assert!((100..30_000).contains(&hovered(Sample::of(&text)).len()));
    }
}

#[test]
fn an_op_too_large_to_write_out_is_shown_as_a_def() {
    let nested = |depth: usize| {
        let steps = (1..=depth).map(|n| format!("defvar t{n} = Two<[t{0}, t{0}]>;", n - 1));
        hovered(dialect(&format!(
            "class Two<list<Type> all> : Type<I32.predicate> {{ list<Type> both = all; }}
             defvar t0 = I32; {} def @cA : T_Op<(ins t{depth}:$a), (outs)>;",
            String::from_iter(steps)
        )))
    };
    has(&nested(1), &["a  Two<[I32, I32]>"]);
    has(&nested(40), &["def A : T_Op", "dag arguments = (ins Two<[Two<["]);
}

#[test]
fn names_are_offered_by_place_and_type() {
    offers(menu("def Pie : @c"), "Dish Soup Drink", "Leek Sizes def");
    assert_eq!(offered(menu("defm Pie : @c")), ["Sizes"]);
    assert_eq!(offered(menu("def Pie : Dish<1> { let is@c }")), ["isHot"]);
    offers(menu("def Pie : Dish<1> {\n  let @c\n}"), "cost name isHot", "Leek let");
    offers(menu("def Pie : Dish<1> {\n  let co@c\n  Drink with = Tea;\n}"), "cost", "name");
    offers(menu("def Pie : Dish<1> {\n  let @c\n  Drink with = Tea;\n}"), "cost name", "Tea");
    offers(menu("defvar a = Leek.@c"), "cost name isHot", "Leek");
    offers(menu("def Meal { list<Dish> all = [@c"), "Leek Soup", "Tea Drink");
    offers(menu("class Meal<int count, string day> { int n = @c }"), "count", "day Leek");
    offers(menu("def Pie : Dish<1> { let isHot = @c; }"), "true false", "name");
    offers(menu("def Meal { @c }"), "let defvar string Dish", "def Leek");
    offers(menu("def Pie; de@c"), "def defm defvar", "Dish");
    assert_eq!(offered(menu("defvar a = !listc@c")), ["!listconcat"]);
}

#[test]
fn a_name_of_another_type_is_offered_once_it_is_begun() {
    offers(menu("def Pie : Dish<@c"), "", "Leek");
    offers(menu("def Pie : Dish<Le@c"), "Leek", "");
}

#[test]
fn what_the_file_uses_most_comes_first() {
    let text = "def A : Soup<1>; def B : Soup<2>; def C : @c";
    assert_eq!(offered(menu(text)), ["Dish", "Soup", "Drink"]);
    assert_eq!(offered(menu(&format!("def Z : Soup<0>; {text}")))[0], "Soup");
    assert_eq!(offered(dialect("def : Pat<(Mix $a, $b), (@c"))[0], "Mix");
}

#[test]
fn nothing_is_offered_in_prose_or_for_a_new_name() {
    for text in ["// Le@c", "/* @c */", "defvar a = \"Le@c\";", "class @c", "defvar a = (Tea 1:$@c"]
    {
        assert_eq!(offered(menu(text)), [""; 0], "{text}");
    }
}

#[test]
fn arguments_that_are_not_given_yet_are_offered_by_name() {
    assert_eq!(offered(menu("def Pie : Dish<1, sizes = [], @c>;")), ["label = "]);
    assert!(offered(menu("def Pie : Dish<1, si@c")).contains(&"sizes = ".to_owned()));
}

#[test]
fn ods_tells_what_belongs_in_lists_and_dags() {
    offers(dialect("def A : Shop_Op<\"a\", [Pure, @c"), "Commutative AllTypesMatch", "I32 Keep Op");
    let body = |text: &str| dialect(&format!("def A : Shop_Op<\"a\"> {{\n  let {text}\n}}"));
    offers(body("arguments = (ins I32:$a, @c"), "I32 StrAttr Variadic Arg", "Pure AnyRegion");
    offers(body("results = (outs @c);"), "I32 Variadic", "StrAttr");
    assert_eq!(offered(body("builders = [OpBuilder<(ins @c")), ["CArg"]);
    let joined = "class A<list<Trait> more> : Shop_Op<\"a\", !listconcat(more, [@c";
    offers(dialect("def A : Shop_Op<\"a\", !if(true, [@c"), "Commutative", "I32");
    offers(dialect(joined), "Commutative", "I32 more");
    assert_eq!(offered(body("regions = (@c);"))[0], "region");
    offers(dialect("def : Pat<(Keep $a), (@c"), "Keep Mix replaceWithValue", "Pure");
    assert_eq!(offered(dialect("def : Pat<(Mix:$all $a, $_), (Keep $@c")), ["$all", "$a"]);
    let tied =
        format!("def A : Shop_Op<\"a\", [AllTypesMatch<[\"left\", \"su@c\"]>]> {{ {PARTS} }}");
    assert_eq!(offered(dialect(&tied)), ["sum"]);
}

#[test]
fn a_format_is_offered_what_may_stand_there() {
    for end in ["\"; }", "\"\n}", "", "\n}\ndef Next;"] {
        let variables = offered(with_format(&format!("\"$left `,` $@c{end}")));
        assert_eq!(variables, ["$right", "$note", "$body", "$left"], "{end}");
    }
    let typed = offered(with_format("[{ $left type($left) type(@c) }]; }"));
    assert_eq!(typed, ["$right", "$sum", "operands", "results", "$left"]);
    assert_eq!(offered(with_format("\"attr-d@c\"; }")), ["attr-dict", "attr-dict-with-keyword"]);
    offers(with_format("\"attr-dict (@c\"; }"), "$note custom type", "$sum ref results");
    offers(with_format("\"custom<Two>($left, @c)\"; }"), "ref type $right", "oilist");
    assert_eq!(offered(with_format("\"enum(@c)\"; }")), ["$note"]);
    offers(with_format("\"oilist<`,`>(`a` @c)\"; }"), "$note enum custom", "ref results");
    offers(with_format(r#""custom<Two>(\"code\", $@c)"; }"#), "$left", "");
    assert_eq!(offered(with_format("\"`a@c`\"; }")), [""; 0]);

    let of_type =
        "def Box : TypeDef<T_Dialect, \"Box\"> {\n let parameters = (ins \"int\":$width);";
    offers(
        dialect(&format!("{of_type} let assemblyFormat = \"@c\"; }}")),
        "$width struct",
        "attr-dict",
    );
    offers(
        dialect(
            "def A : NoSuchClass { let arguments = (ins I32:$a); let assemblyFormat = \"@c\"; }",
        ),
        "$a",
        "",
    );
}

#[test]
fn includes_are_offered_folder_by_folder() {
    offers(dialect("include \"@c"), "mlir/ shop.td", "a.td");
    assert_eq!(offered(dialect("include \"mlir/IR/Op@c\"")), ["OpBase.td"]);
}

#[test]
fn the_innermost_call_shows_its_signature() {
    let dish = |text: &str| signature(menu(&format!("def Pie : Dish<{text}")));
    assert_eq!(dish("@c"), "Dish<*int price*, string label = \"plain\", list<int> sizes = []>");
    has(&dish("!add(1, 2), \"a, @cb\">;"), &["*string label = \"plain\"*"]);
    has(&dish("1, sizes = [1, @c"), &["*list<int> sizes = []*"]);
    assert_eq!(dish("!add(1, 2, @c"), "!add(a, *b...*)");
    assert_eq!(dish("!cast<int>(@c"), "!cast<T>(*value*)");
    assert_eq!(dish("1>@c;"), "");
    assert_eq!(signature(menu("defm Pie : Sizes<1, @c")), "Sizes<int base, *int step = 1*>");
    let tag = signature(dialect("def : Pat<(Tag $a, @c"));
    assert_eq!(tag, "(Tag AnyType:$item, *I32Attr:$amount*, StrAttr:$note)");
}

#[test]
fn hints_stand_only_where_the_text_is_mute() {
    let hinted = |text: &str| {
        let (mut sample, mut text) = (menu(text), text.to_owned());
        let (path, range) = (sample.path("a.td"), MENU.len()..MENU.len() + text.len());
        for hint in inlay_hints(&mut sample.workspace, &path, range).iter().rev() {
            text.insert_str(hint.offset - MENU.len(), &format!("«{}»", hint.label));
        }
        text
    };
    for expected in [
        "def Pie : Dish<«price =»3, \"sweet\", «sizes =»[]>; def Pea : Soup<2>;",
        "def Pie : Dish</*price=*/3, sizes = []>;",
        "defvar a = 2; defvar b = !add(a, 1);«= 3» defm Pie : Sizes<a, b>;«2 defs»",
        "def Pie : Soup<1> { let name = Leek.name # \"er\";«= \"plainer\"» }",
        "foreach i = [1, 2] in { defvar b = !add(i, 1); def D#i { int c = !add(b, 1); } }",
    ] {
        assert_eq!(hinted(&String::from_iter(expected.split(['«', '»']).step_by(2))), expected);
    }
}

#[test]
fn a_name_in_a_format_leads_to_its_dag() {
    let format = "let assemblyFormat = \"`é` $@cb attr-dict\";";
    for text in [
        format!(
            "def A : Shop_Op<\"a\"> {{ let builders = [OpBuilder<(ins \"int\":$b)>]; {format} let arguments = (ins I32:@d$b); }}"
        ),
        format!("def A : T_Op<(ins I32:$a, I32:@d$b), (outs)> {{ {format} }}"),
        format!("class Base : T_Op<(ins I32:@d$b), (outs)>; def A : Base {{ {format} }}"),
        format!(
            "class Base : Shop_Op<\"a\"> {{ {format} }} def A : Base {{ let arguments = (ins I32:@d$b); }}"
        ),
        format!(
            "defvar more = (ins I32:@d$b); def A : Shop_Op<\"a\"> {{ let arguments = !con((ins I32:$a), more); {format} }}"
        ),
        format!(
            "def Clause {{ dag args = (ins I32:@d$b); }} def A : T_Op<Clause.args, (outs)> {{ {format} }}"
        ),
        format!(
            "def Box : TypeDef<T_Dialect, \"Box\"> {{ let parameters = (ins \"int\":@d$b); {format} }}"
        ),
        format!("def A : T_Op<(ins I32:$a), (outs)> {{ {format} }}"),
        "def A : T_Op<(ins I32:$a), (outs I32:@d$b), [AllTypesMatch<[\"a\", \"@cb\"]>]>;"
            .to_owned(),
    ] {
        println!("{text}");
        leads_to_mark(dialect(&text));
    }
}

#[test]
fn a_name_in_a_pattern_leads_to_where_it_is_bound() {
    for text in [
        "def : Pat<(Keep $b), (Keep $b)>; def : Pat<(Mix $a, @d$b), (Keep @c$b)>;",
        "def : Pat<(Mix @d$a, $a), (Keep $a), [(Unused:@c$a)]>;",
        "def : Pattern<(Keep $a), [(Pair:@d$p $a), (Keep @c$p__1)]>;",
        "def : Pat<(Mix @d$a, $b), (Mix $b, @c$a",
    ] {
        leads_to_mark(dialect(text));
    }
}

#[test]
fn every_offset_of_every_cut_gets_an_answer_within_the_text() {
    let whole = "include \"é.td\"\nclass Op<string aFormat = \"\"> { dag arguments = ?; } // ü\ndef i;\n\
                 def A : Op<\"$a `→` t(\"> { let arguments = (i 1:$a, [{ $a 𝄞 }]); } é /* ß */\n\
                 defvar b = !if(A.x, {1}, (A:$c $c));";
    let mut sample = Sample::of("");
    let (path, workspace) = (sample.path("a.td"), &mut sample.workspace);
    for (cut, _) in whole.char_indices() {
        let (head, tail) = whole.split_at(cut);
        for (text, offsets) in
            [(head, cut.saturating_sub(1)..cut + 2), (tail, 0..2), (whole, cut..cut + 2)]
        {
            workspace.set_text(&path, text);
            for hint in inlay_hints(workspace, &path, 0..text.len() + 1) {
                assert!(text.is_char_boundary(hint.offset));
            }
            for offset in offsets {
                let found = complete(workspace, &path, offset);
                assert!(found.items.is_empty() || text.get(found.replaces).is_some());
                assert!(
                    hover(workspace, &path, offset).is_none_or(|it| text.get(it.range).is_some())
                );
                let found = dollar_definition(workspace, &path, offset);
                assert!(found.is_none_or(|place| text.get(place.range).is_some()));
                let found = signature_help(workspace, &path, offset);
                assert!(found.is_none_or(|it| it.active.is_none_or(|at| at < it.parameters.len())));
            }
        }
    }
}

#[test]
fn a_def_shows_first_what_it_decides_itself() {
    let fields = String::from_iter((0..40).map(|index| format!("int f{index} = 1; ")));
    let text = format!(
        "class Base<int n> {{ {fields} bits<4> code4 = n; string s = \"s\"; }}
         class Near<int n> : Base<n> {{ let f38 = 2; }}
         let f39 = 3 in def @cD : Near<5> {{ let s = \"\"; }}"
    );
    let expected =
        "int f39 = 3;\nstring s = \"\";\nbits<4> code4 = 0b0101;\nint f38 = 2;\nint f0 = 1;";
    has(&hovered(Sample::of(&text)), &[&format!("```tablegen\n{expected}")]);
}

#[test]
fn a_field_tells_its_story() {
    has(
        &hovered(menu("defvar v = Leek.@ccost;")),
        &["cost = !mul(price, 100)", "price = 4", "by def Leek"],
    );
    has(&hovered(menu("defvar v = Leek.@cisHot;")), &["overrides", "isHot = false"]);
}

#[test]
fn a_cast_leads_to_the_defs_that_it_may_name() {
    for (text, shown) in [
        ("defvar v = !cast<Dish>(\"@cPea\"); def Late;", "def Pea : Soup"),
        ("class C<string s> { bit b = !exists<Dish>(\"@cP\" # s # \"a\"); }", "def Pea : Soup"),
    ] {
        let text = format!("def @dPea : Soup<1>; def Pita : Drink; def Pie : Soup<2>; {text}");
        let mut sample = menu(&text);
        let (path, offset) = sample.at('c');
        assert_eq!(cast_definitions(&mut sample.workspace, &path, offset), sample.marked('d'));
        has(&hovered(sample), &[shown]);
    }
    let sizes = "defm A : Sizes<1>; defm B : Sizes<2>; class C<string s> { Dish d = !cast<Dish>(s # \"@c_small\"); }";
    has(&hovered(menu(sizes)), &["fits 2 defs", "def A_small", "def B_small"]);
    assert_eq!(hovered(menu("defvar v = !cast<string>(\"@cLeek\");")), "");
}

#[test]
fn names_that_are_not_included_come_last_with_their_files() {
    let offered = |typed: &str| {
        let mut sample = Sample::new(&[
            ("a.td", &format!("include \"base.td\"\n{typed}")),
            ("base.td", "class Soup; def Soupy;"),
            ("more.td", "class Hot_Soup; def Soup2; def Soupy; multiclass Soups { def Soup3; }"),
            ("above.td", "include \"a.td\"\n#ifdef X\nclass Soup4;\n#endif\n"),
        ]);
        let (path, offset) = sample.at('c');
        let items = complete(&mut sample.workspace, &path, offset + "Sou".len()).items.into_iter();
        Vec::from_iter(items.map(|it| format!("{} {}", it.label, it.include.unwrap_or_default())))
    };
    assert_eq!(offered("def X : @cSou"), ["Soup ", "Hot_Soup more.td"]);
    assert_eq!(offered("defm X : @cSou"), ["Soups more.td"]);
    assert_eq!(
        offered("defvar x = @cSou"),
        ["Soupy ", "Soup ", "Soup2 more.td", "Hot_Soup more.td"]
    );
}

#[test]
fn the_methods_of_an_interface_are_offered() {
    let sample = |list: &str| {
        dialect(&format!(
            r#"def Priced : OpInterface<"Priced"> {{ let methods = [
                 InterfaceMethod<"", "int", "getPrice">,
                 InterfaceMethod<"", "int", "getTax", (ins), "", "return 0;">,
                 InterfaceMethod<"", "int", "getTip", (ins), "", "return 0;">]; }}
               def A : Shop_Op<"a", [DeclareOpInterfaceMethods<Priced, {list}"#
        ))
    };
    assert_eq!(offered(sample("[\"@c\"]>]>;")), ["getTax", "getTip", "getPrice"]);
    assert_eq!(offered(sample("[\"getTax\", \"@c")), ["getTip", "getPrice"]);
}
