//! The button that rolls, and the presets that it rolls with.

use yew::prelude::*;

use super::Props;
use super::presets::{is_same_name, on_offer};
use super::state::Action;
use crate::ui::{Alert, Button, Field, Look, Sends, TextBox, Width};

#[component]
pub fn Maker(Props { state, desk, send }: &Props) -> Html {
    let offered = on_offer(&desk.book);
    let is_offered = |name: &str| offered.iter().any(|each| is_same_name(&each.preset.name, name));
    // A sheet may have come with a preset that is not on offer here.
    let carried =
        state.chosen.iter().filter(|name| !is_offered(name) && state.own_copy(name).is_some());
    let presets: Vec<(&String, bool)> = offered
        .iter()
        .map(|each| (&each.preset.name, each.is_own))
        .chain(carried.map(|name| (name, false)))
        .collect();
    let size = state.size();
    let onsubmit = send.reform(|event: SubmitEvent| {
        event.prevent_default();
        Action::Roll
    });
    html! {
        <section class="stack maker">
            <form class="question" {onsubmit}>
                <button type="submit" class="primary">
                    { if size.is_some_and(|size| size > 1) { "Roll a group" } else { "Roll a character" } }
                </button>
                <Field label="How many" width={Width::Inline}>
                    <TextBox
                        value={state.group_size.clone()}
                        inputmode="numeric"
                        placeholder="1"
                        invalid={size.is_none()}
                        ontype={send.reform(Action::GroupSize)}
                    />
                </Field>
            </form>
            if size.is_none() {
                <Alert text="A group is from 1 to 100 characters." />
            }
            <div class="chips">
                for &(name, _) in &presets {
                    <Button look={Look::Chip} pressed={state.is_on(name)} onclick={send.sends(Action::TogglePreset(name.clone()))}>
                        { name }
                    </Button>
                }
                <Button look={Look::FaintChip} onclick={send.sends(Action::NewPreset)}>{ "+ New preset" }</Button>
            </div>
            <div class="actions">
                for &(name, is_own) in presets.iter().filter(|(name, _)| state.is_on(name)) {
                    <Button onclick={send.sends(Action::EditPreset(name.clone()))}>
                        { format!("{} {name}", if is_own { "Edit" } else { "Copy" }) }
                    </Button>
                }
            </div>
        </section>
    }
}
