# The program that applies the folder's Rules.td to the dialect here.
set(shop ${CMAKE_CURRENT_LIST_DIR})
generate(${shop}/Shop.td Dialect dialect -dialect=shop)
generate(${shop}/Shop.td LooseDialect dialect -dialect=loose)
generate(${shop}/Shop.td Enums enum)
generate(${shop}/Shop.td Ops op)
set(LLVM_TARGET_DEFINITIONS Rules.td)
mlir_tablegen(Rules.inc -gen-rewriters -I${shop})
program(${shop}/Shop.cpp)
