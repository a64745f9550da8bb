//! Expressions of a given type.
//!
//! An operator is a pattern in which `@` and a letter stand for an operand: `i` an int, `b` a
//! bit, `s` a string, `d` a dag, `a` an `Atom`, `w` some bits, `T` the wanted type, `E` its
//! element, `L` a list of it, `X` some other type and `Y` a list of that.
//! Operands are guarded so that few programs fail.

use super::{ATOM, Generator, Type, Variable};

const ANY: &[&str] = &[
    "!if(@b, @T, @T)",
    "!if(@i, @T, @T)",
    "!cond(@b : @T, @b : @T, true : @T)",
    "!head(!listconcat(@L, !listsplat(@T, 1)))",
    "!listconcat(!listsplat(@T, 2), @L)[!and(@i, 1)]",
];
const INT: &[&str] = &[
    "!add(@i, @i)",
    "!add(@i, @w, @b)",
    "!sub(@i, @i)",
    "!mul(@i, @i, @i)",
    "!div(@i, !or(!and(@i, 7), 1))",
    "!and(@i, @i)",
    "!or(@i, @b)",
    "!xor(@i, @i)",
    "!not(@i)",
    "!shl(@i, !and(@i, 63))",
    "!sra(@i, 2)",
    "!srl(@i, !and(@i, 7))",
    "!logtwo(!add(!and(@i, 255), 1))",
    "!size(@Y)",
    "!size(@s)",
    "!size(@d)",
    "!empty(@Y)",
    "!empty(@s)",
    "!empty(@d)",
    "!find(@s, @s)",
    "!find(!strconcat(@s, \"ab\"), @s, 1)",
    "!cast<int>(@w)",
    "!isa<int>(@X)",
    "!isa<Atom>(@a)",
    "!exists<Atom>(!if(@b, \"op\", \"other\"))",
    "!initialized(@X)",
    "!getdagarg<int>(!con((op @i:$k), @d), \"k\")",
];
const BIT: &[&str] = &[
    "!eq(@i, @i)",
    "!eq(@s, @s)",
    "!eq(@a, @a)",
    "!eq(@w, @i)",
    "!ne(@b, @i)",
    "!ne(@a, @a)",
    "!lt(@i, @i)",
    "!le(@s, @s)",
    "!gt(@i, @i)",
    "!ge(@i, @i)",
    "!match(@s, \"^[a-c]+|[0-9]$\")",
    "!cast<bit>(!not(@i))",
];
const STRING: &[&str] = &[
    "!strconcat(@s, @s)",
    "!strconcat(@s, @s, @s)",
    "\"p\" # !cast<string>(@i) # !toupper(@s)",
    "!tolower(@s) # !add(@i, 1)",
    "!cast<string>(@a)",
    "!substr(!strconcat(@s, \"xyz\"), !and(@i, 3))",
    "!substr(@s, 0, !and(@i, 3))",
    "!subst(\"a\", @s, !strconcat(@s, \"a\"))",
    "!interleave(@L, @s)",
    "!interleave(!range(!and(@i, 3)), @s)",
    "!repr(@X)",
    "!getdagname(!con((op @i:$k), @d), 0)",
    "!getdagopname(!setdagopname(@d, @s))",
];
const DAG: &[&str] = &[
    "(op @i, @X:$x, $y)",
    "(op:$n @s:$s, @d, ?)",
    "!con(@d, @d)",
    "!con(@d, (? @a), @d)",
    "!dag(op, !listsplat(@X, 2), [@s, ?])",
    "!dag(op, ?, [\"a\", @s])",
    "!setdagop((other @i), op)",
    "!setdagopname(@d, @s)",
    "!setdagarg(!con(@d, (op 0)), 0, @X)",
    "!setdagname(!con(@d, (op 0:$k)), \"k\", @s)",
    "(!getdagop<Atom>(@d) @i)",
];
const LIST: &[&str] = &[
    "!listconcat(@T, @T)",
    "!listconcat(@T, @T, @T)",
    "!listsplat(@E, !and(@i, 3))",
    "!listremove(@T, @T)",
    "!listflatten(!listconcat(@L, !listsplat(@T, 1)))",
    "!tail(!listconcat(@T, !listsplat(@E, 1)))",
    "!listconcat(!listsplat(@E, 3), @T)[2...1, !and(@i, 1)]",
];
const INT_LIST: &[&str] = &["!range(!and(@i, 3))", "!range(@Y)", "!range(!and(@i, 7), 1, -2)"];
const ATOMS: &[&str] = &[
    "!getdagop<Atom>(@d)",
    "!cast<Atom>(!if(@b, \"op\", \"other\"))",
    "!subst(op, other, !cast<Atom>(@a))",
    "!head(!instances<Atom>(\"^o\"))",
];

impl Generator {
    pub(super) fn value(&mut self, ty: &Type, depth: usize) -> String {
        if depth == 0 || self.rng.one_in(4) {
            return self.leaf(ty);
        }
        let depth = depth - 1;
        let patterns = match (self.rng.below(10), ty) {
            (0, _) => ANY,
            (1 | 2, _) => return self.field_of_record(ty, depth),
            (3, Type::Int | Type::String | Type::Dag) => return self.foldl(ty, depth),
            (3..6, Type::List(element)) => return self.map(element, depth),
            (6, Type::List(element)) if **element == Type::Int => INT_LIST,
            (7, Type::List(_)) | (_, Type::Record(1..) | Type::Bits(_)) => {
                return self.literal(ty, depth);
            }
            (_, Type::List(_)) => LIST,
            (_, Type::Int) => INT,
            (_, Type::Bit) => BIT,
            (_, Type::String) => STRING,
            (_, Type::Dag) => DAG,
            (_, Type::Record(0)) => ATOMS,
        };
        let pattern = self.rng.pick(patterns);
        self.fill(pattern, ty, depth)
    }

    fn fill(&mut self, pattern: &str, ty: &Type, depth: usize) -> String {
        let mut pieces = pattern.split('@');
        let mut text = pieces.next().unwrap().to_owned();
        for (letter, rest) in pieces.map(|piece| piece.split_at(1)) {
            let operand = match (letter, ty) {
                ("i", _) => Type::Int,
                ("b", _) => Type::Bit,
                ("s", _) => Type::String,
                ("d", _) => Type::Dag,
                ("a", _) => ATOM,
                ("w", _) => Type::Bits(1 + self.rng.below(5)),
                ("T", _) => ty.clone(),
                ("E", Type::List(element)) => (**element).clone(),
                ("L", _) => ty.list(),
                ("X", _) => self.any_type(),
                ("Y", _) => self.any_type().list(),
                _ => panic!("no operand `@{letter}` in {pattern}"),
            };
            text += &(self.value(&operand, depth) + rest);
        }
        // The wanted type is passed down to what a suffix follows, and there it is wrong.
        if pattern.ends_with(")]") && pattern.contains("@L") {
            return format!("!cast<{ty}>({text})");
        }
        text
    }

    /// A variable if there is one, or else a literal.
    pub(super) fn leaf(&mut self, ty: &Type) -> String {
        let known = self.scope.iter().chain(&self.defs).filter(|variable| variable.ty == *ty);
        match self.rng.pick_any(known) {
            Some(variable) if !self.rng.one_in(6) => variable.name.clone(),
            _ => self.literal(ty, 0),
        }
    }

    fn literal(&mut self, ty: &Type, depth: usize) -> String {
        let texts: &[&str] = match *ty {
            Type::Int => &["0", "1", "2", "3", "-1", "7", "0x10", "100", "0x7fffffffffffffff"],
            Type::Bit => return self.single_bit(),
            Type::String if self.has_name && self.rng.one_in(4) => &["NAME"],
            Type::String => &["\"\"", "\"a\"", "\"Banana\"", "\"x\\n\"", "\"op\"", "[{c 1}]"],
            Type::Dag => &["(op)", "(op 1:$a)", "(op other, \"s\":$b)"],
            Type::Record(0) => &["op", "other"],
            Type::Record(class) => return self.reference(&self.classes[class].clone(), depth),
            Type::Bits(width) => return self.bits(width, depth),
            Type::List(ref element) => {
                let count = self.rng.below(4);
                let items = self.repeat(count, ", ", |g| g.value(element, depth));
                // Without the space, a list of bits would start a code block.
                return format!("[ {items}]<{element}>");
            }
        };
        self.rng.pick(texts).to_owned()
    }

    fn single_bit(&mut self) -> String {
        let truth = self.rng.pick(&["true", "false"]);
        format!("!cast<bit>({truth})")
    }

    fn bits(&mut self, width: usize, depth: usize) -> String {
        let wide_enough = self.scope.iter().filter_map(|variable| match variable.ty {
            Type::Bits(whole) if whole >= width => Some((variable.name.clone(), whole)),
            _ => None,
        });
        match (self.rng.pick_any(wide_enough), self.rng.below(4)) {
            (Some((name, whole)), 0 | 1) => name + &self.bit_range(width, whole),
            (_, 2) => format!("{{{}}}", self.repeat(width, ", ", |g| g.value(&Type::Bit, depth))),
            (_, 3) => {
                let (number, mask) = (self.value(&Type::Int, depth), (1 << width) - 1);
                format!("!cast<bits<{width}>>(!and({number}, {mask}))")
            }
            _ => format!("0b{:0width$b}", self.rng.below(1 << width)),
        }
    }

    /// Selects `count` of `width` bits, in either direction.
    pub(super) fn bit_range(&mut self, count: usize, width: usize) -> String {
        let low = self.rng.below(width - count + 1);
        let high = low + count - 1;
        match self.rng.below(3) {
            0 => format!("{{{low}...{high}}}"),
            _ => format!("{{{high}-{low}}}"),
        }
    }

    fn field_of_record(&mut self, ty: &Type, depth: usize) -> String {
        let fields = self.classes.iter().enumerate().flat_map(|(class, template)| {
            let fitting = template.fields.iter().filter(|field| field.ty == *ty);
            fitting.map(move |Variable { name, .. }| (class, name.clone()))
        });
        let Some((class, field)) = self.rng.pick_any(fields) else { return self.leaf(ty) };
        let record = Type::Record(class);
        let record =
            if self.rng.one_in(2) { self.leaf(&record) } else { self.literal(&record, depth) };
        format!("{record}.{field}")
    }

    fn map(&mut self, element: &Type, depth: usize) -> String {
        let is_filter = self.rng.one_in(3);
        let from = if is_filter { element.clone() } else { self.any_type() };
        let list = self.value(&from.list(), depth);
        let (operator, result) =
            if is_filter { ("filter", &Type::Bit) } else { ("foreach", element) };
        self.scoped(|g| {
            let item = g.declare("x", from).name;
            format!("!{operator}({item}, {list}, {})", g.value(result, depth))
        })
    }

    fn foldl(&mut self, ty: &Type, depth: usize) -> String {
        let from = self.any_type();
        let (start, list) = (self.value(ty, depth), self.value(&from.list(), depth));
        let operator = match ty {
            Type::Int => "add",
            Type::String => "strconcat",
            _ => "con",
        };
        self.scoped(|g| {
            let item = g.declare("x", from).name;
            let (more, total) = (g.value(ty, depth), g.fresh("t"));
            format!("!foldl({start}, {list}, {total}, {item}, !{operator}({total}, {more}))")
        })
    }
}
