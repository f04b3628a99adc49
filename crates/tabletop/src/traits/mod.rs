//! Pendragon personalities: pairs, biases, presets and checks. `docs/traits.md` gives the rules.

mod names;
mod play;
mod presets;
mod sheet;

use astragal_engine::{Error, Roller};

pub use self::names::{PAIRS, Trait};
pub use self::presets::{Bias, Preset};
pub use self::sheet::{FULL_SCORE, Pair, Sheet};

/// Rolls a personality, bent by built-in presets such as "Dwarf" and "Chaotic".
///
/// ```
/// let dwarf = astragal::traits(&mut astragal::Roller::seeded(3), &["Dwarf"])?;
/// let miser = dwarf.inc_tra("selfish", 2)?;
/// assert_eq!(miser.pairs()[3].rolled, dwarf.pairs()[3].rolled);
/// assert_eq!(miser.pairs()[3].bias, -4);
/// # Ok::<(), astragal::Error>(())
/// ```
pub fn traits(roller: &mut Roller, presets: &[&str]) -> Result<Sheet, Error> {
    let presets =
        presets.iter().map(|name| presets::Preset::named(name)).collect::<Result<_, _>>()?;
    Ok(Sheet::roll(roller, presets))
}
