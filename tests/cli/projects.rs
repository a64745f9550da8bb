//! `tdr check FOLDER`.

use super::{Folder, assert_has, job};

const BASE: &str = "#ifndef BASE\n#define BASE\nclass Item;\n#endif\n";

/// The first line of each diagnostic, with `/` in paths.
#[track_caller]
fn check(folder: &Folder, flags: &str, status: i32) -> Vec<String> {
    let said = folder.run(&format!("tdr check --error-format short {flags}")).failure(status);
    let heads = said.lines().filter(|line| line.contains("error: ") || line.contains("warning: "));
    heads.map(|line| line.replace('\\', "/")).collect()
}

#[track_caller]
fn assert_clean(folder: &Folder, flags: &str) {
    assert_eq!(check(folder, flags, 0), [""; 0]);
}

#[test]
fn a_fragment_is_checked_through_its_roots_and_its_fault_comes_once() {
    let root = "include \"base.td\"\ninclude \"parts/items.td\"";
    let folder = Folder::of(&[
        ("base.td", BASE),
        ("a.td", root),
        ("deep/b.td", root),
        ("parts/items.td", "def Pen : Item;"),
    ]);
    assert_clean(&folder, ".");
    let folder = folder.with("parts/items.td", "def Pen : Itme;");
    let error = "parts/items.td:1:11: error: class `Itme` is not defined";
    assert_eq!(check(&folder, ".", 1), [error]);
    assert_eq!(check(&folder, "a.td . deep", 1), [error]);
}

#[test]
fn each_of_two_projects_gets_its_own_include_folder() {
    let folder = Folder::of(&[
        ("one/api/shop/base.td", "class One;"),
        ("one/lib/ops.td", "include \"shop/base.td\"\ndef A : One;"),
        ("two/include/shop/base.td", "class Two;"),
        ("two/lib/ops.td", "include \"shop/base.td\"\ndef A : Two;"),
    ]);
    assert_clean(&folder, ".");
    assert_clean(&folder, "two/lib");
    let mut from_inside = folder.command("tdr check ../..");
    super::Run::of(from_inside.current_dir(folder.path("one/api"))).success();
}

#[test]
fn a_fragment_that_nothing_reads_is_a_warning_but_a_typo_is_an_error() {
    let folder = Folder::of(&[("base.td", BASE), ("loose.td", "def Pen : Item;")]);
    let warning = "loose.td:1:11: warning: this fragment is not checked, as no root includes it";
    assert_eq!(check(&folder, ".", 0), [format!("{warning} [unused-file]")]);
    check(&folder, ". --deny unused-file", 1);
    assert_clean(&folder, ". --exclude loose.td");
    let folder = folder.with("loose.td", "def Pen : Item;\ndef Ink : ;");
    assert_has(&check(&folder, ".", 1)[0], "loose.td:2:11: error: expected");
    for text in ["def Pen : Itme;", "include \"menu.td\"\ndef Pen : Item;"] {
        let folder = Folder::of(&[("base.td", BASE), ("loose.td", text)]);
        assert_has(&check(&folder, ".", 1)[0], "is not defined");
    }
}

#[test]
fn macros_come_from_flags_and_from_each_job() {
    let folder = Folder::of(&[
        ("main.td", "class Item;\n#ifdef BIG\ninclude \"big.td\"\n#endif\n"),
        ("big.td", "def Van : Item { int x = \"no\"; }"),
    ]);
    assert_has(&check(&folder, ".", 0)[0], "as a directive turns off every include of it");
    assert_has(&check(&folder, ". -D BIG", 1)[0], "big.td:1:");
    let job = job("print-records", "main.td", "out");
    let folder = folder.with("tdr.toml", format!("{job}{job}define = 'BIG'"));
    assert_eq!(check(&folder, ".", 1).len(), 1);
    let folder = folder.with("tdr.toml", "defines = 'BIG'");
    assert_eq!(check(&folder, ".", 1)[0], "tdr.toml:1:1: error: unknown key `defines`");
}

#[test]
fn compile_commands_name_roots_and_generated_includes() {
    let folder = Folder::of(&[
        (".git/HEAD", ""),
        (".gitignore", "/out/\n"),
        ("out/made/config.td", "class Made;"),
        ("out/junk.td", "junk"),
        ("src/main.td", "include \"config.td\"\ninclude \"part.td\""),
        ("src/part.td", "def A : Made;"),
        ("src/unbuilt.td", "include \"config.td\""),
    ]);
    assert_has(&check(&folder, ".", 1)[0], "cannot find the include `config.td`");
    let entry = |file: &str| {
        let [file, made] = [file, "out/made"].map(|it| folder.path(it).display().to_string());
        format!("--- !FileInfo:\r\n  filepath: \"{file}\"\r\n  includes: \";{made};\"\r\n")
    };
    let commands = entry("src/removed.td") + &entry("src/main.td");
    let with_part = commands.clone() + &entry("src/part.td");
    let folder = folder.with("out/tablegen_compile_commands.yml", commands);
    assert_clean(&folder, ".");
    assert_clean(&folder, "src");
    let folder = folder.with("out/tablegen_compile_commands.yml", with_part);
    assert_eq!(check(&folder, "src", 1), ["src/part.td:1:9: error: class `Made` is not defined"]);
    let folder = folder.with("out/tablegen_compile_commands.yml", "[{");
    assert_has(&check(&folder, ".", 1)[0], "commands.yml:1:1: warning: expected `--- !FileInfo:`");
}

#[test]
fn generator_expressions_in_compile_commands_are_evaluated() {
    let folder = Folder::of(&[
        ("api/config.td", "class Made;"),
        ("installed/config.td", "class Other;"),
        ("src/main.td", "include \"config.td\"\ndef A : Made;"),
    ]);
    let commands = |includes: &str| {
        format!("--- !FileInfo:\n  filepath: \"src/main.td\"\n  includes: \"src;{includes}\"\n")
    };
    for (includes, status) in [
        ("$<INSTALL_INTERFACE:x;installed;y>;$<BUILD_INTERFACE:none;api>", 0),
        ("$<BUILD_INTERFACE:$<$<BOOL:OFF>:installed>;$<$<CONFIG:Debug>:api>>", 0),
        // Only CMake knows these folders, so they are inferred.
        ("$<TARGET_PROPERTY:shop,INTERFACE_INCLUDE_DIRECTORIES>", 0),
        ("$<INSTALL_INTERFACE:api>", 1),
    ] {
        folder.write("tablegen_compile_commands.yml", commands(includes));
        assert_eq!(check(&folder, ".", status).len(), status as usize, "{includes}");
    }
}

#[test]
fn a_folder_that_does_not_exist_hides_no_file() {
    let folder = Folder::of(&[
        ("a.td", "class Item;\ninclude \"part.td\""),
        ("part.td", "include \"piece.td\""),
        ("piece.td", "def Pen : Item;"),
    ]);
    assert_clean(&folder, ". -I gone/..");
}

#[test]
fn each_of_many_roots_gets_a_hint_that_it_can_follow() {
    let folder = Folder::of(&[
        ("first/shadowed.td", ""),
        ("second/shadowed.td", "class Hidden;"),
        ("second/deep/items.td", "class Pen; class Ink;"),
        ("own/a.td", "def A : Pen;"),
        ("own/b.td", "def B : Hidden;"),
        ("own/c.td", "def C : Ink;"),
    ]);
    for paths in ["own", "own/a.td own/b.td own/c.td"] {
        let said = folder.run(&format!("tdr check {paths} -I first -I second")).failure(1);
        assert_eq!(said.matches("add `include \"deep/items.td\"`").count(), 2, "{said}");
        assert!(!said.contains("shadowed"), "{said}");
    }
}

#[test]
fn a_missing_include_is_a_slip_only_for_a_file_that_could_be_included() {
    let mut folder = Folder::of(&[("ShopOps.h", ""), ("ShopOp.td", "include \"ShopOps.td\"")]);
    assert!(!folder.run("tdr check ShopOp.td").failure(1).contains("did you mean"));
    for number in 0..200 {
        folder = folder.with(&format!("Middle{number}Part.td"), "");
    }
    let folder = folder.with("a.td", "include \"hTings.td\"\ninclude \"Thinsg.td\"");
    let said = folder.with("Things.td", "").run("tdr check a.td").failure(1);
    assert_eq!(said.matches("did you mean `Things.td`?").count(), 2, "{said}");
}

#[test]
fn ignored_files_are_left_out_unless_their_folder_is_named() {
    let folder = Folder::of(&[
        (".git/HEAD", ""),
        (".gitignore", "\u{feff}*.gen.td\r\n/src/old\r\nscratch/*\r\n/vendor\r\n"),
        ("src/.gitignore", "!kept.gen.td\n"),
        ("src/.hidden/a.td", "bad"),
        ("src/a.gen.td", "bad"),
        ("src/kept.gen.td", "bad"),
        ("src/old/a.td", "bad"),
        ("vendor/a.gen.td", "bad"),
        ("scratch/a.td", "bad"),
    ]);
    for (path, file) in
        [(".", "src/kept"), ("src", "src/kept"), ("vendor", "vendor/a"), ("scratch", "scratch/a")]
    {
        let found = check(&folder, path, 1);
        assert!(matches!(&found[..], [one] if one.starts_with(file)), "{found:?}");
    }
}

#[test]
fn a_missing_tree_is_one_fault() {
    let folder =
        Folder::of(&[("a.td", "include \"mlir/A.td\""), ("b.td", "include \"mlir/B.td\"")]);
    assert_eq!(check(&folder, ".", 1), ["a.td:1:9: error: cannot find the include `mlir/A.td`"]);
    let folder = folder.with("c.td", "include \"mlir/C.td\"").with("mlir/C.td", "");
    assert_eq!(check(&folder, ".", 1).len(), 2);
    std::fs::create_dir(folder.path("empty")).unwrap();
    assert_eq!(check(&folder, "empty", 1), ["error: there is no .td file in `empty`"]);
}

#[test]
fn a_circle_is_entered_where_it_works() {
    let folder = Folder::of(&[
        ("a.td", "#ifndef A\n#define A\ninclude \"b.td\"\nclass Early;\n#endif\n"),
        ("b.td", "#ifndef B\n#define B\ninclude \"a.td\"\ndef Late : Early;\n#endif\n"),
    ]);
    assert_clean(&folder, ".");
    assert_eq!(check(&folder.with("a.td", "include \"a.td\"").with("b.td", ""), ".", 1).len(), 1);
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_never_upwards() {
    let folder =
        Folder::of(&[("in/z/a.td", "bad"), ("beside/b.td", "bad"), ("unlinked.td", "bad")]);
    let links = [("z", "a"), (".", "loop"), ("..", "up"), ("../beside", "out")];
    for (target, link) in links {
        std::os::unix::fs::symlink(target, folder.path("in").join(link)).unwrap();
    }
    let found = check(&folder, "in", 1);
    let files = Vec::from_iter(found.iter().filter_map(|line| line.split(':').next()));
    assert_eq!(files, ["in/out/b.td", "in/z/a.td"]);
}

#[test]
fn classes_that_only_share_a_name_with_mlirs_are_not_judged() {
    assert_clean(&Folder::of(&[("a.td", "class Op { int summary = 1; } def Add : Op;")]), "a.td .");
}

#[test]
fn a_parser_in_a_hand_written_dialect_class_counts() {
    let dialect = "def ins; class Dialect { string name = \"shop\"; string cppNamespace = \"shop\";
        bit useDefaultTypePrinterParser = 0; }
        class TypeDef<Dialect d> { Dialect dialect = d; string cppClassName = \"Coin\";
        dag parameters = (ins); string cppBaseClassName = \"Type\";
        string mnemonic = \"coin\"; string typeName = \"shop.coin\"; }
        def Shop_Dialect : Dialect; def Coin : TypeDef<Shop_Dialect>;";
    let class = |name: &str, more: &str| {
        let namespace = format!("StringRef getDialectNamespace() {{ return \"{name}\"; }}");
        format!("class Any : Dialect {{\n  {namespace}\n  {more}\n}};\n")
    };
    let header = class("shop", "") + &class("other", "Type parseType();");
    let folder = Folder::of(&[("shop/shop.td", dialect), ("shop/shop.h", &header)]);
    assert_has(&check(&folder, "shop", 0)[0], "[missing-dialect-parser]");
    let folder = folder.with("shop/shop.h", class("shop", "Type parseType();"));
    assert_clean(&folder, "shop shop/shop.td");
}
