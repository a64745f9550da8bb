//! The C++ functions that the definitions of all ops in a file share.

use super::Subject;
use crate::emit::cpp::code;
use crate::emit::writer::Writer;
use crate::ods::Op;

/// A namespace that no other file or shard has, so that one source can include several.
pub(super) fn namespace_for(first: &Op) -> String {
    let name = first.cpp_name();
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.fold("ods".to_owned(), |tag, word| tag + "_" + word)
}

/// Writes the parts that these ops need. The others could lack the headers that they rely on.
pub(super) fn write(w: &mut Writer, name: &str, ops: &[Subject]) {
    let any = |test: fn(&Subject) -> bool| ops.iter().any(test);
    let has_properties = any(|it| it.op.has_properties());
    let parts = [
        (include_str!("support/tables.h"), true),
        (include_str!("support/verify.h"), true),
        (include_str!("support/properties.h"), true),
        (include_str!("support/build.h"), true),
        (include_str!("support/sizes.h"), has_properties),
        (include_str!("support/bytecode.h"), has_properties),
        (include_str!("support/infer.h"), any(|op| op.op.inference().has_interface())),
    ];
    enclose(w, name, |w| {
        for (text, _) in parts.into_iter().filter(|&(_, is_needed)| is_needed) {
            code(w, text);
            w.blank();
        }
    });
}

/// Writes `body` in a namespace that only this translation unit sees.
pub(super) fn enclose(w: &mut Writer, name: &str, body: impl FnOnce(&mut Writer)) {
    w.line(format_args!("namespace {{\nnamespace {name} {{"));
    body(w);
    w.line(format_args!("}} // namespace {name}\n}} // namespace\n"));
}
