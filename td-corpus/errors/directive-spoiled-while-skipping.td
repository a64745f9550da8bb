#ifdef ABSENT
//~ 1: error: this region has no `#endif` in its file
//~ 1: help: U+00A0 is a no-break space; replace it with a plain space
def A;
#endif // ABSENT
//~ 7: note: this character keeps its line from being a directive
