//! The style of `docs/fmt.md`.

use std::path::Path;

use crate::format;
use crate::properties::{checked, indented};

/// The text stays, and comes back if it loses its indentation.
#[track_caller]
fn assert_settled(text: &str) {
    let text = text.strip_prefix('\n').unwrap();
    let formatted = checked(Path::new("a.td"), text.as_bytes()).unwrap();
    assert_eq!(String::from_utf8(formatted).unwrap(), text);
    let flat = String::from_utf8(indented(text.as_bytes(), "")).unwrap();
    assert_eq!(format(&flat), text);
}

#[test]
fn spaces_between_tokens() {
    for (old, new) in [
        (
            "class  A < int a=1 , list < int > b=[ 1,2 ] >:B<a>,C{}",
            "class A<int a = 1, list<int> b = [1, 2]> : B<a>, C {}",
        ),
        ("def:P<(a : $x(b 1),$y,? :$z,( c ))> ;", "def : P<(a:$x (b 1), $y, ?:$z, (c))>;"),
        ("defvar a=!cast < B > ( c . d [ 0 ] ) ;", "defvar a = !cast<B>(c.d[0]);"),
        (
            "def A{bits < 2 > b={1,0};let b {1-0}=c{ 3 - 2};}",
            "def A { bits<2> b = {1, 0}; let b{1-0} = c{ 3 - 2 }; }",
        ),
        ("def A#b#_ #c# d;", "def A#b#_ # c # d;"),
        ("def A : B<c=1, d =2, e  =  3>;", "def A : B<c=1, d = 2, e = 3>;"),
        ("defvar a = !cond(b:1,c  :  2);", "defvar a = !cond(b: 1, c : 2);"),
        ("defvar a = [  {1, 0}];", "defvar a = [ {1, 0} ];"),
        ("defvar a = (b  -1, (c<d>(e)));", "defvar a = (b -1, (c<d> (e)));"),
        ("foreach i={0...3}in def;", "foreach i = {0...3} in def;"),
        ("def A : B</*c=*/1,/*d=*/  2>;// e ", "def A : B</*c=*/1, /*d=*/ 2>; // e"),
        ("include\t\"a  b\"  // c", "include \"a  b\"  // c"),
        (
            "def A{include \"b\" int c=[include \"d\",1];}",
            "def A { include \"b\" int c = [include \"d\", 1]; }",
        ),
        ("def A#{}", "def A# {}"),
        ("defvar a=b#// c\nd;", "defvar a = b# // c\n           d;"),
        ("defvar a=\"b\"\"c\"#[{  d\t}];", "defvar a = \"b\" \"c\"#[{  d\t}];"),
    ] {
        assert_eq!(format(old), format!("{new}\n"));
    }
}

#[test]
fn statements_and_bodies() {
    assert_settled(
        r#"
multiclass M<string s>
{
  foreach i = [1, 2] in
    foreach j = 0-3 in {
      def NAME#i#j;
    }
  if a then
    def B;
  else if c then {
    def D;
    // The end.
  } else
    def E;
  let a = 1,
      b = 2 in
  defm F : G;
  assert a,
         "b";
}
if a then
  if b then
    def C;
  else
    def D;
else
  def E;
let a = 1 in {
  def Indented;
}
let a = 1 in {

def AfterBlankLine;
}
let a = 1 in {
def BeforeComment;
} // let a
"#,
    );
}

#[test]
fn lines_align_with_a_first_item_or_hang() {
    assert_settled(
        r#"
class Shop_Op<string mnemonic,
              list<Trait> traits = []>
    : Op<Shop_Dialect, mnemonic, traits>,
      Sold;

def Shop_WeighOp : Shop_Op<"weigh", [
  Pure,
  Commutative
]> {
  let summary = "weighs goods " #
                "on a scale";
  let arguments = (ins F32:$gross,
                       F32:$tare);
  let results = (outs
    F32:$net
  );
  let assemblyFormat =
    "$gross `,` $tare "
    "attr-dict";
  let methods = [
    InterfaceMethod<[{
 Kept   as it is.  
    }], "int", "count",
      (ins)>,
    InterfaceMethod<"Its name",
      "StringRef", "name">,
    Option<"unit", "unit",
           "int">,
    InterfaceMethod<
      /*desc=*/"Its price",
      /*retTy=*/"int"
    >
  ];
}

def Shop_RefundOp : Shop_Op<"refund",
    [DeclareOpInterfaceMethods<InferTypeOpInterface>, Commutative]> {
  let hasVerifier = 1;
}

def : Pat<(Shop_WeighOp $gross,
                        $tare),
          (Shop_RefundOp $gross)>;
"#,
    );
}

#[test]
fn columns_are_kept_and_stray_padding_is_not() {
    assert_settled(
        r#"
def Tea    : Item<"tea",     4>;
def Coffee : Item<"coffee", 12>;

// A comment does not end a table.
def Pie     : Item<"pie",    7>;
def Till {
  bit     open  = 1; // one
  bits<4> float = 0; // two
}
"#,
    );
    assert_eq!(format("def   A  :  B;\ndef   C  :  D;\n"), "def A : B;\ndef C : D;\n");
    assert_eq!(format("def A\t: B;\ndef Long : D;"), "def A : B;\ndef Long : D;\n");
    assert_eq!(format("def A\t: B;\ndef CD\t: E;"), "def A   : B;\ndef CD  : E;\n");
}

#[test]
fn comments_stay_in_line() {
    let old = "def A:B;    // one\ndef Long:B; // two, which\n// runs on\n// Three.\ndef C;\n";
    let new = "def A : B;    // one\ndef Long : B; // two, which\n              // runs on\n// Three.\ndef C;\n";
    assert_eq!(format(old), new);
    let old = "def A {\n/* a\n * b \n */\n/* c\n d */\n}\n";
    assert_eq!(format(old), "def A {\n  /* a\n   * b\n   */\n  /* c\n d */\n}\n");
}

#[test]
fn every_branch_is_formatted() {
    let old = "def A:B<\n #ifdef  C\n1,2>{\n #else\n3,\n4>{\n #endif\nint d;\n}\n";
    let new = "def A : B<\n#ifdef C\n    1, 2> {\n#else\n    3,\n    4> {\n#endif\n  int d;\n}\n";
    assert_eq!(format(old), new);
}

#[test]
fn formatting_can_be_turned_off() {
    let kept = "\n\tdef  B ;  \n\n\n\n\n   // clang-format on\n";
    for off in ["// clang-format off", "/* clang-format off */", "// clang-format off: a table"] {
        let old = format!(" def  A;\n {off}{kept} def  C;\n");
        assert_eq!(format(&old), format!("def A;\n{off}{kept}def C;\n"));
    }
    let to_the_end = "// clang-format off\n def  A ;  \n\n";
    assert_eq!(format(to_the_end), to_the_end);
}
