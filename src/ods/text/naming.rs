//! Names: how ODS derives one from another, and what a message calls a part that has none.

/// What to call the dag argument at `index` in a message.
pub(crate) fn label(index: usize, name: &str) -> String {
    if name.is_empty() { format!("#{index}") } else { format!("`{name}`") }
}

/// `getFooBar` and a suffix such as `Attr`, for `foo_bar`.
pub(crate) fn getter(name: &str, suffix: &str) -> String {
    ["get", &upper_camel(name), suffix].concat()
}

/// `setFooBar` and a suffix such as `Attr`, for `foo_bar`.
pub(crate) fn setter(name: &str, suffix: &str) -> String {
    ["set", &upper_camel(name), suffix].concat()
}

/// `foo_bar` as `FooBar`, the form that follows `get` and `set` in accessors.
pub(crate) fn upper_camel(name: &str) -> String {
    let mut camel = lower_camel(name);
    if let Some(first) = camel.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    camel
}

/// `foo_bar` as `fooBar`. An underscore stays if it is first or no lowercase letter follows it.
pub(crate) fn lower_camel(name: &str) -> String {
    if !name.contains('_') {
        return name.to_owned();
    }
    let mut camel = String::with_capacity(name.len());
    let mut chars = name.chars().peekable();
    camel.extend(chars.next());
    while let Some(c) = chars.next() {
        let word_start = chars.next_if(|next| c == '_' && next.is_ascii_lowercase());
        camel.push(word_start.map_or(c, |letter| letter.to_ascii_uppercase()));
    }
    camel
}

/// `a` and `b` of `::a::b`.
pub(crate) fn namespace_parts(namespace: &str) -> impl Iterator<Item = &str> {
    namespace.split("::").map(str::trim).filter(|part| !part.is_empty())
}

/// The words of a C++ type that a variable of the same name would hide.
pub(crate) fn unqualified_words(cpp_type: &str) -> impl Iterator<Item = &str> {
    let paths = cpp_type.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
    paths.filter(|path| !path.is_empty() && !path.contains(':'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn camel_case_keeps_underscores_that_start_no_word() {
        let names = ["a_b_1", "fooBar_x", "_y", "z__w", "q_", "a_B", "é_a", ""];
        let camel = ["AB_1", "FooBarX", "_y", "Z_W", "Q_", "A_B", "éA", ""];
        assert_eq!(names.map(upper_camel), camel);
        assert_eq!(lower_camel("upper_bound"), "upperBound");
    }
}
