//! Which MLIRs and which files are read.

use super::{UPGRADE, shop};
use crate::{Folder, assert_has, utf16};

const USES_OLD_NAME: &str = "include \"mlir/IR/Extras.td\"\ndefvar whole = AnyWholeNumber;\n";

#[track_caller]
fn assert_breaks(folder: &Folder, line: &str) {
    let run = folder.run(line);
    assert_has(&run.stdout, ": 1 break in 1 place\n");
    assert_eq!(run.status, Some(1));
}

#[test]
fn a_side_is_an_installation_a_checkout_or_a_fetched_release() {
    let folder = shop(&[("Shop.td", USES_OLD_NAME)])
        .with_mlir("prefix/include", false)
        .with_mlir("llvm-project/mlir/include", true)
        .with_mlir("home/fetched/0123456789-llvmorg-22.1.2/mlir/include", true)
        .with_mlir("home/fetched/abcdef0123-llvmorg-22.1.10/mlir/include", false)
        .with_mlir("home/fetched/fedcba9876-main/mlir/include", true);
    for sides in [
        "prefix --to llvm-project",
        "old/mlir --to llvm-project/mlir",
        "22 --to main",
        "abcdef01 --to 22.1.2",
    ] {
        assert_breaks(&folder, &format!("tdr upgrade shop --from {sides}"));
    }
    let error = |sides| folder.run(&format!("tdr upgrade {sides}")).failure(2);
    assert_has(&error("shop --from 22 --to 23"), "get it with `tdr fetch 23`");
    assert_has(&error("shop --from 22 --to shop"), "`shop` has no `mlir/IR/OpBase.td`");
    assert_has(&error("shop --from ./none --to new"), "there is no folder `./none`");
    assert_has(&error("none --from old --to new"), "there is no folder `none`");
}

#[test]
fn no_other_mlir_takes_the_place_of_a_side() {
    for other_is_new in [false, true] {
        let folder = shop(&[("Shop.td", USES_OLD_NAME), ("tdr.toml", "include = ['../other']\n")])
            .with_mlir("other", other_is_new)
            .with_mlir("shop/llvm/mlir/include", other_is_new)
            .with_mlir("shop/llvm/build", other_is_new)
            .with_mlir("home/fetched/0123456789-main", other_is_new)
            .with("home/fetched/in-use", "0123456789-main\n")
            .with_mlir(".", other_is_new);
        assert_breaks(&folder, &format!("{UPGRADE} -I other"));
    }
    let folder = shop(&[("Shop.td", "include \"mlir/IR/Gone.td\"\ninclude \"Lib.td\"\n")])
        .with("old/mlir/IR/Gone.td", "class Gone;")
        .with("old/Lib.td", "");
    let output = folder.command(UPGRADE).env("TDR_INCLUDE", "old").output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert_has(&report, "mlir/IR/Gone.td");
    assert_has(&report, "1 break in 1 place");
}

#[test]
fn ignored_hidden_and_excluded_files_are_not_searched() {
    let unseen = ["build/a.mlir", ".cache/a.mlir", "vendor/a.mlir", "a.txt"];
    let folder = shop(&unseen.map(|name| (name, "till.void\n")))
        .with("shop/.gitignore", "build/\n")
        .with("shop/saved.mlir", utf16("// till.void\r\n\r\ntill.void\r\n"));
    let line = format!("{UPGRADE} --exclude vendor");
    assert_breaks(&folder, &line);
    assert_has(&folder.run(&line).stdout, "saved.mlir:3:1");
    assert_has(&folder.run(&format!("{UPGRADE} --exclude vendors")).failure(1), "names nothing");
}

#[test]
fn a_folder_without_sources_is_refused() {
    let error = shop(&[("README", "")]).run(UPGRADE).failure(1);
    assert_has(&error, "there is no .td, C++, Python, Julia or .mlir file in");
}

#[test]
fn a_dialect_that_does_not_evaluate_is_noted_only_if_it_is_used() {
    let report = |text| shop(&[("a.mlir", text)]).run(UPGRADE).success();
    assert_eq!(report("till.keep"), "old -> new: no break found\n");
    assert_has(&report("unused.op"), "is not compared");
}
