//! The solutions of an exported file, found from its text, against those that the verifier accepts.

#[path = "../../format/tests/common/random.rs"]
mod random;

use std::collections::{HashMap, HashSet};

use serde_json::json;
use tilewright::{Command, Error, Export, Placement, Puzzle, Reader, Shape};

fn flags(board: &str, piece: &str) -> Puzzle {
    Reader::new().flag("board", board).flag("piece", piece).read_flags().unwrap().into_puzzle()
}

#[track_caller]
fn assert_refused(outcome: Result<String, Error>, expected: &str) {
    let message = outcome.expect_err(expected).to_string();
    assert!(message.contains(expected), "expected {expected:?} in:\n{message}");
}

/// In how many ways a coloured piece can lie on these cells. A tiling tells them apart.
fn colorings(puzzle: &Puzzle, placed: &Placement) -> usize {
    if puzzle.symmetry().is_some() || puzzle.pins().contains(placed) {
        return 1;
    }
    let piece = puzzle.pieces().iter().find(|it| it.name() == placed.piece()).unwrap();
    let outline = Shape::new(placed.cells().iter().copied()).unwrap();
    let fits = |form: &&Shape| {
        let mut pairs = form.colors().iter().zip(placed.cells());
        form.cells() == outline.cells()
            && pairs.all(|(&own, &cell)| puzzle.colors_match(own, puzzle.board().color(cell)))
    };
    tilewright_check::orientations(piece, puzzle.board().is_3d()).iter().filter(fits).count()
}

/// The value of each legal answer, sorted, by trying all sets of placements that do not overlap.
fn answers(puzzle: &Puzzle, question: Command) -> Vec<u64> {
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
        let value = if question == Command::Pack { set.iter().map(worth).sum() } else { 0 };
        let answer = match question {
            Command::Pack => {
                json!({"status": "feasible", "value": value, "bound": 999, "placements": set})
            }
            _ => json!({"status": "solved", "placements": set}),
        };
        let answer = serde_json::from_value(answer).unwrap();
        let ways = set.iter().filter(|_| question == Command::Tile).map(|it| colorings(puzzle, it));
        tilewright::verify(puzzle, &answer).is_ok().then(|| vec![value; ways.product()])
    };
    let mut values: Vec<u64> = sets.iter().filter_map(legal_value).flatten().collect();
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
        if Export::lp().write(&puzzle).is_err_and(|error| error.message().contains("both even")) {
            continue;
        }
        let lp =
            |question| Program::from_lp(&Export::lp().question(question).write(&puzzle).unwrap());
        assert_eq!(lp(Command::Pack).solutions(), answers(&puzzle, Command::Pack), "seed {seed}");
        let tilings = answers(&puzzle, Command::Tile);
        assert_eq!(lp(Command::Tile).solutions(), tilings, "seed {seed}");
        with_tilings += usize::from(!tilings.is_empty());
        match Export::dlx().write(&puzzle) {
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
        let text = Export::dlx().write(&flags("1x4", piece)).unwrap();
        text.lines()
            .find(|line| !line.starts_with('|'))
            .unwrap()
            .replace("c0_0 c0_1 c0_2 c0_3", "…")
    };
    let headers = ["I1", "I1:4", "I1:1", "I1:1-1", "I1:2", "I1:2-"].map(header);
    assert_eq!(headers, ["…", "…", "… | p1", "p1 …", "0:2|p1 …", "2:4|p1 …"]);
}

#[test]
fn dlx_names_have_at_most_eight_characters() {
    for (board, last) in [("10x10x10", "c9_9_9"), ("11x11x11", "c1330")] {
        let text = Export::dlx().write(&flags(board, "I1")).unwrap();
        let mut names = text.lines().filter(|it| !it.starts_with('|')).flat_map(|it| it.split(' '));
        assert!(names.all(|name| name.len() <= 8) && text.ends_with(&format!("\n{last}\n")));
    }
}

#[test]
fn coloured_forms_are_different_options() {
    let text = "board.size = '2x2'\npiece = {name = 'd', shape = '##', colors = '1.'}";
    let text = Export::dlx().write(&tilewright::read_puzzle("d.toml", text).unwrap()).unwrap();
    let options = text.lines().filter(|line| !line.starts_with('|')).skip(1);
    assert_eq!(options.collect::<HashSet<_>>().len(), 8);
    assert_eq!(Program::from_dlx(&text).solutions().len(), 8);
}

#[test]
fn what_cannot_be_exported_is_refused() {
    let puzzle = flags("100x100", "T4");
    assert_refused(Export::dlx().question(Command::Pack).write(&puzzle), "nothing to maximise");
    assert_refused(Export::lp().memory_limit(1 << 20).write(&puzzle), "memory limit of 1 MiB");
    assert_refused(Export::lp().memory_limit(8 << 20).write(&puzzle), "memory limit of 8 MiB");
    let stack = Reader::new().flag("piece", "I1").read("picture", " _\n|_|\n").unwrap();
    assert_refused(Export::lp().write(stack.puzzle()), "has a picture");
}

#[test]
fn boxes_in_real_units_keep_their_budget() {
    let text = "budget = 5\nboard.size = '120x80mm'\npiece = [{ name = '40x30', cost = 3 }]";
    let puzzle = tilewright::read_puzzle("boxes.toml", text).unwrap();
    let lp = Export::lp().write(&puzzle).unwrap();
    assert!(lp.contains(" r1: 3 x1 + 3 x2") && lp.contains("<= 5\n"), "{lp}");
}
