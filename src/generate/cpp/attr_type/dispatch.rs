//! The functions that choose a dialect's attribute or type by its mnemonic.

use super::{base_type, full_name, noun};
use crate::generate::cpp::{Method, Param, if_then, literal, namespace};
use crate::generate::writer::Writer;
use crate::ods::Features;
use crate::ods::attr_type::{Def, Kind, Syntax, has_space_before};

/// Writes `generatedTypeParser` and `generatedTypePrinter`, or those for attributes.
pub(super) fn write_functions(w: &mut Writer, defs: &[Def], first: &Def, features: Features) {
    let kind = first.kind;
    let named: Vec<_> = defs.iter().filter(|def| def.mnemonic().is_some()).collect();
    if named.is_empty() && !first.dialect.has_hook(kind.syntax_hook()) {
        return;
    }
    let parser = Method::new(
        "[[maybe_unused]] static ::mlir::OptionalParseResult",
        format!("generated{}Parser", noun(kind)),
    );
    parser
        .param("::mlir::AsmParser &", "parser")
        .param("::llvm::StringRef *", "mnemonic")
        .params(self_type(kind))
        .param(format!("{} &", base_type(kind)), "value")
        .body(|w| write_parser(w, &named, kind))
        .write_definition(w, "");
    let printer = Method::new(
        "[[maybe_unused]] static ::llvm::LogicalResult",
        format!("generated{}Printer", noun(kind)),
    );
    printer
        .param(base_type(kind), "def")
        .param("::mlir::AsmPrinter &", "printer")
        .body(|w| write_printer(w, &named, features))
        .write_definition(w, "");
}

fn self_type(kind: Kind) -> Option<Param> {
    (kind == Kind::Attr).then(|| Param::new("::mlir::Type", "type"))
}

/// `KeywordSwitch` is slow to compile or to run, so it sees only text that starts with no keyword.
/// It reports that, or offers the mnemonics to an editor.
fn write_parser(w: &mut Writer, defs: &[&Def], kind: Kind) {
    w.line("::llvm::StringRef keyword;");
    w.block("if (parser.parseOptionalKeyword(&keyword)) {", "}", |w| {
        w.line("::mlir::AsmParser::KeywordSwitch<::mlir::OptionalParseResult> keywords(parser);");
        w.line("auto none = [](::llvm::StringRef, ::llvm::SMLoc) { return std::nullopt; };");
        if !defs.is_empty() {
            w.block("static constexpr ::llvm::StringLiteral mnemonics[] = {", "};", |w| {
                defs.iter()
                    .for_each(|def| w.line(format_args!("{}::getMnemonic(),", full_name(def))));
            });
            w.line("for (::llvm::StringLiteral each : mnemonics) keywords.Case(each, none);");
        }
        w.line("*mnemonic = keyword;");
        w.line("return keywords.Default(none);");
    });
    for def in defs {
        let class = full_name(def);
        let call = match def.syntax {
            Syntax::None => "get(parser.getContext())",
            _ => kind.pick("parse(parser, type)", "parse(parser)"),
        };
        let parse = format!("return ::mlir::success(bool(value = {class}::{call}));");
        if_then(w, format_args!("{class}::getMnemonic() == keyword"), parse);
    }
    w.line("*mnemonic = keyword;");
    w.line("return std::nullopt;");
}

fn write_printer(w: &mut Writer, defs: &[&Def], features: Features) {
    for def in defs {
        let class = full_name(def);
        w.block(format_args!("if ({class}::classof(def)) {{"), "}", |w| {
            let space = match &def.syntax {
                Syntax::Format(format) if has_space_before(format, features) => " << ' '",
                _ => "",
            };
            w.line(format_args!("printer.getStream() << {class}::getMnemonic(){space};"));
            if !matches!(def.syntax, Syntax::None) {
                w.line(format_args!("{class}(def.getImpl()).print(printer);"));
            }
            w.line("return ::mlir::success();");
        });
    }
    w.line("return ::mlir::failure();");
}

/// The dialect's `parseType` and `printType`, or those for attributes, without bodies.
pub(crate) fn dialect_hooks(kind: Kind) -> [Method; 2] {
    let (noun, base) = (noun(kind), base_type(kind));
    let parse = Method::new(base, format!("parse{noun}")).const_();
    let print = Method::new("void", format!("print{noun}")).const_().param(base, "value");
    [
        parse.param("::mlir::DialectAsmParser &", "parser").params(self_type(kind)),
        print.param("::mlir::DialectAsmPrinter &", "printer"),
    ]
}

/// Writes the dialect's `parseType` and `printType`, or those for attributes, if it wants them.
pub(super) fn write_dialect_hooks(w: &mut Writer, first: &Def) {
    let (kind, dialect) = (first.kind, first.dialect);
    if !dialect.has_hook(kind.syntax_hook()) {
        return;
    }
    let (noun, base) = (noun(kind), base_type(kind));
    let dynamic = dialect.can_be_extended().then_some(kind.pick("DynamicAttr", "DynamicType"));
    let [parse, print] = dialect_hooks(kind);
    let parse = parse.body(|w| {
        w.line("::llvm::SMLoc loc = parser.getCurrentLocation();");
        w.line("::llvm::StringRef mnemonic;");
        w.line(format_args!("{base} value;"));
        let arguments = kind.pick("parser, &mnemonic, type, value", "parser, &mnemonic, value");
        if_then(w, format_args!("generated{noun}Parser({arguments}).has_value()"), "return value;");
        if let Some(dynamic) = dynamic {
            w.line(format_args!("auto dynamic = parseOptional{dynamic}(mnemonic, parser, value);"));
            if_then(w, "dynamic.has_value()", format!("return dynamic.value() ? {base}() : value;"));
        }
        // Tests in the wild match MLIR's text, which has two spaces for types.
        let unknown = literal(kind.pick("unknown attribute `", "unknown  type `"));
        w.line(format_args!(
            "parser.emitError(loc, {unknown} + mnemonic + \"` in dialect `\" + getNamespace() + \"`\");"
        ));
        w.line("return {};");
    });
    let print = print.body(|w| {
        let generated = format!("generated{noun}Printer(value, printer)");
        let Some(dynamic) = dynamic else { return w.line(format_args!("(void){generated};")) };
        if_then(
            w,
            generated + ".failed()",
            format_args!("(void)printIf{dynamic}(value, printer);"),
        );
    });
    namespace(w, dialect.cpp_namespace(), |w| {
        [parse, print].iter().for_each(|hook| hook.write_definition(w, &dialect.cpp_class()));
    });
}
