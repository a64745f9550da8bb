//! Values, types and records in LLVM's notation.

use smallvec::SmallVec;

use super::{
    ClassId, DefId, FieldDecl, Id, Kind, Layout, Node, Op, Param, Run, Store, TypeData, TypeId,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// Exactly as `llvm-tblgen` prints.
    Llvm,
    /// With each `anonymous_N` spelled as the `Class<args>` that made it, and strings escaped.
    Written,
    /// Like [`Style::Written`], with `bits` as binary numbers and ranges.
    Compact,
}

#[derive(Clone, Copy)]
enum Piece<'s> {
    /// Values with commas between them.
    Items(&'s [Id]),
    /// The arguments of a dag, each after a space.
    Arguments(&'s [Id]),
    Value(Id),
    /// A string without its quotes.
    Name(Id),
    Text(&'static str),
    Number(i64),
}

/// Appends to a buffer. It keeps its own stack, so no nesting can overflow the thread's.
pub(crate) struct Printer<'s> {
    store: &'s Store,
    style: Style,
    /// Values are cut short once the buffer holds this many bytes.
    limit: usize,
    /// What is left to print, last first.
    pending: Vec<Piece<'s>>,
    pub out: Vec<u8>,
}

impl<'s> Printer<'s> {
    pub fn new(store: &'s Store, style: Style) -> Self {
        Printer { store, style, limit: usize::MAX, pending: Vec::new(), out: Vec::new() }
    }

    pub fn with_limit(self, limit: usize) -> Self {
        Printer { limit, ..self }
    }

    /// Whether something was cut short.
    pub fn is_full(&self) -> bool {
        self.out.len() > self.limit
    }

    /// How many more bytes, or items of a byte or more, fill the buffer.
    #[inline]
    fn room(&self) -> usize {
        self.limit.saturating_sub(self.out.len()).saturating_add(1)
    }

    pub fn into_string(self) -> String {
        String::from_utf8_lossy(&self.out).into_owned()
    }

    #[inline]
    pub fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    #[inline]
    pub fn name(&mut self, name: Id) {
        let text = self.store.values.text_of(name);
        self.out.extend_from_slice(&text[..text.len().min(self.room())]);
    }

    #[inline]
    pub fn number(&mut self, number: i64) {
        self.text(itoa::Buffer::new().format(number));
    }

    pub fn value(&mut self, value: Id) {
        self.open(value);
        while let Some(piece) = self.pending.pop() {
            match piece {
                _ if self.out.len() > self.limit => self.pending.clear(),
                Piece::Items([]) | Piece::Arguments([] | [_]) => {}
                Piece::Items([first, rest @ ..]) => {
                    if !rest.is_empty() {
                        self.queue([Piece::Items(rest), Piece::Text(", ")]);
                    }
                    self.open(*first);
                }
                Piece::Arguments([value, name, rest @ ..]) => {
                    if !rest.is_empty() {
                        self.queue([Piece::Arguments(rest), Piece::Text(",")]);
                    }
                    if *name != Id::NONE {
                        self.queue([Piece::Name(*name), Piece::Text(":$")]);
                    }
                    self.text(" ");
                    self.open(*value);
                }
                Piece::Value(value) => self.open(value),
                Piece::Name(name) => self.name(name),
                Piece::Text(text) => self.text(text),
                Piece::Number(number) => self.number(number),
            }
        }
        if self.out.len() > self.limit {
            self.out.truncate(self.limit);
            self.text("...");
        }
    }

    /// Prints the start of a value and queues the rest.
    fn open(&mut self, value: Id) {
        let values = &self.store.values;
        let queued = self.pending.len();
        match values.kind(value) {
            Kind::Unset => self.text("?"),
            Kind::Bit | Kind::Int => self.number(values.to_int(value).unwrap_or_default()),
            Kind::String => self.string(value),
            Kind::Code => {
                self.text("[{");
                self.name(value);
                self.text("}]");
            }
            Kind::Def => match value.as_def().map(|def| self.store.def(def)) {
                Some(def) if self.style != Style::Llvm && def.instance != Id::NONE => {
                    self.instance(values.node(def.instance));
                }
                Some(def) => self.name(def.name),
                None => {}
            },
            Kind::Bits if self.style == Style::Compact => self.compact_bits(value),
            Kind::Bits => self.bits(value),
            Kind::List => self.sequence("[", values.items(values.node(value).seq()), "]"),
            Kind::Dag => self.dag(values.items(values.node(value).seq())),
            Kind::Variable => self.name(values.node(value).words[0]),
            Kind::AnonymousName => {
                self.text("anonymous_");
                self.pending.push(Piece::Value(values.node(value).words[0]));
            }
            Kind::Instance => self.instance(values.node(value)),
            Kind::Cond => {
                self.text("!cond(");
                for arm in values.items(values.node(value).seq()).chunks_exact(2) {
                    self.queue([Piece::Value(arm[0]), Piece::Text(": "), Piece::Value(arm[1])]);
                    self.queue([Piece::Text(", ")]);
                }
                self.pending.pop();
                self.queue([Piece::Text(")")]);
            }
            Kind::Foldl => self.sequence("!foldl(", values.items(values.node(value).seq()), ")"),
            Kind::Op => self.op(values.node(value)),
        }
        self.pending[queued..].reverse();
    }

    fn queue<const N: usize>(&mut self, pieces: [Piece<'s>; N]) {
        self.pending.extend(pieces);
    }

    fn string(&mut self, value: Id) {
        self.text("\"");
        match self.style {
            Style::Llvm => self.name(value),
            Style::Written | Style::Compact => {
                for &byte in self.store.values.text_of(value).iter().take(self.room()) {
                    match byte {
                        b'"' | b'\\' | b'\n' | b'\t' => self.out.extend(byte.escape_ascii()),
                        _ => self.out.push(byte),
                    }
                }
            }
        }
        self.text("\"");
    }

    fn sequence(&mut self, open: &str, items: &'s [Id], close: &'static str) {
        self.text(open);
        self.queue([Piece::Items(items), Piece::Text(close)]);
    }

    fn bits(&mut self, value: Id) {
        self.text("{ ");
        let values = &self.store.values;
        let is_flat =
            |run: Run| !run.source().is_symbolic() || values.as_variable(run.source()).is_some();
        if values.runs(value).all(is_flat) {
            return self.flat_bits(&values.runs(value).collect::<SmallVec<[Run; 16]>>());
        }
        let queued = self.pending.len();
        // Runs go from the lowest bit up, so each bit's pieces are queued backwards.
        for run in self.store.values.runs(value) {
            for offset in 0..run.len() {
                if self.pending.len() > queued {
                    self.queue([Piece::Text(", ")]);
                }
                match run.part(offset, 1) {
                    Run::Known { bits, .. } => self.queue([Piece::Text(["0", "1"][bits as usize])]),
                    Run::Unset { .. } => self.queue([Piece::Text("?")]),
                    Run::Single(bit) => self.queue([Piece::Value(bit)]),
                    Run::Slice { of, start, .. } => {
                        let index = Piece::Number(start.into());
                        self.queue([Piece::Text("}"), index, Piece::Text("{"), Piece::Value(of)]);
                    }
                }
            }
        }
        self.pending[queued..].reverse();
        self.queue([Piece::Text(" }")]);
    }

    /// `{ imm{11-0}, 0b00?1 }`, without the braces if there is one part.
    fn compact_bits(&mut self, value: Id) {
        let mut runs = Vec::from_iter(self.store.values.runs(value).filter(|run| run.len() > 0));
        if runs.is_empty() {
            return self.text("{}");
        }
        runs.reverse();
        let are_digits = |a: &Run, b: &Run| a.source() == Id::NONE && b.source() == Id::NONE;
        let has_braces = runs.chunk_by(are_digits).count() != 1;
        self.text(if has_braces { "{ " } else { "" });
        for (index, part) in runs.chunk_by(are_digits).enumerate() {
            self.queue([Piece::Text(if index > 0 { ", " } else { "" })]);
            match *part {
                [Run::Unset { len }] if len == 1 || !has_braces => self.queue([Piece::Text("?")]),
                [Run::Single(bit)] => self.queue([Piece::Value(bit)]),
                [Run::Slice { of, start, len }] => {
                    self.queue([Piece::Value(of), Piece::Text("{")]);
                    if len > 1 {
                        self.queue([Piece::Number((start + len - 1).into()), Piece::Text("-")]);
                    }
                    self.queue([Piece::Number(start.into()), Piece::Text("}")]);
                }
                _ => {
                    let bits =
                        part.iter().flat_map(|run| (0..run.len()).rev().map(|at| run.part(at, 1)));
                    let digits = bits.take(self.room()).map(|bit| match bit {
                        Run::Known { bits, .. } => Piece::Text(["0", "1"][bits as usize]),
                        _ => Piece::Text("?"),
                    });
                    self.queue([Piece::Text("0b")]);
                    self.pending.extend(digits);
                }
            }
        }
        self.queue([Piece::Text(if has_braces { " }" } else { "" })]);
    }

    /// Bits that hold nothing nested, as nearly all do, need no queue.
    fn flat_bits(&mut self, runs: &[Run]) {
        let mut separator = "";
        for &run in runs.iter().rev() {
            let name = self.store.values.as_variable(run.source()).unwrap_or(Id::NONE);
            for offset in (0..run.len()).rev() {
                if self.out.len() > self.limit {
                    return;
                }
                self.text(std::mem::replace(&mut separator, ", "));
                match run.part(offset, 1) {
                    Run::Known { bits, .. } => self.out.push(b'0' + bits as u8),
                    Run::Unset { .. } => self.out.push(b'?'),
                    Run::Single(_) => self.name(name),
                    Run::Slice { start, .. } => {
                        self.name(name);
                        self.out.push(b'{');
                        self.number(start.into());
                        self.out.push(b'}');
                    }
                }
            }
        }
        self.text(" }");
    }

    fn dag(&mut self, pairs: &'s [Id]) {
        self.text("(");
        self.queue([Piece::Value(pairs[0])]);
        if pairs[1] != Id::NONE {
            self.queue([Piece::Text(":$"), Piece::Name(pairs[1])]);
        }
        self.queue([Piece::Arguments(&pairs[2..]), Piece::Text(")")]);
    }

    fn instance(&mut self, node: &Node) {
        let items = self.store.values.items(node.seq());
        let class = self.store.class(ClassId::new(items[0].as_number()));
        self.name(class.name);
        self.text("<");
        for (index, argument) in items[1..].chunks_exact(2).enumerate() {
            if index > 0 {
                self.queue([Piece::Text(", ")]);
            }
            // The key is the argument's position, or the name of its parameter's variable.
            let key = argument[0];
            let is_named =
                |param: &&Param| self.store.values.as_variable(param.variable) == Some(key);
            if self.style == Style::Llvm {
                self.queue([Piece::Value(key), Piece::Text(": ")]);
            } else if let Some(param) = class.params.iter().find(is_named) {
                self.queue([Piece::Name(param.name), Piece::Text(" = ")]);
            }
            self.queue([Piece::Value(argument[1])]);
        }
        self.queue([Piece::Text(">")]);
    }

    fn op(&mut self, node: &'s Node) {
        let [first, second, _] = node.words.map(Piece::Value);
        let mut count = node.words.iter().take_while(|&&operand| operand != Id::NONE).count();
        match node.op {
            Op::Element | Op::Slice => {
                self.queue([first, Piece::Text("["), second, Piece::Text("]")])
            }
            Op::BitOf => self.queue([first, Piece::Text("{"), second, Piece::Text("}")]),
            Op::Through => self.queue([first, Piece::Text("..."), second]),
            Op::Field => self.queue([first, Piece::Text("."), Piece::Name(node.words[1])]),
            Op::Deferred => self.queue([first]),
            op => {
                self.text("!");
                self.text(op.name());
                let ty = match op {
                    Op::Cast | Op::GetDagArg => Some(node.ty),
                    Op::IsA | Op::Exists | Op::Instances => {
                        count = 1;
                        Some(TypeId::new(node.words[1].as_number()))
                    }
                    _ => None,
                };
                if let Some(ty) = ty {
                    self.text("<");
                    self.ty(ty);
                    self.text(">");
                }
                self.sequence("(", &node.words[..count], ")");
            }
        }
    }

    pub fn ty(&mut self, mut ty: TypeId) {
        let mut lists = 0;
        while let Some(element) = self.store.types.element(ty) {
            self.text("list<");
            (ty, lists) = (element, lists + 1);
        }
        match self.store.types.data(ty) {
            TypeData::None | TypeData::List(_) => self.text("?"),
            TypeData::Bit => self.text("bit"),
            TypeData::Int => self.text("int"),
            TypeData::String => self.text("string"),
            TypeData::Dag => self.text("dag"),
            TypeData::Bits(width) => self.text(&format!("bits<{width}>")),
            TypeData::Record(classes) if classes.len() == 1 => {
                self.name(self.store.class(classes[0]).name);
            }
            TypeData::Record(classes) => {
                let name = |&class| self.store.values.text_of(self.store.class(class).name);
                let mut names: Vec<_> = classes.iter().map(name).collect();
                names.sort_unstable();
                self.text("{");
                for (index, name) in names.into_iter().enumerate() {
                    if self.is_full() {
                        break;
                    }
                    self.text(if index > 0 { ", " } else { "" });
                    self.out.extend_from_slice(name);
                }
                self.text("}");
            }
        }
        self.out.extend(std::iter::repeat_n(b'>', lists));
    }

    /// `type name = value`
    fn declaration(&mut self, field: FieldDecl, value: Id) {
        if field.is_marked {
            self.text("field ");
        }
        match field.ty {
            TypeId::STRING if self.store.values.kind(value) == Kind::Code => self.text("code"),
            ty => self.ty(ty),
        }
        self.text(" ");
        self.name(field.name);
        self.text(" = ");
        self.value(value);
    }

    /// `<int Class:arg = default, ...>`, or nothing.
    fn params(&mut self, params: &[Param]) {
        for (index, param) in params.iter().enumerate() {
            self.text(if index == 0 { "<" } else { ", " });
            let name = self.store.values.node(param.variable).words[0];
            self.declaration(FieldDecl { name, ty: param.ty, is_marked: false }, param.default);
        }
        if !params.is_empty() {
            self.text(">");
        }
    }

    /// The opening brace of a record and the comment that lists its superclasses.
    pub fn record_header(&mut self, parents: TypeId) {
        self.text(" {");
        for (index, class) in
            self.store.superclasses(parents).into_iter().take(self.room()).enumerate()
        {
            self.text(if index == 0 { "\t// " } else { " " });
            self.name(self.store.class(class).name);
        }
        self.text("\n");
    }

    pub fn field_line(&mut self, field: FieldDecl, value: Id) {
        self.text("  ");
        self.declaration(field, value);
        self.text(";\n");
    }

    fn record_body(&mut self, parents: TypeId, layout: Layout, values: &[Id]) {
        self.record_header(parents);
        for slot in self.store.layouts.print_order(layout) {
            self.field_line(self.store.layouts.fields(layout)[slot], values[slot]);
        }
        self.text("}\n");
    }

    pub fn class(&mut self, class: ClassId) {
        let class = self.store.class(class);
        self.text("class ");
        self.name(class.name);
        self.params(&class.params);
        self.record_body(class.parents, class.layout, &class.fields);
    }

    /// A def without its keyword.
    pub fn def(&mut self, def: DefId) {
        let def = self.store.def(def);
        self.name(def.name);
        self.record_body(def.parents, def.layout, self.store.fields_of(def));
    }
}
