//! How MLIR's versions differ in Python bindings.
//!
//! A generated module finds out for itself what MLIR's Python package has. These facts are about
//! what the package does not reveal.

use super::table::facts;

facts! {
    /// Facts about Python bindings.
    PythonFacts {
        /// The function of an op with a fixed number of results returns its `OpResultList`, or its
        /// `OpView` if it has none. Before, it returned a `list` or the `Operation`.
        fixed_results_are_views: 20;
        /// The function of an op whose results vary returns its `OpView` too if there are none.
        varying_results_are_views: 22;
    }
}
