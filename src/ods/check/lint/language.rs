//! Lints that need no ODS. The evaluator finds them, or the check of a folder.

use super::lint;

lint! {
    /// A record is dropped, because its name turns out to be taken.
    ///
    /// A `defm` without a name gets the same made-up name in each round of a loop. LLVM keeps the
    /// first record and leaves out the others without a word.
    ///
    /// ```diff
    ///  multiclass Shelf<int n> { def _top { int height = n; } }
    ///  foreach n = [1, 2] in
    /// -  defm : Shelf<n>;
    /// +  defm Shelf # n : Shelf<n>;
    /// ```
    DROPPED_RECORD = "dropped-record", Warn, WhileLoading
}

lint! {
    /// A multiclass gives its parent an argument that does not fit the declared type.
    ///
    /// Older releases of LLVM do not check this, but LLVM
    /// [refuses it from 23 on](language.md#llvm-23-and-24).
    ///
    /// ```diff
    ///  multiclass Shelf<bits<4> row> { def _shelf { int number = row; } }
    /// -multiclass Aisle<bits<2> row> : Shelf<row>;
    /// +multiclass Aisle<bits<4> row> : Shelf<row>;
    /// ```
    PARENT_ARGUMENT_TYPE = "parent-argument-type", Warn, WhileLoading
}

lint! {
    /// A fragment in a folder cannot be checked, because no root reads it.
    ///
    /// A fragment evaluates only inside a file that includes it, so its faults go unseen. The lint
    /// is reported when you [check a folder](projects.md#what-is-reported).
    ///
    /// ```diff
    ///  // In ShopOps.td:
    ///  def Shop_SellOp : Shop_Op<"sell">;
    /// +include "Refunds.td"
    ///  // In Refunds.td:
    ///  def Shop_RefundOp : Shop_Op<"refund">;
    /// ```
    UNUSED_FILE = "unused-file", Warn, WhileLoading
}

lint! {
    /// A class or multiclass never uses one of its arguments.
    ///
    /// Nothing fails, but what callers pass is lost. The op below does not get its trait.
    ///
    /// ```diff
    /// -class Till_Op<string mnemonic, list<Trait> traits> : Shop_Op<mnemonic>;
    /// +class Till_Op<string mnemonic, list<Trait> traits> : Shop_Op<mnemonic, traits>;
    ///  def Shop_CloseOp : Till_Op<"close", [Terminator]>;
    /// ```
    UNUSED_TEMPLATE_ARGUMENT = "unused-template-argument", Warn, WhileLoading
}
