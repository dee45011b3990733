//! The constants that steer the search for a packing. None of them bears on whether an answer is right.
//!
//! A method is next *due* at its cost times the steps that it has had, plus its wait. Waits count in
//! passes over the placements. `bench/tune.py` tries other values.

use std::str::FromStr;

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $usual:expr,)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Tuning {
            /// The one method that may search, beside the weights that it needs.
            pub only: Option<String>,
            $($(#[$doc])* pub $name: f64,)*
        }

        impl Tuning {
            pub const USUAL: Self = Self { only: None, $($name: $usual,)* };

            fn constant(&mut self, name: &str) -> Option<&mut f64> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

tuning! {
    /// From this breadth on, in windows, they find better packings than a sweep of the whole does.
    broad = 2.0,
    /// Past `broad`, a sweep's chances fall as about this power of the breadth.
    hopelessness = 4.0,
    /// A sweep that gets a share of `1 / n` also starts `n - 1` times this many of its passes late.
    hopeless_wait = 10.0,

    /// Of windows on a part that is neither broad nor long.
    narrow_windows_cost = 4.0,
    narrow_windows_wait = 400.0,
    /// Bands come once windows have made their easy gains, on a part that is at least so many bands wide.
    bands_cost = 0.5,
    bands_wait = 700.0,
    bands_abreast = 1.5,
    /// The strips in a band. It is given up if building them takes more than so many of its passes.
    band_strips = 4.0,
    bands_allowance = 2000.0,
    beam_cost = 2.0,
    beam_width = 32.0,
    beam_growth = 2.0,
    /// While strips lead and a proof is in reach, the cost of finding grows with the steps since the last gain, up to this factor.
    most_staleness = 4.0,
    /// So many passes without a gain count for little.
    staleness_wait = 200.0,
    /// A proof is in reach when the gap is at most so many typical placements.
    reach = 1.5,

    /// Of cooling on a broad part, and on another, where proofs wait for cold weights.
    broad_cooling_cost = 4.0,
    cooling_cost = 0.5,
    /// Cliques come once, when sweeps have had about what they cost.
    cliques_wait = 100.0,
    polish_cost = 40.0,
    polish_wait = 300.0,
    broad_polish_wait = 2000.0,

    sweep_width = 256.0,
    sweep_growth = 3.0,
    /// Strips have the full lead when their bound is so many typical placements below that of the sweeps.
    full_lead = 0.5,
    /// The factors on the cost of sweeps when strips have the full lead, and on that of strips when they have none.
    trailing_sweeps = 10.0,
    trailing_strips = 4.0,
    strips_cost = 0.4,
    /// On a broad part, windows come first. So the wait grows with a power of the breadth, up to a limit.
    strips_wait = 25.0,
    strips_wait_power = 2.5,
    longest_strips_wait = 2000.0,
    /// Where each cell earns a charge, sweeps mostly succeed before this.
    charged_strips_wait = 5000.0,
    /// A cut can take many times the steps of the last, so this share of them counts before it begins.
    strips_in_advance = 0.25,
    /// Building strips is given up once it has taken this many times the steps of all turns before.
    strips_allowance = 4.0,
    /// Lower strips gain little over cliques.
    strips_height = 9.0,
    /// A guess at the passes that a cut of height 8 takes.
    first_cut = 250.0,
    /// The temperatures of the first and the last round, in typical placements.
    strips_warmest = 0.05,
    strips_coldest = 0.0015,
    /// Of the shares in each round, while a proof is in reach and while it is not.
    strips_moves = 8.0,
    far_strips_moves = 15.0,
    /// A packing that falls more degrees short of the best has no say in the shares.
    strips_near = 13.0,
    /// Colder shares lower the strips' bound, but do little for the joint sweep. So many rounds come before one
    /// over few strips. Over more it seldom succeeds, so those get every round.
    rounds_before_joint = 5.0,
    few_strips = 5.0,

    joint_width = 512.0,
    joint_growth = 4.0,
    /// It may grow by this much, if that is likely to lower the bound.
    joint_leap = 24.0,
    /// The next cut waits while the joint sweep is likely to lower the bound in so many times its steps.
    joint_patience = 4.0,

    /// Of each symmetric search, against the free one.
    symmetric_cost = 4.0,
    /// Of the choices of copies, against the search.
    choices_cost = 4.0,
}

/// The methods that can search alone.
const METHODS: [&str; 5] = ["windows", "bands", "beam", "sweep", "strips"];

impl FromStr for Tuning {
    type Err = String;

    /// Changes to the usual values, such as `only=strips,strips_height=9`.
    fn from_str(changes: &str) -> Result<Self, String> {
        let mut tuning = Self::USUAL;
        for change in changes.split(',').filter(|change| !change.is_empty()) {
            match change.split_once('=').unwrap_or((change, "")) {
                ("only", method) if METHODS.contains(&method) => tuning.only = Some(method.into()),
                ("only", _) => return Err(format!("`only` takes one of {}", METHODS.join(", "))),
                (name, value) => {
                    let constant =
                        tuning.constant(name).ok_or(format!("no constant is {name:?}"))?;
                    let value = value.parse().ok().filter(|it| (1e-6..=1e6).contains(it));
                    *constant = value.ok_or(format!("{name} takes a number from 1e-6 to 1e6"))?;
                }
            }
        }
        Ok(tuning)
    }
}
