//! `tdr eval --def` and `--class`.

use serde_json::json as value;

use crate::{Folder, assert_has, json};

const KITCHEN: &str = "\
class Spice<int h> { int heat = h; }
class Dish { int price = 1; Spice spice = Spice<3>; }
class Stew : Dish;
multiclass Sizes { def _large : Stew { let price = 9; } }
defm Goulash : Sizes;
def Bread : Dish;
";

fn kitchen() -> Folder {
    Folder::new().with("kitchen.td", KITCHEN)
}

#[test]
fn one_def_shows_where_its_parts_came_from() {
    let shown = kitchen().run("tdr eval kitchen.td --def Goulash_large").success();
    let expected = "\
def Goulash_large   kitchen.td:4
superclasses  Dish Stew
made by       multiclass Sizes, invoked at kitchen.td:5

int price = 9;           // kitchen.td:4
Spice spice = Spice<3>;  // kitchen.td:2, in Dish
";
    assert_eq!(shown, expected);
}

#[test]
fn one_def_as_json() {
    let shown = json(&kitchen().run("tdr eval kitchen.td --def Goulash_large --json").success());
    let place = |line, column| value!({"file": "kitchen.td", "line": line, "column": column});
    assert_eq!(shown["location"], place(4, 24));
    assert_eq!(shown["superclasses"], value!(["Dish", "Stew"]));
    assert_eq!(shown["defm_chain"], value!([{"multiclass": "Sizes", "location": place(5, 16)}]));
    let price = value!({
        "name": "price", "type": "int", "value": 9, "written": "9",
        "set_at": place(4, 44), "set_by": null,
    });
    assert_eq!(shown["fields"][0], price);
    assert_eq!(shown["fields"][1]["value"], value!({"def": "anonymous_0", "written": "Spice<3>"}));
    assert_eq!(shown["fields"][1]["set_by"], "Dish");
}

#[test]
fn a_class_keeps_only_its_defs() {
    let text = kitchen().run("tdr eval kitchen.td --class Dish").success();
    let defs: Vec<_> = text.lines().filter(|line| line.starts_with("def ")).collect();
    assert_eq!(defs, ["def Bread {\t// Dish", "def Goulash_large {\t// Dish Stew"]);

    let stews = json(&kitchen().run("tdr eval kitchen.td --class Stew --json").success());
    let names: Vec<_> =
        stews.as_object().unwrap().keys().filter(|key| !key.starts_with('!')).collect();
    assert_eq!(names, ["Goulash_large"]);
    assert_eq!(stews["Goulash_large"]["price"], 9);
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    for (flag, error, hint) in [
        ("--def Braed", "there is no record `Braed`", "did you mean `Bread`?"),
        ("--class Dsh", "there is no class `Dsh`", "did you mean `Dish`?"),
    ] {
        let errors = kitchen().run(&format!("tdr eval kitchen.td {flag}")).failure(1);
        assert_has(&errors, error);
        assert_has(&errors, hint);
    }
}

#[test]
fn a_multiclass_and_a_defm_list_what_they_make() {
    let more =
        "multiclass Meals { defm _hot : Sizes; }\ndefm Lunch : Meals;\nmulticlass Idle : Sizes;";
    let folder = Folder::new().with("k.td", format!("{KITCHEN}{more}"));
    let expected = "\
multiclass Sizes   k.td:4
makes 2 defs

Goulash_large    k.td:4  by Sizes at k.td:5
Lunch_hot_large  k.td:4  by Meals at k.td:8, Sizes at k.td:7
";
    assert_eq!(folder.run("tdr eval k.td --def Sizes").success(), expected);
    let idle = folder.run("tdr eval k.td --def Idle").success();
    assert_eq!(idle, "multiclass Idle   k.td:9\nmakes no defs\n");

    let place = |line, column| value!({"file": "k.td", "line": line, "column": column});
    let chain = value!([{"multiclass": "Sizes", "location": place(5, 16)}]);
    let defs = value!([{"name": "Goulash_large", "location": place(4, 24), "defm_chain": chain}]);
    assert_eq!(
        json(&folder.run("tdr eval k.td --def Goulash --json").success()),
        value!({"schema_version": 1, "kind": "defm", "name": "Goulash", "location": place(5, 6), "defs": defs})
    );
    assert_has(&folder.run("tdr eval k.td --def Lunsh").failure(1), "did you mean `Lunch`?");
}

#[test]
fn only_the_names() {
    let names = |flags| kitchen().run(&format!("tdr eval kitchen.td --names {flags}"));
    assert_eq!(names("--class Dish").success(), "Bread\nGoulash_large\n");
    assert_eq!(json(&names("--class Stew --json").success()), value!(["Goulash_large"]));
    assert_eq!(names("").success(), "Bread\nGoulash_large\nanonymous_0\n");
    assert_has(&names("--def Bread").failure(2), "cannot be used with");
}
