generate(Ops.td Dialect dialect)
generate(Ops.td Ops op)
program(Ops.cpp)
