//! A table of parts, as a spreadsheet or a design program writes it.

mod cells;
mod header;
mod weights;

use std::collections::{HashMap, HashSet};
use std::fmt::Display;

use serde_json::json;
use tilewright_model::Error;
use tilewright_model::limits::{MAX_COUNT, MAX_VALUE};

use self::cells::{Reading, Row};
use self::header::{Column, Header, Role};
use crate::draft::{Draft, PieceDraft};
use crate::size::Size;
use crate::table::PIECE_KEYS;
use crate::text::{listed, quoted};
use crate::{Result, Source};

const YES: [&str; 6] = ["yes", "y", "true", "1", "x", "✓"];
const NO: [&str; 6] = ["no", "n", "false", "0", "none", "-"];
const TOTALS: [&str; 6] = ["total", "totals", "subtotal", "grand total", "sum", "summe"];

/// Whether a file has the header of a table of parts.
pub(crate) fn is_meant(bytes: &[u8]) -> bool {
    let is_header = |(_, cells): &Row| {
        Header::of(cells).is_some_and(|it| it.columns.iter().any(|it| it.title.len() > 1))
    };
    cells::readings("", bytes)
        .is_ok_and(|all| all.iter().any(|(_, rows)| rows.iter().take(20).any(is_header)))
}

/// Adds a piece for each row.
pub(crate) fn read(name: &str, bytes: &[u8], draft: &mut Draft) -> Result<()> {
    let refuse = |cause: String| Err(Source::flag(name, "").refuse(cause));
    let with_header = |(sheet, rows): Reading| {
        let (at, header) =
            rows.iter().enumerate().find_map(|(at, (_, cells))| Some((at, Header::of(cells)?)))?;
        Some((sheet, header, rows, at))
    };
    let mut tables =
        Vec::from_iter(cells::readings(name, bytes)?.into_iter().filter_map(with_header));
    if let [(Some(one), ..), (Some(other), ..), ..] = &tables[..] {
        return refuse(format!(
            "the worksheets {} and {} both list parts: keep one",
            quoted(one),
            quoted(other)
        ));
    }
    tables.sort_by_key(|(_, header, ..)| header.columns.len());
    let Some((_, header, rows, at)) = tables.pop() else {
        return refuse(
            "no row is a header that names two sides, as `name,length,width,quantity` does"
                .to_owned(),
        );
    };
    let table = Table { name, header };
    if let Some((place, title)) = &table.header.repeated {
        return Err(table.error(
            rows[at].0,
            *place,
            format!("there are two columns named {}", quoted(title)),
        ));
    }
    if at + 1 == rows.len() {
        return refuse("the table has a header and no parts".to_owned());
    }
    if !table.header.passed_over.is_empty() {
        let titles = listed(table.header.passed_over.iter().take(20).map(|it| quoted(it)), "and");
        draft.notes.push(Source::flag(name, "").note(format!("passed over {titles}")));
    }
    if let Some((line, _)) = rows[..at]
        .iter()
        .find(|(_, cells)| cells.iter().filter(|it| it.parse::<f64>().is_ok()).count() > 2)
    {
        return Err(table.error(*line, 0, "this row of numbers stands above the header"));
    }
    // A header may be repeated for each page or each material.
    let body = rows[at + 1..].iter().filter(|(_, cells)| *cells != rows[at].1);
    let (totals, parts): (Vec<_>, Vec<_>) = body.partition(|(_, cells)| is_total(cells));
    if !totals.is_empty() {
        let lines = listed(totals.iter().take(20).map(|(line, _)| line.to_string()), "and");
        draft
            .notes
            .push(Source::flag(name, "").note(format!("passed over the totals in line {lines}")));
    }
    table.refuse_thousands(&parts)?;
    let names = HashSet::from_iter(draft.pieces.iter().map(|it| it.name.clone()));
    let mut seen = Seen { names, materials: HashMap::new(), weight_unit: String::new() };
    parts.into_iter().try_for_each(|row| draft.add_piece(table.part(row, &mut seen)?))
}

fn is_total(cells: &[String]) -> bool {
    let first = cells.iter().find(|it| !it.is_empty());
    first.is_some_and(|it| TOTALS.contains(&it.to_lowercase().trim_end_matches(':')))
}

/// What the rows so far have had.
struct Seen {
    names: HashSet<String>,
    /// The first spelling of each, by its lower case.
    materials: HashMap<String, String>,
    weight_unit: String,
}

struct Table<'a> {
    name: &'a str,
    header: Header,
}

impl Table<'_> {
    fn error(&self, line: usize, place: usize, cause: impl Display) -> Error {
        Source::flag(self.name, "").placed(Some((line, place + 1)), cause)
    }

    fn sides(&self) -> impl Iterator<Item = &Column> {
        self.header.columns.iter().filter(|it| matches!(it.role, Role::Side(_)))
    }

    /// Beside sides such as `560` or `720,5`, a side of `1.200` most likely means 1200.
    fn refuse_thousands(&self, rows: &[&Row]) -> Result<()> {
        let sides = Vec::from_iter(rows.iter().flat_map(|(line, cells)| {
            self.sides().filter_map(move |column| Some((*line, column, cells.get(column.place)?)))
        }));
        let number = |text: &str| text.replace(',', ".").parse::<f64>().unwrap_or(0.0);
        let mut longest = HashMap::new();
        for (_, column, text) in &sides {
            let own = longest.entry(&column.unit).or_insert(0.0);
            *own = number(text).max(*own);
        }
        let doubtful = sides.iter().find(|(_, column, text)| {
            text.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3)
                && (1.0..longest[&column.unit] / 100.0).contains(&number(text))
        });
        doubtful.map_or(Ok(()), |(line, column, text)| {
            let text = text.trim_start_matches('0');
            let cause = format!(
                "`{text}` may mean {}: write that, or `{text}0` for a decimal",
                text.replace('.', "")
            );
            Err(self.error(*line, column.place, cause))
        })
    }

    fn part(&self, (line, cells): &Row, seen: &mut Seen) -> Result<PieceDraft> {
        let text = |column: &Column| cells.get(column.place).map_or("", String::as_str);
        let given = |role| self.header.find(role).map(|it| (it, text(it)));
        let fault = |column: &Column, expected: &str| {
            let found =
                if text(column).is_empty() { "nothing".to_owned() } else { quoted(text(column)) };
            self.error(
                *line,
                column.place,
                format!("under {} there is {found}; {expected}", quoted(&column.title)),
            )
        };
        if let Some(extra) =
            (self.header.width..cells.len()).find(|&place| !cells[place].is_empty())
        {
            let cause = "this row has more cells than the header; a name or a number with a comma needs quotes";
            return Err(self.error(*line, extra, cause));
        }
        let with_unit = |column: &Column| {
            let has_own =
                text(column).ends_with(|it: char| it.is_alphabetic() || "\"″'".contains(it));
            format!("{}{}", text(column), if has_own { "" } else { &column.unit })
        };
        let mut sides = Vec::new();
        for column in self.sides() {
            let side = Source::flag("", &with_unit(column));
            Size::of_lengths(&[side.whole()], side.place(0..0))
                .map_err(|error| fault(column, error.message()))?;
            sides.push(with_unit(column));
        }

        let word = |role| {
            given(role)
                .map(|(column, text)| (column, text.to_lowercase()))
                .filter(|it| !it.1.is_empty())
        };
        let says = |role| match word(role) {
            Some((_, word)) if NO.contains(&&*word) => Ok(Some(false)),
            Some((_, word)) if YES.contains(&&*word) => Ok(Some(true)),
            Some((column, _)) => Err(fault(column, "expected yes or no")),
            None => Ok(None),
        };
        let mut is_fixed = says(Role::Rotate)? == Some(false);
        let ordered = sides.join("x");
        match word(Role::Grain).filter(|(_, word)| !NO.contains(&&**word)) {
            Some((_, word)) if YES.contains(&&*word) || ["length", "l"].contains(&&*word) => {
                is_fixed = true
            }
            Some((_, word)) if ["width", "w"].contains(&&*word) => {
                sides.swap(0, 1);
                is_fixed = true;
            }
            Some((column, _)) => return Err(fault(column, "expected yes, no, length or width")),
            None => {}
        }

        // Errors that are found later, as of a unit, point at this.
        let size = Source::flag(&format!("{}:{line}", self.name), &sides.join("x"));
        let own = given(Role::Name).map(|it| it.1).filter(|it| !it.is_empty()).unwrap_or(&ordered);
        let candidates =
            [own.to_owned()].into_iter().chain((2..).map(|number| format!("{own} ({number})")));
        let name = { candidates }.find(|it| !seen.names.contains(it)).expect("some number is free");
        seen.names.insert(name.clone());
        let mut piece = PieceDraft {
            size: Some(Size::parse(size.whole())?),
            ..PieceDraft::named(&name, size.whole().place())
        };
        let mut put = |key, value| piece.settings.put(PIECE_KEYS, key, value, size.whole().place());
        let whole =
            |(column, text): (&Column, &str), most: u64| {
                let digits = text
                    .split_once(['.', ','])
                    .filter(|it| ["0", "00"].contains(&it.1))
                    .map_or(text, |it| it.0);
                digits.parse().ok().filter(|&it: &u64| it <= most).ok_or_else(|| {
                    fault(column, &format!("expected a whole number from 0 to {most}"))
                })
            };
        put("count", json!(given(Role::Quantity).map_or(Ok(1), |it| whole(it, MAX_COUNT.into()))?));
        put("value", json!(given(Role::Value).map(|it| whole(it, MAX_VALUE)).transpose()?));
        put("orient", json!(is_fixed.then_some("fixed")));
        put("orient", json!((says(Role::Upright)? == Some(true)).then_some("upright")));
        put("max_load", json!((says(Role::Stackable)? == Some(false)).then_some(0)));
        // A box with no `max_load` bears anything, but one with no weight would be a slip.
        let max_load = given(Role::MaxLoad).filter(|it| !it.1.is_empty());
        for (key, cell) in [("weight", given(Role::Weight)), ("max_load", max_load)] {
            let Some((column, text)) = cell.filter(|it| sides.len() == 3 || !it.1.is_empty())
            else {
                continue;
            };
            let weight = weights::weight(text, &column.unit, &mut seen.weight_unit);
            put(key, json!(weight.map_err(|expected| fault(column, &expected))?));
        }
        let thickness = given(Role::Thickness)
            .filter(|it| !it.1.is_empty())
            .map(|(it, _)| with_unit(it).replace(',', "."));
        let material = Vec::from_iter(
            given(Role::Material)
                .map(|it| it.1.to_owned())
                .filter(|it| !it.is_empty())
                .into_iter()
                .chain(thickness),
        );
        let material = material.join(" ");
        let material = seen.materials.entry(material.to_lowercase()).or_insert(material);
        put("material", json!((!material.is_empty()).then_some(material)));
        Ok(piece)
    }
}
