//! Which uses a change hits, in each language.

use super::{DIALECT, assert_marked};
use crate::assert_has;

#[test]
fn ir_is_judged_by_what_the_statement_has() {
    assert_marked(&[(
        "a.mlir",
        r#"// RUN: shop-opt --till-audit %s // BREAKS
// RUN: shop-opt --till-audit-more --till-fold=deep=1 %s
// RUN: shop-opt --till-fold="deep=1 max-steps=2" %s // BREAKS
// RUN: shop-opt -pass-pipeline='any(till-fold{max-steps=2},cse)' // BREAKS
// This is about till.void and --till-audit.
// CHECK: till.void // BREAKS
// CHECK-NOT: till.void
till.void // BREAKS
"till.void"() : () -> () // BREAKS
till.voided, till.void.more, @till.void, my_till.void
till.keep
till.pay gold %tin
till.pay tin %0 // BREAKS
till.pay gold %0 {tip = 1} // UNKNOWN
"till.pay"(%0) <{tip = 1}> : (i32) -> () // BREAKS
till.count %i0 {exact} : i32
other.reduce { till.open {delay = 1} } after
till.count %0 : i0 // UNKNOWN
// CHECK: till.count %0 {exact} : i32 // BREAKS
till.pay gold %0 {tipped, other = tip}
till.open %0
till.open %0 after 3 // BREAKS
till.open %0 within 3
"till.open"(%0) <{delay = 3}> : (i32) -> ()
till.keep {a = #till<tag 1>} // BREAKS
till.keep {a = #till.tag<1>}
// expected-error {{'till.keep' op result #0 must be money, but got 'i1'}} // BREAKS
// expected-error {{'other.keep' op result #0 must be money, but got 'i1'}}
"#,
    )]);
}

#[test]
fn cpp_names_are_resolved_through_namespaces() {
    assert_marked(&[
        (
            "a.cpp",
            r#"VoidOp before;
other::VoidOp a; // till::VoidOp
till::VoidOp b; // BREAKS
namespace t = ::mlir::till;
t::VoidOp c; // BREAKS
namespace mlir::till { VoidOp d; } // BREAKS
VoidOp after;
using namespace mlir::till;
VoidOp e; // BREAKS
auto f = till::Coin::Tin; // BREAKS
auto g = Metal::Tin, h = till::Coin::Gold;
auto name = "till.void"; // BREAKS
op->getAttr("till.exact"); // UNKNOWN
"#,
        ),
        ("own.cpp", "using namespace mlir::till;\nnamespace shop { VoidOp a; }\n"),
        ("Shop.td", &format!("{DIALECT}def Shop_VoidOp : Op<Shop_Dialect, \"void\">;")),
    ]);
}

#[test]
fn cpp_calls_are_judged_by_their_arguments_and_objects() {
    let text = assert_marked(&[(
        "a.cpp",
        r#"void f(till::PayOp pay, till::OpenOp open, Cupboard cupboard) {
  till::PayOp::create(b, loc, sum, coin, f(1, 2)); // BREAKS
  b.create<till::PayOp>(loc, sum, coin, tip); // BREAKS
  till::PayOp::create(b, loc, sum, coin);
  till::PayOp::create(b, loc, types, operands, attrs);
  isa<till::PayOp>(op);
  till::OpenOp::create(b, loc, drawer, delay);
  open.getDrawer(); // BREAKS
  cupboard.getDrawer();
  open.getDelay();
  pay.getTipAttr(); // BREAKS
  auto some = next();
  some.getDrawer(); // UNKNOWN
  pm.addPass(createTillAuditPass()); // BREAKS
  mlirRegisterTillTillAuditPass(); // BREAKS
  TillFoldPassOptions options;
  options.maxSteps = 1; // BREAKS
  options.deep = cupboard.maxSteps;
  createTillFoldPass({.maxSteps = 2}); // BREAKS
}
"#,
    )]);
    assert_has(&text, "its likely successor is `getTray`");
}

#[test]
fn definitions_for_an_interface_must_follow_it() {
    let ops = format!(
        r#"{DIALECT}
def SellOp : Op<Shop_Dialect, "sell", [DeclareOpInterfaceMethods<Priced, ["rebate"]>]>; // BREAKS
def LendOp : Op<Shop_Dialect, "lend", [DeclareOpInterfaceMethods<Priced>]>;
"#
    );
    let ours = r#"int SellOp::price(OldRef ref) {} // BREAKS
void SellOp::rebate(Value of) {} // BREAKS
int LendOp::price(NewRef ref) {}
long LendOp::weigh(int unit) {}
void Other::rebate(Value of) {}
void helper(OldRef ref); // UNKNOWN
"#;
    let model = r#"struct Model : Priced::ExternalModel<Model, till::KeepOp> { // BREAKS
  bool isOnSale() const; // BREAKS
};
void f(Priced priced) {
  priced.rebate(value); // BREAKS
  priced.rebate(value, true);
}
"#;
    let text = assert_marked(&[("Shop.td", &ops), ("Shop.cpp", ours), ("Model.cpp", model)]);
    assert_has(&text, "`NewRef` takes the place of `OldRef`");
}

#[test]
fn bindings_are_found_in_python_and_julia() {
    let python = r#"from mlir.dialects import till
from mlir.dialects.till import VoidOp  # BREAKS
till.VoidOp()  # BREAKS
VoidOp()  # BREAKS
till_dialect.void()  # BREAKS
other.void()  # till.VoidOp
till.pay(total, coin)
till.pay(total, coin, tip=1)  # BREAKS
till.Coin.Tin  # BREAKS
PassManager.parse("any(till-audit)")  # BREAKS
"#;
    let julia = "till.void() # BREAKS\ntill.pay(total; tip=1) # BREAKS\ntill.keep()\n";
    assert_marked(&[("a.py", python), ("a.jl", julia)]);
}
