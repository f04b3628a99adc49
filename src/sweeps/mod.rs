//! Sweeps of asks, for any view that has them: their fields, their cells and their chart.

mod axes;
mod fields;
mod panel;
mod showing;
mod swept;

pub use self::axes::Sweeps;
pub use self::fields::{AskChange, sweepable_asks};
pub use self::panel::SweepPanel;
pub use self::showing::{Showing, Tool};
pub use self::swept::{Sweep, use_sweeps};
