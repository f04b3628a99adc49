//! The fields that a round's form is made of.

use std::rc::Rc;

use yew::prelude::*;

use super::editing::Change;
use crate::app::ui::{
    Button, Field, Heading, Hints, Mistake, Select, Sends, TextBox, Width, options,
};
use crate::book::Character;
use crate::damage::{DamagePlan, Dealer, Fault, Mode, Place, Typed, When};
use crate::notation::ErrorKind;

const MODES: [(Mode, &str); 4] = [
    (Mode::Normal, "Normal"),
    (Mode::Advantage, "Advantage"),
    (Mode::Disadvantage, "Disadvantage"),
    (Mode::Elven, "Best of three"),
];
const WHENS: [(When, &str); 5] = [
    (When::Hit, "On a hit"),
    (When::Unmultiplied, "On a hit, not multiplied"),
    (When::Crit, "On a crit only"),
    (When::NoCrit, "On a hit that is no crit"),
    (When::Miss, "On a miss"),
];

/// What every field of the form needs.
#[derive(Clone, PartialEq)]
pub struct Editor {
    pub character: Rc<Character>,
    pub fault: Option<Fault>,
    pub shows_details: bool,
    pub onchange: Callback<Change>,
}

impl yew::html::ImplicitClone for Editor {}

impl Editor {
    /// A field that is at fault is shown, even if it would be hidden.
    pub fn faults(&self, place: Place) -> bool {
        self.fault.as_ref().is_some_and(|fault| fault.place.field() == place)
    }
}

#[derive(PartialEq, Properties)]
pub struct EntryProps {
    pub editor: Editor,
    pub label: AttrValue,
    pub place: Place,
    pub text: Typed,
    pub example: AttrValue,
    #[prop_or_default]
    pub width: Width,
    #[prop_or_default]
    pub notation: bool,
}

/// A field of text, with its error or its hints under it.
#[component]
pub fn Entry(props: &EntryProps) -> Html {
    let (place, text) = (props.place, &props.text.0);
    let ontype = props.editor.onchange.reform(move |text| Change::Text(place, text));
    let error = props
        .editor
        .fault
        .as_ref()
        .filter(|_| props.editor.faults(place))
        .map(|fault| &fault.error);
    let insist = error.is_some_and(|error| error.kind() != ErrorKind::Incomplete);
    let roll = props.notation.then(|| props.editor.character.one_roll(text).ok()).flatten();
    html! {
        <>
            <Field label={&props.label} width={props.width}>
                <TextBox value={text.clone()} placeholder={&props.example} notation={props.notation} invalid={insist} ontype={&ontype} />
            </Field>
            if let Some(error) = error.filter(|_| insist || !text.is_empty()) {
                <Mistake source={text.clone()} error={error.clone()} {insist} onfix={ontype} />
            } else if let Some(roll) = roll {
                <Hints hints={roll.hints().to_vec()} onfix={ontype} />
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct GroupProps {
    pub title: AttrValue,
    #[prop_or_default]
    pub onremove: Option<Callback<()>>,
    #[prop_or_default]
    pub action: Html,
    pub children: Html,
}

#[component]
pub fn Group(props: &GroupProps) -> Html {
    html! {
        <div class="panel" role="group">
            <Heading title={&props.title}>
                { props.action.clone() }
                if let Some(onremove) = &props.onremove {
                    <Button label={format!("Remove {}", props.title.to_lowercase())} removes=true onclick={onremove}>{ "✕" }</Button>
                }
            </Heading>
            <div class="fields">{ props.children.clone() }</div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct ModeProps {
    pub editor: Editor,
    pub label: AttrValue,
    pub dealer: Dealer,
    pub mode: Mode,
}

#[component]
pub fn ModeChoice(&ModeProps { ref editor, ref label, dealer, mode }: &ModeProps) -> Html {
    html! {
        <Field {label} width={Width::Roomy}>
            <Select<Mode> options={options(&MODES)} chosen={mode} onchoose={editor.onchange.reform(move |mode| Change::Mode(dealer, mode))} />
        </Field>
    }
}

/// When a part of this dealer's damage can count. The first is what a part starts with.
fn whens(dealer: Dealer) -> Vec<(Option<When>, AttrValue)> {
    let suited = WHENS
        .into_iter()
        .filter(|(when, _)| when.suits(dealer))
        .map(|(when, name)| (Some(when), name.into()));
    let by_the_rules = (dealer == Dealer::FirstHit).then(|| (None, "As the rules have it".into()));
    by_the_rules.into_iter().chain(suited).collect()
}

#[derive(PartialEq, Properties)]
pub struct DamageProps {
    pub editor: Editor,
    pub label: AttrValue,
    pub dealer: Dealer,
    pub damage: DamagePlan,
}

/// One roll, or several parts.
#[component]
pub fn DamageFields(
    &DamageProps { ref editor, ref label, dealer, ref damage }: &DamageProps,
) -> Html {
    let is_plain = damage.plain().is_some();
    let has_several = damage.parts.len() > 1;
    let example = match dealer {
        _ if !is_plain => "1d6",
        Dealer::FirstHit => "3d6",
        Dealer::Attack(_) | Dealer::Save(_) => "1d8 + 3 slashing",
    };
    let whens = whens(dealer);
    html! {
        <>
            for (index, part) in damage.parts.iter().enumerate() {
                <>
                    <Entry
                        {editor}
                        label={if has_several { format!("{label}, part {}", index + 1).into() } else { label.clone() }}
                        place={Place::Roll(dealer, index)}
                        text={part.roll.clone()}
                        {example}
                        width={Width::Whole}
                        notation=true
                    />
                    if !is_plain {
                        <Entry {editor} label="Type" place={Place::Type(dealer, index)} text={part.kind.clone()} example="fire" />
                        if whens.len() > 1 {
                            <Field label="When" width={Width::Roomy}>
                                <Select<Option<When>>
                                    options={whens.clone()}
                                    chosen={part.when}
                                    onchoose={editor.onchange.reform(move |when| Change::When(dealer, index, when))}
                                />
                            </Field>
                        }
                        <Button
                            class="end"
                            label={format!("Remove part {}", index + 1)}
                            removes=true
                            onclick={editor.onchange.sends(Change::RemovePart(dealer, index))}
                        >
                            { "✕" }
                        </Button>
                    }
                </>
            }
            if editor.shows_details || !is_plain {
                <Button class="wide start" onclick={editor.onchange.sends(Change::AddPart(dealer))}>
                    { "+ Another part, such as on a crit or a miss" }
                </Button>
            }
        </>
    }
}
