//! Picks the route for a task, or refuses the puzzle and names the rule that no route honours.

use tilewright_check::Rejection;
use tilewright_engine::run::Goal;
use tilewright_model::{Command, Error, Piece, Puzzle, Rule, Subject};

use crate::compile::MaxWeight;

/// What is asked of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Pack,
    Tile,
    ListTilings,
    Count,
    Apart,
    Fit,
    Stack,
    ListStacks,
}

/// A way through the engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// Rectangles and boxes by their corners. Where their cells are few, `PackCells` may go on from there.
    PackBoxes,
    PackCells,
    /// Boxes that must stand or are weighed. It asks those two about the geometry alone.
    Stow,
    /// The beam over blocks, which finds most layouts for `Stow`.
    Blocks,
    /// A search with no table of placements, which goes before `PackCells` on a large board.
    Beam,
    /// Packings whose pieces earn from each other.
    Bonuses,
    BestCover,
    LeastTiling,
    Tiling,
    /// A search for a tiling of rectangles, which takes turns with `Tiling`.
    Skyline,
    Count,
    Apart,
    /// The smallest board for rectangles and boxes, by their corners.
    FitBoxes,
    Fit,
    /// The cheapest boards that hold all pieces, or the most value on several boards or with a saw.
    Boards(Goal),
    Stack,
}

impl Route {
    /// For `--stats`, the work that belongs to none of the methods that take turns.
    pub fn name(self) -> &'static str {
        match self {
            Self::PackBoxes | Self::FitBoxes => "boxes",
            Self::Stow => "loads",
            Self::Bonuses => "bonuses",
            Self::Fit | Self::Boards(_) => "boards",
            _ => "start",
        }
    }

    /// Whether the route keeps the rule, or the rule can have no bearing on what the route finds.
    pub fn honours(self, rule: &Rule) -> bool {
        use Route::*;
        if self == Stow {
            return [Blocks, PackCells].iter().any(|route| route.honours(rule));
        }
        // These see the rules that `compile` builds into the instance.
        let is_compiled =
            matches!(self, PackCells | Bonuses | BestCover | LeastTiling | Tiling | Count | Apart);
        match rule {
            Rule::Pins(_) => is_compiled || matches!(self, PackBoxes | Blocks | Beam),
            Rule::Spacing(_) => {
                is_compiled
                    || matches!(self, PackBoxes | Blocks | Beam | FitBoxes | Fit | Boards(_))
            }
            Rule::Gap(_) => matches!(self, PackBoxes | Blocks | FitBoxes | Boards(_)),
            Rule::Boards(_) | Rule::Guillotine | Rule::Material(_) => matches!(self, Boards(_)),
            Rule::Symmetry(_) => is_compiled && self != Bonuses,
            Rule::Budget(_) => is_compiled || self == Blocks,
            Rule::Limits(_) => is_compiled,
            // Like a value, a bonus has no bearing on which tilings there are, or on their cost.
            Rule::Bonus(_) | Rule::Reach(_) => {
                is_compiled && !matches!(self, PackCells | BestCover)
            }
            Rule::Within(_) | Rule::Beside(_) => is_compiled || matches!(self, Boards(_)),
            Rule::Cover => {
                matches!(self, Bonuses | BestCover | LeastTiling | Tiling | Skyline | Count | Apart)
            }
            Rule::ColorPairs(_) => {
                is_compiled
                    || matches!(
                        self,
                        PackBoxes | Blocks | Beam | Skyline | FitBoxes | Fit | Boards(_)
                    )
            }
            Rule::MaxHoles(_) => {
                is_compiled
                    || matches!(self, PackBoxes | Blocks | Beam | Skyline | Stack | Boards(_))
            }
            // In a tiling, all of every base is covered.
            Rule::Support(1..) => {
                matches!(
                    self,
                    Blocks | FitBoxes | Boards(_) | BestCover | LeastTiling | Tiling | Count
                )
            }
            Rule::MaxLoad(_) => matches!(self, Blocks | FitBoxes | Boards(_)),
            Rule::MaxWeight => is_compiled || matches!(self, Blocks | Boards(_)),
            Rule::Up(_) => is_compiled || matches!(self, PackBoxes | Blocks | FitBoxes | Boards(_)),
            Rule::InPlane | Rule::Walls(_) | Rule::Support(0) | Rule::Weight(_) => true,
            Rule::MaxSheets(_) | Rule::SheetShape(_) => self == Stack,
        }
    }

    pub fn honours_all(self, puzzle: &Puzzle) -> bool {
        puzzle.rules().all(|rule| self.honours(rule))
    }
}

impl Task {
    /// What its answers say that they are.
    pub fn command(self) -> Command {
        match self {
            Self::Pack => Command::Pack,
            Self::Tile | Self::ListTilings | Self::Count | Self::Apart | Self::Fit => Command::Tile,
            Self::Stack | Self::ListStacks => Command::Stack,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Pack => "`pack`",
            Self::Tile => "`tile`",
            Self::ListTilings => "a list of tilings",
            Self::Count => "a count",
            Self::Apart => "`apart`",
            Self::Fit => "`fit`",
            Self::Stack | Self::ListStacks => "`stack`",
        }
    }

    /// The routes for the puzzle's space and goal, the quickest first.
    fn routes(self, puzzle: &Puzzle) -> &'static [Route] {
        match self {
            Self::Pack if puzzle.needs_boards() => &[Route::Boards(Goal::Most)],
            Self::Fit if puzzle.fit().is_none() => &[Route::Boards(Goal::Least)],
            Self::Pack if puzzle.has_bonuses() && puzzle.cover() => {
                &[Route::Bonuses, Route::BestCover]
            }
            Self::Pack if puzzle.has_bonuses() => &[Route::Bonuses, Route::PackCells],
            Self::Pack if puzzle.cover() => &[Route::BestCover],
            Self::Pack if puzzle.boxing().is_some() && is_stowed(puzzle) => &[Route::Stow],
            Self::Pack if puzzle.boxing().is_some() => &[Route::PackBoxes, Route::PackCells],
            Self::Pack => &[Route::PackCells],
            Self::Tile if puzzle.minimize().is_some() => &[Route::LeastTiling],
            Self::Tile | Self::ListTilings => &[Route::Tiling],
            Self::Count => &[Route::Count],
            Self::Apart => &[Route::Apart],
            Self::Fit if puzzle.fit_boxing().is_some() => &[Route::FitBoxes],
            Self::Fit => &[Route::Fit],
            Self::Stack | Self::ListStacks => &[Route::Stack],
        }
    }
}

fn is_stowed(puzzle: &Puzzle) -> bool {
    puzzle.must_stand() || puzzle.board().max_weight().is_some()
}

/// The first route that honours every rule. The pins and the limits are then known to be legal.
pub(crate) fn route(puzzle: &Puzzle, task: Task) -> Result<Route, Error> {
    check_space(puzzle, task)?;
    let refuse = |key, rest: &str| {
        Err(Error::about(Subject::Key(key), format!("{} cannot honour `{key}`{rest}", task.name())))
    };
    if puzzle.minimize().is_some() && task != Task::Tile {
        return refuse("minimize", ", which asks `tile` for one tiling");
    }
    let routes = task.routes(puzzle);
    if let Some(&route) = routes.iter().find(|route| route.honours_all(puzzle)) {
        let counts_weight = puzzle.board().max_weight().is_some()
            && !matches!(route, Route::Stow | Route::Boards(_));
        if counts_weight && !MaxWeight::new(puzzle).is_coarse_enough() {
            return refuse("max_weight", " with weights that have so many decimals: round them");
        }
        return legal_placements(puzzle).map(|()| route);
    }
    let in_the_way = routes.iter().filter_map(|route| puzzle.rules().find(|it| !route.honours(it)));
    match Vec::from_iter(in_the_way.map(Rule::key))[..] {
        [one, other] if one != other => refuse(one, &format!(" together with `{other}`")),
        [key @ "max_sheets", ..] => {
            refuse(key, ", which caps a stack; to cap the copies of a piece, give it a `count`")
        }
        [key @ "gap", ..] if task != Task::Pack => {
            refuse(key, "; only `pack` and `fit` take boxes with a gap")
        }
        [key @ ("cuts" | "material"), ..] if task == Task::Fit => {
            refuse(key, " without a board to cut from")
        }
        [key, ..] => refuse(key, ""),
        [] => unreachable!("a route with no rule in its way is taken"),
    }
}

fn legal_placements(puzzle: &Puzzle) -> Result<(), Error> {
    let of_limit =
        |(_, fault): (_, Rejection)| Error::about(Subject::Key("limit"), fault.to_string());
    tilewright_check::check_limits(puzzle).map_err(of_limit)?;
    tilewright_check::check_pins(puzzle).map_err(|fault| {
        Error::about(fault.placement().map_or(Subject::Key("pin"), Subject::Pin), fault.to_string())
    })
}

/// Fails unless the puzzle has the board or the picture that the task needs.
fn check_space(puzzle: &Puzzle, task: Task) -> Result<(), Error> {
    let stacks = task.command() == Command::Stack;
    let (key, message) = match (puzzle.picture(), puzzle.fit()) {
        (Some(_), _) if task == Task::ListStacks && puzzle.letters().is_none() => (
            "picture",
            "only a picture of letters has orders to list: in one of lines, sheets have no names",
        ),
        (Some(_), _) if stacks => return (0..).zip(puzzle.pieces()).try_for_each(check_is_a_sheet),
        (None, _) if stacks => (
            "board",
            "this puzzle has a board and no picture: `stack` needs `picture.edges` or `picture.letters`",
        ),
        (Some(_), _) => {
            ("picture", "this puzzle has a picture and no board: it is one for `stack`")
        }
        (None, Some(_)) if task != Task::Fit => {
            ("fit", "this puzzle has no board: it is one for `fit`")
        }
        (None, _) => return Ok(()),
    };
    Err(Error::about(Subject::Key(key), message))
}

fn check_is_a_sheet((index, piece): (usize, &Piece)) -> Result<(), Error> {
    let (key, cause) = if piece.shape().size()[2] > 1 {
        ("layers", "has several layers, and a sheet is flat")
    } else if piece.shape().colors().iter().any(|&color| color != 0) {
        ("shape", "has colours, which `stack` cannot honour")
    } else {
        return Ok(());
    };
    Err(Error::about(Subject::Piece(index, key), format!("piece {:?} {cause}", piece.name())))
}
