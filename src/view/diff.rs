//! The text of `tdr diff`. Breaking changes come first, and a change that repeats is shown once.

use indexmap::{IndexMap, IndexSet};

use crate::diff::{Caller, Change, Detail, Diff, Impact, Status, Verdict};

const WIDTH: usize = 100;
/// A change that this many things share is told once, with their names.
const FEWEST_SHARING: usize = 3;
/// Of the things that share a change, those that fit these many lines are named.
const LINES_OF_NAMES: usize = 2;
const LONGEST_ROW: usize = 160;
/// A diff with more harmless details than this is long, and tells only of what may break.
const MOST_HARMLESS: usize = 60;
const DOCUMENTATION: &str = "summary or description";
const SECTIONS: [(Verdict, &str); 3] = [
    (Verdict::Breaks, "Breaks a caller"),
    (Verdict::Unknown, "May break a caller (cannot be known)"),
    (Verdict::Harmless, "Other changes"),
];

/// A line of text, and whom its change breaks.
type Line = (String, Impact);

impl Diff {
    /// What `tdr diff` prints. Needs the feature `cli`.
    pub fn describe(&self) -> String {
        let details = self.changes.iter().flat_map(|it| &it.details);
        let harmless = details.filter(|it| !it.breaking).count();
        if harmless <= MOST_HARMLESS {
            return self.text(LINES_OF_NAMES, LONGEST_ROW);
        }
        let mut long = self.clone();
        long.changes.iter_mut().for_each(drop_harmless_details);
        merge_constraints(&mut long.changes);
        long.notes.push("harmless changes within things are left out; `--all` shows them".into());
        long.text(LINES_OF_NAMES, LONGEST_ROW)
    }

    /// What `tdr diff --all` prints. Needs the feature `cli`.
    pub fn describe_in_full(&self) -> String {
        self.text(usize::MAX, usize::MAX)
    }

    fn text(&self, lines_of_names: usize, longest_row: usize) -> String {
        let entries = entries(&self.changes);
        let mut text = String::new();
        for (verdict, title) in SECTIONS {
            let changes = self.changes.iter().filter(|it| it.impact.verdict() == verdict);
            let mut section = came_and_went(changes, lines_of_names);
            for (lead, names, lines) in &entries {
                if lines.iter().map(|it| it.1.verdict()).max() == Some(verdict) {
                    section += &wrapped(lead, names, lines_of_names);
                    section.extend(lines.iter().map(|it| marked(it, longest_row)));
                }
            }
            if !section.is_empty() {
                text += &format!("{title}:\n{section}\n");
            }
        }
        text.extend(self.notes.iter().map(|note| format!("note: {note}\n")));
        text + &totals(self)
    }
}

/// New builders stay where one was lost, since its calls must go to them.
fn drop_harmless_details(change: &mut Change) {
    let lost_builder = change.details.iter().any(|it| it.aspect == "builder" && it.breaking);
    change.details.retain(|it| it.breaking || lost_builder && it.aspect == "builder");
}

/// Where a family of ops gets one change with a constraint for each member, makes it one line.
fn merge_constraints(changes: &mut [Change]) {
    let mut families = IndexMap::<_, Vec<&mut String>>::new();
    for detail in changes.iter_mut().flat_map(|it| &mut it.details) {
        let Detail { aspect, part, old, new: Some(new), impact, .. } = detail else { continue };
        let presence = match *aspect {
            "constraint" => "",
            "operand" | "attribute" | "result" => &new[new.rfind(", ").unwrap_or(0)..],
            _ => continue,
        };
        let merged = format!("various constraints{presence}");
        families.entry((&*part, &*old, *impact, merged)).or_default().push(new);
    }
    for ((.., merged), texts) in families {
        if texts.iter().collect::<IndexSet<_>>().len() >= FEWEST_SHARING {
            texts.into_iter().for_each(|it| it.clone_from(&merged));
        }
    }
}

/// For each group of things that changed alike, what leads their names, the names and the changes.
fn entries(changes: &[Change]) -> Vec<(String, Vec<&str>, Vec<Line>)> {
    let mut sharing = IndexMap::<Line, IndexSet<&str>>::new();
    for change in changes {
        for detail in &change.details {
            sharing.entry(shared_line(detail)).or_default().insert(&change.name);
        }
    }
    sharing.retain(|(line, _), names| names.len() >= FEWEST_SHARING || line == DOCUMENTATION);

    let mut alike = IndexMap::<_, Vec<&str>>::new();
    for change in changes {
        let own = change.details.iter().filter(|it| !sharing.contains_key(&shared_line(it)));
        let lines = own_lines(own);
        if !lines.is_empty() {
            alike.entry((change.kind, lines)).or_default().push(&change.name);
        }
    }
    let mut by_names = IndexMap::<_, Vec<Line>>::new();
    for (line, names) in sharing {
        by_names.entry((Vec::from_iter(names), line.1.verdict())).or_default().push(line);
    }
    by_names.sort_by(|(a, _), _, (b, _), _| b.len().cmp(&a.len()));
    let shared =
        by_names.into_iter().map(|((names, _), lines)| ("  ~ in".to_owned(), names, lines));
    let own = alike
        .into_iter()
        .map(|((kind, lines), names)| (lead('~', kind, names.len()), names, lines));
    own.chain(shared).collect()
}

/// A change that several parts of one thing share is told once, with their names.
fn own_lines<'a>(details: impl Iterator<Item = &'a Detail>) -> Vec<Line> {
    let mut alike = IndexMap::<_, Vec<&Detail>>::new();
    for detail in details {
        // Of a part that came or went, it matters most whether it is required.
        let is_whole = is_part(detail.aspect) && detail.aspect != "case";
        let texts = [&detail.old, &detail.new].map(|it| {
            it.as_deref().and_then(|it| if is_whole { it.rsplit(", ").next() } else { Some(it) })
        });
        alike.entry((detail.aspect, texts, detail.impact)).or_default().push(detail);
    }
    let mut lines = Vec::new();
    for ((aspect, [old, new], impact), details) in alike {
        let parts = Vec::from_iter(details.iter().filter_map(|it| it.part.as_deref()));
        if parts.len() < if is_part(aspect) { FEWEST_SHARING } else { 2 } {
            let is_brief = aspect == "format" && !impact.is_breaking();
            let each = |it: &&Detail| {
                if is_brief { shared_line(it) } else { (line(it, it.part.as_deref()), impact) }
            };
            lines.extend(details.iter().map(each));
            continue;
        }
        let [old, new] = [old, new].map(|it| it.map(str::to_owned));
        let text = line(&Detail { old, new, ..details[0].clone() }, None);
        lines.push((format!("{text}\n{}", wrapped("        of", &parts, usize::MAX)), impact));
    }
    lines
}

fn lead(sign: char, kind: &str, count: usize) -> String {
    let plural = if kind.ends_with('s') { "es" } else { "s" };
    format!("  {sign} {kind}{}", if count > 1 { plural } else { "" })
}

fn came_and_went<'a>(changes: impl Iterator<Item = &'a Change>, lines_of_names: usize) -> String {
    let mut whole = IndexMap::<_, Vec<&str>>::new();
    for change in changes.filter(|it| it.status != Status::Changed) {
        let group = (change.status, change.kind, &change.dialect, &change.successor);
        whole.entry(group).or_default().push(&change.name);
    }
    let entry = |((status, kind, _, successor), names): ((_, _, _, &Option<String>), Vec<&str>)| {
        let lead = lead(if status == Status::Added { '+' } else { '-' }, kind, names.len());
        let most_lines = if status == Status::Added { lines_of_names } else { usize::MAX };
        let list = wrapped(&lead, &names, most_lines);
        successor.iter().fold(list, |list, it| format!("{} (likely now {it})\n", list.trim_end()))
    };
    whole.into_iter().map(entry).collect()
}

/// The line with its mark, and the callers that it breaks at the end of its first row.
fn marked((line, impact): &Line, longest_row: usize) -> String {
    let cut = |row: &str| match row.char_indices().nth(longest_row) {
        Some((end, _)) => format!("{} ...", &row[..end]),
        None => row.to_owned(),
    };
    let line = Vec::from_iter(line.lines().map(cut)).join("\n");
    let words = [(Verdict::Breaks, ""), (Verdict::Unknown, "?")].into_iter().flat_map(
        |(verdict, doubt)| {
            // Where the usual form breaks, few care about the generic one.
            let is_told = |it: &Caller| {
                *it != Caller::GenericIr || impact.verdict_for(Caller::Ir) < impact.verdict_for(*it)
            };
            impact.callers(verdict).filter(is_told).map(move |it| format!("{}{doubt}", it.word()))
        },
    );
    let callers = format!("  [{}]", Vec::from_iter(words).join(", "));
    let (first, rest) = line.split_at(line.find('\n').unwrap_or(line.len()));
    match impact.verdict() {
        Verdict::Breaks => format!("    ! {first}{callers}{rest}\n"),
        Verdict::Unknown => format!("    ? {first}{callers}{rest}\n"),
        Verdict::Harmless => format!("      {line}\n"),
    }
}

/// The line without what differs between the things that one cause has changed.
fn shared_line(detail: &Detail) -> Line {
    let text = match (detail.aspect, &detail.old, &detail.new) {
        ("summary" | "description", ..) => DOCUMENTATION.to_owned(),
        ("format", Some(old), Some(new)) => match differing_words(old, new, 0) {
            [old, new] if old.is_empty() => format!("the format gains {new}"),
            [old, new] if new.is_empty() => format!("the format loses {old}"),
            [old, new] => changed("in the format", &old, &new),
        },
        ("constraint" | "accepts" | "condition" | "class" | "getter" | "syntax" | "place", ..) => {
            line(detail, None)
        }
        _ => line(detail, detail.part.as_deref()),
    };
    (text, detail.impact)
}

pub(super) fn line(detail: &Detail, part: Option<&str>) -> String {
    let aspect = detail.aspect;
    let subject = match part {
        None => aspect.to_owned(),
        Some(part) if is_part(aspect) => format!("{aspect} `{part}`"),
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
        (Some(old), Some(new)) if aspect == "place" => {
            let what = part.map_or("attributes move".to_owned(), |part| format!("`{part}` moves"));
            format!("{what} from {old} to {new}")
        }
        (_, Some(new)) if aspect == "has_strict_properties" && new == "yes" => {
            "strict properties: own attributes can no longer be written in attr-dict".to_owned()
        }
        (Some(old), Some(new)) => changed(&subject, old, new),
        (Some(old), None) => format!("lost {subject}: {old}"),
        (None, new) => format!("new {subject}: {}", new.as_deref().unwrap_or_default()),
    }
}

/// Whether a detail of this aspect tells of a part that came or went.
fn is_part(aspect: &str) -> bool {
    matches!(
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
    )
}

fn changed(subject: &str, old: &str, new: &str) -> String {
    if subject.len() + old.len() + new.len() < WIDTH - 12 {
        return format!("{subject}: {old} -> {new}");
    }
    let [old, new] = differing_words(old, new, 3);
    format!("{subject}:\n        was {old}\n        now {new}")
}

/// Both texts without the words that they start and end with, but for this many of them.
fn differing_words(old: &str, new: &str, context: usize) -> [String; 2] {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.split(' ')));
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tails = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = tails.take_while(|(a, b)| a == b).count();
    let (head, tail) = (head.saturating_sub(context), tail.saturating_sub(context));
    let dots = |count: usize, dots| if count > 0 && context > 0 { dots } else { "" };
    let (before, after) = (dots(head, "... "), dots(tail, " ..."));
    [old, new].map(|words| format!("{before}{}{after}", words[head..words.len() - tail].join(" ")))
}

fn wrapped(lead: &str, names: &[&str], most_lines: usize) -> String {
    let (mut text, mut column, mut lines) = (lead.to_owned(), lead.len(), 1);
    for (index, name) in names.iter().enumerate() {
        if index > 0 && column + 1 + name.len() > WIDTH {
            if lines >= most_lines && names.len() - index > 1 {
                return format!("{text} and {} more\n", names.len() - index);
            }
            text += &format!("\n{:1$}", "", lead.len());
            (column, lines) = (lead.len(), lines + 1);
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
    let [breaking, unknown] = [Verdict::Breaks, Verdict::Unknown]
        .map(|verdict| diff.changes.iter().filter(|it| it.impact.verdict() == verdict).count());
    let unknown = if unknown > 0 { format!(", {unknown} may break") } else { String::new() };
    format!("{added} added, {removed} removed, {changed} changed; {breaking} breaking{unknown}\n")
}
