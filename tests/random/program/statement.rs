//! Statements and record bodies.

use super::{Generator, Template, Type, Variable};

/// How deep a field's or variable's expression may be.
const DEPTH: usize = 3;

impl Generator {
    pub(super) fn top_level_statement(&mut self) -> String {
        match self.rng.below(12) {
            _ if self.classes.len() == 1 => self.class(),
            0..3 => self.class(),
            3..5 => self.multiclass(),
            5..7 => self.known_def(),
            7 => self.defset(),
            _ => self.statement(2),
        }
    }

    /// A statement that may also stand in a loop or a multiclass.
    fn statement(&mut self, depth: usize) -> String {
        match self.rng.below(if depth == 0 { 6 } else { 10 }) {
            0..3 if !self.multiclasses.is_empty() => self.defm(),
            3 => self.defvar() + "\n",
            6 | 7 => self.foreach(depth - 1),
            8 => {
                let head =
                    format!("if {} then {}", self.value(&Type::Bit, 2), self.block(depth - 1));
                if self.rng.one_in(2) { head } else { head + "else " + &self.block(depth - 1) }
            }
            _ => {
                let (name, class) = (self.record_name("D"), self.any_class());
                self.def(&name, class)
            }
        }
    }

    fn block(&mut self, depth: usize) -> String {
        let count = 1 + self.rng.below(2);
        format!("{{\n{}}}\n", self.scoped(|g| g.repeat(count, "", |g| g.statement(depth))))
    }

    fn any_class(&mut self) -> usize {
        1 + self.rng.below(self.classes.len() - 1)
    }

    fn defvar(&mut self) -> String {
        let ty = self.any_type();
        let value = self.value(&ty, 2);
        format!("defvar {} = {value};", self.declare("v", ty).name)
    }

    fn foreach(&mut self, depth: usize) -> String {
        let (ty, over) = match self.rng.below(5) {
            0 => (Type::Int, self.rng.pick(&["0...1", "2-1", "{0, 3...4}"]).to_owned()),
            1 => (Type::String, r#"["x", "y"]"#.to_owned()),
            2 => (super::ATOM, "[op, other]".to_owned()),
            _ => (Type::Int, format!("!range(!and({}, 3))", self.value(&Type::Int, 1))),
        };
        self.scoped(|g| {
            let name = g.declare("i", ty).name;
            g.loop_variables.push(name.clone());
            let body = g.block(depth);
            g.loop_variables.pop();
            format!("foreach {name} = {over} in {body}")
        })
    }

    fn defset(&mut self) -> String {
        let class = self.any_class();
        let count = self.rng.below(3);
        let members = self.repeat(count, "", |g| {
            let name = g.record_name("D");
            g.def(&name, class)
        });
        let set = self.declare("s", Type::Record(class).list());
        format!("defset {} {} = {{\n{members}}}\n", set.ty, set.name)
    }

    fn record_name(&mut self, prefix: &str) -> String {
        let stem = self.fresh(prefix);
        let name = self.loop_variables.iter().fold(stem, |name, each| format!("{name}#{each}"));
        match self.rng.below(8) {
            0 if prefix == "D" || self.loop_variables.is_empty() && !self.has_name => String::new(),
            1 if self.has_name => format!("{name}#NAME"),
            _ => name,
        }
    }

    fn known_def(&mut self) -> String {
        let (name, class) = (self.fresh("D"), self.any_class());
        let text = self.def(&name, class);
        self.defs.push(Variable::new(&name, Type::Record(class)));
        text
    }

    fn def(&mut self, name: &str, class: usize) -> String {
        let fields = self.classes[class].fields.clone();
        let outer_let = self.rng.pick_any(fields).filter(|_| self.rng.one_in(4));
        let outer_let = outer_let.map_or(String::new(), |field| {
            format!("let {} = {} in ", field.name, self.value(&field.ty, 2))
        });
        let body = self.scoped(|g| g.record_body(&mut Template::default(), Some(class), 2));
        format!("{outer_let}def {name}{body}")
    }

    fn class(&mut self) -> String {
        let mut class =
            Template { name: format!("C{}", self.classes.len()), ..Template::default() };
        let text = self.scoped(|g| {
            let params = g.params(&mut class);
            let parent = g.rng.one_in(2).then(|| g.rng.below(g.classes.len()));
            format!("class {}{params}{}", class.name.clone(), g.record_body(&mut class, parent, 5))
        });
        self.classes.push(class);
        text
    }

    fn params(&mut self, template: &mut Template) -> String {
        let count = self.rng.below(5);
        template.required = self.rng.below(count + 1);
        let params = self.repeat(count, ", ", |g| {
            let ty = g.any_type();
            let has_default = template.params.len() >= template.required;
            let default = has_default.then(|| format!(" = {}", g.default_value(&ty)));
            let param = g.declare("a", ty);
            template.params.push(param.clone());
            format!("{} {}{}", param.ty, param.name, default.unwrap_or_default())
        });
        if count == 0 { params } else { format!("<{params}>") }
    }

    /// LLVM takes a default with one of these still open in it for no default at all.
    fn default_value(&mut self, ty: &Type) -> String {
        let value = self.value(ty, 1);
        let is_refused =
            ["?", "!foldl", "!exists", "!instances"].iter().any(|part| value.contains(part));
        if is_refused { self.leaf(ty) } else { value }
    }

    fn record_body(&mut self, record: &mut Template, parent: Option<usize>, most: usize) -> String {
        let second = self.rng.below(self.classes.len());
        let mut parents = Vec::new();
        for class in parent.into_iter().chain(self.rng.one_in(3).then_some(second)) {
            let template = self.classes[class].clone();
            let lineage: Vec<_> = template.ancestors.iter().copied().chain([class]).collect();
            if !lineage.iter().any(|class| record.ancestors.contains(class)) {
                parents.push(self.reference(&template, 2));
                record.ancestors.extend(lineage);
                record.fields.extend(template.fields);
            }
        }
        let mut text = if parents.is_empty() {
            " {\n".into()
        } else {
            format!(" : {} {{\n", parents.join(", "))
        };
        for field in record.fields.clone() {
            if self.rng.one_in(4) {
                text += &self.set_field(&field);
            }
            self.scope.push(field);
        }
        let count = self.rng.below(most + 1);
        text + &self.repeat(count, "", |g| format!("  {}\n", g.item(record))) + "}\n"
    }

    fn set_field(&mut self, Variable { name, ty }: &Variable) -> String {
        match *ty {
            Type::Bits(width) if self.rng.one_in(2) => {
                let count = 1 + self.rng.below(width);
                let range = self.bit_range(count, width);
                format!("  let {name}{range} = {};\n", self.value(&Type::Bits(count), 2))
            }
            _ => format!("  let {name} = {};\n", self.value(ty, 2)),
        }
    }

    fn item(&mut self, record: &mut Template) -> String {
        match self.rng.below(16) {
            0 => self.defvar(),
            1 => format!("assert !ge({}, \"\"), \"holds\";", self.value(&Type::String, 1)),
            2 => self.partly_unset_bits(),
            3 => format!("{} {};", self.any_type(), self.fresh("u")),
            // `NAME` stays unresolved in an anonymous record, so nothing may read it.
            5 if !record.name.is_empty() => format!("string {} = NAME # \"!\";", self.fresh("n")),
            // Nothing reads these, so they may take any value that converts.
            4 => {
                let (to, from) = self.rng.pick(&[
                    (Type::Int, Type::Bits(3)),
                    (Type::Int, Type::Bit),
                    (Type::Bit, Type::Bits(1)),
                    (Type::Bits(1), Type::Bit),
                    (Type::Bits(64), Type::Int),
                    (Type::Int.list(), Type::Bit.list()),
                ]);
                format!("field {to} {} = {};", self.fresh("c"), self.leaf(&from))
            }
            _ => {
                let ty = self.any_type();
                let value = self.value(&ty, DEPTH);
                let field = self.declare("f", ty);
                record.fields.push(field.clone());
                format!("{} {} = {value};", field.ty, field.name)
            }
        }
    }

    /// An instruction's encoding: known bits, holes, and references to an unset operand.
    fn partly_unset_bits(&mut self) -> String {
        let (operand, word) = (self.fresh("u"), self.fresh("w"));
        let (known, to, from) = (
            self.repeat(2, ", ", |g| g.value(&Type::Bit, 1)),
            self.bit_range(2, 6),
            self.bit_range(2, 3),
        );
        format!(
            "bits<3> {operand}; bits<6> {word} = {{{known}, ?, {operand}}}; \
             let {word}{to} = {operand}{from};"
        )
    }

    fn multiclass(&mut self) -> String {
        let mut multiclass = Template { name: self.fresh("M"), ..Template::default() };
        let text = self.scoped(|g| {
            g.has_name = true;
            let params = g.params(&mut multiclass);
            let parent = g.rng.pick_any(g.multiclasses.clone()).filter(|_| g.rng.one_in(3));
            let parent =
                parent.map_or(String::new(), |parent| format!(" : {}", g.reference(&parent, 1)));
            format!("multiclass {}{params}{parent} {}", multiclass.name, g.block(2))
        });
        self.multiclasses.push(multiclass);
        text
    }

    fn defm(&mut self) -> String {
        let (name, multiclass) = (self.record_name("N"), self.rng.pick(&self.multiclasses));
        format!("defm {name} : {};\n", self.reference(&multiclass, 2))
    }

    /// `Name<arguments>`, with some of them named and some defaults left out.
    pub(super) fn reference(&mut self, template: &Template, depth: usize) -> String {
        let total = template.params.len();
        let given = template.required + self.rng.below(total - template.required + 1);
        let positional = if self.rng.one_in(4) { self.rng.below(given + 1) } else { given };
        let order = (0..positional).chain((positional..given).rev());
        let arguments: Vec<_> = order
            .map(|index| {
                let Variable { name, ty } = &template.params[index];
                let value = self.value(ty, depth);
                if index < positional { value } else { format!("{name} = {value}") }
            })
            .collect();
        format!("{}<{}>", template.name, arguments.join(", "))
    }
}
