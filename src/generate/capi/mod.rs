//! `capi-header` and `capi-impl`: a C API for a dialect's attributes, types and enums.
//!
//! `contents` chooses what to serve, `class` finds the C++ methods of a def, and `shape` says how a
//! value crosses between C and C++. `defs`, `enums` and `handle` make an [`Api`] of these, which
//! both generators write. `support.h` is the C++ that the implementation calls.

mod api;
mod class;
mod contents;
mod defs;
mod enums;
mod handle;
mod names;
mod settings;
mod shape;

use indexmap::IndexSet;

use crate::diagnostic::Error;
use crate::generate::binding::CppNames;
use crate::generate::cpp::file;
use crate::generate::writer::Writer;
use crate::generate::{Generated, Input, generators};
use api::Api;
use class::Class;
use contents::Contents;
use enums::Enums;
use names::{Names, identifier};
use settings::Options;
use shape::Shapes;

const SPELLS: &[(&str, &str)] = &[("dialect", "dialect"), ("prefix", "capi-prefix")];
const SUBJECTS: &[&str] = &["Dialect", "AttrDef", "TypeDef", "EnumInfo", "EnumAttrInfo"];

generators! {
    /// C declarations for a dialect's attributes, types and enums
    "capi-header" => Cpp(header), many_inputs: true, selects: DIALECT, spells: SPELLS,
        subjects: SUBJECTS;
    /// C++ definitions of the functions in capi-header
    "capi-impl" => Cpp(implementation), many_inputs: true, selects: DIALECT, spells: SPELLS,
        subjects: SUBJECTS;
}

fn header(input: &Input, options: Options) -> Result<Generated, Error> {
    let api = plan(input, &options)?;
    let mut w = file("C API of attributes, types and enums", input.records);
    let stem = input.records.files().next().and_then(|it| it.file_stem()).unwrap_or_default();
    let guard = identifier(&format!("TDR_CAPI_{}_{}_H", api.tag, stem.display()));
    w.line(format_args!("#ifndef {guard}\n#define {guard}\n"));
    write_includes(&mut w, &options);
    w.line("#ifdef __cplusplus\nextern \"C\" {\n#endif");
    api.write_declarations(&mut w, true);
    w.line(format_args!("#ifdef __cplusplus\n}}\n#endif\n\n#endif // {guard}"));
    Ok(Generated::new(w, api.warnings))
}

fn implementation(input: &Input, options: Options) -> Result<Generated, Error> {
    let api = plan(input, &options)?;
    let mut w = file("Implementation of the C API of attributes, types and enums", input.records);
    write_includes(&mut w, &options);
    w.line(include_str!("support.h"));
    // The header's name is not known here. If it is included too, the compiler compares the two.
    w.line("extern \"C\" {");
    api.write_declarations(&mut w, false);
    w.line("} // extern \"C\"");
    api.write_definitions(&mut w);
    Ok(Generated::new(w, api.warnings))
}

fn write_includes(w: &mut Writer, options: &Options) {
    let own = ["AffineExpr", "AffineMap", "IR", "IntegerSet", "Support"];
    own.iter().for_each(|name| w.line(format_args!("#include \"mlir-c/{name}.h\"")));
    options.includes.0.iter().for_each(|it| w.line(format_args!("#include {}", it.0)));
    w.blank();
}

fn plan(input: &Input, options: &Options) -> Result<Api, Error> {
    let Contents { dialect, defs, enums: own_enums } = Contents::new(input)?;
    let own_methods = Vec::from_iter(defs.iter().map(class::own_methods));
    let cpp_names = CppNames::new(&input.all);
    let classes = defs.iter().zip(&own_methods);
    let classes =
        Vec::from_iter(classes.map(|(def, own)| Class::new(def, own, &cpp_names, input.features)));

    let mut names = Names::new(&options.prefix.0, dialect);
    let mut api = Api::new(names.tag(), &options.skipped.0);
    if let Some(dialect) = dialect {
        handle::add(dialect, &mut api);
    }
    let used_enums = classes.iter().flat_map(Class::values).filter_map(enums::held_by);
    let enums = Enums::new(own_enums.iter().copied().chain(used_enums), &mut names);
    enums.add_types(&mut api);
    let shapes = Shapes::new(&enums, &options.conversions.0);
    for class in &classes {
        defs::add(class, &shapes, &mut names, &mut api);
    }
    let taken = IndexSet::<_>::from_iter(defs.iter().map(|it| it.cpp_class()));
    for enumeration in own_enums {
        if let Some((class, _)) = enumeration.attribute_class().filter(|it| !taken.contains(it.0)) {
            enums.add_attribute(enumeration, class, &mut names, &mut api);
        }
    }
    api.warnings.extend(shapes.unused_conversions());
    api.warn_of_unknown_names();
    Ok(api)
}
