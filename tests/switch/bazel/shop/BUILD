load("@llvm-project//mlir:tblgen.bzl", "gentbl_rule")

gentbl_rule(
    name = "enums",
    opts = ["-gen-enum-decls"],
    out = "enums.inc",
    tblgen = "@llvm-project//mlir:mlir-tblgen",
    td_file = "Empty.td",
)

gentbl_rule(name = "own", out = "own.inc", tblgen = "shop-tblgen", td_file = "Empty.td")
