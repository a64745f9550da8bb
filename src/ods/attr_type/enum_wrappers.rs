//! The attribute defs that wrap an enum, as `EnumAttr` makes them.

use super::{Def, Kind};
use crate::ods::AttrConstraint;
use crate::{Error, Records};

/// Reads only these defs, so that a fault in another one does not matter.
pub(crate) fn all(records: &Records) -> Result<Vec<Def<'_>>, Error> {
    let (mut defs, mut errors) = (Vec::new(), Vec::new());
    let wraps_enum = |&record: &_| AttrConstraint::new(record).enumeration().is_some();
    for record in records.defs_of("AttrDef").filter(wraps_enum) {
        match Def::read(record, Kind::Attr, &mut errors) {
            Ok(def) => defs.push(def),
            Err(error) => errors.push(error),
        }
    }
    if errors.is_empty() { Ok(defs) } else { Err(Error::new(errors)) }
}
