//! How a value of an enum is spelled as an attribute.

use crate::diagnostic::Error;
use crate::ods::attr_type::{self, Def, Element, Item, Kind, Syntax};
use crate::ods::format::is_keyword;
use crate::ods::{AttrConstraint, Enum};
use crate::records::Records;

/// The attribute defs that hold an enum.
pub(crate) fn enum_wrappers(records: &Records) -> Result<Vec<Def<'_>>, Error> {
    let holds_enum = |def: &Def<'_>| AttrConstraint::new(def.record).enumeration().is_some();
    attr_type::defs(records, Kind::Attr, holds_enum)
}

#[derive(Clone, PartialEq)]
pub(crate) enum Form {
    /// An integer of this width.
    Integer(u32),
    /// A string that holds the case's spelling.
    String,
    /// A dialect's attribute, with the case's spelling between two texts.
    Wrapped {
        before: String,
        after: String,
        /// `#dialect.mnemonic`, if MLIR prints just that and the spelling in angle brackets.
        short: Option<String>,
    },
}

impl Form {
    /// The form of an attribute that is constrained by the enum itself.
    pub fn plain(enumeration: Enum) -> Form {
        enumeration.bit_width().map_or(Form::String, Form::Integer)
    }

    /// The form of an attribute def around an enum, if its syntax is literals and the value.
    pub fn wrapped(def: &Def) -> Option<Form> {
        let (Syntax::Format(elements), [_]) = (&def.syntax, def.parameters.as_slice()) else {
            return None;
        };
        // `#dialect<mnemonic ...>` is valid whatever follows the mnemonic.
        let (dialect, mnemonic) = (def.dialect.name(), def.mnemonic()?);
        let mut before = format!("#{dialect}<{mnemonic} ");
        let start = before.len();
        let mut after = None;
        for element in elements {
            match element {
                Element::Literal(literal) => {
                    *after.as_mut().unwrap_or(&mut before) += &format!("{} ", literal.text())
                }
                Element::Whitespace(_) => {}
                Element::Item(Item::Variable(_)) | Element::Params(_) => after = Some(" ".into()),
                _ => return None,
            }
        }
        let after = format!("{}>", after?.trim_end());
        let is_short = &before[start..] == "< " && after == " >>" && is_keyword(mnemonic);
        Some(Form::Wrapped {
            before,
            after,
            short: is_short.then(|| format!("#{dialect}.{mnemonic}")),
        })
    }
}
