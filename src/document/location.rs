//! Places in files.

objects! {
    /// A place in a file.
    pub struct Location {
        /// The file, spelled as it was given or found.
        pub file: String,
        /// The line, counted from 1.
        pub line: usize,
        /// The column in characters, counted from 1.
        pub column: usize,
    }
}

impl From<crate::source::Location> for Location {
    fn from(place: crate::source::Location) -> Self {
        let file = place.path().to_string_lossy().into_owned();
        Location { file, line: place.line(), column: place.column() }
    }
}
