# A folder that keeps mlir-tblgen for itself.
set(MLIR_TABLEGEN_PROJECT "")
include_directories(${MLIR_INCLUDE_DIRS})
set(LLVM_TARGET_DEFINITIONS ${LLVM_EXTERNAL_SHOP_SOURCE_DIR}/Shop.td)
mlir_tablegen(Ops.inc -gen-op-decls)
add_public_tablegen_target(edited-generated)
