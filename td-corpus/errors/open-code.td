def A { code c = [{ never closed }; }
//~ 18: error: this code block is never closed
