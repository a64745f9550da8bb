//! The text of `tdr upgrade`. Each cause is one entry, with its first places and a count.

use super::counted;
use super::diff::line;
use crate::diagnostic::Diagnostic;
use crate::diff::Verdict;
use crate::upgrade::{Finding, Kind, Report};

/// The places that an entry shows, and the details.
const MOST_SHOWN: usize = 3;
/// The characters that are shown of a place's line.
const LONGEST_EXCERPT: usize = 72;

impl Report {
    /// What `tdr upgrade` prints. Needs the feature `cli`.
    pub fn describe(&self) -> String {
        let (sure, unsure): (Vec<_>, Vec<_>) =
            self.findings.iter().partition(|it| it.verdict == Verdict::Breaks);
        let mut text = String::new();
        for group in sure.chunk_by(|one, other| one.kind == other.kind) {
            text += match group[0].kind {
                Kind::Fault => "In the project's .td files:\n",
                Kind::Own => "The project's own definitions change:\n",
                Kind::Mlir => "MLIR changes what the project uses:\n",
            };
            text.extend(group.iter().map(|it| entry(it) + "\n"));
        }
        if !unsure.is_empty() {
            text += "Cannot be judged, so look at these:\n";
            text.extend(unsure.iter().map(|it| brief_entry(it)));
            text += "\n";
        }
        text.extend(self.notes.iter().map(|note| format!("note: {note}\n")));
        let places = |findings: &[&Finding]| findings.iter().map(|it| it.places.len()).sum();
        let mut totals = match sure.len() {
            0 => "no break found".to_owned(),
            count => format!(
                "{} in {}",
                counted(count, "break", "breaks"),
                counted(places(&sure), "place", "places")
            ),
        };
        totals.extend((!unsure.is_empty()).then(|| format!("; {} to look at", unsure.len())));
        text + &format!("{} -> {}: {totals}\n", self.from, self.to)
    }
}

fn entry(finding: &Finding) -> String {
    let first = finding.places.first().filter(|_| finding.kind == Kind::Fault);
    let title = first.map_or_else(|| finding.title(), |it| it.message().to_owned());
    let mut lines = Vec::new();
    lines.extend(finding.details.iter().take(MOST_SHOWN).map(|it| line(it, it.part.as_deref())));
    lines.extend(finding.places.iter().take(MOST_SHOWN).map(|it| place(it, finding.kind, &title)));
    let others = finding.places.len().saturating_sub(MOST_SHOWN);
    lines.extend((others > 0).then(|| format!("and {others} more")));
    let hints = finding.places.iter().take(1).flat_map(Diagnostic::hints);
    lines.extend(hints.map(|it| format!("help: {it}")));
    lines
        .extend(finding.successor.iter().map(|it| format!("help: its likely successor is `{it}`")));
    let mark = if finding.is_fixable { " [--fix]" } else { "" };
    format!("  ! {title}{mark}\n")
        + &String::from_iter(lines.iter().map(|it| format!("      {it}\n")))
}

/// With its own message if it is another fault than the first, and otherwise with its line.
fn place(found: &Diagnostic, kind: Kind, title: &str) -> String {
    let Some(at) = found.location() else { return "(in no file)".to_owned() };
    if kind == Kind::Fault && found.message() != title {
        return format!("{at}: {}", found.message());
    }
    let (line, within) = at.excerpt();
    let is_long = line.trim().chars().count() > LONGEST_EXCERPT;
    let is_late = is_long && line[..within.start].trim().len() > LONGEST_EXCERPT / 3;
    let (lead, rest) = if is_late { ("...", &line[within.start..]) } else { ("", line) };
    let shown =
        rest.trim().chars().take(LONGEST_EXCERPT).map(|it| if it.is_control() { ' ' } else { it });
    let tail = if rest.trim().chars().count() > LONGEST_EXCERPT { "..." } else { "" };
    format!("{at}: {lead}{}{tail}", String::from_iter(shown))
}

fn brief_entry(finding: &Finding) -> String {
    let first = finding.places.first().and_then(Diagnostic::location);
    let mut places = first.map(ToString::to_string).unwrap_or_default();
    places.extend(
        (finding.places.len() > 1).then(|| format!(" and {} more", finding.places.len() - 1)),
    );
    places.extend(finding.successor.iter().map(|it| format!("; its likely successor is `{it}`")));
    let is_of_many = finding.subjects.len() > 1 && finding.details.len() > 1;
    let (lead, count) = if is_of_many { ("such as ", 1) } else { ("", MOST_SHOWN) };
    let details = finding.details.iter().take(count);
    let details = details.map(|it| format!("      {lead}{}\n", line(it, it.part.as_deref())));
    format!("  ? {}\n{}      {places}\n", finding.title(), String::from_iter(details))
}
