//! The engine's proof, as an answer has it. The verifier numbers regions and placements alike.

use tilewright_engine::stack::proof as engine;
use tilewright_model::proof::Step;
use tilewright_model::stack_proof::{
    Cores, Inference, Reduction, StackProof, TableProof, Variable,
};

/// For a picture that cannot be drawn at all, which the verifier finds by peeling it.
pub(super) fn peeling() -> Step {
    Step::Stack(Box::default())
}

pub(super) fn step(proof: engine::Proof) -> Step {
    let table = |table: engine::TableProof| TableProof {
        part: table.part,
        reductions: table.reductions.into_iter().map(reduction).collect(),
        independent: table.independent,
        cores: table.cores.map(|cores| Cores {
            ranks: cores.ranks,
            variables: cores.meanings.into_iter().map(variable).collect(),
            steps: cores.steps.into_iter().map(inference).collect(),
        }),
    };
    let tables = proof.tables.into_iter().map(table).collect();
    Step::Stack(Box::new(StackProof { stock: proof.stock, tables }))
}

fn reduction(reduction: engine::Reduction) -> Reduction {
    match reduction {
        engine::Reduction::Impossible { region, placement } => Reduction::Never(region, placement),
        engine::Reduction::Needless { region, placement, rival } => {
            Reduction::Swap(region, placement, rival)
        }
        engine::Reduction::Earlier { region, others } => Reduction::After(region, others),
        engine::Reduction::Take { region } => Reduction::Take(region),
        engine::Reduction::Bare { region } => Reduction::Bare(region),
    }
}

fn variable(meaning: engine::Meaning) -> Variable {
    match meaning {
        engine::Meaning::Lifted { region } => Variable::Lifted(region),
        engine::Meaning::Shows { placement, region } => Variable::Shows(placement, region),
        engine::Meaning::Before { earlier, later } => Variable::Before(earlier, later),
        engine::Meaning::Leads { sum, region } => Variable::Leads(sum, region),
        engine::Meaning::Over { sum, limit } => Variable::Over(sum, limit),
    }
}

fn inference((ground, clause): (engine::Ground, Vec<i32>)) -> Inference {
    match ground {
        engine::Ground::Learnt => Inference::Lemma(clause),
        engine::Ground::Cycle => Inference::Cycle(clause),
        engine::Ground::Core => Inference::Core(clause),
    }
}
