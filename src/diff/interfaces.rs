//! Compares two versions of an interface, for those that call it and those that implement it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Impact;
use super::details::{Both, Details, pair, unrooted};
use super::function::{self, Duty, Function, Overloads, paired};
use crate::document::{Document, Interface, InterfaceKind};

/// The interfaces of one side, by their unrooted C++ names.
pub(super) struct Interfaces<'a>(FxHashMap<&'a str, (&'a Interface, Vec<Function<'a>>)>);

impl<'a> Interfaces<'a> {
    pub fn of(document: &'a Document) -> Self {
        let entry = |it: &'a Interface| (unrooted(&it.cpp_class), (it, functions(it)));
        Interfaces(document.interfaces.iter().flatten().map(entry).collect())
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.0.keys().copied()
    }

    fn own(&self, class: &str) -> &[Function<'a>] {
        self.0.get(unrooted(class)).map_or(&[], |(_, functions)| functions)
    }

    fn inherited(&self, interface: &Interface) -> impl Iterator<Item = &Function<'a>> {
        interface.bases.iter().flat_map(|base| self.own(base))
    }

    /// The methods of this interface and of its bases, if the side has it.
    pub fn functions(&self, class: &str) -> Option<impl Iterator<Item = &Function<'a>>> {
        self.0.get(class).map(|(interface, own)| own.iter().chain(self.inherited(interface)))
    }
}

fn functions(interface: &Interface) -> Vec<Function<'_>> {
    let methods = interface.methods.iter().map(|it| Function::of_method(it, interface.kind));
    methods.chain(Function::extra(&interface.extra_methods)).collect()
}

pub(super) fn compare(both: Both<Interface>, sides: &[Interfaces; 2], details: &mut Details) {
    let kinds = both.map(|it| format!("{:?}", it.kind).to_lowercase());
    details.changed("kind", "", [&kinds[0], &kinds[1]], Impact::CPP | Impact::PATTERNS);
    // Ops list an interface by the name of its def.
    details.changed("def", "", both.map(|it| &*it.def), Impact::PATTERNS);

    let own = both.map(functions);
    let [before, after] =
        [0, 1].map(|side| Overloads::of(own[side].iter().chain(sides[side].inherited(both[side]))));
    let is_demanded = |new: &Function| {
        let is_supplied =
            after.named(new.name).any(|it| it.duty != Duty::Required && it.is_spelled_as(new));
        new.duty == Duty::Required
            && !is_supplied
            && before.spelled_as(new).is_none_or(|it| it.duty != new.duty)
    };
    let bases = pair(&both[0].bases, &both[1].bases, &[&|it| unrooted(it).to_owned()]);
    for base in bases.removed {
        details.removed("base", "", unrooted(base), Impact::CPP);
    }
    for base in bases.added {
        // An external model has to attach the base too, even if that asks for no method.
        let impact = Impact::CPP.when(sides[1].own(base).iter().any(is_demanded));
        details.added("base", "", unrooted(base), impact | Impact::CPP.unsure());
    }

    // A method that moved to or from a base is compared with what it is there.
    let lists_extra = both.iter().all(|it| it.extra_methods.is_some());
    let [mut old, mut new] = [0, 1].map(|side| {
        own[side][..if lists_extra { own[side].len() } else { both[side].methods.len() }].to_vec()
    });
    let names = own.each_ref().map(|all| FxHashSet::from_iter(all.iter().map(|it| it.name)));
    let is_moved =
        |it: &&Function, to: usize| names[1 - to].contains(it.name) && !names[to].contains(it.name);
    old.extend(sides[0].inherited(both[0]).filter(|it| is_moved(it, 0)).cloned());
    new.extend(sides[1].inherited(both[1]).filter(|it| is_moved(it, 1)).cloned());

    let methods = paired(&old, &new);
    for (old, new) in methods.both {
        function::compare(old, new, after.taking_calls_of(old), details);
        duty([old, new], both[1].kind, details);
    }
    for old in methods.removed {
        let impact = after.taking_calls_of(old) | Impact::CPP.when(old.duty != Duty::None);
        details.removed("method", old.name, &old.written(), impact);
    }
    for new in methods.added {
        let aspect = if new.duty == Duty::Required { "required method" } else { "method" };
        if new.has_only_body {
            let text = format!("{}, which external models must define", new.written());
            details.added(aspect, new.name, &text, Impact::CPP.unsure());
        } else {
            details.added(aspect, new.name, &new.written(), Impact::CPP.when(is_demanded(new)));
        }
    }
    details.changed("description", "", both.map(|it| &*it.description), Impact::NONE);
}

fn duty(both: [&Function; 2], kind: InterfaceKind, details: &mut Details) {
    let impact = match both.map(|it| it.duty) {
        [Duty::None, Duty::Optional] => Impact::NONE,
        [Duty::Required, Duty::Optional] if kind == InterfaceKind::Dialect => Impact::NONE,
        // It must now be defined, or a definition is no longer declared or called. Even a new
        // default stops `DeclareOpInterfaceMethods` from declaring it.
        _ => Impact::CPP,
    };
    let words = both.map(|it| match it.duty {
        Duty::Required => "by each implementer",
        Duty::Optional => "by a default",
        Duty::None => "by the interface",
    });
    details.changed("implementation", both[0].name, words, impact);
}
