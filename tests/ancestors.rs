//! `Record::ancestors`, against what the evaluator puts into fields.

use tdr::{ArgumentValue, Limits, Loader, Record, Records};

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
        r#"class S<int n> : Keep<!shl(1, n), !subst("a", !toupper("b"), "aa"),
             !filter(i, [One, Item<n>], !gt(i.size, 1)), !cond(!lt(n, 3): true, true: false)>;
           def A : S<2>; def B : S<5>;"#,
        "class Sum<list<int> l> { int result = !foldl(0, l, sum, n, !add(sum, n)); }
         class S<int n> : Keep<Sum<!range(n)>.result>; def A : S<5>;",
        "class S : Item<1>, Keep<!add(size, 1)>; def A : S { let size = 7; }",
        r#"class S<string s> : Keep<0, "", !instances<Item>(), !exists<Item>(s)>;
           def A : S<"Two">; def Two : Item<2>; def B : S<"Two">;"#,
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
fn an_argument_that_fails_is_unknown_and_spoils_nothing_else() {
    let records = load(
        "class P<int a, int b>; class Q<int a, int b> : P<!add(a, 1), b>;
         class S<int n> : Q<!div(1, n), !sub(n, 1)>; def A : S<0>;",
    );
    let expected = ["S(n=0)", "Q(a=Unknown b=-1)", "P(a=Unknown b=-1)"];
    assert_eq!(lineage(records.def("A").unwrap()), expected);
}

#[test]
fn a_class_knows_the_arguments_that_do_not_depend_on_its_own() {
    let records = load(
        "class P<list<int> l>; class Q<int a, int b> : P<[a, !mul(b, 2)]>; class S<int n> : Q<n, 4>;",
    );
    assert_eq!(lineage(records.class("S").unwrap()), ["Q(a=Unknown b=4)", "P(l=[Unknown, 8])"]);
}

#[test]
fn asking_from_many_threads_makes_no_record() {
    let records = load(
        "class P<Item i, dag d, int size>; class S<int n> : P<Item<n>, (One n), Item<n>.size>;
         foreach n = 10...49 in def A#n : S<n>;",
    );
    let dump = || Vec::from_iter(records.defs_in_order().map(|def| def.to_string()));
    let before = dump();
    let ask = || {
        for n in 10..50 {
            let expected = format!(r#"P(i=Written("Item<{n}>") d=Written("(One {n})") size={n})"#);
            assert_eq!(lineage(records.def(&format!("A{n}")).unwrap())[1], expected);
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(ask))));
    assert_eq!(dump(), before);
    assert!(records.def("anonymous_0").is_none());
}

#[test]
fn endless_recursion_is_unknown_and_spoils_no_other_def() {
    let records = load(
        "class Down<int n> { int depth = !if(n, !add(Down<!sub(n, 1)>.depth, 1), 0); }
         class P<int depth>; class S<int n> : P<Down<n>.depth>; def A : S<-1>; def B : S<3>;",
    );
    assert_eq!(lineage(records.def("A").unwrap())[1], "P(depth=Unknown)");
    assert_eq!(lineage(records.def("B").unwrap())[1], "P(depth=3)");
}

#[test]
fn all_questions_together_stay_within_the_work_limit() {
    let text =
        "class P<int sum>; class S<int n> : P<!foldl(0, !range(!add(n, 500)), a, b, !add(a, b))>;
                foreach n = 0...499 in def A#n : S<n>;";
    let mut limits = Limits::default();
    limits.work = 1;
    let records = Loader::new().limits(limits).source("input.td", text).load("input.td").unwrap();
    let sum = |n: usize| lineage(records.def(&format!("A{n}")).unwrap()).remove(1);
    let sums = Vec::from_iter((0..500).map(sum));
    assert_eq!(
        [&sums[0], &sums[499], &sum(0)],
        ["P(sum=124750)", "P(sum=Unknown)", "P(sum=124750)"]
    );
}

#[test]
fn arguments_that_double_with_each_class_are_cut_off() {
    let mut text = "class C0<list<int> l>;".to_owned();
    for level in 1..=60 {
        text += &format!("class C{level}<list<int> l> : C{}<!listconcat(l, l)>;", level - 1);
    }
    let records = load(&(text + "def A : C60<[1]>; def B : C1<[2]>;"));
    let found = lineage(records.def("A").unwrap());
    assert_eq!([&found[1], &found[60]], ["C59(l=[1, 1])", "C0(l=Unknown)"]);
    assert_eq!(lineage(records.def("B").unwrap())[1], "C0(l=[2, 2])");
}

#[test]
fn the_name_of_a_record_that_no_field_needed_is_unknown() {
    let records =
        load("class S<string s>; class W<int n> : S<!cast<string>(Item<n>)>; def A : W<7>;");
    assert_eq!(lineage(records.def("A").unwrap())[1], "S(s=Unknown)");
}
