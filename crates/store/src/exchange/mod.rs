//! What comes in and goes out: imports and links.

pub mod address;
pub mod import;
