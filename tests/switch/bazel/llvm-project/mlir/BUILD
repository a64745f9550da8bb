load(":tblgen.bzl", "gentbl_rule")

exports_files(["mlir-tblgen"])

gentbl_rule(name = "upstream", out = "upstream.inc", tblgen = ":mlir-tblgen", td_file = "Empty.td")
