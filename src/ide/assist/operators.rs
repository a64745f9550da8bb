//! What each operator takes and gives.

#[derive(Clone, Copy)]
pub(super) struct Operator {
    /// A call without its `!`. An operand that ends in `...` may repeat, and one in `?` be missing.
    form: &'static str,
    pub gives: &'static str,
}

impl Operator {
    pub fn all() -> impl Iterator<Item = Operator> {
        OPERATORS.iter().map(|&(form, gives)| Operator { form, gives })
    }

    /// `written` has the `!`.
    pub fn named(written: &str) -> Option<Operator> {
        Self::all().find(|operator| written.strip_prefix('!') == Some(operator.name()))
    }

    pub fn name(self) -> &'static str {
        self.form.split(['(', '<']).next().unwrap_or("")
    }

    pub fn form(self) -> String {
        format!("!{}", self.form)
    }

    /// What stands before the parentheses, and each operand.
    pub fn parts(self) -> (String, Vec<&'static str>) {
        let (head, operands) = self.form.trim_end_matches(')').split_once('(').unwrap_or_default();
        (format!("!{head}"), operands.split(", ").collect())
    }
}

#[rustfmt::skip]
const OPERATORS: &[(&str, &str)] = &[
    ("add(a, b...)", "The sum."),
    ("and(a, b...)", "The bits that are set in all operands."),
    ("cast<T>(value)", "The value as a `T`. A string gives the def of that name, and a def gives its name."),
    ("con(a, b...)", "One dag with the arguments of all these dags, which have the same operator."),
    ("cond(condition : value...)", "The value of the first condition that holds."),
    ("dag(operator, values, names)", "A dag, from a list of its arguments and a list of their names. Either may be unset."),
    ("div(a, b)", "The quotient, rounded toward zero."),
    ("empty(value)", "Whether a string, list or dag has nothing in it."),
    ("eq(a, b)", "Whether two numbers, strings or defs are the same."),
    ("exists<T>(name)", "Whether a def of the class `T` has this name."),
    ("filter(item, list, condition)", "The elements, each called `item` in turn, for which the condition holds."),
    ("find(text, part, start?)", "The offset of the first `part` in the text from `start` on, or -1."),
    ("foldl(start, list, result, item, next)", "The last `result`. It begins as `start`, and becomes `next` for each `item` of the list."),
    ("foreach(item, sequence, value)", "A list or dag with `value` in place of each element, which is called `item` there."),
    ("ge(a, b)", "Whether the number or string `a` is at least `b`."),
    ("getdagarg<T>(dag, key)", "The argument with this position or name, or `?` if it is no `T`."),
    ("getdagname(dag, position)", "The name of an argument, or `?` if it has none."),
    ("getdagop(dag)", "The operator of a dag. With a class in angle brackets, it has that type."),
    ("getdagopname(dag)", "The name of a dag's operator, or `?` if it has none."),
    ("gt(a, b)", "Whether the number or string `a` is greater than `b`."),
    ("head(list)", "The first element."),
    ("if(condition, then, else)", "The second operand if the condition is not 0, and otherwise the third."),
    ("initialized(value)", "Whether the value is other than `?`."),
    ("instances<T>(pattern?)", "The defs of the class `T` whose names match a regular expression, or all of them."),
    ("interleave(list, separator)", "The strings or numbers of a list as one string, with the separator between them."),
    ("isa<T>(value)", "Whether the value is a `T`."),
    ("le(a, b)", "Whether the number or string `a` is at most `b`."),
    ("listconcat(a, b...)", "One list with the elements of all these lists."),
    ("listflatten(lists)", "The elements of a list's lists, as one list."),
    ("listremove(list, unwanted)", "The list without the elements of the second list."),
    ("listsplat(value, count)", "A list that holds the value so many times."),
    ("logtwo(number)", "The logarithm to base 2, rounded down."),
    ("lt(a, b)", "Whether the number or string `a` is less than `b`."),
    ("match(text, pattern)", "Whether a regular expression matches somewhere in the text."),
    ("mul(a, b...)", "The product."),
    ("ne(a, b)", "Whether two numbers, strings or defs differ."),
    ("not(number)", "1 for 0, and 0 for any other number."),
    ("or(a, b...)", "The bits that are set in any operand."),
    ("range(start, end?, step?)", "The numbers from `start` up to, but without, `end`. One number alone is the end, from 0. One list alone gives its indices."),
    ("repr(value)", "Any value as a string, for `dump` and for messages."),
    ("setdagarg(dag, key, value)", "The dag with another value for the argument with this position or name."),
    ("setdagname(dag, key, name)", "The dag with another name for the argument with this position or name."),
    ("setdagop(dag, operator)", "The dag with another operator."),
    ("setdagopname(dag, name)", "The dag with another name for its operator."),
    ("shl(number, count)", "The number shifted left."),
    ("size(value)", "The bytes of a string, the elements of a list, or the arguments of a dag."),
    ("sort(item, list, key)", "The list in rising order of `key`, a number or string for each `item`."),
    ("sra(number, count)", "The number shifted right, with its sign kept."),
    ("srl(number, count)", "The number shifted right, with zeros coming in."),
    ("strconcat(a, b...)", "The strings, one after the other."),
    ("sub(a, b)", "The difference."),
    ("subst(old, new, value)", "A string with each `old` in it replaced. Of a def, `new` if it is `old`, and otherwise the def."),
    ("substr(text, start, length?)", "The part of a string from an offset on."),
    ("switch(value, case : result..., default)", "The result of the first case that equals the value, or else the default."),
    ("tail(list)", "The list without its first element."),
    ("tolower(text)", "The string in lower case."),
    ("toupper(text)", "The string in upper case."),
    ("xor(a, b...)", "The bits that are set in an odd number of the operands."),
];

#[test]
fn every_operator_is_described() {
    assert_eq!(
        Vec::from_iter(Operator::all().map(Operator::name)),
        crate::records::store::Op::NAMES
    );
}
