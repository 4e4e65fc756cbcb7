//! The odds of each row of a sheet, from its ranges or its weights.

use super::super::fault::{Fault, Notes};
use super::columns::CellTable;
use super::dice::is_date;
use super::heading::Column;
use super::record::Record;
use super::{Die, RollRange};
use crate::content::HEAVIEST_LINE;
use crate::dice::Dice;

const USUAL_SIDES: [u32; 6] = [4, 6, 8, 10, 12, 20];

/// None if the sheet gives no odds.
pub fn weights(grid: &CellTable, notes: &mut Notes) -> Result<Option<Vec<u32>>, Fault> {
    let rolls: Vec<usize> = grid.columns_of(Column::Roll).collect();
    let weights: Vec<usize> = grid.columns_of(Column::Weight).collect();
    let ways = match (rolls.as_slice(), weights.as_slice()) {
        ([], []) => {
            let Some((die, faces)) = Die::within(&grid.title).map(|die| (die, die.faces())) else { return Ok(None) };
            if faces.len() != grid.records.len() {
                let (rolls, rows) = (faces.len(), grid.records.len());
                notes.push((
                    grid.line,
                    format!("{die} has {rolls} results, not {rows}, so each row is as likely as the next"),
                ));
                return Ok(None);
            }
            faces.into_iter().map(|(_, ways)| ways).collect()
        }
        (&[at], []) => by_range(grid, at, notes)?,
        ([] | [_], &[at]) => {
            let is_counted =
                |&roll: &usize| (1u32..).zip(&grid.records).all(|(nth, record)| record.cell(roll).parse() == Ok(nth));
            match rolls.first().filter(|roll| !is_counted(roll)) {
                Some(&roll) => {
                    notes.push((grid.line, format!("the ranges give the odds, not `{}`", grid.headings[at])));
                    by_range(grid, roll, notes)?
                }
                None => by_weight(grid, at)?,
            }
        }
        _ => {
            let headings = Vec::from_iter(rolls.iter().chain(&weights).map(|&at| grid.headings[at].as_str()));
            return Err(Fault::new(
                grid.line,
                format!("several columns give the odds: {}", headings.join(", ")),
                "keep one, or put each table in a file of its own",
            ));
        }
    };
    if ways.iter().all(|&ways| ways == 0.0) {
        return Err(Fault::new(grid.line, "no row can come up", "give a row a weight of 1 or more"));
    }
    Ok(Some(in_lowest_terms(ways)))
}

/// Whole numbers in the same proportions, as nearly as the heaviest weight allows.
pub fn in_lowest_terms(ways: Vec<f64>) -> Vec<u32> {
    fn common(one: u64, other: u64) -> u64 {
        if other == 0 { one } else { common(other, one % other) }
    }
    let most = ways.iter().copied().fold(0.0, f64::max);
    let divisor = ways.iter().fold(0, |so_far, &ways| common(so_far, ways as u64)).max(1) as f64;
    let divisor = divisor.max(most / f64::from(HEAVIEST_LINE));
    ways.iter().map(|&ways| ((ways / divisor).round() as u32).max((ways > 0.0).into())).collect()
}

pub fn date_fault(line: u32, cell: &str) -> Fault {
    let hint = "set the column's format to Text and type it again, or type an apostrophe first, as in '1-3";
    Fault::new(line, format!("`{cell}` looks like something that a spreadsheet turned into a date"), hint)
}

fn by_weight(grid: &CellTable, at: usize) -> Result<Vec<f64>, Fault> {
    const PLACES: f64 = 1e6;
    // Where another weight shows which mark is the decimal point, `1.250` leaves no doubt.
    let is_decimal = |mark: char| {
        let places =
            grid.records.iter().filter_map(|record| record.cell(at).trim_end_matches(['%', ' ']).split_once(mark));
        places.into_iter().any(|(whole, places)| places.len() != 3 || whole == "0")
    };
    let decimal = ['.', ','].map(|mark| (mark, is_decimal(mark)));
    let weight = |record: &Record| {
        let cell = record.cell(at);
        let figure = cell.trim_end_matches(['%', 'x', '×', ' ']);
        if decimal.iter().any(|&(mark, is_decimal)| {
            !is_decimal && figure.split_once(mark).is_some_and(|(_, places)| places.len() == 3)
        }) {
            let hint = "write thousands without a mark, and a fraction with one or two places";
            return Err(Fault::new(record.line, format!("the weight `{cell}` could be thousands or a fraction"), hint));
        }
        let weight =
            figure.replace(',', ".").parse().ok().filter(|weight| (0.0..=HEAVIEST_LINE.into()).contains(weight));
        weight.map(|weight: f64| (weight * PLACES).round()).ok_or_else(|| match cell {
            "" => Fault::new(record.line, "this row has no weight", "give it one: 1 is the usual"),
            _ if is_date(cell) => date_fault(record.line, cell),
            _ => Fault::new(
                record.line,
                format!("`{cell}` is not a weight"),
                "give a number from 0 to 1,000,000; head a column of ranges with its die",
            ),
        })
    };
    Fault::each(grid.records.iter().map(|record| weight(record).map_err(|fault| fault.named(grid.words_of(record)))))
}

fn spans(grid: &CellTable, at: usize) -> Result<Vec<RollRange>, Fault> {
    let to = grid.columns_of(Column::RollTo).next();
    let span = |record: &Record| {
        let top = to.map(|to| record.cell(to)).filter(|top| !top.is_empty());
        let cell = top.map_or(record.cell(at).to_owned(), |top| format!("{}-{top}", record.cell(at)));
        RollRange::parse(&cell).ok_or_else(|| match cell.as_str() {
            "" => Fault::new(record.line, "this row has no range", "give it one, or join its text to the row above"),
            _ if is_date(&cell) => date_fault(record.line, &cell),
            _ => Fault::new(record.line, format!("`{cell}` is not a range"), "write it like 4, 1-3 or 96-00"),
        })
    };
    let mut spans = Fault::each(
        grid.records.iter().map(|record| span(record).map_err(|fault| fault.named(grid.words_of(record)))),
    )?;
    // Percentile dice show 00 for 100, and a ten-sided die 0 for 10; but a table may also start from 0.
    let highest = spans.iter().map(|span| span.high.max(span.low)).max().unwrap_or(0);
    for (nth, span) in spans.iter_mut().enumerate().filter(|(_, span)| span.high == 0) {
        if span.low > 0 || nth > 0 {
            span.high = 10u32.pow(if span.low > 0 { span.low } else { highest }.max(1).ilog10() + 1);
            span.low = if span.low > 0 { span.low } else { span.high };
        }
    }
    let mut faults = Vec::new();
    for (span, record) in spans.iter().zip(&grid.records) {
        // A date whose cell has lost its format is a count of days since 1900.
        if (36_526..73_051).contains(&span.low)
            && spans.len() < 1000
            && span.low == span.high
            && !grid.headings[at].contains("00000")
        {
            faults.push(date_fault(record.line, record.cell(at)));
        }
        if span.low > span.high {
            let hint = format!("write {}-{}", span.high, span.low);
            faults.push(Fault::new(record.line, format!("the range `{}` runs backwards", record.cell(at)), hint));
        }
    }
    Fault::all(faults).map(|()| spans)
}

/// The dice that the heading or title names or, failing that, that the ranges imply.
fn die_for(grid: &CellTable, at: usize, (low, high): (u32, u32), notes: &mut Notes) -> Die {
    let titled = Die::within(&grid.title).filter(|die| die.ends().0 >= low.min(2) || die.ends().1 == high);
    if let Some(named) = Die::within(&grid.headings[at]).or(titled) {
        return named.read_as(low, high);
    }
    let implied = match (low, high) {
        (0, _) => return Die::Sum(Dice::new(1, high + 1, -1)),
        (11, 66) => Die::Figures(2),
        (2..=5, _) if high % low == 0 && USUAL_SIDES.contains(&(high / low)) => Die::Sum(Dice::new(low, high / low, 0)),
        _ => return Die::Sum(Dice::new(1, high, 0)),
    };
    notes.push((grid.line, format!("the ranges run from {low} to {high}, so they are rolled with {implied}")));
    implied
}

fn by_range(grid: &CellTable, at: usize, notes: &mut Notes) -> Result<Vec<f64>, Fault> {
    let spans = spans(grid, at)?;
    let mut order: Vec<usize> = (0..spans.len()).collect();
    order.sort_by_key(|&row| spans[row].low);
    let low = spans.iter().map(|span| if span.is_open_below { span.low.min(1) } else { span.low }).min().unwrap_or(1);
    let die = die_for(grid, at, (low, spans.iter().map(|span| span.high).max().unwrap_or(1)), notes);
    let (faces, (_, highest)) = (die.faces(), die.ends());

    let could_be_weights = grid.headings[at].is_empty() && spans.iter().all(|span| span.low == span.high);
    let fault = |row: usize, message: String, hint: &str| {
        let otherwise = if could_be_weights { "; if these are weights, head the column `weight`" } else { "" };
        Fault::new(grid.records[row].line, message, format!("{hint}{otherwise}"))
            .named(grid.words_of(&grid.records[row]))
    };
    let gap = |row: usize, missing: &[(u32, f64)]| {
        let (first, last) = (missing[0].0, missing[missing.len() - 1].0);
        let rolls = if first == last { first.to_string() } else { format!("{first}-{last}") };
        fault(
            row,
            format!("there is a gap in the ranges: no row has {rolls} on {die}"),
            "widen a range to cover it, or add a row",
        )
    };
    let (mut ways, mut covered, mut before) = (vec![0.0; spans.len()], 0, None::<usize>);
    let mut faults = Vec::new();
    for &row in &order {
        let (span, typed) = (spans[row], grid.records[row].cell(at));
        let start = if span.is_open_below { 0 } else { faces.partition_point(|face| face.0 < span.low) };
        let end = if span.is_open_above { faces.len() } else { faces.partition_point(|face| face.0 <= span.high) };
        if let Some(other) = before.filter(|_| start < covered).map(|other| &grid.records[other]) {
            let message = format!("the range `{typed}` overlaps `{}`", other.cell(at));
            faults.push(fault(row, message, "give each number to one row only"));
        }
        if start >= end || span.high > highest || !span.is_open_below && span.low < faces[0].0 {
            faults.push(fault(
                row,
                format!("`{typed}` cannot be rolled on {die}"),
                "correct the range, or the dice in the heading",
            ));
        }
        if start > covered {
            faults.push(gap(row, &faces[covered..start]));
        }
        ways[row] = faces[start.min(end)..end].iter().map(|face| face.1).sum();
        if end > covered {
            (covered, before) = (end, Some(row));
        }
    }
    faults.extend(before.filter(|_| covered < faces.len()).map(|last| gap(last, &faces[covered..])));
    Fault::all(faults).map(|()| ways)
}
