// RUN: tblgen -gen-pass-decls -name Shop -I . | grep #ifdef GEN_
// RUN: tblgen -gen-pass-capi-header -prefix Shop -I .
// RUN: tblgen -gen-pass-capi-impl -prefix Shop -I .
include "mlir/Pass/PassBase.td"

def Stocktake : Pass<"stocktake", "::mlir::ModuleOp"> {
  let summary = [{ Counts "stock" }];
  let dependentDialects = ["::town::DepotDialect"];
  let options = [
    Option<"limit", "limit", "int", "3", "Stop here", "::llvm::cl::Hidden">,
    ListOption<"aisles", "aisles", "unsigned", "Where to count">,
  ];
  let statistics = [Statistic<"counted", "num-counted", "Ops counted">];
}

def Sweep : Pass<"sweep"> { let constructor = "::town::makeSweep()"; }
