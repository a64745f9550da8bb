//! The `$name` placeholders in users' C++.

/// Replaces each `$name` by its value: `substitute(code, &[("_self", "type"), ("0", "value")])`.
///
/// A name is the longest run of letters, digits and underscores, or of digits alone. `$$` is
/// one `$`. An unknown name stays as it is, and values are not searched again.
pub fn substitute(code: &str, named: &[(&str, &str)]) -> String {
    substitute_with(code, |name| named.iter().find(|(known, _)| *known == name).map(|it| it.1))
}

/// As [`substitute`], with a function that gives the value of a name.
pub(crate) fn substitute_with<T: AsRef<str>>(
    code: &str,
    value_of: impl Fn(&str) -> Option<T>,
) -> String {
    let mut result = String::with_capacity(code.len() + 32);
    let mut rest = code;
    while let Some((before, after)) = rest.split_once('$') {
        result.push_str(before);
        if let Some(after) = after.strip_prefix('$') {
            result.push('$');
            rest = after;
            continue;
        }
        let is_number = after.starts_with(|c: char| c.is_ascii_digit());
        let continues = |c: char| {
            if is_number { c.is_ascii_digit() } else { c.is_ascii_alphanumeric() || c == '_' }
        };
        rest = after.trim_start_matches(continues);
        let name = &after[..after.len() - rest.len()];
        match value_of(name) {
            Some(value) => result.push_str(value.as_ref()),
            None => result.extend(["$", name]),
        }
    }
    result + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replaces_whole_names_once() {
        let named = [("_self", "$_op"), ("_op", "op"), ("0", "zero")];
        let result = substitute("$_self.f($_op, $_options, $$_op, $0u, $1) $", &named);
        assert_eq!(result, "$_op.f(op, $_options, $_op, zerou, $1) $");
    }
}
