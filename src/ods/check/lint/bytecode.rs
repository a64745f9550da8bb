//! Bytecode that compiles, but cannot be read back.

use super::lint;
use crate::diagnostic::Diagnostic;
use crate::ods::bytecode::{Member, Part, Shape, Table};

lint! {
    /// A member of a bytecode entry has a printer, but no parser.
    ///
    /// It is written to the [bytecode](bytecode.md) and never read, so its bytes are read as the
    /// next member's.
    ///
    /// ```diff
    ///  include "mlir/IR/BytecodeBase.td"
    ///  def Grams :
    /// +  WithParser<"succeeded($_reader.readVarInt($_var))",
    ///    WithPrinter<"$_writer.writeVarInt($_getter)",
    /// -  WithType<"uint64_t">>;
    /// +  WithType<"uint64_t">>>;
    ///  def BagType : DialectType<(type Grams:$weight)>;
    ///  def ShopTypes : DialectTypes<"Shop"> { let elems = [BagType]; }
    /// ```
    UNREAD_MEMBER = "unread-member", Warn, InModel(|model| {
        let entries = Table::all(model.records()).into_iter().flat_map(Table::entries).flatten();
        entries.flat_map(|entry| unread(&entry.whole)).collect()
    })
}

fn unread(whole: &Part) -> Vec<Diagnostic> {
    let in_member = |Member { name, part }: &Member| match &part.shape {
        _ if part.parser().is_some() => Vec::new(),
        Shape::Array(element) => unread(element),
        Shape::Composite(_) => unread(part),
        Shape::Atom => Vec::from_iter(part.printer().map(|_| {
            let owner = whole.record.name();
            let message = format!("member `{name}` of `{owner}` is written, but never read");
            whole.record.error(message).with_hint("give it a `cParser`, as `WithParser` does")
        })),
    };
    whole.members().iter().flat_map(in_member).collect()
}
