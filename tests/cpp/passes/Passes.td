include "mlir/Pass/PassBase.td"

def Stocktake : Pass<"stocktake", "::mlir::ModuleOp"> {
  let summary = "Counts the stock";
  let description = "Prints its options.";
  let dependentDialects = ["::town::DepotDialect"];
  let options = [
    Option<"limit", "limit", "int", "3", "Stop here">,
    Option<"clerk", "clerk", "std::string", "", "Who counts", "::llvm::cl::ValueRequired">,
    ListOption<"aisles", "aisles", "unsigned", "Where to count">,
  ];
  let statistics = [Statistic<"counted", "num-counted", "Ops counted">];
}

def Sweep : Pass<"sweep"> {
#ifdef SINCE_22
  let summary = [{
    Sweeps up
  }];
#else
  let summary = [{Sweeps" "up }];
#endif
}

def Reprice : InterfacePass<"reprice", "::mlir::SymbolOpInterface"> {
  let constructor = "::town::makeReprice()";
#ifdef SINCE_22
  let options = [Option<"by", "by", "int", "1", [{How much,
    in \"cents\"}]>];
#else
  let options = [Option<"by", "by", "int", "1", [{How much,\nin \"cents\"}]>];
#endif
}
