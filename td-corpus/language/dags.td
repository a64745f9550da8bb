// Dags and their operators.
class Operator;
def add : Operator; def mul : Operator; def x;
class Dags<dag d, Operator o> {
  dag literal = (o:$top d:$inner, 1, "s", [1], ?, $bare, x:$named);
  dag joined = !con(d, (add 9), (? 10));
  dag built = !dag(o, [1, 2], ["a", ?]);
  dag withoutNames = !dag(o, [d], ?);
  dag withoutValues = !dag(o, ?, ["a"]);
  Operator operator = !getdagop<Operator>(d);
  dag sameOperator = (!getdagop(d) 0);
  string operatorName = !getdagopname(d);
  list<int> arguments = [!getdagarg<int>(d, 0), !getdagarg<int>(d, "a"), !getdagarg<int>(d, 1)];
  list<string> names = [!getdagname(d, 0), !getdagname(d, 1)];
  list<dag> changed = [!setdagop(d, o), !setdagopname(d, "new"), !setdagarg(d, "a", x), !setdagname(d, 1, "b")];
  dag mapped = !foreach(part, (add x, (add o)), !subst(add, mul, part));
  list<int> measures = [!size(d), !empty(d)];
}
def Flat : Dags<(add:$flat 1:$a, "two"), mul>;
def Deep : Dags<(add:$sum 1:$a, (add x, x)), mul>;
