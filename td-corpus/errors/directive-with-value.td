#define TWO WORDS
//~ 13: error: only a comment may follow a directive on its line
