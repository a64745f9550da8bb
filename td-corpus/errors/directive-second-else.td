#ifndef A
#else
#else
//~ 1: error: a second `#else` in one region
#endif
