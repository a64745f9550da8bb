//! Characters that pass for others or cannot be seen, as pasted from web pages.

/// Cyrillic and Greek letters, and the Latin ones that they pass for.
const FOREIGN_LETTERS: &str = "аеорсухіѕјАВЕКМНОРСТХοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
const LATIN_LETTERS: &str = "aeopcyxisjABEKMHOPCTXoABEZHIKMNOPTYX";

/// What a character outside ASCII looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LookAlike {
    Space,
    Nothing,
    Ascii(char),
}

impl LookAlike {
    pub fn of(character: char) -> Option<Self> {
        Some(match character {
            _ if character.is_ascii() => return None,
            _ if character.is_whitespace() => Self::Space,
            '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{180e}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}' => Self::Nothing,
            '\u{2010}'..='\u{2015}' | '\u{2212}' => Self::Ascii('-'),
            '‘'..='‟' | '«' | '»' | '″' => Self::Ascii('"'),
            '‹' | '⟨' | '〈' => Self::Ascii('<'),
            '›' | '⟩' | '〉' => Self::Ascii('>'),
            '\u{37e}' => Self::Ascii(';'),
            '∶' | '꞉' => Self::Ascii(':'),
            '…' => Self::Ascii('.'),
            // The full-width forms are in ASCII's order.
            '！'..='～' => {
                Self::Ascii(char::from_u32(character as u32 - '！' as u32 + '!' as u32)?)
            }
            _ => {
                let mut pairs = FOREIGN_LETTERS.chars().zip(LATIN_LETTERS.chars());
                Self::Ascii(pairs.find(|&(foreign, _)| foreign == character)?.1)
            }
        })
    }

    /// What `character` is and what to do about it, if it is a look-alike.
    pub fn hint(character: char) -> Option<String> {
        let code = format!("U+{:04X}", character as u32);
        Some(match (Self::of(character)?, character) {
            (_, '\u{a0}' | '\u{2007}' | '\u{202f}') => {
                format!("{code} is a no-break space; replace it with a plain space")
            }
            (Self::Space, _) => {
                format!("{code} only looks like a space; replace it with a plain one")
            }
            (Self::Nothing, _) => format!("{code} is invisible; delete it"),
            (Self::Ascii('"'), _) => "strings are quoted with `\"`".to_owned(),
            (_, '…') => "write three dots, `...`".to_owned(),
            (Self::Ascii(plain), _) => format!("{code} only looks like `{plain}`; type it anew"),
        })
    }
}
