// The C++ generators name the release of older files, and the one that they write for.
// RUN: gen dialect-decls -D V17 | grep warning
// RUN: gen op-decls -D V19 | grep warning
// RUN: gen op-defs -D V20 | grep warning
// RUN: gen enum-decls -D V21 | grep warning
// RUN: gen op-decls --ods-version 18 | grep warning
// Files of 22, an overruled guess and other outputs get no warning.
// RUN: gen op-decls | grep warning
// RUN: gen op-decls -D V20 --ods-version 22 | grep warning
// RUN: gen op-doc -D V20 | grep warning

class Dialect {
  string name = "d";
  string cppNamespace = "d";
#ifndef V17
  dag discardableAttrs = ?;
#endif
}
def D : Dialect;

#ifdef V17
class TypeConstraint { string cppClassName; }
#endif
#ifdef V19
class TypeConstraint { string cppClassName; }
#endif
#ifdef V20
class TypeOrContainer;
#endif
#ifdef V21
class TensorOrMemRef;
#endif
