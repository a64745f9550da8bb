//! The case conversions by which ODS derives one name from another.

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
    let mut camel = String::with_capacity(name.len());
    let mut chars = name.chars().peekable();
    camel.extend(chars.next());
    while let Some(c) = chars.next() {
        let word_start = chars.next_if(|next| c == '_' && next.is_ascii_lowercase());
        camel.push(word_start.map_or(c, |letter| letter.to_ascii_uppercase()));
    }
    camel
}

/// `fooBar` as `foo_bar`. A run of capitals is one word: `GPUModule` gives `gpu_module`.
pub(crate) fn snake(name: &str) -> String {
    let mut snake = String::with_capacity(name.len() + 4);
    let mut previous = '_';
    let mut chars = name.chars().peekable();
    while let Some(c) = chars.next() {
        let ends_word = previous.is_ascii_lowercase() || previous.is_ascii_digit();
        let ends_capitals =
            previous.is_ascii_uppercase() && chars.peek().is_some_and(char::is_ascii_lowercase);
        if c.is_ascii_uppercase() && (ends_word || ends_capitals) {
            snake.push('_');
        }
        snake.push(c.to_ascii_lowercase());
        previous = c;
    }
    snake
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

    #[test]
    fn snake_case_keeps_capitals_together() {
        let names = ["fooBar", "GPUModule", "i8Vec", "ID", "a_B"];
        assert_eq!(names.map(snake), ["foo_bar", "gpu_module", "i8_vec", "id", "a_b"]);
    }
}
