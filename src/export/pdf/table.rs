//! Shares a column's width among a table's, so that its rows line up though each is set by itself.

use crate::book::{Face, Lines, Run};

/// In ems, as are all widths here.
const PADDING: f64 = 0.7;
const PAGE_REFERENCE: f64 = 3.5;

pub struct Row {
    pub cells: Vec<Lines>,
    /// Of the whole width.
    pub shares: Vec<f64>,
    /// 0 for the head.
    pub number: usize,
    /// Of its type, which is made smaller if its longest words would not otherwise fit.
    pub scale: f64,
}

pub fn rows(head: &[String], rows: &[Vec<Lines>], room: f64) -> Vec<Row> {
    let head: Vec<Lines> = head.iter().map(|name| vec![vec![Run::new(Face::Bold, name)]]).collect();
    let all = || [&head].into_iter().chain(rows);
    let widest = |column: usize, of: &dyn Fn(&Vec<Run>) -> f64, skip: usize| {
        PADDING + all().skip(skip).filter_map(|row| row.get(column)).flatten().map(of).fold(0.0, f64::max)
    };
    let word = |line: &Vec<Run>| line.iter().flat_map(|run| run.text.split(' ')).map(width).fold(0.0, f64::max);
    let whole = |line: &Vec<Run>| {
        line.iter().map(|run| width(&run.text) + if run.link.is_some() { PAGE_REFERENCE } else { 0.0 }).sum()
    };
    let least: Vec<f64> = (0..head.len()).map(|column| widest(column, &word, 0)).collect();
    let most: Vec<f64> = (0..head.len()).map(|column| widest(column, &whole, 1).max(least[column])).collect();
    let widths = share(&least, &most, room);
    let total: f64 = widths.iter().sum();
    let shares: Vec<f64> = widths.iter().map(|width| width / total).collect();
    let row = |(number, cells): (usize, &Vec<Lines>)| Row {
        cells: cells.clone(),
        shares: shares.clone(),
        number,
        scale: (room / total).min(1.0),
    };
    all().enumerate().map(row).collect()
}

/// About how many ems a text takes in the book's font. It errs on the wide side.
fn width(text: &str) -> f64 {
    let advance = |letter: char| match letter {
        ' ' | ',' | '.' | ':' | ';' | '\'' => 0.23,
        'i' | 'j' | 'l' | 'f' | 't' | 'I' | '(' | ')' | '-' => 0.34,
        'm' | 'w' | 'M' | 'W' | '%' => 0.88,
        'A'..='Z' => 0.76,
        ..'\u{2e80}' => 0.52,
        _ => 1.0,
    };
    text.chars().map(advance).sum()
}

/// Narrow columns get all that they want, and the wide ones share what is left.
fn share(least: &[f64], most: &[f64], room: f64) -> Vec<f64> {
    let mut widths = least.to_vec();
    let mut order: Vec<usize> = (0..least.len()).collect();
    order.sort_by(|&a, &b| (most[a] - least[a]).total_cmp(&(most[b] - least[b])));
    let spare = |widths: &[f64]| (room - widths.iter().sum::<f64>()).max(0.0);
    for (served, &column) in order.iter().enumerate() {
        let fair = spare(&widths) / (order.len() - served) as f64;
        widths[column] += (most[column] - least[column]).min(fair);
    }
    let (left_over, wanted) = (spare(&widths), most.iter().map(|width| width * width).sum::<f64>());
    widths.iter().zip(most).map(|(width, most)| width + left_over * most * most / wanted).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_column_never_wraps_for_a_wide_one() {
        assert_eq!(share(&[2.0, 5.0, 5.0], &[4.0, 90.0, 60.0], 30.0), [4.0, 13.0, 13.0]);
        assert_eq!(share(&[20.0, 20.0], &[30.0, 30.0], 30.0), [20.0, 20.0]);
    }
}
