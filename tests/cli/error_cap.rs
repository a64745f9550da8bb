//! Errors in ops count against the same cap as those of evaluation.

use crate::{Folder, ODS_BASE};

const BAD_OPS: &str = r#"
    include "mlir/IR/OpBase.td"
    def D : Dialect { let name = "d"; }
    foreach i = 1...150 in
      def D_Op # i : Op<D, "op" # i> { let arguments = (ins I32:$a, I32:$a); }
"#;

fn errors_of(folder: &Folder, command: &str) -> String {
    let errors =
        folder.run(&format!("{command} ops.td -I {ODS_BASE:?} --error-format short")).failure(1);
    assert_eq!(errors.matches(": error: ").count(), 100, "{command}: {errors}");
    assert_eq!(errors.matches("stopping after").count(), 1, "{command}: {errors}");
    assert!(errors.ends_with("error: stopping after 100 errors\n"), "{command}: {errors}");
    errors
}

#[test]
fn every_command_stops_at_the_cap() {
    let folder = Folder::new().with("ops.td", BAD_OPS);
    for command in ["check", "ops", "gen op-decls", "gen julia", "gen op-doc"] {
        errors_of(&folder, &format!("tdr {command}"));
    }
}

#[test]
fn check_counts_both_kinds_together() {
    let unknown = String::from_iter((0..60).map(|i| format!("def : Absent{i};\n")));
    let folder = Folder::new().with("ops.td", format!("{BAD_OPS}{unknown}"));
    assert_eq!(errors_of(&folder, "tdr check").matches("is not defined").count(), 60);
}
