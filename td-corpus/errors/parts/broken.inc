class Ratio<int n> { int value = !div(1, n); }
def Wrong { int n = "text"; }
