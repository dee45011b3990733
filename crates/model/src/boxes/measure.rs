//! Lengths in real units, held exactly as whole numbers of *atoms*.

use num_integer::gcd;

/// Every unit is whole in tenths of a millimetre. This allows nine decimals, and then a halving.
const ATOMS_IN_A_TENTH: u128 = 2_000_000_000;

/// A unit of length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    /// As an answer gives it; empty for bare numbers.
    pub name: &'static str,
    /// Its length.
    pub atoms: u128,
}

impl Unit {
    /// That of numbers with no unit.
    pub const BARE: Self = Self::new("", 10);
    /// Every length in any unit is a decimal number of these.
    pub const MILLIMETRE: Self = Self::new("mm", 10);
    /// All that have a name.
    pub const ALL: [Self; 7] = [
        Self::MILLIMETRE,
        Self::new("cm", 100),
        Self::new("dm", 1000),
        Self::new("m", 10_000),
        Self::new("in", 254),
        Self::new("ft", 3048),
        Self::new("yd", 9144),
    ];

    const fn new(name: &'static str, tenths_of_a_millimetre: u128) -> Self {
        Self { name, atoms: tenths_of_a_millimetre * ATOMS_IN_A_TENTH }
    }

    /// A length as a decimal number of this unit, if it is one.
    pub fn decimal(self, atoms: u128) -> Option<String> {
        const PLACES: usize = 12;
        let fraction = atoms % self.atoms * 10u128.pow(PLACES as u32);
        let text = format!("{}.{:0PLACES$}", atoms / self.atoms, fraction / self.atoms);
        let text = text.trim_end_matches('0').trim_end_matches('.');
        fraction.is_multiple_of(self.atoms).then(|| text.to_owned())
    }
}

/// How long the side of a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    /// The board's.
    pub unit: Unit,
    /// In atoms.
    pub cell: u128,
}

impl Measure {
    /// A cell is 1.
    pub const PLAIN: Self = Self { unit: Unit::BARE, cell: Unit::BARE.atoms };

    /// The side of a cell in the unit, as a fraction in its lowest terms.
    pub fn fraction(self) -> [u128; 2] {
        let common = gcd(self.cell, self.unit.atoms);
        [self.cell / common, self.unit.atoms / common]
    }

    /// The side of a cell, if it has a real unit.
    pub fn millimetres(self) -> Option<f64> {
        (!self.unit.name.is_empty()).then(|| self.cell as f64 / Unit::MILLIMETRE.atoms as f64)
    }

    /// So many cells in the unit: the nearest float, so that three tenths print as 0.3.
    pub fn length(self, cells: i64) -> f64 {
        let [above, below] = self.fraction();
        (i128::from(cells) * above as i128) as f64 / below as f64
    }

    /// Such as `1.2x0.8m`, which reads back exactly.
    pub fn text(self, cells: &[i64]) -> String {
        let in_unit = |unit: Unit| {
            let sides = cells.iter().map(|&side| unit.decimal(side as u128 * self.cell));
            Some(sides.collect::<Option<Vec<_>>>()?.join("x") + unit.name)
        };
        in_unit(self.unit).or_else(|| in_unit(Unit::MILLIMETRE)).expect("an atom is a decimal")
    }
}
