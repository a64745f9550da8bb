//! Ordinary input under `ulimit -v`.

use std::path::{Path, PathBuf};

use crate::{Folder, ODS_BASE, Run, assert_has, job};

fn confined(folder: &Folder, line: &str) -> Run {
    let mut command = folder.command(r#"sh -c 'ulimit -v 100000; exec "$@"' sh"#);
    let inner = folder.command(line);
    Run::of(command.arg(inner.get_program()).args(inner.get_args()))
}

/// Every command gives under the limit what it gives without.
fn all_commands_fit(includes: &Path, input: &Path) {
    let job = |generator| job(generator, input.to_str().unwrap(), &format!("{generator}.out"));
    let generators = ["op-decls", "op-defs", "julia", "print-records"];
    let manifest =
        format!("version = 1\ninclude = [{includes:?}]\n{}", generators.map(job).concat());
    let folder = Folder::new().with("tdr.toml", manifest);
    for command in [
        "tdr eval",
        "tdr check",
        "tdr ops",
        "tdr gen op-defs",
        "tdr-tblgen -gen-op-decls",
        "tdr-tblgen --dump-json",
    ] {
        let line = format!("{command} {input:?} -I {includes:?}");
        let (free, limited) = (folder.run(&line), confined(&folder, &line));
        assert_eq!((limited.status, limited.stderr), (Some(0), free.stderr), "{command}");
        assert!(limited.stdout == free.stdout, "{command}");
    }
    assert_has(&confined(&folder, "tdr build").stderr, "4 written, 0 unchanged, 0 failed");
    assert_has(&confined(&folder, "tdr build -j 8").stderr, "0 written, 4 unchanged, 0 failed");
}

#[test]
fn a_small_dialect_fits() {
    all_commands_fit(Path::new(ODS_BASE), &Path::new(ODS_BASE).join("shop.td"));
}

#[test]
#[ignore = "needs MLIR's own includes"]
fn the_gpu_dialect_fits() {
    let cache = || std::env::home_dir().unwrap_or_default().join(".cache/tdr-reference");
    let includes =
        std::env::var_os("TDR_REFERENCE").map_or_else(cache, PathBuf::from).join("22/include");
    all_commands_fit(&includes, &includes.join("mlir/Dialect/GPU/IR/GPUOps.td"));
}

#[test]
fn only_deep_input_asks_for_a_large_stack() {
    let deep = format!("def A {{ int x = {}1{}; }}", "!not(".repeat(2000), ")".repeat(2000));
    let folder = Folder::new().with("deep.td", deep);
    assert_eq!(confined(&folder, "tdr eval menu.td").success(), crate::MENU_RECORDS);
    assert_has(&folder.run("tdr eval deep.td").success(), "int x = 1;");
    let error = confined(&folder, "tdr eval deep.td --error-format short").failure(1);
    assert_has(&error, "deep.td:1:1: error: cannot get a stack of");
    assert_has(&error, "`ulimit -v` allows this process 97 MiB in all");
    // The main thread's stack cannot grow as far as `ulimit -s` says.
    let named = r#"ulimit -s 1000000; ulimit -v 100000; "$0" tblgen deep.td -o -"#;
    assert_has(&folder.shell(named).failure(1), "cannot get a stack of");
    let modest = "tdr eval deep.td --max-nesting 3000 --max-instantiation-depth 10";
    assert_has(&confined(&folder, modest).success(), "int x = 1;");
}
