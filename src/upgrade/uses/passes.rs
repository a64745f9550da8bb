//! Uses of a pass: its flag and options in pipelines, and its functions and options in C++.

use std::path::Path;

use super::classes::seek_lost_name;
use super::search::{Search, is_cpp, when};
use crate::diff::{Caller, Detail, Verdict};
use crate::document::{Pass, PassOption};
use crate::upgrade::comparison::Changed;
use crate::upgrade::text::{Mention, has_word, short_name};
use crate::upgrade::upstream::dialect_folder;

pub(super) fn seek<'a>(search: &mut Search<'a>, it: Changed<'a>) {
    let (Some(old), new) = (it.old.pass, it.new.and_then(|it| it.pass)) else { return };
    let ours = &search.setting.passes;
    let is_ours = ours.contains_key(old.name.as_str());
    let our_names = Vec::from_iter(ours.values().flat_map(|it| cpp_names(it)));
    if (it.is_gone() || it.change.successor.is_some()) && !is_ours {
        search.gone(format!("pass {}", old.name), it.change.successor.as_deref());
        search.seek(&old.name, |it| when(it.pass_options().is_some(), Verdict::Breaks));
    }
    let (was, is) = (cpp_names(old), new.map(cpp_names));
    for (index, name) in was.iter().enumerate().filter(|(_, name)| !our_names.contains(name)) {
        let successor = is.as_ref().map(|it| it[index].as_str());
        if it.is_gone() || successor != Some(name) {
            search.gone(format!("{name} of pass {}", old.name), successor);
            // The namespace is up to the header that includes the generated code.
            seek_lost_name(search, name, it.old);
        }
    }
    // The C API names a pass after its def and its group, which is that of its folder.
    let file = search.setting.trees[0].relative(&old.location.file);
    let group =
        dialect_folder(file).or(file.parent()).and_then(Path::file_name).unwrap_or_default();
    for verb in ["Register", "Create"]
        .into_iter()
        .filter(|_| it.is_gone() || new.is_some_and(|it| it.def != old.def))
    {
        let name = |pass: &Pass| format!("mlir{verb}{}{}", group.display(), pass.def);
        search.gone(format!("{} of pass {}", name(old), old.name), new.map(name).as_deref());
        search.seek(name(old), |it| when(it.is_code(), Verdict::Breaks));
    }
    for detail in it.change.details.iter().filter(|it| it.impact.is_breaking()) {
        let option = old.options.iter().find(|it| detail.part.as_ref() == Some(&it.name));
        if let Some(option) = option.filter(|_| detail.old.is_some()) {
            in_pipelines(search, old, option, detail);
            in_cpp(search, old, option, detail);
        } else if detail.aspect == "anchor" {
            search
                .cause(format!("pass {}", old.name), "runs on other ops")
                .details
                .push(detail.clone());
            search.seek(&old.name, |it| {
                let is_nested = !it.as_written()[0].ends_with('-');
                when(is_nested && it.pass_options().is_some(), Verdict::Unknown)
            });
            search.seek(&was[0], |it| when(is_cpp(it), Verdict::Unknown));
        } else if matches!(detail.aspect, "option" | "option order") {
            search.cause(&was[1], "its members are in another order").details.push(detail.clone());
            let is_positional = |rest: &str| {
                rest.trim_start()
                    .strip_prefix('{')
                    .is_some_and(|it| it.contains(',') && !it.trim_start().starts_with(['.', '}']))
            };
            search.seek(&was[1], move |it| {
                when(is_cpp(it) && is_positional(it.after()), Verdict::Unknown)
            });
            search.seek(&was[0], move |it| {
                when(
                    is_cpp(it)
                        && it.arguments().is_some_and(|it| it.iter().any(|it| is_positional(it))),
                    Verdict::Unknown,
                )
            });
        }
    }
}

/// The function that makes it, the struct of its options, and the function that registers it.
fn cpp_names(pass: &Pass) -> [String; 3] {
    let called = pass.constructor.as_ref().and_then(|it| it.split_once('('));
    let create = called
        .map_or_else(|| format!("create{}", pass.def), |(it, _)| short_name(it).trim().to_owned());
    [create, format!("{}Options", pass.def), format!("register{}", pass.def)]
}

fn in_pipelines<'a>(
    search: &mut Search<'a>,
    pass: &'a Pass,
    option: &'a PassOption,
    detail: &'a Detail,
) {
    let verdict = detail.impact.verdict_for(Caller::Ir);
    let subject = format!("option `{}` of pass {}", option.name, pass.name);
    match detail.aspect {
        "option" | "name" => search.gone(subject, detail.new.as_deref()),
        aspect => {
            search.cause(subject, format!("its {aspect} changes")).details.push(detail.clone())
        }
    }
    search.seek(&pass.name, move |it| {
        let Some(options) = it.pass_options() else { return Verdict::Harmless };
        let mut settings =
            options.split([' ', '\t', '"', '\'']).map(|it| it.split_once('=').unwrap_or((it, "")));
        match (detail.aspect, settings.find(|(name, _)| *name == option.name)) {
            ("default", given) => when(given.is_none(), verdict.min(Verdict::Unknown)),
            (_, None) => Verdict::Harmless,
            ("option" | "name", _) => verdict,
            ("value", Some((_, values))) => {
                let old = detail.old.as_deref().and_then(|it| it.split(' ').next());
                when(values.split(',').any(|it| Some(it) == old), verdict)
            }
            _ => verdict.min(Verdict::Unknown),
        }
    });
}

fn in_cpp<'a>(search: &mut Search<'a>, pass: &'a Pass, option: &'a PassOption, detail: &'a Detail) {
    let class = format!("{}Options", pass.def);
    let subject = format!("{class}::{}", option.cpp_name);
    match detail.aspect {
        "option" | "C++ name" => search.gone(subject, detail.new.as_deref()),
        "type" => search.cause(subject, "its type changes").details.push(detail.clone()),
        _ => return,
    }
    let verdict = if detail.aspect == "type" { Verdict::Unknown } else { Verdict::Breaks };
    let create = cpp_names(pass)[0].clone();
    // A designated initializer has no object, and stands in the statement that names the pass.
    let is_member = move |it: &Mention| match it.object() {
        Some("") => {
            let statement = it.before().rsplit(';').next().unwrap_or_default();
            has_word(statement, &class) || has_word(statement, &create)
        }
        object => object.is_some_and(|it| has_word(it, &class)),
    };
    search.seek(&option.cpp_name, move |it| when(is_cpp(it) && is_member(it), verdict));
}
