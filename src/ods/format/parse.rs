//! The grammar of an op's format.

use super::bindings::Bindings;
use super::{
    Clause, Directive, Element, Form, FormatError, Group, Kind, Literal, NEWER_DIRECTIVE, Names,
    Oilist, Token, TokenKind, Tokens, Typed, Whitespace, nesting,
};
use crate::diagnostic::did_you_mean;
use crate::ods::{Enum, Named, Op, Part};

const DEEPEST_NESTING: usize = 64;
const ENUM_AND_QUALIFIED: &str = "`enum` and `qualified` cannot be combined";

type Parsed<T> = Result<T, FormatError>;

pub(super) fn parse<'o, 'r>(
    op: &'o Op<'r>,
    names: &'o Names<'r>,
    text: &'r str,
) -> Parsed<(Vec<Element<'r>>, Bindings<'o, 'r>)> {
    let mut parser =
        Parser { op, names, tokens: Tokens::new(text)?, bindings: Bindings::new(op), depth: 0 };
    let elements = parser.elements_until(&[TokenKind::End])?;
    Ok((elements, parser.bindings))
}

/// Where an element stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// In the format itself, a group or an `oilist`.
    Text,
    CustomArgument,
    Ref,
}

struct Parser<'o, 'r> {
    op: &'o Op<'r>,
    names: &'o Names<'r>,
    tokens: Tokens<'r>,
    bindings: Bindings<'o, 'r>,
    depth: usize,
}

impl<'r> Parser<'_, 'r> {
    fn elements_until(&mut self, ends: &[TokenKind]) -> Parsed<Vec<Element<'r>>> {
        let mut elements = Vec::new();
        while !ends.contains(&self.tokens.peek().kind) {
            elements.push(self.element(Place::Text)?);
        }
        Ok(elements)
    }

    fn element(&mut self, place: Place) -> Parsed<Element<'r>> {
        let element = self.unbound_element(place)?;
        nesting::check_place(&element, place == Place::Text, place == Place::Ref)?;
        match place {
            Place::Ref => self.bindings.refer_to(&element)?,
            _ => self.bindings.bind(&element)?,
        }
        Ok(element)
    }

    fn unbound_element(&mut self, place: Place) -> Parsed<Element<'r>> {
        let token = self.tokens.peek().clone();
        if self.depth == DEEPEST_NESTING {
            return Err(token.error(format!("the format nests more than {DEEPEST_NESTING} deep")));
        }
        self.depth += 1;
        let kind = match token.kind {
            TokenKind::Literal => match Whitespace::from_token(&self.tokens.take()) {
                Some(whitespace) => Kind::Whitespace(whitespace),
                None => Kind::Literal(self.literal(&token)?),
            },
            TokenKind::Code => Kind::Code(self.tokens.take().code()),
            TokenKind::Variable => match self.variable()? {
                Kind::Property(_)
                    if place == Place::Text && !self.op.features.formats.property_syntax =>
                {
                    return Err(token
                        .error(format!("in this MLIR, property `{}` has no syntax", token.text))
                        .with_hint("hand it to a `custom` directive, or leave it to `prop-dict`"));
                }
                kind => kind,
            },
            TokenKind::Word => self.directive(place)?,
            TokenKind::LeftParen => Kind::Group(self.group()?),
            TokenKind::Caret => {
                return Err(token.error("`^` must follow an element of an optional group"));
            }
            _ => return Err(self.tokens.unexpected("a literal, variable, directive or group")),
        };
        self.depth -= 1;
        Ok(Element { kind, range: self.tokens.since(token.range.start) })
    }

    fn literal(&self, token: &Token<'r>) -> Parsed<Literal<'r>> {
        if token.text == "-" && !self.op.features.formats.parses_minus {
            return Err(token.error("the parser of this MLIR cannot read the literal `-`"));
        }
        Literal::from_token(token)
    }

    fn variable(&mut self) -> Parsed<Kind<'r>> {
        let token = self.tokens.take();
        let name = token.text;
        match *self.names.get(name).ok_or_else(|| self.unknown_variable(&token))? {
            Part::Attribute(index) if index >= self.op.stored_attributes().len() => Err(token
                .error(format!("the derived attribute `{name}` cannot stand in a format"))
                .with_hint("it is computed from the op, so a parser has nowhere to store it")),
            Part::Attribute(index) => Ok(Kind::Attribute { index, form: Form::Plain }),
            Part::Property(index) => Ok(Kind::Property(index)),
            Part::Operand(index) => Ok(Kind::Operand(index)),
            Part::Region(index) => Ok(Kind::Region(index)),
            Part::Successor(index) => Ok(Kind::Successor(index)),
            Part::Result(_) => Err(only_a_type(&token, &format!("${name}"))),
        }
    }

    fn unknown_variable(&self, token: &Token<'_>) -> FormatError {
        let op = self.op;
        let names = (op.arguments().iter().map(|argument| argument.name()))
            .chain(op.results().iter().map(Named::name))
            .chain(op.regions().iter().chain(op.successors()).map(Named::name));
        let name = token.text;
        token
            .error(format!("the op has no argument, result, region or successor `{name}`"))
            .with_hints(did_you_mean(name, names))
    }

    fn directive(&mut self, place: Place) -> Parsed<Kind<'r>> {
        let token = self.tokens.take();
        Ok(match token.text {
            "attr-dict" => Kind::AttrDict { with_keyword: false },
            "attr-dict-with-keyword" => Kind::AttrDict { with_keyword: true },
            "prop-dict" => Kind::PropDict,
            "operands" => Kind::Operands,
            "regions" => Kind::Regions,
            "successors" => Kind::Successors,
            "results" => return Err(only_a_type(&token, "results")),
            "type" => Kind::Type { of: self.in_parentheses(Self::typed)?, qualified: false },
            "functional-type" => self.in_parentheses(|parser| {
                let inputs = parser.typed()?;
                parser.tokens.expect(TokenKind::Comma, "`,`")?;
                Ok(Kind::FunctionalType { inputs, results: parser.typed()? })
            })?,
            "qualified" => qualify(self.in_parentheses(|parser| parser.unbound_element(place))?)?,
            "enum" => {
                let inner = self.in_parentheses(|parser| parser.unbound_element(place))?;
                as_enum(self.op, &inner)?
            }
            "ref" => Kind::Ref(Box::new(self.in_parentheses(|parser| {
                if place != Place::CustomArgument {
                    return Err(token.error("`ref` can only be an argument of `custom`"));
                }
                parser.element(Place::Ref)
            })?)),
            "custom" => self.custom()?,
            "oilist" => Kind::Oilist(self.oilist()?),
            word => {
                let hint = did_you_mean(word, Directive::names(false)).unwrap_or_else(|| {
                    "a keyword stands in backquotes, and a variable starts with `$`".into()
                });
                let message = format!("`{word}` is no directive of an op's format");
                return Err(token.error(message).with_hint(hint).with_hint(NEWER_DIRECTIVE));
            }
        })
    }

    fn in_parentheses<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.tokens.expect(TokenKind::LeftParen, "`(`")?;
        let parsed = inside(self)?;
        self.tokens.expect(TokenKind::RightParen, "`)`")?;
        Ok(parsed)
    }

    fn typed(&mut self) -> Parsed<Typed> {
        let token = self.tokens.peek().clone();
        let typed = match (token.kind, token.text) {
            (TokenKind::Word, "operands") => Some(Typed::AllOperands),
            (TokenKind::Word, "results") => Some(Typed::AllResults),
            (TokenKind::Variable, name) => self.names.get(name).copied().and_then(Typed::of),
            _ => {
                return Err(self
                    .tokens
                    .unexpected("an operand, a result, `operands` or `results`"));
            }
        };
        let Some(typed) = typed else {
            self.variable()?;
            return Err(
                token.error(format!("`${}` is neither an operand nor a result", token.text))
            );
        };
        self.tokens.take();
        Ok(typed)
    }

    fn custom(&mut self) -> Parsed<Kind<'r>> {
        let name = self.tokens.custom_name()?;
        // `enum` became a directive when dialects could already have called one of their own so.
        if name.text != "enum" && Directive::names(false).any(|it| it == name.text) {
            return Err(name.bad_custom_name());
        }
        let arguments = self.in_parentheses(|parser| {
            let mut arguments = vec![parser.element(Place::CustomArgument)?];
            while parser.tokens.eat(TokenKind::Comma) {
                arguments.push(parser.element(Place::CustomArgument)?);
            }
            Ok(arguments)
        })?;
        Ok(Kind::Custom { name: name.text, arguments })
    }

    fn oilist(&mut self) -> Parsed<Oilist<'r>> {
        let mut separator = None;
        if self.tokens.eat(TokenKind::Less) {
            let token =
                self.tokens.expect(TokenKind::Literal, "a literal to separate the clauses")?;
            if Whitespace::from_token(&token).is_some() {
                return Err(token.error("whitespace cannot separate the clauses of an `oilist`"));
            }
            separator = Some(self.literal(&token)?);
            self.tokens.expect(TokenKind::Greater, "`>`")?;
        }
        let clauses = self.in_parentheses(Self::clauses)?;
        if let Some(same) = clauses.iter().find(|clause| Some(clause.keyword) == separator) {
            let message =
                format!("`{}` both separates the clauses and starts one", same.keyword.text());
            return Err(FormatError::new(same.keyword_range.clone(), message));
        }
        Ok(Oilist { separator, clauses })
    }

    fn clauses(&mut self) -> Parsed<Vec<Clause<'r>>> {
        let mut clauses = Vec::new();
        while clauses.is_empty() || self.tokens.eat(TokenKind::Pipe) {
            let token = self.tokens.expect(TokenKind::Literal, "a literal to start the clause")?;
            let keyword = self.literal(&token)?;
            let elements = self.elements_until(&[TokenKind::Pipe, TokenKind::RightParen])?;
            let clause = Clause { keyword, elements, keyword_range: token.range };
            nesting::check_clause(self.op, &clause)?;
            clauses.push(clause);
        }
        Ok(clauses)
    }

    fn group(&mut self) -> Parsed<Group<'r>> {
        let start = self.tokens.peek().range.start;
        let mut anchor = None;
        let then = self.branch(false, &mut anchor)?;
        let has_else = self.tokens.eat(TokenKind::Colon);
        let otherwise = if has_else { self.branch(true, &mut anchor)? } else { Vec::new() };
        self.tokens.expect(TokenKind::Question, "`?` after the optional group")?;
        let range = self.tokens.since(start);
        let Some((inverted, anchor)) = anchor else {
            return Err(FormatError::new(range, "this optional group has no anchor").with_hint(
                "put `^` after the element whose presence decides whether it is printed",
            ));
        };
        let group = Group { then, otherwise, inverted, anchor };
        nesting::check_group(self.op, &group, range)?;
        Ok(group)
    }

    fn branch(
        &mut self,
        is_else: bool,
        anchor: &mut Option<(bool, usize)>,
    ) -> Parsed<Vec<Element<'r>>> {
        self.in_parentheses(|parser| {
            let mut elements = Vec::new();
            while elements.is_empty() || !parser.tokens.at(TokenKind::RightParen) {
                let element = parser.element(Place::Text)?;
                if parser.tokens.eat(TokenKind::Caret)
                    && anchor.replace((is_else, elements.len())).is_some()
                {
                    return Err(element.error("this optional group already has an anchor"));
                }
                elements.push(element);
            }
            Ok(elements)
        })
    }
}

fn only_a_type(token: &Token<'_>, spelling: &str) -> FormatError {
    token
        .error(format!("only the type of `{spelling}` can stand in a format"))
        .with_hint(format!("write `type({spelling})`"))
}

fn qualify(element: Element<'_>) -> Parsed<Kind<'_>> {
    match element.kind {
        Kind::Attribute { form: Form::Enum, .. } => Err(element.error(ENUM_AND_QUALIFIED)),
        Kind::Attribute { index, .. } => Ok(Kind::Attribute { index, form: Form::Qualified }),
        Kind::Type { of, .. } => Ok(Kind::Type { of, qualified: true }),
        _ => Err(element.error("`qualified` applies only to an attribute or to `type(...)`")),
    }
}

fn as_enum<'r>(op: &Op<'r>, element: &Element<'r>) -> Parsed<Kind<'r>> {
    let holds_enum = |index: usize| {
        let constraint = op.attributes()[index].constraint();
        constraint.enumeration().is_some() && constraint.base().builder_call().is_some()
    };
    match element.kind {
        Kind::Attribute { form: Form::Qualified, .. } => Err(element.error(ENUM_AND_QUALIFIED)),
        Kind::Attribute { index, .. } if holds_enum(index) => {
            let flags = op.attributes()[index].constraint().enumeration();
            let lacks_zero = |it: &Enum| it.cases().iter().all(|case| case.value() != 0);
            if let Some(flags) = flags.filter(|it| it.is_bit_enum() && lacks_zero(it)) {
                let message =
                    format!("`enum` has no word for the value of `{}` without flags", flags.name());
                let hint = "give the enum a case of value 0, such as an `I32BitEnumCaseNone`";
                return Err(element.error(message).with_hint(hint));
            }
            Ok(Kind::Attribute { index, form: Form::Enum })
        }
        _ => Err(element.error("`enum` applies only to an attribute that holds an enum")),
    }
}
