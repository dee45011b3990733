//! Plans for several boards, held against a plain solver that tries every way to share the copies.

use std::collections::HashMap;

use fastrand::Rng;
use serde_json::{Value, json};
use tilewright::{Answer, Export, Options, Puzzle, Status, read_puzzle, verify};

type Size = [i32; 2];
/// A size, a count, a cost, a trim and a material.
type Kind = (Size, Option<u32>, u64, i32, Option<u8>);

struct Case {
    kinds: Vec<Kind>,
    /// Each with its size, count, value, whether it turns, and its material.
    pieces: Vec<(Size, u32, u64, bool, u8)>,
    gap: i32,
    sawn: bool,
}

impl Case {
    fn new(seed: u64) -> Self {
        let random = &mut Rng::with_seed(seed);
        let materials = random.u8(1..=2);
        let kind = |random: &mut Rng| {
            let trim = i32::from(random.u8(..5) == 0);
            let size = [random.i32(3..=6), random.i32(3..=6)].map(|side| side + 2 * trim);
            let material = (materials > 1 && random.bool()).then(|| random.u8(..materials));
            (size, random.bool().then(|| random.u32(..3)), random.u64(..9), trim, material)
        };
        let kinds = (0..random.usize(1..=3)).map(|_| kind(random)).collect();
        let piece = |random: &mut Rng| {
            let size = [random.i32(1..=4), random.i32(1..=4)];
            (size, random.u32(1..=2), random.u64(..9), random.bool(), random.u8(..materials))
        };
        let pieces = (0..random.usize(2..=4)).map(|_| piece(random)).collect();
        Self { kinds, pieces, gap: i32::from(random.u8(..4) == 0), sawn: random.bool() }
    }

    fn puzzle(&self, unit: &str) -> Puzzle {
        let size = |[rows, columns]: Size| format!("{rows}x{columns}{unit}");
        let board = |(&(sides, count, cost, trim, material), number): (&Kind, u8)| {
            let mut keys = json!({"name": format!("b{number}"), "size": size(sides), "cost": cost, "trim": trim});
            count.into_iter().for_each(|count| keys["count"] = count.into());
            material.into_iter().for_each(|it| keys["material"] = format!("m{it}").into());
            keys
        };
        let piece = |(&(sides, count, value, turns, material), number): (&(_, _, _, _, u8), u8)| {
            let orient = if turns { "rotate" } else { "fixed" };
            json!({"name": format!("p{number}"), "size": size(sides), "count": count, "value": value, "orient": orient, "material": format!("m{material}")})
        };
        let keys = json!({
            "gap": self.gap,
            "cuts": if self.sawn { "guillotine" } else { "free" },
            "boards": Value::from_iter(self.kinds.iter().zip(0..).map(board)),
            "piece": Value::from_iter(self.pieces.iter().zip(0..).map(piece)),
        });
        read_puzzle("case.json", keys.to_string()).unwrap()
    }

    /// The piece of each copy.
    fn copies(&self) -> Vec<usize> {
        self.pieces.iter().enumerate().flat_map(|(piece, it)| vec![piece; it.1 as usize]).collect()
    }

    /// Whether these copies fit in a room, all grown by the gap. `laid` has corners and sizes.
    fn fits(&self, room: Size, copies: &[usize], laid: &mut Vec<(Size, Size)>) -> bool {
        let Some((&piece, others)) = copies.split_first() else {
            return !self.sawn || can_be_sawn(laid);
        };
        let ([rows, columns], turns) =
            (self.pieces[piece].0.map(|side| side + self.gap), self.pieces[piece].3);
        for size in [[rows, columns], [columns, rows]].into_iter().take(1 + usize::from(turns)) {
            for at in
                (0..=room[0] - size[0]).flat_map(|r| (0..=room[1] - size[1]).map(move |c| [r, c]))
            {
                let meets = |&(other, sides): &(Size, Size)| {
                    (0..2).all(|a| at[a] < other[a] + sides[a] && other[a] < at[a] + size[a])
                };
                if !laid.iter().any(meets) {
                    laid.push((at, size));
                    let fits = self.fits(room, others, laid);
                    laid.pop();
                    if fits {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// The least cost of the boards for each set of copies that some boards hold.
    fn costs(&self, default_count: u32) -> HashMap<usize, u64> {
        let (copies, mut costs) = (self.copies(), HashMap::from([(0, 0)]));
        for &(size, count, cost, trim, material) in &self.kinds {
            let room = size.map(|side| side - 2 * trim + self.gap);
            let mut held = vec![0];
            for set in 1usize..1 << copies.len() {
                let mut own = Vec::from_iter(
                    (0..copies.len()).filter(|it| set >> it & 1 == 1).map(|it| copies[it]),
                );
                let area = |&piece: &usize| {
                    self.pieces[piece].0.iter().map(|side| side + self.gap).product::<i32>()
                };
                own.sort_by_key(|piece| -area(piece));
                let wanted = material.unwrap_or(self.pieces[own[0]].4);
                let may_fit = held.contains(&(set & (set - 1)))
                    && own.iter().map(area).sum::<i32>() <= room[0] * room[1];
                if may_fit
                    && own.iter().all(|&it| self.pieces[it].4 == wanted)
                    && self.fits(room, &own, &mut Vec::new())
                {
                    held.push(set);
                }
            }
            for _ in 0..count.unwrap_or(default_count) {
                for (before, spent) in costs.clone() {
                    for set in held.iter().filter(|&set| set & before == 0) {
                        let least = costs.entry(before | set).or_insert(u64::MAX);
                        *least = (spent + cost).min(*least);
                    }
                }
            }
        }
        costs
    }

    fn least_cost(&self) -> Option<u64> {
        self.costs(8).get(&((1 << self.copies().len()) - 1)).copied()
    }

    fn most_value(&self) -> u64 {
        let copies = self.copies();
        let value = |set: usize| {
            (0..copies.len())
                .filter(|it| set >> it & 1 == 1)
                .map(|it| self.pieces[copies[it]].2)
                .sum()
        };
        self.costs(1).into_keys().map(value).max().unwrap()
    }
}

fn can_be_sawn(laid: &[(Size, Size)]) -> bool {
    let parts_at = |axis: usize, at: i32| {
        let (near, far): (Vec<_>, Vec<_>) = laid.iter().partition(|it| it.0[axis] < at);
        !near.is_empty()
            && near.iter().all(|it: &(Size, Size)| it.0[axis] + it.1[axis] <= at)
            && can_be_sawn(&near)
            && can_be_sawn(&far)
    };
    laid.len() < 2 || laid.iter().any(|it| parts_at(0, it.0[0]) || parts_at(1, it.0[1]))
}

fn options() -> Options {
    Options::new().threads(1).work_limit(1_500_000).certificate(true)
}

/// Says whether the answer is proved, once the verifier has found just the bound that it claims.
fn is_proved(puzzle: &Puzzle, answer: &Answer, seed: u64) -> bool {
    let stored: Answer = serde_json::from_str(&serde_json::to_string(answer).unwrap()).unwrap();
    let again = read_puzzle("again.toml", Export::toml().write(puzzle).unwrap()).unwrap();
    let verdict = verify(&again, &stored).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
    assert!(verdict.is_proved() || answer.status() == Status::Unknown, "seed {seed}: {verdict}");
    matches!(answer.status(), Status::Optimal | Status::Impossible)
}

#[test]
fn fit_finds_the_least_cost_and_never_bounds_past_it() {
    let (mut proved, mut possible) = (0, 0);
    for seed in 0..150 {
        let case = Case::new(seed);
        let (puzzle, least) = (case.puzzle(["", "cm"][seed as usize % 2]), case.least_cost());
        let answer = tilewright::fit(&puzzle, &options()).unwrap();
        assert_eq!(answer.value(), least, "seed {seed}");
        assert!(least.is_none() || answer.bound() <= least, "seed {seed}");
        proved += usize::from(is_proved(&puzzle, &answer, seed));
        possible += usize::from(least.is_some());
    }
    assert!(proved > 100 && possible > 50, "{proved} proved, {possible} possible");
}

#[test]
fn pack_finds_the_most_value_and_never_bounds_below_it() {
    let (mut proved, mut short) = (0, 0);
    for seed in 200..350 {
        let case = Case::new(seed);
        let (puzzle, most) = (case.puzzle(["", "cm"][seed as usize % 2]), case.most_value());
        let answer = tilewright::pack(&puzzle, &options()).unwrap();
        assert!(answer.value() <= Some(most), "seed {seed}");
        // The search is not exhaustive, and may miss a layout such as a tight pinwheel.
        short += usize::from(answer.value() < Some(most));
        assert!(answer.bound() >= Some(most), "seed {seed}");
        proved += usize::from(is_proved(&puzzle, &answer, seed));
    }
    assert!(proved > 90 && short <= 2, "{proved} proved, {short} short");
}

/// Every whole number within a value.
fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
        Value::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

#[test]
fn a_damaged_proof_or_plan_proves_nothing_false() {
    let (mut rejected, mut certified) = (0, 0);
    for seed in 400..460 {
        let (case, random) = (Case::new(seed), &mut Rng::with_seed(seed));
        let (puzzle, fits) = (case.puzzle(""), seed % 2 == 0);
        let Some(best) = (if fits { case.least_cost() } else { Some(case.most_value()) }) else {
            continue;
        };
        let answer = if fits {
            tilewright::fit(&puzzle, &options())
        } else {
            tilewright::pack(&puzzle, &options())
        };
        let truth = serde_json::to_value(answer.unwrap()).unwrap();
        for round in 0..40 {
            let mut claim = truth.clone();
            let field = ["proof", "proof", "cuts", "placements"][round % 4];
            if field == "proof" {
                // With no plan, only the proof stands between a false bound and the verdict.
                claim = json!({"command": truth["command"], "status": "unknown", "proof": truth["proof"]});
            }
            let Some(number) = claim.get_mut(field).and_then(|it| random.choice(numbers(it)))
            else {
                continue;
            };
            *number = (number.as_i64().unwrap() + [-1, 1, 7][random.usize(..3)]).into();
            match serde_json::from_value(claim).map(|claim| verify(&puzzle, &claim)) {
                Ok(Ok(verdict)) => {
                    assert!(!verdict.to_string().contains("Impossible"), "seed {seed}");
                    let bound = verdict.certified_bound().unwrap_or(best);
                    assert!(if fits { bound <= best } else { bound >= best }, "seed {seed}");
                    certified += 1;
                }
                _ => rejected += 1,
            }
        }
    }
    assert!(rejected > 300 && certified > 100, "{rejected} rejected, {certified} certified");
}
