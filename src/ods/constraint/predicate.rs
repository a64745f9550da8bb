//! Predicates, and the one C++ condition that a tree of them stands for.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::diagnostic::Diagnostic;
use crate::ods::reading::accessors::{Fields, record_view};
use crate::records::Record;

const DEEPEST: usize = 256;
/// Predicates share subtrees, so a few lines can stand for an exponentially long condition.
const MOST_WORK: usize = 1 << 26;
/// What visiting one predicate counts as, in bytes of text.
const VISIT_COST: usize = 64;

record_view! {
    /// A `Pred`: C++ text, or a combination of other predicates.
    Predicate
}

impl Predicate<'_> {
    /// The C++ condition, with placeholders such as `$_self` left in. Each call builds it anew.
    pub fn condition(self) -> Result<String, Diagnostic> {
        self.condition_within(MOST_WORK)
    }

    /// The same, for a caller that has no use for one that takes more than about this many bytes.
    pub(crate) fn condition_within(self, room: usize) -> Result<String, Diagnostic> {
        let (text, substitutions) = Default::default();
        let mut writer =
            ConditionWriter { root: self.record(), text, substitutions, work: 0, room };
        writer.predicate(self.record(), 0)?;
        Ok(writer.text)
    }

    /// The placeholders that the condition's code uses. A faulty one has none.
    ///
    /// `$$name` would leave a `$` in the C++, so it counts as the placeholder `$name`, which nothing defines.
    pub(crate) fn used_names(self) -> FxHashSet<String> {
        let code = without_text(&self.condition().unwrap_or_default());
        let doubled = code.split("$$").skip(1).map(|rest| format!("${}", leading_name(rest)));
        placeholders(&code).map(str::to_owned).chain(doubled).collect()
    }
}

/// The names of the placeholders in the user's C++.
pub(crate) fn placeholders(code: &str) -> impl Iterator<Item = &str> {
    let after_signs = code.split("$$").flat_map(|part| part.split('$').skip(1));
    after_signs.map(leading_name).filter(|name| !name.is_empty())
}

/// The name that `code` starts with, which may be empty.
pub(crate) fn leading_name(code: &str) -> &str {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or("")
}

/// C++ without its literals and comments, in which a `$` does no harm.
pub(crate) fn without_text(code: &str) -> String {
    let mut kept = String::with_capacity(code.len());
    let mut chars = code.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '"' | '\'' => {
                while let Some(inner) = chars.next().filter(|&inner| inner != c) {
                    chars.next_if(|_| inner == '\\');
                }
            }
            '/' if chars.next_if_eq(&'/').is_some() => drop(chars.find(|&next| next == '\n')),
            '/' if chars.next_if_eq(&'*').is_some() => {
                while chars.any(|next| next == '*') && chars.next_if_eq(&'/').is_none() {}
            }
            _ => {
                kept.push(c);
                continue;
            }
        }
        kept.push(' ');
    }
    kept
}

struct ConditionWriter<'r> {
    root: Record<'r>,
    text: String,
    /// Those of the enclosing `SubstLeaves`, outermost first.
    substitutions: Vec<(&'r str, &'r str)>,
    work: usize,
    room: usize,
}

impl<'r> ConditionWriter<'r> {
    fn predicate(&mut self, record: Record<'r>, depth: usize) -> Result<(), Diagnostic> {
        if depth > DEEPEST {
            return Err(self.root.error(format!("this predicate nests more than {DEEPEST} deep")));
        }
        self.spend(VISIT_COST)?;
        if let Some(leaf) = record.read("predExpr") {
            return self.leaf(leaf);
        }
        let children: Vec<Record> = record.list("children");
        match (record.def("kind").map_or("", Record::name), &children[..]) {
            ("PredCombinerAnd", []) => self.text.push_str("true"),
            ("PredCombinerOr", []) => self.text.push_str("false"),
            ("PredCombinerAnd" | "PredCombinerOr", &[only]) => self.predicate(only, depth + 1)?,
            ("PredCombinerAnd", _) => self.join("(", &children, ") && (", depth)?,
            ("PredCombinerOr", _) => self.join("(", &children, ") || (", depth)?,
            ("PredCombinerNot", [_]) => self.join("!(", &children, "", depth)?,
            ("PredCombinerSubstLeaves", &[child]) => {
                self.substitutions.push((record.text("pattern"), record.text("replacement")));
                self.predicate(child, depth + 1)?;
                self.substitutions.pop();
            }
            ("PredCombinerConcat", &[child]) => {
                self.leaf(record.text("prefix"))?;
                self.predicate(child, depth + 1)?;
                self.leaf(record.text("suffix"))?;
            }
            _ => {
                let error = record.error(format!("`{}` has no C++ condition", record.as_written()));
                let hint = "make it from `CPred`, `And`, `Or`, `Neg`, `SubstLeaves` or `Concat`";
                return Err(error.with_hint(hint));
            }
        }
        Ok(())
    }

    fn join(
        &mut self,
        open: &str,
        children: &[Record<'r>],
        between: &str,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        for (index, &child) in children.iter().enumerate() {
            self.text.push_str(if index == 0 { open } else { between });
            self.predicate(child, depth + 1)?;
        }
        self.text.push(')');
        Ok(())
    }

    fn leaf(&mut self, leaf: &str) -> Result<(), Diagnostic> {
        let mut leaf = Cow::Borrowed(leaf);
        for index in (0..self.substitutions.len()).rev() {
            let (pattern, replacement) = self.substitutions[index];
            if !pattern.is_empty() {
                let added = leaf.matches(pattern).count().saturating_mul(replacement.len());
                self.spend(added.saturating_add(leaf.len()))?;
                leaf = leaf.replace(pattern, replacement).into();
            }
        }
        self.text.push_str(&leaf);
        self.spend(leaf.len())
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        self.work = self.work.saturating_add(bytes);
        if self.work <= self.room {
            return Ok(());
        }
        let limit = self.room >> 20;
        Err(self.root.error(format!("this predicate expands to more than {limit} MiB of C++")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_and_comments_hold_no_placeholders() {
        let code = without_text("$a(\"$b\\\"$c\", '\"', $$d) /* $e **/ $f // $g\n$h.i");
        assert_eq!(placeholders(&code).collect::<Vec<_>>(), ["a", "f", "h"]);
    }
}
