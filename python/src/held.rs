//! Lets a Python object hold a view that borrows from the records, by keeping them alive.

use std::ops::Deref;
use std::sync::Arc;

/// A view, with a share in the records that it borrows from.
///
/// The view's `'static` stands for "while a `Held` of these records lives". So what is derived from
/// it must end with the call, or be stored through [`Held::hold`] of the same `Held`.
pub struct Held<T> {
    view: T,
    /// Dropped after the view.
    records: Arc<tdr::Records>,
}

impl Held<&'static tdr::Records> {
    pub fn new(records: tdr::Records) -> Self {
        let records = Arc::new(records);
        // SAFETY: the records never move or change, and every stored view has a share in them.
        Held { view: unsafe { &*Arc::as_ptr(&records) }, records }
    }
}

impl<T> Held<T> {
    /// Keeps another view of the same records.
    pub fn hold<U>(&self, view: U) -> Held<U> {
        Held { view, records: self.records.clone() }
    }
}

impl<T> Deref for Held<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.view
    }
}
