//! The custom builders that were lost or gained, and whether others still take their calls.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Impact;
use super::details::{Details, pair, unqualified};
use crate::document::{Builder, Parameter};

/// `generated` has the parameters of the new side's other `build` methods.
pub(super) fn compare<'a>(
    [old, new]: [Vec<&'a Builder>; 2],
    generated: impl Iterator<Item = &'a [Parameter]>,
    details: &mut Details,
) {
    let key = |it: &&Builder| format!("{:?} {}", types(&it.parameters), required(&it.parameters));
    let paired = pair(&old, &new, &[&key]);

    // A builder takes another's calls if its types start with the other's, and it requires no more.
    let lengths = FxHashSet::from_iter(paired.removed.iter().map(|it| it.parameters.len()));
    let mut fewest_required = FxHashMap::default();
    for parameters in new.iter().map(|it| &*it.parameters).chain(generated) {
        for start in lengths.iter().filter_map(|&length| parameters.get(..length)) {
            let fewest = fewest_required.entry(types(start)).or_insert(usize::MAX);
            *fewest = required(parameters).min(*fewest);
        }
    }
    for Builder { parameters, .. } in paired.removed {
        let fewest = fewest_required.get(&types(parameters));
        let is_served = fewest.is_some_and(|&fewest| fewest <= required(parameters));
        details.removed("builder", "", &written(parameters), Impact::CPP.when(!is_served));
    }
    for Builder { parameters, .. } in paired.added {
        details.added("builder", "", &written(parameters), Impact::NONE);
    }
}

fn types(parameters: &[Parameter]) -> Vec<String> {
    parameters.iter().map(|it| unqualified(&it.cpp_type)).collect()
}

fn required(parameters: &[Parameter]) -> usize {
    parameters.iter().filter(|it| it.default.is_none()).count()
}

fn written(parameters: &[Parameter]) -> String {
    let parameter = |it: &Parameter| {
        let ty = it.cpp_type.replace("::mlir::", "").replace("::llvm::", "");
        it.default.iter().fold(ty, |ty, default| format!("{ty} = {default}"))
    };
    format!("({})", Vec::from_iter(parameters.iter().map(parameter)).join(", "))
}
