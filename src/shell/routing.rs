//! From an address to the views' state, and back.

use astragal_engine::clipped;
use astragal_store::Address;
use serde::{Deserialize, Serialize};

use super::model::Model;
use crate::menu;
use crate::session::Effect;
use crate::shared::Shared;

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr, implicit_clone::ImplicitClone)]
#[strum(const_into_str)]
pub enum View {
    Roll,
    Odds,
    Fight,
    Damage,
    Traits,
    Help,
}

/// One entry of the browser's history.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Location {
    /// What the address bar shows, which anyone can open.
    pub hash: String,
    /// What this tab alone keeps with it, where that differs.
    pub own: Option<Own>,
}

/// An address with its `@` names as typed, and whose names they are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Own {
    character: String,
    hash: String,
}

impl View {
    pub const ALL: [Self; 6] =
        [Self::Roll, Self::Odds, Self::Fight, Self::Damage, Self::Traits, Self::Help];

    fn of(address: &Address) -> Self {
        match address {
            Address::Roll(_) => Self::Roll,
            Address::Odds(_) | Address::Program(_) => Self::Odds,
            Address::Fight(_) => Self::Fight,
            Address::Damage(_) => Self::Damage,
            Address::Traits(_) => Self::Traits,
            Address::Help => Self::Help,
        }
    }
}

/// A view's state as addresses.
pub struct Addresses {
    own: Address,
    pub shared: Address,
}

impl Addresses {
    /// For the browser's tab, so that a bookmark reads well.
    pub fn title(&self) -> String {
        let subject = match &self.shared {
            Address::Roll(link) if link.text.is_empty() => {
                return "Astragal: dice and their exact odds".to_owned();
            }
            Address::Roll(link) => link
                .name
                .as_ref()
                .map_or(link.text.clone(), |name| format!("{name}: {}", link.text)),
            Address::Odds(link) if !link.rolls.is_empty() => {
                format!("Odds of {}", link.rolls.join("; "))
            }
            Address::Program(link) => link.name.clone(),
            Address::Fight(link) => link.name.clone(),
            Address::Damage(link) => link.name.clone(),
            Address::Traits(link) => {
                link.group.get(link.picked).map(|shown| shown.name.clone()).unwrap_or_default()
            }
            _ => String::new(),
        };
        let subject = if subject.is_empty() { View::of(&self.shared).into_str() } else { &subject };
        format!("{} · Astragal", clipped(subject, 120))
    }

    pub fn location(&self, character: &str) -> Location {
        let own = (self.own != self.shared)
            .then(|| Own { character: character.to_owned(), hash: self.own.write() });
        Location { hash: self.shared.write(), own }
    }
}

impl Model {
    pub fn addresses(&self, view: View) -> Addresses {
        let character = &self.session.character();
        let (own, shared) = match view {
            View::Roll => {
                let links = self.roll.links(character);
                (Address::Roll(links.own), Address::Roll(links.shared))
            }
            View::Odds => (self.odds.address(character, false), self.odds.address(character, true)),
            View::Fight => (Address::Fight(self.fight.link()), Address::Fight(self.fight.link())),
            View::Damage => (
                Address::Damage(self.damage.own_link(character)),
                Address::Damage(
                    self.damage.shared_link(character, self.session.store.book.average_attack()),
                ),
            ),
            View::Traits => {
                (Address::Traits(self.traits.link()), Address::Traits(self.traits.link()))
            }
            View::Help => (Address::Help, Address::Help),
        };
        Addresses { own, shared }
    }

    pub(super) fn navigate(&mut self, location: &Location) {
        let shared = match Address::read(&location.hash) {
            Ok(address) => address,
            Err(why) => return self.session.problem = Some(why.to_string()),
        };
        let character = self.session.character();
        let own = location.own.as_ref().filter(|own| own.character == character.id);
        let own = own.and_then(|own| Address::read(&own.hash).ok()).filter(|own| match own {
            Address::Roll(link) => character.line(&link.text).is_ok(),
            _ => true,
        });
        let view = View::of(&shared);
        let now = self.addresses(view);
        // A view that is as its address says stays as it is, with its result.
        let is_as_said = own.as_ref().map_or(now.shared == shared, |own| now.own == *own);
        if is_as_said && !(view == View::Roll && self.roll.awaits_address()) {
            self.show(view);
        } else {
            self.open(own.unwrap_or(shared));
        }
    }

    pub(super) fn open(&mut self, address: Address) {
        self.show(View::of(&address));
        match address {
            Address::Roll(link) => self.roll.edit().open(link, &mut self.session),
            Address::Odds(link) => self.odds.edit().open(link),
            Address::Program(link) => self.odds.edit().open_program(&link),
            Address::Fight(link) => self.fight.edit().open(link),
            Address::Damage(link) => self.damage.edit().open(*link, &self.session.character()),
            Address::Traits(link) => self.traits.edit().open(link),
            Address::Help => {}
        }
    }

    /// Closes the dialogs that speak of what was shown. A slip of Back must not cost what was typed in the others.
    pub(super) fn show(&mut self, view: View) {
        if std::mem::replace(&mut self.view, view) != view {
            self.session.ask(Effect::ScrollToTop);
            self.session
                .effects
                .extend((view == View::Help).then_some(Effect::ScrollTo(crate::help::LEFT_BY)));
        }
        self.session.problem = None;
        self.copy_by_hand = None;
        self.roll.edit().drawer = None;
        self.odds.edit().program.naming = None;
        self.fight.edit().close_drawer();
        self.damage.edit().form = None;
        self.traits.edit().close_sheet_form();
        if !self.menu.holds_work() {
            self.menu = Shared::new(menu::State::Closed);
        }
    }
}
