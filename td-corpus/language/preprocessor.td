// Regions, and text that need not lex where it is skipped.
#define SET
#ifdef SET // a comment may follow
def Taken;
  #ifndef SET
  " ` [{ this is no TableGen
  #else /* also this kind */
def NestedElse;
  #endif
#else
#define NEVER
include "no-such-file.td"
#endif
/* and one may lead */ #ifdef NEVER
def Skipped;
#endif
def Inside {
#ifndef NEVER
  int kept = 1;
#endif
  code text = [{
#ifdef NEVER
  }];
}
/*
#ifdef NEVER
*/
def Last;
