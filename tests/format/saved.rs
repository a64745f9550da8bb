//! Files as people save them.

use crate::format;

const OLD: &str = "// café \n\n\n\n\ndef A:B{\nstring s=[{ \n\té }];\t\n}";
const NEW: &str = "// café\n\n\ndef A : B {\n  string s = [{ \n\té }];\n}\n";

#[test]
fn encodings_and_line_ends_are_kept() {
    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
    }
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.chars().map(|latin1| latin1 as u8).collect(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for encode in encodings {
        for line_end in ["\n", "\r\n", "\r"] {
            let [old, new] = [OLD, NEW].map(|text| encode(&text.replace('\n', line_end)));
            assert_eq!(tdr::format_bytes("a.td", &old).unwrap(), new);
            assert_eq!(tdr::format_bytes("a.td", &new).unwrap(), new);
        }
    }
}

#[test]
fn each_line_keeps_its_own_end() {
    assert_eq!(format("def A ; \r\n def B ;\n def C ;"), "def A;\r\ndef B;\ndef C;\r\n");
}

#[test]
fn a_file_may_be_empty() {
    assert_eq!(["", " \n\n", "\u{feff}\r\n", "// a"].map(format), ["", "", "\u{feff}", "// a\n"]);
}

#[test]
fn a_syntax_error_is_located() {
    let error = tdr::format("a.td", "def A;\n#ifdef B\ndef C : ;\n#endif\n").unwrap_err();
    assert_eq!(error.to_string().trim_end(), "a.td:3:9: error: expected a name, found `;`");
}
