//! Uses each name that the tables of the released `docs/library.md` show. It is only type-checked.

use std::path::{Path, PathBuf};

use tdr::ods::{self, Model, attr_type};
use tdr::{Dag, Diagnostic, DiskFiles, Error, Field, FileLookup, FromValue, Loader, Location};
use tdr::{Record, Records, Type, Value};

struct Own;

impl FromValue<'_> for Own {
    fn from_value(_: Value) -> Option<Self> {
        Some(Own)
    }

    fn describe() -> String {
        "anything".into()
    }
}

impl FileLookup for Own {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        DiskFiles.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        DiskFiles.list(folder)
    }

    fn real_path_of(&self, path: &Path) -> fn(&Path) -> PathBuf {
        DiskFiles.real_path_of(path)
    }
}

fn loading(path: &str, text: &str, names: [&str; 2]) -> Result<Records, Error> {
    let loader = Loader::new().include_dir(path).source(path, text).lookup(Own).recovering();
    let loader = loader.limits(tdr::Limits::default()).threads(std::num::NonZeroUsize::MIN);
    let gpu = loader.load_model(path)?;
    let _: &Records = gpu.records();
    loader.load_together(names)?;
    loader.load(path)
}

fn records(records: &Records, name: &str) {
    let _: [Option<Record>; 2] = [records.def(name), records.class(name)];
    let _: Option<Value> = records.global(name);
    let all = records.defs().chain(records.defs_in_order()).chain(records.classes());
    let _: Vec<Record> = all.chain(records.defs_of(name)).collect();
    let _: Option<&Path> = records.files().next();
    let _: &[Diagnostic] = records.diagnostics();
    let _ = (records.multiclass(name), records.defm(name));
}

fn record(record: Record, name: &str) -> Result<String, Diagnostic> {
    let _: (bool, i64, &str) = (record.get(name)?, record.get(name)?, record.get(name)?);
    let _: (String, Record, Dag) = (record.get(name)?, record.get(name)?, record.get(name)?);
    let _: (Value, Option<&str>) = (record.get(name)?, record.get(name)?);
    let _: (Vec<Record>, Own) = (record.get(name)?, record.get(name)?);
    let _: [bool; 3] = [record.is_anonymous(), record.is_class(), record.is_a(name)];
    let _ = (record.name(), record.fields(), record.field(name), record.cmp_numeric(&record));
    let _ = (record.direct_superclasses(), record.superclasses(), record.ancestors());
    let _ = record.template_args();
    Ok(Diagnostic::render(&record.error(name), false))
}

fn values(dag: Dag) {
    let _ = (Field::ty, Type::kind, Dag::operator, dag.args().position(|_| true));
    let _ = (Value::kind, Value::is_unset, Value::as_int, Value::as_str, Value::as_list);
    let _ = (Value::as_dag, Value::as_def, Value::as_bits, Value::bit_references);
    let _ = (Location::line, Location::column, Location::end_line, Location::end_column);
    let _ = (Location::text, Location::byte_range);
}

fn field_of<'r, T: FromValue<'r>>() {}

fn traits_of_views(records: &Records, record: Record) {
    fn shared(_: impl Send + Sync) {}
    fn compared(_: impl Eq + std::hash::Hash + std::fmt::Display) {}
    shared((records, record));
    compared(record);
}

fn model(record: Record) {
    let _ = (Model::new, Model::dialects, Model::ops, Model::attributes, Model::types);
    let _ = (Model::enums, Model::interfaces, Model::passes, Model::patterns);
    let _ = (Model::dialect, Model::op, Model::op_of, ods::Structures::of);
    let _ = (ods::Op::cpp_traits, ods::CppTrait::cause, ods::CppTrait::reason);
    let _ = (ods::Op::effects, ods::Op::hooks, ods::Op::build_methods, ods::Op::traits);
    let _ = (ods::Pass::flag, ods::Pass::options, ods::Pass::statistics, ods::Lint::all);

    use attr_type::Def;
    let _ = (Def::of, Def::mnemonic, Def::parameters, Def::builders, Def::traits);
    let _ = (Def::syntax, Def::errors);

    macro_rules! made_from_a_record {
        ($($kind:ident),*) => {$(
            let _: Option<ods::$kind> = ods::$kind::of(record);
            field_of::<ods::$kind>();
        )*};
    }
    made_from_a_record!(Dialect, Enum, Interface, Pass);
    made_from_a_record!(Constraint, AttrConstraint, PropConstraint, TypeConstraint);
}

#[cfg(feature = "generate")]
fn with_generate(model: &Model, records: &Records) -> Result<String, Error> {
    let _ = (tdr::Job::generators(), tdr::Job::new("doc").run_on([records]));
    model.to_json()
}

#[cfg(feature = "cli")]
fn with_cli() {
    let _ = (Record::describe, ods::Op::describe, tdr::diff::Diff::describe);
}
