defvar a = !match("s", "");
//~ 12: error: `""` is not a valid pattern: it is empty
// LLVM accepts: a back-reference in the pattern
defvar b = !match("s", "(a)\\1");
//~ 12: error: `"(a)\\1"` is not a valid pattern: tdr does not support back-references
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
