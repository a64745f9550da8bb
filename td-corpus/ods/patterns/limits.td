// RUN: check --allow all -D DEEP
// RUN: gen rewriters -D DEEP
// RUN: gen rewriters -D LARGE
// RUN: gen rewriters -D LONG_CODE
// RUN: gen rewriters -D LONG_DESCRIPTION | grep add<GeneratedConvert199>
// RUN: ops --json -D WIDE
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
#ifdef WIDE
def : Pat<(Keep $a), !foldl((Empty), !range(17), inner, _, (Mix inner, inner))>;
#endif
defvar mebibyte = !foldl("x", !range(20), text, _, text # text);
#ifdef LONG_CODE
def Long : T_Op<(ins DefaultValuedAttr<I32Attr, mebibyte>:$amount), (outs)>;
foreach _ = 1...300 in
  def : Pattern<(Long $amount), []>;
#endif
// An op's size does not count against the rules that name it.
#ifdef LONG_DESCRIPTION
def Long : T_Op<(ins), (outs)> { let description = mebibyte; }
foreach _ = 1...200 in
  def : Pattern<(Long), []>;
#endif
#ifdef FAULTY_OP
def Faulty : T_Op<(ins 1:$a), (outs)>;
def : Pattern<(Faulty $a), []>;
#endif
#ifdef UNUSED_FAULTY_OP
def Faulty : T_Op<(ins 1:$a), (outs)>;
def : Pat<!foldl((Empty), !range(255), inner, _, (Keep inner)), (Empty)>;
#endif
