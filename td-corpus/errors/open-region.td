#ifndef GUARD
//~ 1: error: this region has no `#endif` in its file
def A;
