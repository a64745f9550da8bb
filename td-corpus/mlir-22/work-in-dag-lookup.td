// Each round reads a large value, and pays for it.
// RUN: eval --max-work 20
def op; defvar l = !range(100000); defvar d = !dag(op, l, !foreach(x, l, "n"#x));
foreach i = 0...999999 in assert !getdagarg<int>(!if(i, d, d), "n99999"), "";
