//! `enum-decls` and `enum-defs`: enums, their conversions and their syntax in IR.

mod attribute;
mod convert;
mod flags;
mod syntax;

use super::{Class, Method, doc_comment, file, namespace};
use crate::diagnostic::Error;
use crate::generate::writer::Writer;
use crate::generate::{Generated, Input, generators};
use crate::ods::check::validity;
use crate::ods::{CppCase as Case, DefFacts, Enum, EnumFunctions, FlagSyntax};
use crate::order::Order;
use crate::records::Records;

generators! {
    /// C++ enums and the declarations of their functions
    "enum-decls" => Cpp(declarations), subjects: ENUMS;
    /// C++ definitions of the functions of enums
    "enum-defs" => Cpp(definitions), subjects: ENUMS;
}

fn declarations(input: &Input, (): ()) -> Result<Generated, Error> {
    let (enums, facts) = (read(input.records)?, input.features.defs);
    let mut w = file("Enum declarations", input.records);
    if !enums.is_empty() {
        namespace(&mut w, "mlir", |w| syntax::declare_parser_classes(w, facts));
        w.blank();
    }
    for source in enums {
        let it = CppEnum::new(source, facts);
        let attribute = attribute::class(&it)?;
        namespace(&mut w, source.cpp_namespace(), |w| {
            it.write_cases(w);
            it.functions().iter().for_each(|function| function.write_declaration(w));
            attribute.iter().for_each(|class| class.write_declaration(w));
        });
        namespace(&mut w, "mlir", |w| syntax::write_parsers(w, &it));
        namespace(&mut w, "llvm", |w| {
            syntax::printer(&it).write_declaration(w);
            it.map_key_traits().write_declaration(w);
        });
        w.blank();
    }
    Ok(w.finish().into())
}

fn definitions(input: &Input, (): ()) -> Result<Generated, Error> {
    let mut w = file("Enum definitions", input.records);
    for source in read(input.records)? {
        let it = CppEnum::new(source, input.features.defs);
        let attribute = attribute::class(&it)?;
        namespace(&mut w, source.cpp_namespace(), |w| {
            it.functions().iter().for_each(|function| function.write_definition(w, ""));
            attribute.iter().for_each(|class| class.write_definitions(w));
        });
        w.blank();
    }
    Ok(w.finish().into())
}

fn read(records: &Records) -> Result<Vec<Enum<'_>>, Error> {
    let mut enums = Enum::all(records);
    enums.order_by(|a, b| a.record().cmp_numeric(&b.record()));
    validity::enums::faults(&enums).refuse().map(|()| enums)
}

/// An enum, with its names as C++ spells them.
struct CppEnum<'r> {
    source: Enum<'r>,
    name: &'r str,
    /// The namespace with `::` at its end.
    prefix: String,
    /// The name that is valid outside the namespace.
    full_name: String,
    integer: &'r str,
    names: EnumFunctions<'r>,
    flags: Option<FlagSyntax<'r>>,
    cases: Vec<Case<'r>>,
    facts: DefFacts,
}

impl<'r> CppEnum<'r> {
    fn new(source: Enum<'r>, facts: DefFacts) -> Self {
        let (name, flags, cases) = (source.name(), source.flag_syntax(), source.cpp_cases());
        let prefix = format!("{}::", source.cpp_namespace());
        let full_name = format!("{prefix}{name}");
        let (integer, names) = (source.underlying_type().unwrap_or("unsigned"), source.functions());
        CppEnum { source, name, prefix, full_name, integer, names, flags, cases, facts }
    }

    fn write_cases(&self, w: &mut Writer) {
        doc_comment(w, self.source.summary());
        let base = self.source.underlying_type().map(|ty| format!(" : {ty}")).unwrap_or_default();
        w.block(format_args!("enum class {}{base} {{", self.name), "};", |w| {
            for Case { symbol, value, is_counted, .. } in &self.cases {
                match is_counted {
                    true => w.line(format_args!("{symbol},")),
                    false if i64::try_from(*value).is_ok() => {
                        w.line(format_args!("{symbol} = {value},"))
                    }
                    false => w.line(format_args!("{symbol} = {value}u,")),
                }
            }
        });
        w.blank();
    }

    /// The free functions in the enum's namespace.
    fn functions(&self) -> Vec<Method> {
        let mut functions = match self.flags {
            Some(syntax) => flags::functions(self, syntax),
            None => convert::functions(self),
        };
        functions.extend(convert::generic_functions(self));
        functions
    }

    /// The cases without those that repeat a value, so that they can label a `switch`.
    fn distinct_cases(&self) -> impl Iterator<Item = &Case<'r>> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.cases.iter().filter(move |case| seen.insert(case.value))
    }

    fn optional(&self) -> String {
        format!("::std::optional<{}>", self.name)
    }

    /// What lets the enum be a key of a `DenseMap`.
    fn map_key_traits(&self) -> Class {
        let (ty, integer) = (self.full_name.as_str(), self.integer);
        let mut class = Class::new_struct(format!("DenseMapInfo<{ty}>")).template("");
        class.using(format!("StorageInfo = ::llvm::DenseMapInfo<{integer}>"));
        // These are templates since a newer LLVM neither has such keys nor asks for them.
        for key in ["getEmptyKey", "getTombstoneKey"] {
            let method = Method::new(ty, key).template("typename Info = StorageInfo").static_();
            class.add(method.returning(format!("{ty}(Info::{key}())")));
        }
        let key = format!("const {ty} &");
        let hash = Method::new("unsigned", "getHashValue").static_().param(&key, "key");
        class
            .add(hash.returning(format!("StorageInfo::getHashValue(static_cast<{integer}>(key))")));
        let equal = Method::new("bool", "isEqual").static_().param(&key, "a").param(&key, "b");
        class.add(equal.returning("a == b"));
        class
    }
}
