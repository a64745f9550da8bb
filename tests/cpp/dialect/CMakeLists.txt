generate(Shop.td ShopDialect dialect -dialect=shop)
generate(Shop.td DepotDialect dialect -dialect=depot)
mlir_tablegen(ShopDialectInterfaces.h.inc -gen-dialect-interface-decls)
program(Shop.cpp)
