// Names that are keywords, generator locals or not identifiers in a target language.
// RUN: ops
// RUN: check
// RUN: gen julia
include "mlir/IR/OpBase.td"
def Shop_Dialect : Dialect { let name = "shop"; let cppNamespace = "::shop"; }
def Shop_ScanOp : Op<Shop_Dialect, "3d-scan.fast"> {
  let arguments = (ins I32:$loc, I32:$lambda, OptionalAttr<I32Attr>:$end);
  let results = (outs I32:$results);
}
def Shop_restock : Op<Shop_Dialect, "restock">;
