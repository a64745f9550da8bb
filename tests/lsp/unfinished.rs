//! A half-typed statement at the end of an included file, in the editor and in a batch run.

use serde_json::json;

use crate::client::Editor;

const SHOP: &str = "class Good { int price = 1; }
include \"Goods.td\"
include \"Library.td\"
def Tea : Drink;
def Last : Nope;";
const LIBRARY: &str = "class Drink : Good;\ndef Water : Drink;";

fn places(shop: &str, goods: &str) -> Vec<String> {
    let loader = tdr::Loader::new().source("Shop.td", shop).source("Goods.td", goods);
    let error = loader.source("Library.td", LIBRARY).load("Shop.td").unwrap_err();
    Vec::from_iter(error.diagnostics().iter().map(|it| it.location().unwrap().to_string()))
}

#[test]
fn the_error_stands_at_the_end_of_the_file_and_the_next_files_are_read() {
    let mut editor = Editor::on(&[("Shop.td", SHOP), ("Goods.td", ""), ("Library.td", LIBRARY)]);
    for typed in [
        "def",
        "def Milk",
        "def Milk :",
        "def Milk : Good",
        "def Milk : Good<",
        "def Milk : Good {",
        "def Milk : Good { let price =",
        "def Milk : Good { let price = 1;",
        "def Milk : Good { list<int> l = [1,",
        "defvar v = !add(1,",
        "defvar v = \"a\" #",
        "class C<int n",
        "let price = 2",
        "let price = 2 in {",
        "let price = 2 in { def Milk : Good;",
        "foreach i = [1] in {",
        "foreach i = [1] in",
        "multiclass M {",
        "multiclass M { def a : Good;",
        "defset list<Good> all = {",
        "if 1 then {",
        "if 1 then",
        "if 1 then def Milk; else",
    ] {
        let goods = format!("def Bread : Good;\n{typed}\n// The end.\n");
        let expected = [format!("Goods.td:2:{}", typed.len() + 1), "Shop.td:5:12".into()];
        assert_eq!(places(SHOP, &goods), expected, "{typed}");
        editor.open_with("Goods.td", &goods);
        editor.expect("Goods.td", &["but the file ends"]);
        let end = json!({ "line": 1, "character": typed.len() });
        assert_eq!(editor.diagnostics("Goods.td")[0]["range"]["start"], end, "{typed}");
    }
    assert!(editor.publications.iter().all(|(uri, _)| !uri.ends_with("Library.td")));
}

#[test]
fn text_that_is_never_closed_is_an_error_in_its_own_file() {
    for typed in ["/* a", "def Milk { code c = [{", "defvar v = \"a", "#ifdef A", "include"] {
        let found = places(SHOP, &format!("def Bread : Good;\n{typed}\n"));
        assert!(found[0].starts_with("Goods.td:2:"), "{typed}: {found:?}");
        assert!(found[1..].iter().all(|it| it == "Shop.td:5:12"), "{typed}: {found:?}");
    }
}

#[test]
fn the_file_that_broke_off_is_found_wherever_it_is_included() {
    for (shop, goods, place) in [
        ("let a = 1 in {\ninclude \"Goods.td\"\n}", "def Milk :", "Goods.td:1:11"),
        ("let a = 1 in {\ninclude \"Goods.td\"\n}", "if 1 then {", "Goods.td:1:12"),
        ("def A {\ninclude \"Goods.td\"\nint b; }", "int a = 1", "Goods.td:1:10"),
        ("class Good;\ndef A :\ninclude \"Library.td\"", "", "Shop.td:2:8"),
        ("class Good;\ndef A {\ninclude \"Library.td\"", "", "Shop.td:2:8"),
        ("if 1 then {\ninclude \"Goods.td\"", "def A;", "Shop.td:1:12"),
        // These statements are meant to go on in the other file, where the mistake is.
        ("include \"Goods.td\"\ndef A : ; }", "if 1 then {", "Shop.td:2:9"),
        ("if 1 then {\ninclude \"Goods.td\"\n}", "def A : ;", "Goods.td:1:9"),
    ] {
        assert_eq!(places(shop, goods), [place], "{shop} with {goods}");
    }
    let twice = "include \"Goods.td\"\ninclude \"Other.td\"\ndef A;";
    let loader = tdr::Loader::new().source("Goods.td", "if 1 then {").source("Other.td", "def B {");
    let error = loader.source("Shop.td", twice).load("Shop.td").unwrap_err();
    let found = error.diagnostics().iter().map(|it| it.location().unwrap().to_string());
    assert_eq!(Vec::from_iter(found), ["Goods.td:1:12", "Other.td:1:8"]);
}

#[test]
fn completion_works_at_the_end_of_a_fragment() {
    let mut editor = Editor::on(&[("Shop.td", SHOP), ("Goods.td", ""), ("Library.td", LIBRARY)]);
    editor.open_with("Goods.td", "def Milk : Good { let ");
    assert_eq!(editor.ask_at("completion", "Goods.td", "let |")["items"][0]["label"], "price");
}
