// Patterns are POSIX extended expressions over bytes, with LLVM's word boundaries.
def Matches {
  list<bit> words = [!match("a b", "[[:<:]]b"), !match("ab", "[[:<:]]b"), !match("a b", "a[[:>:]]")];
  list<bit> brackets = [!match("]", "[]]"), !match("-", "[a-]"), !match("\\", "[\\]")];
  list<bit> escapes = [!match("1", "\\d"), !match("d", "\\d"), !match("ab", "a\\.")];
  list<bit> lines = [!match("a\n", "a$"), !match("a\nb", "a.b")];
  list<bit> bytes = [!match("é", "^.$"), !match("é", "^..$")];
}
