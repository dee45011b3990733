//! The solutions of an exported file, found from its text, against those that the verifier accepts.

mod common;

use std::collections::HashMap;

use common::{assert_refused, random, read};
use serde_json::json;
use tilewright_format::{Question, export_dlx, export_lp};
use tilewright_model::{Placement, Puzzle};

/// The value of each legal answer, sorted, by trying all sets of placements that do not overlap.
fn answers(puzzle: &Puzzle, question: Question) -> Vec<u64> {
    let mut sets: Vec<Vec<Placement>> = vec![Vec::new()];
    for next in random::placements(puzzle) {
        let is_clear = |it: &Placement| it.cells().iter().all(|cell| !next.cells().contains(cell));
        let open = sets.iter().filter(|set| set.iter().all(is_clear));
        sets.extend(
            open.map(|set| [set, std::slice::from_ref(&next)].concat()).collect::<Vec<_>>(),
        );
    }
    let worth = |placed: &Placement| {
        puzzle.worth(puzzle.pieces().iter().find(|it| it.name() == placed.piece()).unwrap())
    };
    let legal_value = |set: &Vec<Placement>| {
        let value = if question == Question::Pack { set.iter().map(worth).sum() } else { 0 };
        let answer = match question {
            Question::Pack => {
                json!({"status": "feasible", "value": value, "bound": 999, "placements": set})
            }
            Question::Tile => json!({"status": "solved", "placements": set}),
        };
        let answer = serde_json::from_value(answer).unwrap();
        tilewright_check::verify(puzzle, &answer).is_ok().then_some(value)
    };
    let mut values: Vec<u64> = sets.iter().filter_map(legal_value).collect();
    values.sort_unstable();
    values
}

/// Rows with a range each, and binary variables with a value and the rows that they add to.
#[derive(Default)]
struct Program {
    ranges: Vec<(u64, u64)>,
    variables: Vec<(u64, Vec<(usize, u64)>)>,
}

impl Program {
    fn from_lp(text: &str) -> Self {
        let lines = text.lines().filter(|line| !line.starts_with('\\'));
        let mut words = lines.flat_map(str::split_whitespace).take_while(|&word| word != "Binary");
        let mut program = Self::default();
        let (mut in_rows, mut coefficient) = (false, 1);
        while let Some(word) = words.next() {
            if let Some(Ok(index)) = word.strip_prefix('x').map(str::parse::<usize>) {
                program.variables.resize(program.variables.len().max(index + 1), (0, Vec::new()));
                match in_rows {
                    true => program.variables[index].1.push((program.ranges.len(), coefficient)),
                    false => program.variables[index].0 = coefficient,
                }
            } else if word.ends_with('=') {
                let side = words.next().unwrap().parse().unwrap();
                let least = if word == "<=" { 0 } else { side };
                program.ranges.push((least, if word == ">=" { u64::MAX } else { side }));
            }
            in_rows |= word == "To";
            coefficient = word.parse().unwrap_or(1);
        }
        program
    }

    fn from_dlx(text: &str) -> Self {
        let mut lines = text.lines().filter(|line| !line.starts_with('|'));
        let (mut program, mut rows, mut least) = (Self::default(), HashMap::new(), 1);
        for word in lines.next().unwrap().split(' ') {
            let (range, name) = word.split_once('|').unwrap_or(("", word));
            least = if word == "|" { 0 } else { least };
            let range =
                range.split_once(':').map(|(a, b)| (a.parse().unwrap(), b.parse().unwrap()));
            rows.insert(name, program.ranges.len());
            program.ranges.push(range.unwrap_or((least, 1)));
        }
        let option = |line: &str| (0, line.split(' ').map(|name| (rows[name], 1)).collect());
        program.variables = lines.map(option).collect();
        program
    }

    /// The value of each feasible point, sorted.
    fn solutions(&self) -> Vec<u64> {
        let mut points = vec![(0, vec![0; self.ranges.len()])];
        for (value, terms) in &self.variables {
            for at in 0..points.len() {
                let (total, sums) = &points[at];
                if terms.iter().all(|&(row, by)| sums[row] + by <= self.ranges[row].1) {
                    let mut sums = sums.clone();
                    terms.iter().for_each(|&(row, by)| sums[row] += by);
                    points.push((total + value, sums));
                }
            }
        }
        points
            .retain(|(_, sums)| sums.iter().zip(&self.ranges).all(|(sum, range)| *sum >= range.0));
        let mut values: Vec<u64> = points.into_iter().map(|(value, _)| value).collect();
        values.sort_unstable();
        values
    }
}

#[test]
fn solutions_and_answers_match_one_to_one() {
    let (mut with_tilings, mut in_dlx) = (0, 0);
    for seed in 0..400 {
        let puzzle = random::puzzle(seed);
        if random::placements(&puzzle).len() > 16 {
            continue;
        }
        let lp = |question| Program::from_lp(&export_lp(&puzzle, question, usize::MAX).unwrap());
        assert_eq!(lp(Question::Pack).solutions(), answers(&puzzle, Question::Pack), "seed {seed}");
        let tilings = answers(&puzzle, Question::Tile);
        assert_eq!(lp(Question::Tile).solutions(), tilings, "seed {seed}");
        with_tilings += usize::from(!tilings.is_empty());
        match export_dlx(&puzzle, Question::Tile, usize::MAX) {
            Ok(text) => {
                assert_eq!(Program::from_dlx(&text).solutions(), tilings, "seed {seed}");
                in_dlx += 1;
            }
            refusal => assert_refused(refusal, "`symmetry`"),
        }
    }
    assert!(with_tilings > 40 && in_dlx > 150, "{with_tilings} and {in_dlx}");
}

#[test]
fn dlx_has_multiplicities_only_where_they_are_needed() {
    let header = |piece| {
        let puzzle = read(None, &[("board", "1x4"), ("piece", piece)], "").unwrap().into_puzzle();
        let text = export_dlx(&puzzle, Question::Tile, usize::MAX).unwrap();
        text.lines()
            .find(|line| !line.starts_with('|'))
            .unwrap()
            .replace("c0_0 c0_1 c0_2 c0_3", "…")
    };
    let headers = ["I1", "I1:4", "I1:1", "I1:1-1", "I1:2", "I1:2-"].map(header);
    assert_eq!(headers, ["…", "…", "… | p1", "p1 …", "0:2|p1 …", "2:4|p1 …"]);
}

#[test]
fn what_cannot_be_exported_is_refused() {
    let puzzle = read(None, &[("board", "100x100"), ("piece", "T4")], "").unwrap().into_puzzle();
    assert_refused(export_dlx(&puzzle, Question::Pack, usize::MAX), "nothing to maximise");
    assert_refused(export_lp(&puzzle, Question::Pack, 1 << 20), "memory limit of 1 MiB");
    let stack = read(Some(" _\n|_|\n"), &[("piece", "I1")], "").unwrap().into_puzzle();
    assert_refused(export_lp(&stack, Question::Pack, usize::MAX), "`picture`");
}
