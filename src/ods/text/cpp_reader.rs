//! Reads what can be told from users' C++ without a compiler: the functions that a class body
//! declares, the values of a pass's option, and whether two types are spelled alike.

use logos::Logos;

/// A public function in the C++ that a def adds to its class.
#[derive(Debug, PartialEq)]
pub(crate) struct Function {
    pub name: String,
    pub is_static: bool,
    pub return_type: String,
    pub parameters: Vec<FunctionParameter>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct FunctionParameter {
    pub name: String,
    pub cpp_type: String,
    pub default: Option<String>,
}

#[derive(Logos)]
#[logos(skip r"[ \t\r\n]+")]
#[logos(skip(r"(//|#)[^\n]*", allow_greedy = true))]
#[logos(skip r"/\*[^*]*\*+([^/*][^*]*\*+)*/")]
enum Lexeme {
    #[regex(r"[A-Za-z_$][A-Za-z0-9_$]*")]
    Word,
    #[regex(r#"[0-9][0-9A-Za-z_']*|"([^"\\]|\\[^\n]|\\\n)*"|'([^'\\\n]|\\[^\n])+'"#)]
    #[regex(r"::|->|&&|\|\||[=!<>]=")]
    Other,
}

#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    is_word: bool,
    follows_gap: bool,
    /// How many brackets are open around it. A bracket is outside of itself.
    depth: usize,
}

const SPECIFIERS: [&str; 5] = ["static", "inline", "constexpr", "virtual", "explicit"];
const NO_FUNCTION: [&str; 7] =
    ["using", "typedef", "friend", "operator", "struct", "class", "enum"];
/// The words that can end a type of several words, and so are no parameter's name.
const TYPE_WORDS: [&str; 8] =
    ["int", "long", "short", "char", "double", "unsigned", "bool", "const"];

fn tokens(cpp: &str) -> Vec<Token<'_>> {
    let (mut depth, mut end) = (0_usize, 0);
    let token = |(lexeme, span): (Result<Lexeme, ()>, logos::Span)| {
        let text = cpp.get(span.clone()).unwrap_or_default();
        depth = depth.saturating_sub(usize::from(matches!(text, ")" | "]" | "}")));
        let is_word = matches!(lexeme, Ok(Lexeme::Word));
        let token = Token { text, is_word, follows_gap: span.start > end, depth };
        depth += usize::from(matches!(text, "(" | "[" | "{"));
        end = span.end;
        token
    };
    Lexeme::lexer(cpp).spanned().map(token).collect()
}

fn written<'a>(tokens: impl IntoIterator<Item = &'a Token<'a>>) -> String {
    let pieces = tokens.into_iter().flat_map(|it| [if it.follows_gap { " " } else { "" }, it.text]);
    String::from_iter(pieces).trim_start().to_owned()
}

/// The positions of the tokens that are neither in brackets nor in a template's arguments.
fn outermost<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = usize> + 'a {
    let (depth, mut angles) = (tokens.first().map_or(0, |it| it.depth), 0_usize);
    (0..tokens.len()).filter(move |&at| tokens[at].depth == depth).filter(move |&at| {
        let opens = tokens[at].text == "<" && at > 0 && tokens[at - 1].is_word;
        angles = (angles + usize::from(opens)).saturating_sub(usize::from(tokens[at].text == ">"));
        angles == 0
    })
}

/// The arguments between the `(` that the tokens start with and its `)`, and what follows that.
fn arguments<'a>(tokens: &'a [Token<'a>]) -> (Vec<&'a [Token<'a>]>, &'a [Token<'a>]) {
    let length = tokens[1..].iter().take_while(|it| it.depth > tokens[0].depth).count();
    let (inner, mut start) = (&tokens[1..=length], 0);
    let ends = outermost(inner).filter(|&at| inner[at].text == ",").chain([length]);
    let all = ends.map(|end| &inner[std::mem::replace(&mut start, end + 1)..end]);
    (all.filter(|it| !it.is_empty()).collect(), tokens.get(length + 2..).unwrap_or_default())
}

/// The public functions of a class body, without constructors, operators and friends.
pub(crate) fn functions(class_body: &str) -> Vec<Function> {
    let (tokens, mut is_public, mut found) = (tokens(class_body), true, Vec::new());
    for mut member in tokens.split_inclusive(|it| it.depth == 0 && matches!(it.text, ";" | "}")) {
        loop {
            member = match member {
                [access, colon, rest @ ..] if colon.text == ":" => {
                    is_public = access.text == "public";
                    rest
                }
                [first, ..] if first.text == "template" => {
                    &member[outermost(member).nth(1).map_or(member.len(), |end| end + 1)..]
                }
                [first, ..] if first.text == "[" => arguments(member).1,
                // A call without a return type is a macro or a constructor.
                [first, open, ..] if open.text == "(" && first.text != "decltype" => {
                    arguments(&member[1..]).1
                }
                _ => break,
            };
        }
        found.extend(function(member).filter(|_| is_public));
    }
    found
}

fn function(member: &[Token]) -> Option<Function> {
    let open = outermost(member).find(|&at| matches!(member[at].text, "(" | "=" | "{"))?;
    let (name, before) = member[..open].split_last()?;
    let is_other = member[..open].iter().any(|it| NO_FUNCTION.contains(&it.text));
    let return_type = written(before.iter().filter(|it| !SPECIFIERS.contains(&it.text)));
    let is_function = member[open].text == "(" && name.is_word && !is_other;
    (is_function && return_type.contains(char::is_alphabetic)).then(|| Function {
        name: name.text.to_owned(),
        is_static: before.iter().any(|it| it.text == "static"),
        return_type,
        parameters: (arguments(&member[open..]).0.into_iter().map(parameter))
            .filter(|it| it.cpp_type != "void")
            .collect(),
    })
}

fn parameter(tokens: &[Token]) -> FunctionParameter {
    let equals = outermost(tokens).find(|&at| tokens[at].text == "=");
    let (name, cpp_type) = match &tokens[..equals.unwrap_or(tokens.len())] {
        [cpp_type @ .., name]
            if name.is_word
                && !TYPE_WORDS.contains(&name.text)
                && cpp_type.last().is_some_and(|it| it.text != "::")
                && cpp_type.iter().any(|it| it.text != "const") =>
        {
            (name.text, cpp_type)
        }
        all => ("", all),
    };
    let default = equals.map(|at| written(&tokens[at + 1..]));
    FunctionParameter { name: name.to_owned(), cpp_type: written(cpp_type), default }
}

/// The word and the C++ of each entry of `cl::values(...)`, if all are written out there.
pub(crate) fn option_values(modifiers: &str) -> Option<Vec<[String; 2]>> {
    let tokens = tokens(modifiers);
    let call = tokens.windows(2).position(|it| it[0].text == "values" && it[1].text == "(")?;
    let value = |entry: &[Token]| {
        let (name, call) = entry.split_first().filter(|(_, call)| !call.is_empty())?;
        match (name.text, &arguments(call).0[..]) {
            ("clEnumVal", &[cpp, _]) => Some([written(cpp), written(cpp)]),
            ("clEnumValN", &[cpp, [word], _]) => {
                Some([word.text.strip_prefix('"')?.strip_suffix('"')?.to_owned(), written(cpp)])
            }
            _ => None,
        }
    };
    arguments(&tokens[call + 1..]).0.into_iter().map(value).collect()
}

/// The tokens without each `::`, and the name before it, that `is_dropped` chooses. A `::` that
/// starts a name always goes.
pub(crate) fn without_qualifiers(cpp: &str, is_dropped: fn(&str) -> bool) -> Vec<&str> {
    let (mut kept, mut scope) = (Vec::new(), None);
    for Token { text, is_word, .. } in tokens(cpp) {
        match scope {
            _ if text != "::" => kept.push(text),
            Some(name) if is_dropped(name) => _ = kept.pop(),
            Some(_) => kept.push(text),
            None => {}
        }
        scope = (is_word && text != "return" && !TYPE_WORDS.contains(&text)).then_some(text);
    }
    kept
}

/// A type or an expression in one spelling: a space between its tokens, and no comment, namespace or
/// `const` on a value. By MLIR's custom, a name in mixed case with a capital is a class, and stays.
pub(crate) fn type_key(cpp: &str) -> String {
    let mut kept = without_qualifiers(cpp, |name| {
        !(name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase))
    });
    kept.dedup_by(|word, before| [*before, *word] == ["unsigned", "int"]);
    match kept[..] {
        [.., "const", "&" | "*"] if kept.len() > 2 => {
            let end = kept.len() - 1;
            kept[..end].rotate_right(1);
        }
        [.., "&" | "*"] => {}
        ["const", ..] => _ = kept.remove(0),
        [.., "const"] => _ = kept.pop(),
        _ => {}
    }
    kept.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn public_functions_are_read_from_a_class_body() {
        let body = r#"
            using Call = void (*)(int);
            /// Is it { open?
            static inline ::llvm::StringRef name(void) { return "};"; }
            template <typename T, class U = std::pair<int, int>>
            [[nodiscard]] const T &as(unsigned long, const Key, a::B, Map<int, int> *m = {}) const;
            LLVM_DEPRECATED("no", "") bool less(int /*a*/ = 1 < 2, fn<void(int, int)> f = g(1, 2));
            bool operator==(int) const; operator bool(); Self(int a) : a(a) {} ~Self();
            struct Inner { void hidden(); };
            static constexpr int most = max(1, 2);
          private:
            void secret();
          public:
            unsigned count(unsigned n) { if (n) { return '}'; } }
            void cut(int"#;
        let show = |it: &Function| {
            let each = it.parameters.iter().map(|FunctionParameter { name, cpp_type, default }| {
                format!("{cpp_type}|{name}|{}", default.as_deref().unwrap_or_default())
            });
            let (kind, each) = (if it.is_static { "static " } else { "" }, Vec::from_iter(each));
            format!("{kind}{}|{}({})", it.return_type, it.name, each.join("; "))
        };
        let expected = [
            "static ::llvm::StringRef|name()",
            "const T &|as(unsigned long||; const Key||; a::B||; Map<int, int> *|m|{})",
            "bool|less(int||1 < 2; fn<void(int, int)>|f|g(1, 2))",
            "unsigned|count(unsigned|n|)",
            "void|cut(int||)",
        ];
        assert_eq!(Vec::from_iter(functions(body).iter().map(show)), expected);
        for (end, _) in body.char_indices() {
            assert!(functions(&format!("{}é", &body[..end])).len() <= expected.len());
        }
    }

    #[test]
    fn a_type_has_one_key_however_it_is_spelled() {
        let same = [
            ["const ::llvm::ArrayRef< ::mlir::LLVM::T> /*all*/ &", "ArrayRef<T> const&"],
            ["const unsigned int", "unsigned"],
        ];
        same.iter().for_each(|it| assert_eq!(type_key(it[0]), type_key(it[1])));
        let other =
            [["Block::iterator", "Region::iterator"], ["const T *", "T *"], ["\"a b\"", "\"ab\""]];
        other.iter().for_each(|it| assert_ne!(type_key(it[0]), type_key(it[1])));
    }

    #[test]
    fn values_are_read_only_if_all_are_written_out() {
        let two = r#"cl::Hidden, cl::values(clEnumValN(M::A, "a", "x, " "y"), clEnumVal(b, ""))"#;
        assert_eq!(option_values(two).unwrap(), [["a", "M::A"], ["b", "b"]]);
        assert_eq!(option_values(r#"cl::values(clEnumVal(b, ""), MORE)"#), None);
        assert_eq!(option_values("modeValues()"), None);
    }
}
