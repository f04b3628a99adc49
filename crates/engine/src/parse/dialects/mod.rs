//! What other tools and stat blocks write: each form is read, or refused with our spelling of it.

mod instructions;
mod macros;
mod notes;
mod other_tools;

pub use self::instructions::INSTRUCTIONS;
