//! The state of a random table's editor.

use astragal_engine::limits;
use astragal_store::{Pasted, RandomTable, TableRow};

#[derive(Clone, Debug)]
pub enum TableAction {
    Die(String),
    When(usize, String),
    Words(usize, String),
    AddRow,
    RemoveRow(usize),
    /// What is now in the box for pasting.
    Paste(String),
    RollDice,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableForm {
    pub table: RandomTable,
    /// Its rows are the last of the table's, until any row is edited.
    pub paste: String,
    pasted_rows: usize,
    /// Whether the die came with the paste, and so goes with it.
    is_die_pasted: bool,
    pub notes: Vec<String>,
}

impl TableForm {
    pub fn of(table: RandomTable) -> Self {
        Self { table, ..Self::default() }
    }

    /// Gives the title that came with a paste, if one did.
    pub fn reduce(&mut self, action: TableAction) -> Option<String> {
        let mut table = self.table.clone();
        let rows = &mut table.rows;
        match action {
            TableAction::Paste(text) => return self.take_paste(table, text),
            TableAction::Die(die) => table.die = die,
            TableAction::When(row, when) => rows.get_mut(row)?.when = when,
            TableAction::Words(row, words) => rows.get_mut(row)?.words = words,
            TableAction::AddRow => {
                rows.extend((rows.len() < limits::CASES).then(TableRow::default))
            }
            TableAction::RemoveRow(row) => {
                rows.drain(row.min(rows.len())..rows.len().min(row + 1)).for_each(drop)
            }
            TableAction::RollDice => table.roll_dice_in_rows(),
        }
        *self = Self::of(table);
        None
    }

    fn take_paste(&mut self, mut table: RandomTable, paste: String) -> Option<String> {
        let Pasted { title, die, rows, notes } = Pasted::read(&paste);
        table.rows.truncate(table.rows.len().saturating_sub(self.pasted_rows));
        table.rows.retain(|row| *row != TableRow::default());
        if self.is_die_pasted {
            table.die.clear();
        }
        let die = die.filter(|_| table.rows.is_empty() && table.die.is_empty());
        let (is_die_pasted, pasted_rows) = (die.is_some(), rows.len());
        table.die = die.unwrap_or(table.die);
        table.rows.extend(rows);
        *self = Self { table, paste, pasted_rows, is_die_pasted, notes };
        title
    }
}
