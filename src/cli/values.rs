//! A size in columns and rows, as it is typed.

pub(super) fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let (columns, rows) = text.split_once(['x', 'X', '×', '*', ',']).unwrap_or((text, text));
    let number = |digits: &str| digits.trim().parse().map_err(|_| "give columns and rows, like 30x20");
    Ok((number(columns)?, number(rows)?))
}
