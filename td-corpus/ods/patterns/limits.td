// RUN: check --allow all -D DEEP
// RUN: gen rewriters -D DEEP
// RUN: gen rewriters -D LARGE
// RUN: gen rewriters -D FAULTY_OP
// RUN: gen rewriters -D UNUSED_FAULTY_OP | grep patterns.add
include "mlir/TestPatterns.td"

#ifdef DEEP
def : Pat<!foldl((Empty), !range(256), inner, _, (Keep inner)), (Empty)>;
#endif
#ifdef LARGE
defvar large = !foldl((Empty), !range(18), inner, _, (Mix inner, inner));
foreach _ = 1...1000 in
  def : Pat<(Keep $a), large>;
#endif
#ifdef FAULTY_OP
def Faulty : T_Op<(ins 1:$a), (outs)>;
def : Pattern<(Faulty $a), []>;
#endif
#ifdef UNUSED_FAULTY_OP
def Faulty : T_Op<(ins 1:$a), (outs)>;
def : Pat<!foldl((Empty), !range(255), inner, _, (Keep inner)), (Empty)>;
#endif
