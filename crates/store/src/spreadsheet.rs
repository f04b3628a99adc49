//! Cuts a text into records and cells, as a spreadsheet would.

pub(crate) const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];
/// After this many quotes that are never closed, quotes are taken as plain characters.
const MOST_STRAY_QUOTES: usize = 50;

/// One line, or several where a quoted cell holds line breaks.
#[derive(Debug, PartialEq)]
pub(crate) struct Cells {
    /// The number of its first line, from 1.
    pub line: usize,
    pub text: String,
    pub cells: Vec<String>,
}

fn reader(text: &str, separator: char, quoting: bool) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .quoting(quoting)
        .delimiter(separator as u8)
        .from_reader(text.as_bytes())
}

/// The quoted text that `text` starts with, and what follows it.
pub(crate) fn quoted_start(text: &str) -> Option<(&str, &str)> {
    [('"', '"'), ('\'', '\''), ('“', '”')].into_iter().find_map(|(open, close)| {
        let inside = text.strip_prefix(open)?;
        let ends_cell = |(end, _): &(usize, &str)| {
            let after = &inside[end + close.len_utf8()..];
            after
                .chars()
                .next()
                .is_none_or(|next| next.is_whitespace() || SEPARATORS.contains(&next))
        };
        let (end, _) = inside.match_indices(close).find(ends_cell)?;
        Some((&inside[..end], &inside[end + close.len_utf8()..]))
    })
}

/// A cell without the quotes that people type, which are more kinds than CSV's.
pub(crate) fn unquoted(cell: &str) -> &str {
    match quoted_start(cell.trim()) {
        Some((inside, "")) => inside.trim(),
        _ => cell.trim(),
    }
}

fn tidied(record: &csv::StringRecord) -> Vec<String> {
    record.iter().map(|cell| unquoted(cell).to_owned()).collect()
}

/// The cells of one record's text.
pub(crate) fn cells(text: &str, separator: char) -> Vec<String> {
    if !text.contains('"') {
        return text.split(separator).map(|cell| unquoted(cell).to_owned()).collect();
    }
    let first = reader(text, separator, true).into_records().flatten().next();
    first.map(|record| tidied(&record)).unwrap_or_default()
}

/// Whether each cell that runs over a line break ends with its closing quote.
fn is_closed(record: &csv::StringRecord, text: &str) -> bool {
    let is_quoted = |cell: &str| {
        text.contains(&format!("\"{}\"", cell.trim_end().replace('"', "\"\"")))
            || text.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
    };
    record.iter().filter(|cell| cell.contains('\n')).all(is_quoted)
}

fn is_blank(text: &str) -> bool {
    let is_filler =
        |c: char| c.is_whitespace() || SEPARATORS.contains(&c) || "\"-:=\u{feff}".contains(c);
    text.chars().all(is_filler) || text.trim_matches('"').starts_with("sep=")
}

/// The first `most` records that hold something. Lines must end in `\n`.
pub(crate) fn records(text: &str, separator: char, most: usize) -> Vec<Cells> {
    let mut records = Vec::new();
    let mut stray_quotes = 0;
    let mut line = 1;
    let mut rest = text;
    let mut record = csv::StringRecord::new();
    let mut csv = reader(rest, separator, true);
    let mut done = 0;
    while records.len() < most && csv.read_record(&mut record).unwrap_or(false) {
        let end = csv.position().byte() as usize;
        let taken = rest.get(done..end).unwrap_or("");
        let mut own = taken.trim_start_matches('\n');
        line += taken.len() - own.len();
        let mut cells = tidied(&record);
        done = end;
        // A quote that is never closed must not swallow the lines below it.
        if !is_closed(&record, own) {
            let start = end - own.len();
            own = own.split_inclusive('\n').next().unwrap_or(own);
            cells = own.split(separator).map(|cell| unquoted(cell).to_owned()).collect();
            rest = &rest[start + own.len()..];
            stray_quotes += 1;
            csv = reader(rest, separator, stray_quotes < MOST_STRAY_QUOTES);
            done = 0;
        }
        if !is_blank(own) {
            records.push(Cells { line, text: own.trim_end_matches('\n').to_owned(), cells });
        }
        line += own.matches('\n').count();
    }
    records
}
