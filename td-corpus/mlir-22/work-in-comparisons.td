// Each round reads a large value, and pays for it.
// RUN: eval --max-work 20
defvar s = !interleave(!listsplat("aaaaaaaaaa", 1000000), ""); defvar a = s#"a"; defvar b = s#"b";
foreach i = 0...999999 in assert !lt(!if(i, a, s), b), "";
