//! Picks the helpers that a file needs from `helpers.inc`.

use rustc_hash::FxHashSet;

use crate::emit::writer::Writer;

/// One helper a paragraph, each after those it uses and under a comment that starts with its name.
const LIBRARY: &str = include_str!("helpers.inc");

/// What method bodies call the helpers' namespace.
const ALIAS: &str = "_ods";

pub(super) struct Helpers {
    namespace: String,
    called: FxHashSet<String>,
}

impl Helpers {
    pub fn new(namespace: String) -> Self {
        Helpers { namespace, called: FxHashSet::default() }
    }

    /// Notes the helpers that `body` names, and gives the line that must precede it.
    pub fn provide_for(&mut self, body: &str) -> String {
        let calls = memchr::memmem::find_iter(body.as_bytes(), "_ods::");
        for name in calls.filter_map(|at| words(&body[at + "_ods::".len()..]).next()) {
            if !self.called.contains(name) {
                self.called.insert(name.to_owned());
            }
        }
        format!("namespace {ALIAS} = {};", self.namespace)
    }

    pub fn write(&self, w: &mut Writer) {
        if self.called.is_empty() {
            return;
        }
        let mut wanted: FxHashSet<&str> = self.called.iter().map(String::as_str).collect();
        let mut chosen = Vec::new();
        for helper in LIBRARY.trim_end().rsplit("\n\n") {
            if words(helper).next().is_some_and(|name| wanted.contains(name)) {
                wanted
                    .extend(helper.lines().filter(|line| !line.starts_with("//")).flat_map(words));
                chosen.push(helper);
            }
        }
        w.line(format_args!("namespace {{\nnamespace {} {{\n", self.namespace));
        chosen.iter().rev().for_each(|helper| w.line(format_args!("{helper}\n")));
        w.line(format_args!("}} // namespace {}\n}} // namespace\n", self.namespace));
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_what_is_called_after_what_that_needs() {
        let mut helpers = Helpers::new("n".to_owned());
        helpers.provide_for("_ods::readTypeGroups(parser, groups)");
        let mut w = Writer::new("  ");
        helpers.write(&mut w);
        let text = w.finish();
        let comments = text.split("\n\n").filter(|helper| helper.starts_with("// "));
        let names: Vec<_> = comments.filter_map(|helper| words(helper).next()).collect();
        assert_eq!(names, ["Parser", "TypeGroups", "readTypeGroups"]);
    }
}
