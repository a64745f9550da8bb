include(TableGen)
include(AddLLVM)
include(AddMLIR)
# MLIR hands the variable to the other projects through the cache.
set(MLIR_TABLEGEN_EXE "${MLIR_TABLEGEN_EXE}" CACHE INTERNAL "")
include_directories(${MLIR_INCLUDE_DIRS})
set(LLVM_TARGET_DEFINITIONS ${LLVM_EXTERNAL_SHOP_SOURCE_DIR}/Shop.td)
mlir_tablegen(Ops.inc -gen-op-decls)
add_public_tablegen_target(mlir-generated)
