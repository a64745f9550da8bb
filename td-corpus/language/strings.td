// Operators on strings.
class Strings<string s> {
  string joined = !strconcat(s, "-", s);
  list<string> cased = [!tolower(s), !toupper(s)];
  list<string> parts = [!substr(s, 0), !substr(s, 0, 2), !substr(s, !size(s)), !substr(s, 0, 99)];
  list<int> found = [!find(s, "an"), !find(s, "an", !size(s)), !find(s, "")];
  list<int> measures = [!size(s), !empty(s)];
  string replaced = !subst("an", "AN", s);
  list<string> woven = [!interleave([s, s], ", "), !interleave([1, 2], s), !interleave([]<string>, s)];
  list<bit> matched = [!match(s, "^B(an)+a$"), !match(s, "[[:digit:]]|n{2,}"), !match(s, "[^a-z]")];
  string shown = !repr(s);
}
def Word : Strings<"Banana">;
def Empty : Strings<"">;
def Code : Strings<[{an 1}]>;
def Others {
  list<string> shown = [!repr(1), !repr(0b10), !repr([1, 2]), !repr((Word 1:$a)), !repr(?)];
  string overlapping = !subst("aa", "b", "aaaaa");
  string ofBits = !interleave([0b11, 0b01], "+");
  int bytes = !size("é");
}
