//! Reads and checks an attribute's or type's assembly format.

use rustc_hash::FxHashMap;

use super::{Argument, Custom, Element, Group, Item, Parameter, Variable};
use crate::diagnostic::did_you_mean;
use crate::ods::format::{Directive, FormatError, Literal, Token, TokenKind, Tokens, Whitespace};

const DEEPEST_GROUP: usize = 64;

type Result<T> = std::result::Result<T, FormatError>;

pub(super) fn parse<'r>(format: &'r str, parameters: &[Parameter<'r>]) -> Result<Vec<Element<'r>>> {
    let is_bound = vec![false; parameters.len()];
    let positions = parameters.iter().enumerate().map(|(index, it)| (it.name, index)).collect();
    let mut parser = Parser { tokens: Tokens::new(format)?, parameters, positions, is_bound };
    let mut elements = Vec::new();
    while !parser.tokens.at(TokenKind::End) {
        let element = parser.element(0)?;
        parser.check_no_comma_after(&element)?;
        elements.push(element);
    }
    parser.check_all_bound()?;
    Ok(elements)
}

struct Parser<'r, 'p> {
    tokens: Tokens<'r>,
    parameters: &'p [Parameter<'r>],
    positions: FxHashMap<&'r str, usize>,
    is_bound: Vec<bool>,
}

impl<'r> Parser<'r, '_> {
    fn element(&mut self, depth: usize) -> Result<Element<'r>> {
        if self.tokens.at(TokenKind::Literal) {
            let token = self.tokens.take();
            return match Whitespace::from_token(&token) {
                Some(whitespace) => Ok(Element::Whitespace(whitespace)),
                None => Literal::from_token(&token).map(Element::Literal),
            };
        }
        if self.tokens.at(TokenKind::LeftParen) {
            self.group(depth + 1).map(Element::Group)
        } else if let Some(token) = self.directive("params") {
            self.params(&token).map(Element::Params)
        } else if self.directive("struct").is_some() {
            self.struct_items().map(Element::Struct)
        } else {
            self.item("a literal, a variable, a directive or an optional group").map(Element::Item)
        }
    }

    /// Takes the directive with this name, if it is next.
    fn directive(&mut self, name: &str) -> Option<Token<'r>> {
        let is_next = self.tokens.at(TokenKind::Word) && self.tokens.peek().text == name;
        is_next.then(|| self.tokens.take())
    }

    fn item(&mut self, wanted: &str) -> Result<Item<'r>> {
        match self.directive("custom") {
            Some(_) => self.custom().map(Item::Custom),
            None => self.variable(wanted).map(Item::Variable),
        }
    }

    fn variable(&mut self, wanted: &str) -> Result<Variable> {
        let is_qualified = self.directive("qualified").is_some();
        let token = if is_qualified {
            self.variable_in_parentheses("qualified")?
        } else if self.tokens.at(TokenKind::Variable) {
            self.tokens.take()
        } else {
            return Err(self.misplaced(wanted));
        };
        let parameter = self.find(&token)?;
        self.bind(parameter, &token)?;
        Ok(Variable { parameter, is_qualified })
    }

    fn misplaced(&self, wanted: &str) -> FormatError {
        let token = self.tokens.peek();
        match (token.kind, token.text) {
            (TokenKind::Word, "ref") => token.error("`ref` can only be an argument of `custom`"),
            (TokenKind::Code, _) => token.error("a string can only be an argument of `custom`"),
            (TokenKind::Word, word) if Directive::names(true).all(|it| it != word) => {
                let as_keyword = || format!("a keyword is written in backquotes: `{word}`").into();
                token
                    .error(format!("`{word}` is not a directive of attribute and type formats"))
                    .with_hint(
                        did_you_mean(word, Directive::names(true)).unwrap_or_else(as_keyword),
                    )
                    .with_hint(crate::ods::format::NEWER_DIRECTIVE)
            }
            _ => self.tokens.unexpected(wanted),
        }
    }

    fn variable_in_parentheses(&mut self, directive: &str) -> Result<Token<'r>> {
        self.tokens.expect(TokenKind::LeftParen, &format!("`(` after `{directive}`"))?;
        // A further `qualified` changes nothing.
        let mut open = 1;
        while self.directive("qualified").is_some() {
            self.tokens.expect(TokenKind::LeftParen, "`(` after `qualified`")?;
            open += 1;
        }
        let token = self.tokens.expect(TokenKind::Variable, "a variable")?;
        for _ in 0..open {
            self.tokens.expect(TokenKind::RightParen, "`)`")?;
        }
        Ok(token)
    }

    fn find(&self, token: &Token) -> Result<usize> {
        let names = self.parameters.iter().map(|parameter| parameter.name);
        self.positions.get(token.text).copied().ok_or_else(|| {
            let error = token.error(format!("there is no parameter `{}`", token.text));
            error.with_hints(did_you_mean(token.text, names))
        })
    }

    fn bind(&mut self, index: usize, token: &Token) -> Result<()> {
        let parameter = self.parameters[index];
        let name = parameter.name;
        if std::mem::replace(&mut self.is_bound[index], true) {
            return Err(token.error(format!("parameter `{name}` is already in the format")));
        }
        if parameter.is_self_type && !parameter.is_optional() {
            return Err(token
                .error(format!("the self type `{name}` cannot be in the format"))
                .with_hint("MLIR parses and prints it after the attribute, as `: type`"));
        }
        Ok(())
    }

    fn params(&mut self, token: &Token) -> Result<Vec<Item<'r>>> {
        let parameters = self.parameters;
        let listed = (0..parameters.len()).filter(|&index| !parameters[index].is_self_type);
        listed
            .map(|parameter| {
                self.bind(parameter, token)?;
                Ok(Item::Variable(Variable { parameter, is_qualified: false }))
            })
            .collect()
    }

    /// `(`, one or more of `each` between commas, and `)`.
    fn list<T>(&mut self, after: &str, each: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.tokens.expect(TokenKind::LeftParen, &format!("`(` after {after}"))?;
        let mut list = vec![each(self)?];
        while self.tokens.eat(TokenKind::Comma) {
            list.push(each(self)?);
        }
        self.tokens.expect(TokenKind::RightParen, "`,` or `)`")?;
        Ok(list)
    }

    fn struct_items(&mut self) -> Result<Vec<Item<'r>>> {
        let entries = self.list("`struct`", |parser| {
            if let Some(token) = parser.directive("params") {
                return parser.params(&token);
            }
            let start = parser.tokens.peek().range.start;
            match parser.item("a variable, `params` or `custom`")? {
                Item::Custom(custom) if !matches!(custom.arguments[..], [Argument::Bound(_)]) => {
                    let message = "`custom` in a `struct` takes one variable and nothing else";
                    Err(FormatError::new(parser.tokens.since(start), message))
                }
                item => Ok(vec![item]),
            }
        })?;
        Ok(entries.into_iter().flatten().collect())
    }

    fn custom(&mut self) -> Result<Custom<'r>> {
        let name = self.tokens.custom_name()?.text;
        Ok(Custom { name, arguments: self.list("the name of the directive", Self::argument)? })
    }

    fn argument(&mut self) -> Result<Argument> {
        if self.tokens.at(TokenKind::Code) {
            return Ok(Argument::Code(self.tokens.take().code()));
        }
        if self.directive("ref").is_none() {
            return Ok(Argument::Bound(self.variable("a variable, `ref` or a string")?.parameter));
        }
        let token = self.variable_in_parentheses("ref")?;
        let index = self.find(&token)?;
        if !self.is_bound[index] && !self.parameters[index].is_self_type {
            let message = format!("`ref` needs `${}` to be parsed before it", token.text);
            return Err(token.error(message));
        }
        Ok(Argument::Ref(index))
    }

    fn group(&mut self, depth: usize) -> Result<Group<'r>> {
        let open = self.tokens.peek().clone();
        if depth > DEEPEST_GROUP {
            return Err(open.error(format!("optional groups nest more than {DEEPEST_GROUP} deep")));
        }
        let mut anchor = None;
        let first = self.branch(depth, &mut anchor)?;
        let anchor_is_in_first = anchor.is_some();
        let has_second = self.tokens.eat(TokenKind::Colon);
        let second = if has_second { self.branch(depth, &mut anchor)? } else { Vec::new() };
        self.tokens.expect(TokenKind::Question, "`?` after the optional group")?;

        let error = |message| FormatError::new(self.tokens.since(open.range.start), message);
        let anchor = anchor.ok_or_else(|| {
            error("this optional group has no anchor")
                .with_hint("put `^` after the variable or directive that decides if it is printed")
        })?;
        match first.iter().find(|element| element.is_parsed()) {
            Some(Element::Literal(_) | Element::Item(_)) => {
                Ok(Group { first, second, anchor, anchor_is_in_first })
            }
            _ => Err(error("an optional group must start with a literal, a variable or `custom`")),
        }
    }

    fn branch(
        &mut self,
        depth: usize,
        anchor: &mut Option<Vec<usize>>,
    ) -> Result<Vec<Element<'r>>> {
        self.tokens.expect(TokenKind::LeftParen, "`(` to start the other branch")?;
        let mut elements = Vec::new();
        while elements.is_empty() || !self.tokens.eat(TokenKind::RightParen) {
            let start = self.tokens.peek().range.start;
            let element = self.element(depth)?;
            let range = self.tokens.since(start);
            let error = |message: &str| FormatError::new(range.clone(), message);
            let bound = || element.items().iter().flat_map(Item::bound);
            if let Some(index) = bound().find(|&index| !self.parameters[index].is_optional()) {
                let name = self.parameters[index].name;
                return Err(error(&format!(
                    "`{name}` is in an optional group but is not optional"
                ))
                .with_hint("make it an `OptionalParameter` or a `DefaultValuedParameter`"));
            }
            if self.tokens.eat(TokenKind::Caret) {
                if bound().next().is_none() {
                    return Err(error("an anchor must be a variable, or a directive that has one"));
                }
                let used = element.items().iter().flat_map(Item::used);
                let deciding = used.filter(|&index| self.parameters[index].is_optional());
                if anchor.replace(deciding.collect()).is_some() {
                    return Err(error("this optional group already has an anchor"));
                }
            }
            elements.push(element);
        }
        Ok(elements)
    }

    fn check_no_comma_after(&self, element: &Element) -> Result<()> {
        let Element::Struct(items) = element else { return Ok(()) };
        let next = self.tokens.peek();
        let is_open_ended =
            items.iter().flat_map(Item::bound).any(|index| self.parameters[index].is_optional());
        if is_open_ended && next.kind == TokenKind::Literal && next.text == "," {
            return Err(next
                .error("a comma cannot follow a `struct` that has optional parameters")
                .with_hint("the parser would take it for the start of another entry"));
        }
        Ok(())
    }

    fn check_all_bound(&self) -> Result<()> {
        let mut all = self.parameters.iter().zip(&self.is_bound);
        match all.find(|&(it, &is_bound)| !is_bound && !it.is_optional() && !it.is_self_type) {
            Some((Parameter { name, .. }, _)) => {
                Err(FormatError::whole(format!("the format lacks parameter `{name}`"))
                    .with_hint(format!("add `${name}`, or give the parameter a default value")))
            }
            None => Ok(()),
        }
    }
}
