// The C++ generators refuse the files of MLIR 18 and older.
// RUN: gen dialect-decls -D V17
// RUN: gen op-decls --ods-version 18
// Files of 19, an overruled guess and other outputs pass.
// RUN: gen dialect-decls | grep class
// RUN: gen dialect-decls -D V17 --ods-version 19 | grep class
// RUN: gen dialect-doc -D V17 | grep Dialect

class Dialect {
  string name = "d";
  string cppNamespace = "d";
#ifndef V17
  dag discardableAttrs = ?;
#endif
}
def D : Dialect;

class TypeConstraint { string cppClassName; }
