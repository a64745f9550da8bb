generate(Interfaces.td OpInterfaces op-interface)
generate(Interfaces.td TypeInterfaces type-interface)
generate(Interfaces.td AttrInterfaces attr-interface)
program(Interfaces.cpp)
