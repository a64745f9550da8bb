//! Bytecode that compiles, but cannot be read back.

use super::{Find, Level, Lint};
use crate::Diagnostic;
use crate::ods::bytecode::{Member, Part, Shape, Table};

pub(super) const UNREAD_MEMBER: Lint = Lint {
    name: "unread-member",
    about: "a member is written to bytecode, but has no parser",
    level: Level::Warn,
    find: Find::InModel(|model| {
        let entries = Table::all(model.records()).into_iter().flat_map(Table::entries).flatten();
        entries.flat_map(|entry| unread(&entry.whole)).collect()
    }),
};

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
