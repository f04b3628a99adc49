//! What a sweep's chart shows.

use astragal_store::Figure;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Showing {
    pub figure: Option<Figure>,
    /// The outcomes whose chances are added up, if they have been chosen.
    pub counted: Option<Vec<usize>>,
    pub is_table_open: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Tool {
    Figure(Figure),
    /// Counts this outcome, of so many, or stops counting it.
    Count(usize, usize),
    ToggleTable,
}

impl Showing {
    pub fn reduce(&mut self, tool: Tool) {
        match tool {
            Tool::Figure(figure) => self.figure = Some(figure),
            Tool::Count(outcome, of) => {
                let counted = self.counted(of);
                let is_counted = |index: &usize| counted.contains(index) != (*index == outcome);
                self.counted = Some((0..of).filter(is_counted).collect());
            }
            Tool::ToggleTable => self.is_table_open ^= true,
        }
    }

    /// Which of so many outcomes are added up. Most rules list the good ones first.
    pub fn counted(&self, outcomes: usize) -> Vec<usize> {
        self.counted.clone().unwrap_or_else(|| (0..outcomes.div_ceil(2)).collect())
    }
}
