//! Lints on the words that name ops, attributes and types in IR.

use indexmap::IndexMap;

use super::lint;
use crate::diagnostic::{Cause, Diagnostic};
use crate::ods::attr_type::{Def, Kind};
use crate::ods::{Dialect, Model};
use crate::records::Record;

lint! {
    /// Attributes or types have a mnemonic, but their dialect cannot parse or print them.
    ///
    /// The dialect leaves `useDefaultAttributePrinterParser` or `useDefaultTypePrinterParser` unset
    /// and declares no parser, so IR with them can be neither parsed nor printed.
    ///
    /// If the dialect's whole class is hand-written, `tdr check` looks for its parser in the
    /// headers beside the dialect's `.td` file. If the class is elsewhere, set the switch to 0.
    ///
    /// ```diff
    ///  include "mlir/IR/AttrTypeBase.td"
    ///  def Farm_Dialect : Dialect {
    ///    let name = "farm";
    /// +  let useDefaultTypePrinterParser = 1;
    ///  }
    ///  def Farm_Crate : TypeDef<Farm_Dialect, "Crate"> { let mnemonic = "crate"; }
    /// ```
    MISSING_DIALECT_PARSER = "missing-dialect-parser", Warn, InModel(missing_dialect_parser)
}

fn missing_dialect_parser(model: &Model) -> Vec<Diagnostic> {
    if !model.features.defs.syntax_hooks_on_request {
        return Vec::new();
    }
    let mut findings = Vec::new();
    for kind in [Kind::Attr, Kind::Type] {
        let mut first_of = IndexMap::new();
        for def in Def::all(model.records(), kind).flatten().filter(|it| it.mnemonic().is_some()) {
            first_of.entry(def.dialect).or_insert(def.record);
        }
        let noun = kind.pick("Attribute", "Type");
        for (dialect, def) in first_of.into_iter().filter(|&(it, _)| lacks_parser(it, kind)) {
            let (name, plural) = (dialect.name(), kind.pick("attributes", "types"));
            let message = format!("dialect `{name}` has no parser or printer for its {plural}");
            let hint = format!(
                "add `let useDefault{noun}PrinterParser = 1;`, \
                 or set it to 0 if your C++ declares `parse{noun}` and `print{noun}`"
            );
            let step = format!("`{}` has a mnemonic", def.name());
            let finding = dialect.record().error(message).with_step(step, def.location());
            let method = kind.pick("parseAttribute", "parseType");
            let cause = Cause::NoMethod { dialect: name.to_owned(), method };
            findings.push(finding.with_hint(hint).with_cause(cause));
        }
    }
    findings
}

/// A hand-written hook is declared in the generated class, in so many words or by an `#include`.
/// Where the whole class is hand-written, the only sign here is a switch that is turned off on purpose.
fn lacks_parser(dialect: Dialect, kind: Kind) -> bool {
    let signs = [kind.pick("parseAttribute", "parseType"), "#include"];
    let is_by_hand = signs.iter().any(|sign| dialect.extra_declarations().contains(sign));
    let switch = kind.pick("useDefaultAttributePrinterParser", "useDefaultTypePrinterParser");
    let set_by = dialect.record().field(switch).and_then(|field| field.set_by());
    let is_untouched = set_by.is_some_and(|class| class.name() == "Dialect");
    // MLIR's own parser reads the builtin dialect.
    is_untouched
        && !dialect.has_hook(kind.syntax_hook())
        && !is_by_hand
        && dialect.name() != "builtin"
}

lint! {
    /// A mnemonic starts with the dialect's name and a dot.
    ///
    /// ODS adds the dialect's name too, so the op below is written `shop.shop.sell` in IR.
    ///
    /// ```diff
    /// -def Shop_SellOp : Shop_Op<"shop.sell">;
    /// +def Shop_SellOp : Shop_Op<"sell">;
    /// ```
    REPEATED_DIALECT_NAME = "repeated-dialect-name", Warn, InModel(repeated_dialect_name)
}

fn repeated_dialect_name(model: &Model) -> Vec<Diagnostic> {
    let report = |sigil: &str, record: Record, dialect: Dialect, mnemonic: &str| {
        let prefix = Some(dialect.name()).filter(|name| !name.is_empty())?;
        let rest = mnemonic.strip_prefix(prefix)?.strip_prefix('.')?;
        let message = format!("`{}` is written `{sigil}{prefix}.{mnemonic}` in IR", record.name());
        let hint = format!("ODS adds the dialect's name, so make the mnemonic \"{rest}\"");
        Some(record.error(message).with_hint(hint))
    };
    let ops = model.ops().iter().filter_map(|op| report("", op.record, op.dialect, op.mnemonic()));
    let of_def = |it: Def| report(it.kind.pick("#", "!"), it.record, it.dialect, it.mnemonic()?);
    ops.chain(model.attributes_and_types().filter_map(of_def)).collect()
}
