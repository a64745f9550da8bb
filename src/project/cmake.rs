//! CMake's lists, with the generator expressions that it leaves in them while it configures.

/// Stands for text that only CMake can know. No path has it.
const UNKNOWN: &str = "\0";

/// The items of a list, and whether there are others that cannot be known. What depends on the
/// configuration or the compiler counts, since a folder too many does no harm.
pub(super) fn items(list: &str) -> (Vec<String>, bool) {
    let text = expand(list);
    let known = text.split(';').filter(|item| !item.is_empty() && !item.contains(UNKNOWN));
    (known.map(str::to_owned).collect(), text.contains(UNKNOWN))
}

/// An expression that is being read: its name, and then its arguments.
type Parts = Vec<String>;

fn expand(mut rest: &str) -> String {
    let (mut text, mut open) = (String::new(), Vec::<(String, Parts)>::new());
    while let Some(next) = rest.chars().next() {
        rest = &rest[next.len_utf8()..];
        match (next, open.pop()) {
            ('$', outer) if rest.starts_with('<') => {
                rest = &rest[1..];
                open.extend(outer);
                open.push((std::mem::take(&mut text), Parts::new()));
            }
            ('>', Some((before, mut parts))) => {
                parts.push(text);
                text = before + &value(&parts[0], &parts[1..]);
            }
            (_, Some((before, mut parts))) if next == if parts.is_empty() { ':' } else { ',' } => {
                parts.push(std::mem::take(&mut text));
                open.push((before, parts));
            }
            (_, outer) => {
                open.extend(outer);
                text.push(next);
            }
        }
    }
    // What an expression without its end would have given is not known.
    open.into_iter().next().map_or(text, |(before, _)| before + UNKNOWN)
}

fn value(name: &str, arguments: &[String]) -> String {
    let truth = |holds: bool| u8::from(holds).to_string();
    let has = |wanted: &str| arguments.iter().any(|argument| argument == wanted);
    let is_known = !arguments.iter().any(|argument| argument.contains(UNKNOWN));
    match (name, arguments) {
        ("0" | "INSTALL_INTERFACE", _) => String::new(),
        ("1" | "BUILD_INTERFACE" | "BUILD_LOCAL_INTERFACE", _) => arguments.join(","),
        ("GENEX_EVAL" | "REMOVE_DUPLICATES" | "SHELL_PATH", _) => arguments.join(","),
        (UNKNOWN, [_, ..]) => arguments.join(","),
        ("IF", [condition, yes, no]) => match condition.as_str() {
            "1" => yes.clone(),
            "0" => no.clone(),
            // Text around the expression would join only one of the two, so the list stays open.
            _ => [yes, UNKNOWN, no].join(";"),
        },
        ("AND", _) if has("0") || is_known => truth(!has("0")),
        ("OR", _) if has("1") || is_known => truth(has("1")),
        ("NOT", [_]) if is_known => truth(has("0")),
        ("BOOL", [text]) if is_known => truth(!is_false(text)),
        ("STREQUAL", [one, other]) if is_known => truth(one == other),
        ("SEMICOLON", []) => ";".to_owned(),
        ("COMMA", []) => ",".to_owned(),
        ("ANGLE-R", []) => ">".to_owned(),
        _ => UNKNOWN.to_owned(),
    }
}

fn is_false(text: &str) -> bool {
    ["", "0", "FALSE", "OFF", "N", "NO", "IGNORE"].iter().any(|it| text.eq_ignore_ascii_case(it))
        || text == "NOTFOUND"
        || text.ends_with("-NOTFOUND")
}

#[cfg(test)]
mod tests {
    use super::items;

    #[test]
    fn expressions_give_the_folders_of_a_build() {
        for (list, folders, has_others) in [
            (";/a;;C:/b,c>;/$d", "/a C:/b,c> /$d", false),
            ("$<BUILD_INTERFACE:C:/a,b;/c>;$<INSTALL_INTERFACE:d;e>;/f", "C:/a,b /c /f", false),
            ("$<BUILD_INTERFACE:$<$<BOOL:ON>:/a;/b>;$<$<BOOL:x-NOTFOUND>:/c>>", "/a /b", false),
            (
                "$<$<AND:$<CONFIG:Debug>,$<NOT:$<BOOL:off>>>:/a>;$<$<AND:$<CONFIG:A>,0>:/b>",
                "/a",
                false,
            ),
            (
                "/a/$<IF:$<STREQUAL:x,y>,b,c>/d$<SEMICOLON>/e$<COMMA>$<ANGLE-R>",
                "/a/c/d /e,>",
                false,
            ),
            ("$<IF:$<PLATFORM_ID:Linux>,/a,/b>", "/a /b", true),
            ("/a/$<CONFIG>/b;$<TARGET_PROPERTY:t,INCLUDE_DIRECTORIES>;/c", "/c", true),
            ("/a;$<BUILD_INTERFACE:/b", "/a", true),
        ] {
            let (found, is_partial) = items(list);
            assert_eq!((found.join(" ").as_str(), is_partial), (folders, has_others), "{list}");
        }
    }
}
