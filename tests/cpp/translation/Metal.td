include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
include "Enums.td"

class Metal_Op<string mnemonic, list<Trait> traits = []>
    : LLVM_OpBase<Metal_Dialect, mnemonic, traits>;

def Metal_WeighOp : Metal_Op<"weigh"> {
  let arguments = (ins I32:$left_pan, I32:$right_pan, Test:$test);
  let results = (outs I1:$tips);
  let llvmBuilder = "$tips = builder.CreateICmp(convertTestToLLVM($test), $left_pan, $right_pan);";
}

// The code ends in a comment, and names a value with a dollar sign.
def Metal_StretchOp : Metal_Op<"stretch"> {
  let arguments = (ins I32:$bar);
  let results = (outs AnyInteger:$wire);
  let llvmBuilder = [{
    $wire = builder.CreateSExt($bar, $_resultType, "$$wire");
    // That is all.}];
}

def Metal_SplitOp : Metal_Op<"split"> {
  let arguments = (ins I32:$bar, OptionalAttr<I32Attr>:$at, HeatKindAttr:$heat);
  let results = (outs I32:$low, I32:$high);
  DerivedAttr width = DerivedAttr<"unsigned", "return 32;", "$_builder.getI32IntegerAttr($_self)">;
  let llvmBuilder = [{
    $low = builder.CreateAdd($bar, builder.getInt32($at.value_or($width)));
    $high = builder.CreateMul($bar, builder.getInt32(static_cast<unsigned>($heat)));
  }];
}

def Metal_CastOp : Metal_Op<"cast", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$ores, Optional<I32>:$flux, Mould:$mould);
  let results = (outs Optional<I32>:$ingot);
  let llvmBuilder = [{
    auto arguments = $ores;
    if (op.getFlux())
      arguments.push_back($flux);
    arguments.push_back(builder.getInt32($_numOperands));
    arguments.push_back(builder.getInt32(llvm::cast<FileLineColLoc>($_location).getLine()));
    auto *type = llvm::FunctionType::get(builder.getInt32Ty(), /*isVarArg=*/true);
    auto callee = moduleTranslation.getLLVMModule()->getOrInsertFunction("foundry", type);
    auto *call = builder.CreateCall(callee, arguments);
    call->setCallingConv(convertMouldToLLVM($mould));
    if ($_hasResult)
      $ingot = call;
  }];
}

// With no builder, it is left to the code after the generated file.
def Metal_RestOp : Metal_Op<"rest">;
