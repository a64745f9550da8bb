// `!switch` takes the first case that equals its key, or else its default.
class Colour; def Red : Colour; def Blue : Colour;
class Switches<int n, string s, Colour c> {
  string byNumber = !switch(n, 1 : "one", 1 : "again", 2 : "two", "many");
  int byString = !switch(s, "a" : 1, "b" : 2, -1);
  bit byRecord = !switch(c, Red : true, false);
  int guarded = !switch(n, 0 : 0, !div(6, n));
}
def First : Switches<1, "a", Red>;
def Default : Switches<0, "z", Blue>;

// Only the default is converted to the field's type.
class Converted<int n> {
  bits<2> narrow = !switch(n, 1 : 1, 2 : 2, 0);
  int wide = !switch(n, 1 : 0b1, 0b0);
  bit tooLarge = !switch(n, 1 : 1, 2);
}
def Second : Converted<1>;
