# The one edit that a project needs for a generator that stays with mlir-tblgen.
set(MLIR_TABLEGEN_PROJECT "")
include_directories(${MLIR_INCLUDE_DIRS})
set(LLVM_TARGET_DEFINITIONS ${MLIR_INCLUDE_DIRS}/mlir/Dialect/LLVMIR/LLVMOps.td)
mlir_tablegen(Conversions.inc -gen-llvmir-conversions)
add_public_tablegen_target(edited-generated)
