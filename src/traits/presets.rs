//! The presets on offer.

use astragal_engine::name_key;
use astragal_store::Book;
use astragal_tabletop::traits::Preset;

#[derive(Clone, Debug, PartialEq)]
pub struct Offered {
    pub preset: Preset,
    pub is_own: bool,
}

pub fn is_same_name(first: &str, second: &str) -> bool {
    name_key(first) == name_key(second)
}

/// The built-in presets and the player's own, which take the place of any with their names.
pub fn on_offer(book: &Book) -> Vec<Offered> {
    let mut all: Vec<Offered> =
        Preset::built_in().into_iter().map(|preset| Offered { preset, is_own: false }).collect();
    let built_in = all.len();
    for preset in book.presets.iter().filter_map(|entry| entry.preset()) {
        let own = Offered { preset, is_own: true };
        match all[..built_in]
            .iter_mut()
            .find(|known| is_same_name(&known.preset.name, &own.preset.name))
        {
            Some(known) => *known = own,
            None => all.push(own),
        }
    }
    all
}

/// The preset that has this name now.
pub fn current(book: &Book, name: &str) -> Option<Offered> {
    on_offer(book).into_iter().find(|offered| is_same_name(&offered.preset.name, name))
}
