//! The class that holds the parameters of one attribute or type.

use super::class::{moved_arguments, own_params};
use super::{equality, noun};
use crate::generate::cpp::{Class, Helpers, Method, code, namespace, substitute};
use crate::generate::writer::Writer;
use crate::ods::attr_type::{Def, Parameter, Storage};

pub(super) fn write(w: &mut Writer, def: &Def, helpers: &Helpers) {
    let Some(storage) = def.storage().filter(|storage| storage.is_generated) else { return };
    let parent = format!("::mlir::{}Storage", noun(def.kind));
    let mut class = Class::new_struct(storage.class).parent(parent);
    let types = join(def, ", ", |parameter, _| parameter.cpp_type.to_owned());
    class.using(format!("KeyTy = std::tuple<{types}>"));

    let constructor = Method::constructor(storage.class).params(own_params(def));
    let constructor = def.parameters.iter().fold(constructor, |constructor, parameter| {
        constructor.initialize(parameter.name, &format!("std::move({})", parameter.name))
    });
    class.add(constructor.inline_body(|_| {}));

    let names = join(def, ", ", |parameter, _| parameter.name.to_owned());
    class.add(Method::new("KeyTy", "getAsKey").const_().returning(format!("KeyTy({names})")));

    let equals = Method::new("bool", "operator==").param("const KeyTy &", "tblgenKey").const_();
    let tests = join(def, " && ", |it, key| format!("({})", equality(it, it.name, key)));
    class.add(equals.returning(tests));

    let hash = Method::new("::llvm::hash_code", "hashKey").param("const KeyTy &", "tblgenKey");
    let hashes = join(def, ", ", |_, key| format!("{helpers}::hashOf({key})"));
    class.add(hash.static_().returning(format!("{helpers}::combine({{{hashes}}})")));

    class.add(construct(def, storage));
    def.parameters.iter().for_each(|parameter| class.field(parameter.cpp_type, parameter.name));
    namespace(w, storage.namespace, |w| class.write_declaration(w));
    w.blank();
}

fn key_part(index: usize) -> String {
    format!("std::get<{index}>(tblgenKey)")
}

/// Joins what `each` makes of every parameter and its part of the key.
fn join(def: &Def, separator: &str, each: impl Fn(Parameter, &str) -> String) -> String {
    let parts = def.parameters.iter().enumerate().map(|(index, &it)| each(it, &key_part(index)));
    parts.collect::<Vec<_>>().join(separator)
}

fn construct(def: &Def, storage: Storage) -> Method {
    let name = storage.class;
    let method = Method::new(format!("{name} *"), "construct")
        .static_()
        .param(format!("::mlir::{}StorageAllocator &", noun(def.kind)), "allocator")
        .param("KeyTy &&", "tblgenKey");
    if storage.has_custom_constructor {
        return method;
    }
    method.inline_body(|w| {
        for (index, parameter) in def.parameters.iter().enumerate() {
            w.line(format_args!("auto {} = std::move({});", parameter.name, key_part(index)));
        }
        for parameter in &def.parameters {
            let Some(allocator) = parameter.allocator() else { continue };
            let own = parameter.name;
            let named = [("_allocator", "allocator"), ("_self", own), ("_dst", own)];
            code(w, &substitute(allocator, &named));
        }
        let memory = format!("allocator.allocate(sizeof({name}), alignof({name}))");
        w.line(format_args!("return new ({memory}) {name}({});", moved_arguments(def)));
    })
}
