//! The text of `tdr diff`. Breaking changes come first, and a change that repeats is shown once.

use indexmap::{IndexMap, IndexSet};

use crate::diff::{Change, Detail, Diff, Status};

const WIDTH: usize = 100;
/// A harmless change that this many things share is told once, with their names.
const FEWEST_SHARING: usize = 3;

impl Diff {
    /// What `tdr diff` prints. Needs the feature `cli`.
    pub fn describe(&self) -> String {
        let mut sharing = IndexMap::<String, IndexSet<&str>>::new();
        for change in &self.changes {
            for detail in change.details.iter().filter(|it| !it.breaking) {
                sharing.entry(shared_line(detail)).or_default().insert(&change.name);
            }
        }
        sharing.retain(|line, names| names.len() >= FEWEST_SHARING || line == DOCUMENTATION);

        let (breaking, others): (Vec<_>, Vec<_>) = self.changes.iter().partition(|it| it.breaking);
        let is_shared = |it: &Detail| !it.breaking && sharing.contains_key(&shared_line(it));
        let mut other_text = section(&others, &is_shared);
        let mut by_names = IndexMap::<Vec<&str>, String>::new();
        for (line, names) in &sharing {
            *by_names.entry(names.iter().copied().collect()).or_default() +=
                &format!("      {line}\n");
        }
        for (names, lines) in by_names {
            other_text += &(wrapped("  ~ in", names.into_iter()) + &lines);
        }
        let sections =
            [("Breaks a caller", section(&breaking, &is_shared)), ("Other changes", other_text)];
        let filled = sections.iter().filter(|(_, text)| !text.is_empty());
        let mut text: String = filled.map(|(title, text)| format!("{title}:\n{text}\n")).collect();
        text.extend(self.notes.iter().map(|note| format!("note: {note}\n")));
        text + &totals(self)
    }
}

fn section(changes: &[&Change], is_shared: &dyn Fn(&Detail) -> bool) -> String {
    let mut text = String::new();
    let mut whole = IndexMap::<_, Vec<&str>>::new();
    for change in changes.iter().filter(|it| it.status != Status::Changed) {
        let group = (change.status, change.kind, &change.dialect);
        whole.entry(group).or_default().push(&change.name);
    }
    for ((status, kind, _), names) in whole {
        let sign = if status == Status::Added { '+' } else { '-' };
        let plural = plural(kind, names.len());
        text += &wrapped(&format!("  {sign} {kind}{plural}"), names.into_iter());
    }
    // Things that changed in the same way stand together.
    let mut alike = IndexMap::<_, Vec<&str>>::new();
    for change in changes {
        let details = Vec::from_iter(change.details.iter().filter(|it| !is_shared(it)));
        if !details.is_empty() {
            alike.entry((change.kind, details)).or_default().push(&change.name);
        }
    }
    for ((kind, details), names) in alike {
        let plural = plural(kind, names.len());
        text += &wrapped(&format!("  ~ {kind}{plural}"), names.into_iter());
        for detail in details {
            let mark = if detail.breaking { '!' } else { ' ' };
            text += &format!("    {mark} {}\n", line(detail, detail.part.as_deref()));
        }
    }
    text
}

const DOCUMENTATION: &str = "summary or description";

fn shared_line(detail: &Detail) -> String {
    match detail.aspect {
        "summary" | "description" => DOCUMENTATION.to_owned(),
        "constraint" | "accepts" => line(detail, None),
        _ => line(detail, detail.part.as_deref()),
    }
}

pub(super) fn line(detail: &Detail, part: Option<&str>) -> String {
    let aspect = detail.aspect;
    let is_the_part = matches!(
        aspect,
        "operand"
            | "attribute"
            | "property"
            | "result"
            | "region"
            | "successor"
            | "parameter"
            | "case"
            | "method"
            | "required method"
            | "option"
    );
    let subject = match part {
        None => aspect.to_owned(),
        Some(part) if is_the_part => format!("{aspect} `{part}`"),
        Some(part) if aspect == "definition" => format!("must respell `{part}`"),
        Some(part) if aspect == "accepts" => format!("`{part}` accepts"),
        Some(part) => format!("{aspect} of `{part}`"),
    };
    match (&detail.old, &detail.new) {
        (None, Some(new)) if aspect == "definition" => format!("must now define `{new}`"),
        (Some(old), None) if aspect == "definition" => {
            format!("must drop its definition of `{old}`, which is no longer declared")
        }
        (Some(old), Some(new)) if aspect == "definition" && old.len() + new.len() < WIDTH - 28 => {
            format!("must respell `{old}` as `{new}`")
        }
        (Some(old), Some(new)) if aspect == "name" => format!("`{old}` is renamed to `{new}`"),
        (Some(old), Some(new)) if subject.len() + old.len() + new.len() < WIDTH - 12 => {
            format!("{subject}: {old} -> {new}")
        }
        (Some(old), Some(new)) => {
            let [old, new] = differing_words(old, new);
            format!("{subject}:\n        was {old}\n        now {new}")
        }
        (Some(old), None) => format!("lost {subject}: {old}"),
        (None, new) => format!("new {subject}: {}", new.as_deref().unwrap_or_default()),
    }
}

/// Both texts, with all but a few of the words that they start and end with cut off.
fn differing_words(old: &str, new: &str) -> [String; 2] {
    const CONTEXT: usize = 3;
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.split(' ')));
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tails = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = tails.take_while(|(a, b)| a == b).count();
    let (head, tail) = (head.saturating_sub(CONTEXT), tail.saturating_sub(CONTEXT));
    let (before, after) = (if head > 0 { "... " } else { "" }, if tail > 0 { " ..." } else { "" });
    [old, new].map(|words| format!("{before}{}{after}", words[head..words.len() - tail].join(" ")))
}

fn wrapped<'a>(lead: &str, names: impl Iterator<Item = &'a str>) -> String {
    let (mut text, mut column) = (lead.to_owned(), lead.len());
    for (index, name) in names.enumerate() {
        if index > 0 && column + 1 + name.len() > WIDTH {
            text += &format!("\n{:1$}", "", lead.len());
            column = lead.len();
        }
        text += &format!(" {name}");
        column += 1 + name.len();
    }
    text + "\n"
}

fn totals(diff: &Diff) -> String {
    if diff.changes.is_empty() {
        return String::new();
    }
    let [added, removed, changed] = [Status::Added, Status::Removed, Status::Changed]
        .map(|status| diff.changes.iter().filter(|it| it.status == status).count());
    let breaking = diff.changes.iter().filter(|it| it.breaking).count();
    format!("{added} added, {removed} removed, {changed} changed; {breaking} breaking\n")
}

fn plural(kind: &str, count: usize) -> &'static str {
    match count {
        ..=1 => "",
        _ if kind.ends_with('s') => "es",
        _ => "s",
    }
}
