#else
//~ 1: error: `#else` without `#ifdef` or `#ifndef`
