// The inference interfaces of the miniature ODS base. Including this file turns inference on.
#ifndef MINI_INFER_TYPE_OP_INTERFACE
#define MINI_INFER_TYPE_OP_INTERFACE

include "mlir/IR/OpBase.td"

def SameOperandsAndResultType : NativeOpTrait<"SameOperandsAndResultType">;

let cppNamespace = "::mlir" in {
  def InferTypeOpInterface : OpInterface<"InferTypeOpInterface"> {
    let methods = [
      StaticInterfaceMethod<"Works out the result types of an op that is yet to be built.",
        "::llvm::LogicalResult", "inferReturnTypes",
        (ins "::mlir::MLIRContext *":$context, "::std::optional<::mlir::Location>":$location,
             "::mlir::ValueRange":$operands, "::mlir::DictionaryAttr":$attributes,
             "::mlir::OpaqueProperties":$properties, "::mlir::RegionRange":$regions,
             "::llvm::SmallVectorImpl<::mlir::Type>&":$inferredReturnTypes)>,
      StaticInterfaceMethod<"Whether given types may stand in for inferred ones.",
        "bool", "isCompatibleReturnTypes", (ins "::mlir::TypeRange":$lhs, "::mlir::TypeRange":$rhs),
        "", "return lhs == rhs;">
    ];
  }

  def InferShapedTypeOpInterface : OpInterface<"InferShapedTypeOpInterface"> {
    let methods = [
      InterfaceMethod<"Emits IR that computes the shape of each result.",
        "::llvm::LogicalResult", "reifyReturnTypeShapes",
        (ins "::mlir::OpBuilder&":$builder, "::mlir::ValueRange":$operands,
             "::llvm::SmallVectorImpl<::mlir::Value> &":$reifiedReturnShapes),
        "", "return ::mlir::failure();">
    ];
  }
}

def InferTypeOpAdaptor : NativeOpTrait<"InferTypeOpAdaptor"> {
  let extraConcreteClassDeclaration = [{
    static LogicalResult inferReturnTypes(MLIRContext *, std::optional<Location>, ValueRange,
        DictionaryAttr, OpaqueProperties, RegionRange, SmallVectorImpl<Type> &);
  }];
}

#endif
