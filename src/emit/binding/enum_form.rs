//! How a value of an enum is spelled as an attribute.

use crate::ods::Enum;
use crate::ods::attr_type::{Def, Element, Item, Syntax};

#[derive(Clone, PartialEq)]
pub(crate) enum Form {
    /// An integer of this width.
    Integer(u32),
    /// A string that holds the case's spelling.
    String,
    /// A dialect's attribute, with the case's spelling between two texts.
    Wrapped { before: String, after: String },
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
        let mut before = format!("#{}<{} ", def.dialect.name(), def.mnemonic()?);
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
        Some(Form::Wrapped { before, after: format!("{}>", after?.trim_end()) })
    }
}
