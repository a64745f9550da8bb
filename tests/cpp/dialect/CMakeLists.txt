generate(Shop.td ShopDialect dialect -dialect=shop)
generate(Shop.td ShopOps op)
program(Shop.cpp)
