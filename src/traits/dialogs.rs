//! The dialogs that keep a sheet and edit a preset.

use astragal_store::Section;
use astragal_tabletop::traits::{Bias, PAIRS, Trait};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::presets::current;
use super::state::{Action, NamingForm, Subject};
use crate::session::Desk;
use crate::ui::{Button, Look, NameDialog, Sends};

#[autoprops]
#[component]
pub fn TraitsDialog(form: &NamingForm, desk: &Desk, send: &Callback<Action>) -> Html {
    let naming = &form.naming;
    let (title, caution) = match form.subject {
        Subject::Sheet => ("Keep this sheet", naming.caution(&desk.book, Section::Sheets, "sheet")),
        Subject::Preset(_) => {
            let built_in = current(&desk.book, &naming.name).filter(|offered| !offered.is_own);
            let hides = built_in.map(|offered| {
                format!("This takes the place of the built-in “{}”.", offered.preset.name)
            });
            ("Preset", naming.caution(&desk.book, Section::Presets, "preset").or(hides))
        }
    };
    let chip = |biases: &[Bias], side: Trait| {
        let amount = Bias::toward(biases, side);
        html! {
            <Button look={Look::Chip} class={classes!((amount > 0).then_some("on"))} onclick={send.sends(Action::LeanPreset(side))}>
                { if amount > 0 { format!("{} +{amount}", side.name()) } else { side.name().to_owned() } }
            </Button>
        }
    };
    html! {
        <NameDialog
            {title}
            naming={naming.clone()}
            {caution}
            onname={send.reform(Action::Name)}
            onsave={send.sends(Action::Save)}
            ondelete={send.sends::<()>(Action::DeletePreset)}
            onclose={send.sends(Action::Close)}
        >
            if let Subject::Preset(biases) = &form.subject {
                <p class="note">{ "Tap a trait to lean toward it, and its opposite to lean back." }</p>
                <div class="preset-grid">
                    { for (0..PAIRS).map(Trait::virtue).flat_map(|virtue| [chip(biases, virtue), chip(biases, virtue.opposite())]) }
                </div>
            }
        </NameDialog>
    }
}
