// A region may have any RegionConstraint, not only a Region.
// RUN: check
// RUN: gen op-defs | grep aisle
include "mlir/IR/OpBase.td"

def Shop_Dialect : Dialect { let name = "shop"; let cppNamespace = "::shop"; }
def OneAisle : RegionConstraint<SizedRegion<1>.predicate, "region with one aisle">;

def Shop_TourOp : Op<Shop_Dialect, "tour"> {
  let regions = (region OneAisle:$body);
}
