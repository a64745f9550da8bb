# SINCE 24
generate(Shop.td Dialect dialect)
generate(Shop.td Enums enum)
generate(Shop.td Attrs attrdef)
generate(Shop.td Ops op)
program(Shop.cpp)
