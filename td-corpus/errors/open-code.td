def A { code c = [{ never closed }; }
//~ 18: error: this `[{` has no `}]`
