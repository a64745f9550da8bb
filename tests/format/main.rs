//! `tdr::format`: its style, and what must hold for any file.

mod blocks;
mod properties;
mod saved;
mod style;

#[track_caller]
fn format(text: &str) -> String {
    tdr::format("a.td", text).unwrap()
}
