//! Parsing and printing an enum in IR.

use super::CppEnum;
use crate::generate::cpp::{Class, Method, literal};
use crate::generate::writer::Writer;
use crate::ods::DefFacts;
use crate::ods::format::is_keyword;

/// What stands between the flags of a bit enum that is written as a list of keywords.
fn list_separator<'r>(it: &CppEnum<'r>) -> Option<&'r str> {
    it.flags.filter(|syntax| !syntax.is_quoted).map(|syntax| syntax.separator)
}

pub(super) fn declare_parser_classes(w: &mut Writer, facts: DefFacts) {
    if facts.marks_open_ended_parsers {
        w.line("class AsmParser;");
    }
    w.line("template <typename T, typename>\nstruct FieldParser;");
}

/// Writes `FieldParser` for the enum and for an optional one. Both are templates over the parser,
/// so that neither generated file needs MLIR's parser classes. They are templates over the types
/// that they use too, or else every file would instantiate three optionals for every enum.
pub(super) fn write_parsers(w: &mut Writer, it: &CppEnum) {
    let optional = format!("::std::optional<{}>", it.full_name);
    let if_any = it.facts.parses_optional_enums.then_some((&optional, true));
    for (ty, is_optional) in [(&it.full_name, false)].into_iter().chain(if_any) {
        let separator = list_separator(it);
        let word = if separator.is_some() { "::llvm::StringRef" } else { "::std::string" };
        let types =
            format!("typename ParserT, typename OdsParsed = {ty}, typename OdsWord = {word}");
        let parse = Method::new("FailureOr<OdsParsed>", "parse").template(types);
        let mut class = Class::new_struct(format!("FieldParser<{ty}, {ty}>")).template("");
        if it.facts.marks_open_ended_parsers && (is_optional || separator.is_some()) {
            // It may read nothing, or read on past the comma before the next key.
            let is_closed = !is_optional && separator.is_some_and(|it| it.trim() != ",");
            class.declare(format!("static constexpr bool isKeyValueCompositional = {is_closed};"));
        }
        class.add(parse.static_().param("ParserT &", "parser").inline_body(|w| {
            let parser = Parser { it, is_optional };
            match separator {
                Some(separator) => parser.write_list(w, separator),
                None => parser.write_word(w),
            }
        }));
        class.write_declaration(w);
    }
}

struct Parser<'a> {
    it: &'a CppEnum<'a>,
    is_optional: bool,
}

impl Parser<'_> {
    fn write_word(&self, w: &mut Writer) {
        w.line("auto start = parser.getCurrentLocation();");
        w.line("OdsWord word;");
        match self.known_words() {
            Some(known) => self.write_known_word(w, &known),
            None => w.line(format_args!(
                "if (parser.parseOptionalKeywordOrString(&word)) {}",
                self.absent()
            )),
        }
        self.write_lookup(w);
        w.line("return OdsParsed(*found);");
    }

    /// The only words that it takes, as a C++ list, if it leaves the others to what follows.
    fn known_words(&self) -> Option<String> {
        (self.is_optional && self.it.facts.leaves_unknown_words).then(|| {
            let words = self.it.cases.iter().map(|case| literal(case.text).to_string());
            format!("{{{}}}", Vec::from_iter(words).join(", "))
        })
    }

    fn write_known_word(&self, w: &mut Writer, known: &str) {
        let absent = self.absent();
        if self.it.flags.is_some() {
            // Several flags make one string, which is in no list.
            w.line("::llvm::StringRef flag;");
            w.line(format_args!(
                "if (!parser.parseOptionalKeyword(&flag, {known})) word = flag.str();"
            ));
            return w.line(format_args!("else if (parser.parseOptionalString(&word)) {absent}"));
        }
        // A commit shortly before the release may lack the overload that takes the list.
        let open = "auto read = [&](auto &from) -> decltype(from.parseOptionalKeywordOrString(nullptr, {})) {";
        w.block(open, "};", |w| {
            w.line(format_args!("return from.parseOptionalKeywordOrString(&word, {known});"));
        });
        w.block("if constexpr (::std::is_invocable_v<decltype(read), ParserT &>) {", "}", |w| {
            w.line(format_args!("if (read(parser)) {absent}"));
        });
        w.line(format_args!("else if (parser.parseOptionalKeywordOrString(&word)) {absent}"));
    }

    fn write_list(&self, w: &mut Writer, separator: &str) {
        let token = if separator.trim() == "," { "Comma" } else { "VerticalBar" };
        w.line("auto start = parser.getCurrentLocation();");
        w.line("OdsWord word;");
        let known = self.known_words().map(|known| format!(", {known}")).unwrap_or_default();
        w.line(format_args!("if (parser.parseOptionalKeyword(&word{known})) {}", self.absent()));
        w.block(format_args!("for ({} flags{{}};;) {{", self.it.full_name), "}", |w| {
            self.write_lookup(w);
            w.line("flags = flags | *found;");
            w.line(format_args!("if (parser.parseOptional{token}()) return OdsParsed(flags);"));
            w.line("start = parser.getCurrentLocation();");
            let after =
                if self.is_optional { format!(" after '{separator}'") } else { String::new() };
            w.line(format_args!(
                "if (parser.parseOptionalKeyword(&word{known})) {}",
                self.missing(&after)
            ));
        });
    }

    /// The statement for input that does not start with a word.
    fn absent(&self) -> String {
        if self.is_optional { "return OdsParsed();".to_owned() } else { self.missing("") }
    }

    fn missing(&self, suffix: &str) -> String {
        let message = format!("expected keyword for {}{suffix}", self.it.source.summary());
        format!("return parser.emitError(start, {});", literal(&message))
    }

    /// Writes the code that turns `word` into `found`.
    fn write_lookup(&self, w: &mut Writer) {
        let it = self.it;
        // MLIR's message repeats a quoted case without its quotes, and users' tests expect that.
        let spell =
            |text| if is_keyword(text) { text.to_owned() } else { format!("\"{text}\"{text}") };
        let cases: Vec<_> = it.cases.iter().map(|case| spell(case.text)).collect();
        let summary = it.source.summary();
        let message = match it.facts.lists_enum_cases {
            true => format!("expected one of [{}] for {summary}, got: ", cases.join(", ")),
            false => format!("invalid {summary} specification: "),
        };
        w.line(format_args!("auto found = {}{}(word);", it.prefix, it.names.from_text));
        w.line(format_args!(
            "if (!found) return parser.emitError(start, {}) << word;",
            literal(&message)
        ));
    }
}

/// `operator<<`, which quotes what would not be read back as one keyword.
pub(super) fn printer(it: &CppEnum) -> Method {
    let stream = "::llvm::raw_ostream &";
    let function = Method::new(stream, "operator<<").specifier("inline").param(stream, "out");
    function.param(&it.full_name, "value").inline_body(|w| {
        w.line(format_args!("auto text = {}{}(value);", it.prefix, it.names.to_text));
        let all_keywords = it.cases.iter().all(|case| is_keyword(case.text));
        if all_keywords && it.flags.is_none_or(|syntax| !syntax.is_quoted) {
            // As a member, it spares the compiler all the free operators of LLVM.
            return w.line("return out.operator<<(text);");
        }
        if all_keywords {
            w.line("auto bits = static_cast<uint64_t>(value);");
            w.line("if ((bits & (bits - 1)) == 0) return out << text;");
        }
        let is_covered = |value: u64| all_keywords && value.count_ones() < 2;
        for case in it.distinct_cases().filter(|it| is_keyword(it.text) && !is_covered(it.value)) {
            w.line(format_args!(
                "if (value == {}::{}) return out << text;",
                it.full_name, case.symbol
            ));
        }
        w.line("return out << '\"' << text << '\"';");
    })
}
