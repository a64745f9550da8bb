//! How a value of an enum is spelled as an attribute.

use super::text::escape;
use crate::ods::Enum;
use crate::ods::attr_type::{Def, Element, Item, Syntax};

#[derive(Clone, PartialEq)]
pub(super) enum Form {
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

    /// A Julia string that spells `value`, a variable that holds a value of the enum.
    pub fn spell(&self, value: &str) -> String {
        match self {
            Form::Integer(width) => format!("\"$({value}.value) : i{width}\""),
            Form::String => format!("Base.repr(Base.strip(Base.string({value}), '\"'))"),
            Form::Wrapped { before, after } => {
                format!("\"{}$({value}){}\"", escape(before), escape(after))
            }
        }
    }
}

/// A case's spelling as MLIR reads it: a keyword, or else a string.
pub(super) fn keyword_or_string(text: &str) -> String {
    let is_keyword = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c));
    if is_keyword {
        return text.to_owned();
    }
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' | '\0'..' ' => format!("\\{:02X}", u32::from(c)),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
