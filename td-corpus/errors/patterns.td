defvar a = !match("s", "");
//~ 12: error: `""` is not a valid pattern: it is empty
defvar b = !match("s", "(a)\\2");
//~ 12: error: `"(a)\\2"` is not a valid pattern: no group comes before `\2`
defvar c = !match("s", "a\\");
//~ 12: error: `"a\\"` is not a valid pattern: it ends in a backslash
defvar d = !match("s", "(?i)a");
//~ 12: error: `"(?i)a"` is not a valid pattern: `?` has nothing to repeat
defvar e = !match("s", "a{1");
//~ 12: error: `"a{1"` is not a valid pattern: a `{` is not closed
defvar f = !match("s", "[a");
//~ 12: error: `"[a"` is not a valid pattern: a `[` is not closed
defvar g = !match("s", "(a");
//~ 12: error: `"(a"` is not a valid pattern: unclosed group
defvar h = !match("s", "[[.dash.]]");
//~ 12: error: `"[[.dash.]]"` is not a valid pattern: it names a character that does not exist
defvar i = !match("s", "(a*+)\\1");
//~ 12: error: `"(a*+)\\1"` is not a valid pattern: beside a back-reference, a repetition is repeated only in parentheses
defvar j = !match("s", "(((){255}){255}){255}\\3");
//~ 12: error: `"(((){255}){255}){255}\\3"` is not a valid pattern: it is too large
