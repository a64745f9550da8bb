//! `Record::ancestors`, against what the evaluator puts into fields.

use tdr::{ArgumentValue, Loader, Record, Records};

/// `Keep` has a field for each of its arguments.
const BASE: &str = r#"
    class Item<int n> { int size = n; }
    def One : Item<1>;
    class Keep<int n, string s = "n" # n, list<Item> l = [], bit b = false> {
      int kept_n = n; string kept_s = s; list<Item> kept_l = l; bit kept_b = b;
    }
"#;

fn load(text: &str) -> Records {
    Loader::new().source("input.td", format!("{BASE}{text}")).load("input.td").unwrap()
}

fn written(value: &ArgumentValue) -> String {
    match value {
        ArgumentValue::Bit(bit) => u8::from(*bit).to_string(),
        ArgumentValue::Int(number) => number.to_string(),
        ArgumentValue::Text(text) => format!("{text:?}"),
        ArgumentValue::Def(def) => def.as_written(),
        ArgumentValue::List(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(written)).join(", "))
        }
        other => format!("{other:?}"),
    }
}

fn lineage(record: Record) -> Vec<String> {
    let spell = |(name, value): &(&str, _)| format!("{name}={}", written(value));
    let all = record.ancestors().into_iter().map(|it| {
        format!("{}({})", it.class.name(), Vec::from_iter(it.arguments.iter().map(spell)).join(" "))
    });
    all.collect()
}

#[test]
fn arguments_are_those_that_the_evaluator_passed() {
    let inputs = [
        "def A : Keep<3>;",
        r#"def A : Keep<b = true, n = 3>; defvar v = Keep<l = [One], n = 4>;"#,
        r#"class S<int w> : Keep<w, w # "-bit", [Item<w>, One]>; def A : S<8>; defvar v = S<9>;"#,
        "class S<list<int> ws> : Keep<0, !interleave(ws, \"/\"), !foreach(w, ws, Item<w>)>;
         class T<int w> : S<!listconcat([1], [w])>; def A : T<2>;",
        r#"class S<Item i, string s = ""> : Keep<i.size, !if(!empty(s), "none", s), [i], !eq(s, "x")>;
           def A : S<One>; def B : S<Item<2>, "x">;"#,
        r#"class S<string s> : Keep<0, NAME, [!cast<Item>(s)]>; def A : S<"One">;"#,
        "foreach i = [1, 2] in foreach j = [3, 4] in def A#i#j : Keep<i, \"j\" # j>;",
        "multiclass M<int m, int d = m> { foreach i = [m, 7] in def _#i : Keep<i, NAME # d>; }
         multiclass N<int m> : M<m, 5> { defm _in : M<m>; }
         foreach i = [1, 2] in defm A#i : N<i>;",
        "multiclass M<list<int> l> { foreach i = l in if !ne(i, 2) then def _#i : Keep<i>; }
         defm A : M<[1, 2, 3]>;",
        "multiclass M { def _a; def _b; } foreach i = [1, 2] in defm A#i : M, Keep<i>;",
    ];
    for text in inputs {
        let records = load(text);
        assert!(records.defs_of("Keep").next().is_some(), "{text}");
        for def in records.defs_of("Keep") {
            let keep = def.ancestors().into_iter().find(|it| it.class.name() == "Keep").unwrap();
            assert_eq!(keep.arguments.len(), 4);
            for (name, value) in &keep.arguments {
                let field = def.field(&format!("kept_{name}")).unwrap().value().as_written();
                assert_eq!(written(value), field, "`{name}` of {def:?} in {text}");
            }
        }
    }
}

#[test]
fn classes_come_depth_first() {
    let records =
        load("class L<int n> : Item<n>; class R<dag d, int u>; def A : L<2>, R<(One), ?>;");
    let expected = ["L(n=2)", "Item(n=2)", "R(d=Other((One)) u=Unset)"];
    assert_eq!(lineage(records.def("A").unwrap()), expected);
}

#[test]
fn what_is_not_followed_is_unknown_and_spoils_nothing_else() {
    let records =
        load("class P<int a, list<int> b>; class S<int n> : P<n, [!mul(n, 2), n]>; def A : S<4>;");
    assert_eq!(lineage(records.def("A").unwrap()), ["S(n=4)", "P(a=4 b=[Unknown, 4])"]);
}

#[test]
fn arguments_that_double_with_each_class_are_cut_off() {
    let mut text = "class C0<list<int> l>;".to_owned();
    for level in 1..=60 {
        text += &format!("class C{level}<list<int> l> : C{}<!listconcat(l, l)>;", level - 1);
    }
    let records = load(&(text + "def A : C60<[1]>;"));
    let found = lineage(records.def("A").unwrap());
    assert_eq!([&found[1], &found[60]], ["C59(l=[1, 1])", "C0(l=Unknown)"]);
}
