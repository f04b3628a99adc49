//! What a sweep's chart shows.

use astragal_store::Figure;
use astragal_tabletop::play::Tone;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Showing {
    pub figure: Option<Figure>,
    /// The outcomes whose chances are added up, if they have been chosen.
    pub counted: Option<Vec<usize>>,
    pub is_table_open: bool,
}

#[derive(Clone, Debug)]
pub enum Tool {
    Figure(Figure),
    /// Adds up these outcomes.
    Count(Vec<usize>),
    ToggleTable,
}

impl Showing {
    pub fn reduce(&mut self, tool: Tool) {
        match tool {
            Tool::Figure(figure) => self.figure = Some(figure),
            Tool::Count(counted) => self.counted = Some(counted),
            Tool::ToggleTable => self.is_table_open ^= true,
        }
    }

    /// Which of `outcomes` are added up: the good ones or, where their words do not tell, the first half.
    pub fn counted(&self, outcomes: &[&str]) -> Vec<usize> {
        let tones = Tone::of_all(outcomes.iter().copied());
        let is_good = |&index: &usize| {
            tones.as_ref().map_or(2 * index < outcomes.len(), |tones| tones[index].is_good())
        };
        self.counted.clone().unwrap_or_else(|| (0..outcomes.len()).filter(is_good).collect())
    }
}
