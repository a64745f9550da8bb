//! Plain text in aligned columns.

/// A longer cell pushes the rest of its own row aside, and does not widen its column.
const WIDEST: usize = 60;

/// One line a row. A row's last filled cell does not count towards its column's width.
pub(crate) fn align<const N: usize>(rows: &[[String; N]]) -> String {
    fn filled(row: &[String]) -> &[String] {
        &row[..row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)]
    }
    let mut widths = [0; N];
    for row in rows {
        let Some((_, padded)) = filled(row).split_last() else { continue };
        for (width, cell) in widths.iter_mut().zip(padded) {
            *width = Some(cell.chars().count()).filter(|&n| n <= WIDEST).unwrap_or(0).max(*width);
        }
    }
    let line = |row: &[String; N]| {
        let cells = filled(row).iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        format!("{}\n", cells.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}
