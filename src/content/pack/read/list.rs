//! Plain lists: an entry to a line, with numbers, bullets or neither.

use super::super::fault::{Fault, Notes};
use super::super::naming::slug;
use super::super::sheet::{Die, Record, RollRange, Worksheet, is_date, is_text_heading};
use super::super::{MOST_ROWS, too_many_rows};

const BULLETS: [char; 7] = ['-', '*', '+', '•', '–', '·', '◦'];

struct Entry<'t> {
    line: u32,
    is_indented: bool,
    is_bulleted: bool,
    text: &'t str,
    /// What it would be if the list is numbered.
    numbered: Option<Numbered<'t>>,
}

struct Numbered<'t> {
    range: &'t str,
    span: RollRange,
    /// Whether more than a space parts the number from the words, as it does not in "3 goblins".
    is_marked: bool,
    words: &'t str,
}

pub fn read<'t>(
    lines: impl Iterator<Item = (u32, &'t str)>,
    name: &str,
    notes: &mut Notes,
) -> Result<Worksheet, Fault> {
    let (mut sheet, mut entries) = (Worksheet { is_headed: true, ..Worksheet::default() }, Vec::new());
    for (line, typed) in lines.filter(|(_, typed)| !typed.trim().is_empty()) {
        let whole = typed.trim();
        let is_rule = whole.len() >= 3 && whole.chars().all(|letter| "-=_".contains(letter));
        if is_rule && entries.len() == 1 {
            sheet.title.extend(entries.drain(..).map(|title: Entry| title.text));
        } else if whole.starts_with('#') && whole.trim_start_matches('#').starts_with(' ') {
            sheet.title += if entries.is_empty() { whole } else { "" };
        } else if !is_rule {
            let bare = whole.strip_prefix(BULLETS).filter(|rest| rest.starts_with(char::is_whitespace));
            let text = bare.map_or(whole, str::trim);
            entries.push(Entry {
                line,
                is_indented: typed.starts_with(char::is_whitespace),
                is_bulleted: bare.is_some(),
                text,
                numbered: numbered(text),
            });
        }
        if entries.len() > MOST_ROWS + 1 {
            return Err(too_many_rows(line));
        }
    }
    mark_lone_ranges(&mut entries);
    let is_numbered = is_numbered(&entries);
    let titles = match is_numbered {
        true => entries.iter().take_while(|entry| entry.numbered.is_none()).count(),
        false => title_lines(&entries, name),
    };
    for title in entries.drain(..titles) {
        sheet.title += &format!(" {}", title.text);
        notes.extend((!is_numbered).then(|| (title.line, format!("\"{}\" is taken for a title", title.text))));
    }
    let heading: &[&str] = if is_numbered { &["roll", "text"] } else { &["text"] };
    sheet.records.extend(Record::new(entries.first().map_or(1, |first| first.line), heading));
    for entry in entries {
        match entry.numbered.filter(|_| is_numbered) {
            Some(Numbered { range, words, .. }) => sheet.records.extend(Record::new(entry.line, [range, words])),
            None if !is_numbered => sheet.records.extend(Record::new(entry.line, [entry.text])),
            None if entry.is_indented || !entry.text.split(' ').next().is_some_and(is_date) => {
                let Some(above) = sheet.records.last_mut() else { continue };
                if above.cells.len() > 1 && !entry.is_indented {
                    notes.push((entry.line, "this line has no range, so it is joined to the one above".to_owned()));
                }
                above.cells.resize(2, String::new());
                above.cells[1] = format!("{} {}", above.cells[1], entry.text).trim().to_owned();
            }
            // The sheet says what is wrong with it: it may be a range that became a date.
            None => sheet.records.extend(Record::new(entry.line, entry.text.splitn(2, char::is_whitespace))),
        }
    }
    Ok(sheet)
}

/// Text that is pasted from a PDF has each range on a line of its own, and its words on the next.
fn mark_lone_ranges(entries: &mut [Entry]) {
    let lone = Vec::from_iter((0..entries.len()).filter_map(|at| Some((at, RollRange::parse(entries[at].text)?))));
    let have_words = lone.windows(2).all(|pair| pair[0].0 + 1 < pair[1].0);
    let run_on = lone.windows(2).filter(|pair| pair[0].1.high + 1 == pair[1].1.low).count();
    if run_on == 0 || run_on * 2 < lone.len() - 1 || !have_words {
        return;
    }
    for (at, span) in lone {
        entries[at].numbered = Some(Numbered { range: entries[at].text, span, is_marked: true, words: "" });
        // The words may begin with a number of their own.
        entries.get_mut(at + 1).into_iter().for_each(|next| (next.numbered, next.is_indented) = (None, true));
    }
}

/// Splits `1-3. Goblins`, `01 – 05: Goblins` and the like.
fn numbered(text: &str) -> Option<Numbered<'_>> {
    let text = text.strip_prefix('(').unwrap_or(text);
    let head = text.find(|letter: char| !letter.is_ascii_digit() && !" -–—+".contains(letter)).unwrap_or(text.len());
    let mut ends = (1..=head.min(24)).rev().filter(|&end| text.is_char_boundary(end));
    ends.find_map(|end| {
        let (range, rest) = text.split_at(end);
        let span = RollRange::parse(range).filter(|span| span.low <= span.high || span.high == 0)?;
        let marked = rest.trim_start().strip_prefix(['.', ')', ':', ',', '-', '–', '—', '|']);
        let marked = marked.filter(|words| !words.starts_with(|letter: char| letter.is_ascii_digit()));
        let words = marked.or(rest.strip_prefix(char::is_whitespace))?;
        let is_marked = marked.is_some() || rest.starts_with('\t');
        (!range.ends_with(' ')).then_some(Numbered { range, span, is_marked, words: words.trim() })
    })
}

fn is_numbered(entries: &[Entry]) -> bool {
    let numbers: Vec<&Numbered> = entries.iter().filter_map(|entry| entry.numbered.as_ref()).collect();
    let listed = entries.iter().skip_while(|entry| entry.numbered.is_none()).take(MOST_ROWS);
    let marked = numbers.iter().filter(|number| number.is_marked).count();
    let rising = numbers.windows(2).filter(|pair| pair[0].span.low < pair[1].span.low).count();
    let running = numbers.windows(2).filter(|pair| pair[0].span.high + 1 == pair[1].span.low).count();
    let is_one_die =
        numbers.first().is_some_and(|first| first.span.low <= 1) && rising > 0 && rising + 1 == numbers.len();
    let has_ranges = numbers.iter().any(|number| number.span.low != number.span.high);
    let are_most = numbers.len() * 2 > listed.filter(|entry| entry.numbered.is_some() || !entry.is_indented).count();
    // However many lines are wrapped, numbers that run on from 1 are rolls.
    let is_whole_die = is_one_die && running == rising && (has_ranges || numbers.len() > 3);
    is_whole_die
        || are_most
            && numbers.len() * 3 >= entries.len()
            && (marked * 2 > numbers.len() || running * 2 >= numbers.len() || is_one_die && has_ranges)
}

/// How many lines at the top of an unnumbered list are not entries.
fn title_lines(entries: &[Entry], name: &str) -> usize {
    if entries.iter().filter(|entry| entry.is_bulleted).count() * 2 > entries.len() {
        return entries.iter().take_while(|entry| !entry.is_bulleted).count();
    }
    let [first, second, rest @ ..] = entries else { return 0 };
    let stands_apart = second.line > first.line + 1
        && rest.len() > 1
        && rest.windows(2).all(|pair| pair[0].line + 1 == pair[1].line)
        && second.line + 1 == rest[0].line;
    let names_die = Die::within(first.text).is_some_and(|die| {
        die.faces().len() == entries.len() - 1 && (first.text.contains('(') || first.text.starts_with(['d', 'D']))
    });
    let is_name = slug(first.text).trim_end_matches('s') == slug(name).trim_end_matches('s');
    usize::from(stands_apart || names_die || is_name || first.text.ends_with(':') || is_text_heading(first.text))
}
