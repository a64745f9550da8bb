#endif
//~ 1: error: `#endif` without `#ifdef` or `#ifndef`
