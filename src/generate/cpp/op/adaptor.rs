//! Adaptors: an op's accessors over any range of values, with no operation behind them.

use super::members::{Members, inline_as};
use super::subject::Subject;
use super::values::{SPAN, single_span, splitter};
use super::{attributes, properties, verifier};
use crate::diagnostic::Diagnostic;
use crate::generate::cpp::{Class, Method, Param, Visibility, getter, if_then, literal};
use crate::ods::{Arity, Attribute};

const DICTIONARY: &str = "::mlir::DictionaryAttr";
const CONTEXT: &str = "odsAttrs.getContext()";

pub(super) struct Adaptors {
    /// All that does not depend on the type of the range. It lives in the namespace `detail`.
    pub base: Class,
    pub generic: Class,
    pub of_values: Class,
}

pub(super) fn classes(subject: &Subject) -> Result<Adaptors, Diagnostic> {
    let name = subject.name;
    let generic = Class::new(format!("{name}GenericAdaptor"))
        .template("typename RangeT")
        .parent(format!("detail::{name}GenericAdaptorBase"));
    let mut generic = Members::new(generic, subject);
    generic.declare(|class| {
        add_generic_constructors(subject, class);
        add_operand_getters(subject, class);
    });
    Ok(Adaptors { base: base(subject), generic: generic.class, of_values: of_values(subject)? })
}

/// The names by which an op's class refers to its adaptors.
pub(super) fn add_aliases(subject: &Subject, members: &mut Members) {
    let name = subject.name;
    members.declare(|class| {
        class.using("Op::print");
        class.using(format!("Adaptor = {name}Adaptor"));
        class.declare(format!(
            "template <typename RangeT> using GenericAdaptor = {name}GenericAdaptor<RangeT>;"
        ));
        class.using("FoldAdaptor = GenericAdaptor<::llvm::ArrayRef<::mlir::Attribute>>");
        if !subject.uses_dictionary {
            // Through `FoldAdaptor`, this would instantiate it.
            class.using("Properties = Adaptor::Properties");
        }
    });
}

fn regions_param(subject: &Subject) -> Param {
    let none = format!("{}::noRegions()", subject.helpers);
    Param::new("::mlir::RegionRange", "regions").with_default(none)
}

fn base(subject: &Subject) -> Class {
    let name = format!("{}GenericAdaptorBase", subject.name);
    let mut members = Members::new(Class::new(&name), subject);
    properties::add_struct(subject, &mut members);
    members.declare(|class| {
        class.with_visibility(Visibility::Protected, |class| {
            class.field(DICTIONARY, "odsAttrs");
            class.field("::std::optional<::mlir::OperationName>", "odsOpName");
            if !subject.uses_dictionary {
                class.field("Properties", "properties");
            }
            class.field("::mlir::RegionRange", "odsRegions");
        });
    });
    add_base_constructors(subject, &name, &mut members);
    add_span(subject, &mut members);
    members.declare(|class| {
        if !subject.uses_dictionary {
            inline_as(class, Method::new("const Properties &", "getProperties"), "properties");
        }
        inline_as(class, Method::new(DICTIONARY, "getAttributes"), "odsAttrs");
        properties::add_getters(subject, "properties", class);
        add_region_getters(subject, class);
    });
    for attribute in subject.op.stored_attributes() {
        add_attr_getter(subject, attribute, &mut members);
        attributes::add_value_getter(attribute, CONTEXT, false, &mut members);
    }
    members.class
}

/// The parameters from which an adaptor gets all but its values.
fn parts_params(subject: &Subject) -> [Param; 3] {
    let attrs = Param::new(DICTIONARY, "attrs");
    if subject.uses_dictionary {
        let properties = Param::new("const ::mlir::EmptyProperties &", "properties");
        [attrs.with_default("{}"), properties.with_default("{}"), regions_param(subject)]
    } else {
        [attrs, Param::new("const Properties &", "properties"), regions_param(subject)]
    }
}

fn add_base_constructors(subject: &Subject, name: &str, members: &mut Members) {
    let helpers = subject.helpers;
    let finish = |constructor: Method, properties, regions: &str| {
        let constructor = if subject.uses_dictionary {
            constructor
        } else {
            constructor.initialize("properties", properties)
        };
        constructor.initialize("odsRegions", regions)
    };
    members.declare(|class| {
        let op_name = format!("{helpers}::nameIfAny({}, attrs)", literal(subject.op.name()));
        let of_parts = Method::constructor(name)
            .params(parts_params(subject))
            .initialize("odsAttrs", "attrs")
            .initialize("odsOpName", &op_name);
        let regions = format!("{helpers}::moved(regions)");
        class.add(finish(of_parts, "properties", &regions).inline_body(|_| {}));
    });
    let of_op = Method::constructor(name)
        .param(if subject.uses_dictionary { "::mlir::Operation *" } else { subject.name }, "op")
        .initialize("odsAttrs", "op->getRawDictionaryAttrs()")
        .initialize("odsOpName", "op->getName()");
    let properties = if subject.op.has_properties() { "op.getProperties()" } else { "" };
    let of_op = finish(of_op, properties, &format!("{helpers}::regionsOf(op)"));
    members.define(of_op.never_inlined(), |_| {});
}

fn add_span(subject: &Subject, members: &mut Members) {
    let Subject { helpers, info, operands, .. } = subject;
    let method = || {
        Method::new(SPAN, "getODSOperandIndexAndLength")
            .param("unsigned", "index")
            .param("unsigned", "odsOperandsSize")
    };
    if operands.is_fixed() {
        return members.declare(|class| inline_as(class, method(), single_span(subject)));
    }
    let sizes = operands.sizes_in("properties");
    let span = format_args!("{helpers}::locate({info}.operands, index, odsOperandsSize, {sizes})");
    members.define_as(method(), span);
}

/// Unlike the op's getter, this one stands in for an absent attribute that has a default.
fn add_attr_getter(subject: &Subject, attribute: &Attribute, members: &mut Members) {
    let (name, ty) = (attribute.name(), attribute.constraint().storage_type());
    let method = || Method::new(ty, getter(name, "Attr"));
    let stored = if subject.uses_dictionary {
        format!("::llvm::dyn_cast_or_null<{ty}>(odsAttrs.get({}))", literal(name))
    } else {
        format!("properties.{name}")
    };
    match attributes::stand_in(attribute.constraint(), CONTEXT) {
        None => members.declare(|class| inline_as(class, method(), stored)),
        Some(default) => members.define(method(), |w| {
            w.line(format_args!("auto attr = {stored};"));
            if_then(w, "!attr", format_args!("attr = {default};"));
            w.line("return attr;");
        }),
    }
}

fn add_region_getters(subject: &Subject, class: &mut Class) {
    let regions = subject.op.regions();
    for (index, region) in regions.iter().enumerate().filter(|(_, r)| !r.name().is_empty()) {
        let name = getter(region.name(), "");
        if region.arity().is_variadic() {
            let rest = format_args!("odsRegions.drop_front({index})");
            inline_as(class, Method::new("::mlir::RegionRange", name), rest);
        } else {
            inline_as(
                class,
                Method::new("::mlir::Region &", name),
                format_args!("*odsRegions[{index}]"),
            );
        }
    }
    let is_taken = || subject.stored.iter().any(|it| getter(it.name(), "") == "getRegions");
    if !regions.is_empty() && !is_taken() {
        inline_as(class, Method::new("::mlir::RegionRange", "getRegions"), "odsRegions");
    }
}

fn add_generic_constructors(subject: &Subject, class: &mut Class) {
    let Subject { name: op, helpers, .. } = subject;
    let name = format!("{op}GenericAdaptor");
    class.with_visibility(Visibility::Private, |class| {
        class.using("ValueT = ::llvm::detail::ValueOfRange<RangeT>");
        class.using(format!(
            "Base = typename {helpers}::Deferred<detail::{name}Base, RangeT>::Same"
        ));
        class.field("RangeT", "odsOperands");
    });
    let values = format!("{helpers}::moved(values)");
    let mut add = |constructor: Method, base_arguments: &str| {
        let constructor = constructor.initialize("Base", base_arguments);
        class.add(constructor.initialize("odsOperands", &values).inline_body(|_| {}));
    };
    let start = || Method::constructor(&name).param("RangeT", "values");
    add(start().params(parts_params(subject)), "attrs, properties, regions");
    let raw_properties = format!("{helpers}::RawProperties");
    let opaque = start().param(DICTIONARY, "attrs").param(raw_properties, "properties");
    let opaque = opaque.params([regions_param(subject)]);
    if subject.uses_dictionary {
        add(opaque, "attrs, {}, regions");
    } else {
        add(opaque, &format!("attrs, {helpers}::copyOrDefault<Base>(properties), regions"));
        // Stored sizes cannot be guessed, so values alone do not make such an adaptor.
        let default = subject.operands.sizes.is_none().then(|| "nullptr".to_owned());
        let attrs = Param { default, ..Param::new(DICTIONARY, "attrs") };
        add(start().params([attrs]), "attrs, typename Base::Properties{}");
    }
    if subject.facts().adaptor_from_base {
        add(start().param(format!("const {name}Base &"), "base"), "base");
    }
    // A template, because the op's class is not complete yet.
    let only_the_op =
        format!("typename LateInst = {op}, typename = {helpers}::IfSame<LateInst, {op}>");
    add(start().param("LateInst", "op").template(only_the_op), "op");
}

fn add_operand_getters(subject: &Subject, class: &mut Class) {
    let helpers = subject.helpers;
    let span = Method::new(SPAN, "getODSOperandIndexAndLength").param("unsigned", "index");
    inline_as(class, span, "Base::getODSOperandIndexAndLength(index, odsOperands.size())");
    inline_as(
        class,
        Method::new("RangeT", "getODSOperands").param("unsigned", "index"),
        format_args!("{helpers}::valuesIn(odsOperands, getODSOperandIndexAndLength(index))"),
    );
    for (index, operand) in subject.operands.named() {
        let method = |returns| Method::new(returns, getter(operand.name(), ""));
        let group = format!("getODSOperands({index})");
        match operand.arity() {
            Arity::Single if subject.operands.is_fixed_before(index) => {
                inline_as(
                    class,
                    method("ValueT"),
                    format_args!("{helpers}::valueAt(odsOperands, {index})"),
                );
            }
            Arity::Single => inline_as(class, method("ValueT"), format_args!("*{group}.begin()")),
            Arity::Optional => {
                class.add(method("ValueT").inline_body(|w| {
                    w.line(format_args!("RangeT group = {group};"));
                    w.line("return group.empty() ? ValueT{} : *group.begin();");
                }));
            }
            Arity::Variadic => inline_as(class, method("RangeT"), group),
            Arity::VariadicOfVariadic => {
                class.add(method("::llvm::SmallVector<RangeT>").inline_body(|w| {
                    w.line(format_args!("RangeT rest = {group};"));
                    w.line("::llvm::SmallVector<RangeT> groups;");
                    let sizes = getter(splitter(operand), "");
                    w.block(format_args!("for (int32_t size : {sizes}()) {{"), '}', |w| {
                        w.line("groups.push_back(rest.take_front(size));");
                        w.line("rest = rest.drop_front(size);");
                    });
                    w.line("return groups;");
                }));
            }
        }
    }
    inline_as(class, Method::new("RangeT", "getOperands"), "odsOperands");
}

fn of_values(subject: &Subject) -> Result<Class, Diagnostic> {
    let (name, generic) =
        (format!("{}Adaptor", subject.name), format!("{}GenericAdaptor", subject.name));
    let class = Class::new(&name).parent(format!("{generic}<::mlir::ValueRange>"));
    let mut members = Members::new(class, subject);
    members.declare(|class| class.using(format!("{generic}::{generic}")));
    let of_op = Method::constructor(name).param(subject.name, "op");
    let arguments = format!("{}::operandsOf(op), op", subject.helpers);
    members.define(of_op.initialize(&generic, &arguments), |_| {});
    verifier::add_to_adaptor(subject, &mut members)?;
    Ok(members.class)
}
