// Bytecode, of the miniature ODS base.
#ifndef MINI_BYTECODE_BASE
#define MINI_BYTECODE_BASE

def type;

class Bytecode {
  string cType = "";
  code cParser = "";
  code cPrinter = "";
  code cBuilder = "";
}
class Amended<Bytecode rest> : Bytecode {
  let cType = rest.cType;
  let cParser = rest.cParser;
  let cPrinter = rest.cPrinter;
}
class WithType<string cpp> : Bytecode { let cType = cpp; }
class WithParser<code read, Bytecode rest> : Amended<rest> { let cParser = read; }
class WithPrinter<code write, Bytecode rest> : Amended<rest> { let cPrinter = write; }

class DialectAttrOrType<dag parts> : Bytecode { dag members = parts; }
class DialectType<dag parts> : DialectAttrOrType<parts> { let cBuilder = "make($_args)"; }
class DialectTypes<string name> {
  string dialect = name;
  list<DialectAttrOrType> elems = [];
}

#endif
