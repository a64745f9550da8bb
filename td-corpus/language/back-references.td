def BackReferences {
  bit twice = !match("xaay", "(a)\\1");
  bit once = !match("a", "(a)\\1");
  bit lastRound = !match("abab", "^(ab)*\\1$");
  bit nested = !match("abcab", "(a(b))c*\\1");
  bit repeated = !match("abbb", "(a)(b)\\2+$");
  bit tooShort = !match("aab", "^(a*)b\\1$");
  bit balanced = !match("aabaa", "^(a*)b\\1$");
  bit afterReference = !match("aabb", "(a)\\1(b)\\2");
  bit words = !match("ab ab", "[[:<:]](ab) \\1[[:>:]]");
}

def CharacterNames {
  bit named = !match("-", "[[.hyphen.]]");
  bit notItsLetters = !match("h", "[[.hyphen.]]");
  bit range = !match(".", "[[.hyphen.]-[.slash.]]");
  bit equivalent = !match("_", "[[=underscore=]]");
}

def Large { bit b = !match("a", "(a{255}){255}"); }
