//! Who beats whom.

use yew::prelude::*;
use yew_autoprops::autoprops;

use super::answers::Compared;
use super::row::RowId;
use crate::jobs::{ContestOf, Urgency, use_one};
use crate::ui::{Field, Figure, Figures, Heading, Pending, Select};

#[autoprops]
#[component]
pub fn Contest(
    /// Two or more.
    compared: &Vec<Compared>,
    pair: &Option<[RowId; 2]>,
    onpair: &Callback<[RowId; 2]>,
) -> Html {
    let has_choice = compared.len() > 2;
    let find = |id| compared.iter().find(|each| has_choice && each.id == id);
    let chosen = pair.and_then(|[first, second]| find(first).zip(find(second)));
    let sides = chosen.or(compared.first().zip(compared.get(1)));
    let chances = use_one(
        sides.map(|(first, second)| ContestOf(first.roll.clone(), second.roll.clone())),
        Urgency::Figure,
    );
    let Some((first, second)) = sides else { return Html::default() };
    let answer = match chances {
        Ok(chances) => {
            let names = [
                format!("{} wins", first.label),
                "Tie".to_owned(),
                format!("{} wins", second.label),
            ];
            let figures: Vec<Figure> = names
                .into_iter()
                .zip(chances)
                .map(|(name, chance)| Figure::new(name, chance.percent()))
                .collect();
            html! { <Figures class="large" {figures} /> }
        }
        Err(why) => html! { <Pending {why} /> },
    };
    let options: Vec<(RowId, AttrValue)> =
        compared.iter().map(|each| (each.id, each.label.clone().into())).collect();
    let (first, second) = (first.id, second.id);
    html! {
        <section class="panel stack" aria-label="Who beats whom">
            <Heading title="Who beats whom" />
            if has_choice {
                <div class="fields">
                    <Field label="This one">
                        <Select<RowId> options={options.clone()} chosen={first} onchoose={onpair.reform(move |id| [id, second])} />
                    </Field>
                    <Field label="Against">
                        <Select<RowId> {options} chosen={second} onchoose={onpair.reform(move |id| [first, id])} />
                    </Field>
                </div>
            }
            { answer }
        </section>
    }
}
