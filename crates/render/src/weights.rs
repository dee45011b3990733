//! Prepares the weights of a certificate for drawing as a heat map.

use tilewright_model::{Cell, Certificate};

use crate::names::short_name;

const LISTED_PIECES: usize = 20;

/// Cell weights in units of worth. A cell that the certificate lacks weighs nothing.
pub(crate) struct Weights<'a> {
    certificate: &'a Certificate,
    heaviest: i64,
}

impl<'a> Weights<'a> {
    pub(crate) fn new(certificate: &'a Certificate) -> Self {
        let heaviest = certificate.cells.iter().flatten().flatten().copied().fold(0, i64::max);
        Self { certificate, heaviest }
    }

    /// The weight of a cell as a share of the heaviest.
    pub(crate) fn share(&self, cell: Cell) -> f32 {
        self.certificate.cell_weight(cell).max(0) as f32 / self.heaviest.max(1) as f32
    }

    /// The weight of a cell in at most four characters.
    pub(crate) fn figure(&self, cell: Cell) -> String {
        let weight = self.worth(self.certificate.cell_weight(cell).into()).max(0.0);
        match weight {
            ..9.995 => decimal(weight, 2),
            ..99.95 => decimal(weight, 1),
            ..9999.5 => decimal(weight, 0),
            _ => format!("{weight:.0e}"),
        }
    }

    /// Sentences on the totals, and on the weights that have no cell to be shown in.
    pub(crate) fn caption(&self) -> Vec<String> {
        let Certificate { cells, pieces, resources, contacts, .. } = self.certificate;
        let figure = |weight: i128| decimal(self.worth(weight), 3);
        let total = figure(cells.iter().flatten().flatten().copied().map(i128::from).sum());
        let heaviest = figure(self.heaviest.into());
        let mut lines =
            vec![format!("The cells weigh {total} in all, and the heaviest {heaviest}.")];
        if !contacts.is_empty() {
            let total = figure(contacts.iter().map(|contact| i128::from(contact.weight)).sum());
            lines.push(format!("Contacts between cells weigh {total} more."));
        }
        for (number, &weight) in
            (1..).zip(resources).filter(|&(_, &weight)| weight != 0).take(LISTED_PIECES)
        {
            let name = if resources.len() == 1 {
                "the budget".to_owned()
            } else {
                format!("resource {number}")
            };
            lines.push(format!("Each unit of {name} weighs {}.", figure(weight.into())));
        }
        lines.extend(pieces.iter().take(LISTED_PIECES).map(|(name, &weight)| {
            format!("Each copy of {} weighs {}.", short_name(name, 40), figure(weight.into()))
        }));
        if pieces.len() > LISTED_PIECES {
            lines.push(format!("Pieces not listed: {}.", pieces.len() - LISTED_PIECES));
        }
        lines
    }

    fn worth(&self, weight: i128) -> f64 {
        weight as f64 / self.certificate.scale.max(1) as f64
    }
}

/// A number without trailing zeros after its point.
fn decimal(number: f64, places: usize) -> String {
    let text = format!("{number:.places$}");
    if places == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}
