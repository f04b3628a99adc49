//! The fields that a round's form is made of.

use std::rc::Rc;

use astragal_engine::{Error, ErrorKind, Hint, excerpt};
use astragal_store::Character;
use astragal_tabletop::damage::{
    DamagePlan, DamageSource, Dealt, FieldPath, Mode, Remarks, Typed, When,
};
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::editing::Change;
use super::state::Checked;
use crate::shared::Shared;
use crate::ui::{Button, Field, Heading, Hints, Look, Mistake, Select, Sends, TextBox, Width};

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

/// Makes the fields of the form.
pub struct Editor {
    pub character: Rc<Character>,
    pub checked: Shared<Checked>,
    pub shows_details: bool,
    /// The field that was typed in last.
    pub typing: Option<FieldPath>,
    pub onchange: Callback<Change>,
}

#[derive(PartialEq, Properties)]
struct EntryProps {
    label: AttrValue,
    text: AttrValue,
    example: AttrValue,
    width: Width,
    error: Option<Error>,
    /// Those of the round, unless it is at fault.
    hints: Option<Vec<Hint>>,
    /// Given where the text is a roll, which has hints of its own while the round has none.
    character: Option<Rc<Character>>,
    path: FieldPath,
    onchange: Callback<Change>,
}

/// A field of text, with its error or its hints under it.
#[component]
fn Entry(props: &EntryProps) -> Html {
    let &EntryProps { ref text, ref error, path, .. } = props;
    let ontype = props.onchange.reform(move |text| Change::Text(path, text));
    let insist = error.as_ref().is_some_and(|error| error.kind() != ErrorKind::Incomplete);
    let own_hints = || Some(props.character.as_ref()?.one_roll(text).ok()?.hints().to_vec());
    let hints = props.hints.clone().or_else(own_hints);
    // A formula needs more room than the number that the field is made for.
    let width = match (props.width, text.chars().count()) {
        (Width::Narrow | Width::Roomy, 16..) => Width::Whole,
        (Width::Narrow, 6..) => Width::Roomy,
        (width, _) => width,
    };
    html! {
        <>
            <Field label={&props.label} {width}>
                <TextBox value={text} placeholder={&props.example} notation={props.character.is_some()} invalid={insist} ontype={&ontype} />
            </Field>
            if let Some(error) = error.as_ref().filter(|_| insist || !text.is_empty()) {
                <Mistake source={text} error={error.clone()} {insist} onfix={ontype} />
            } else if let Some(hints) = hints {
                <Hints {hints} onfix={ontype} />
            }
        </>
    }
}

fn choice_field(
    label: &'static str,
    names: Vec<&'static str>,
    chosen: usize,
    onchoose: Callback<usize>,
) -> Html {
    let options: Vec<(usize, AttrValue)> =
        names.into_iter().map(AttrValue::Static).enumerate().collect();
    html! { <Field {label} width={Width::Roomy}><Select<usize> {options} {chosen} {onchoose} /></Field> }
}

impl Editor {
    pub fn error(&self, path: FieldPath) -> Option<&Error> {
        let fault = (*self.checked).as_ref().err()?;
        (fault.path.field() == path).then_some(&fault.error)
    }

    pub fn remarks(&self) -> Option<&Remarks> {
        (*self.checked).as_ref().ok().map(|round| &round.remarks)
    }

    /// A field that would be hidden is shown while it is at fault, has a hint, or is being emptied.
    pub fn needs(&self, path: FieldPath) -> bool {
        let has_hint = self.remarks().is_some_and(|remarks| !remarks.hints_at(path).is_empty());
        self.error(path).is_some() || has_hint || self.typing == Some(path)
    }

    pub fn entry(
        &self,
        label: impl Into<AttrValue>,
        path: FieldPath,
        text: &Typed,
        example: impl Into<AttrValue>,
    ) -> Html {
        let (example, hints) =
            (example.into(), self.remarks().map(|remarks| remarks.hints_at(path)));
        let width = match path {
            FieldPath::Roll(..) => Width::Whole,
            FieldPath::Defence(_)
            | FieldPath::Step(_)
            | FieldPath::EffectDc(..)
            | FieldPath::MissChance(_) => Width::Roomy,
            _ => Width::default(),
        };
        let character = matches!(path, FieldPath::Bonus(_) | FieldPath::Roll(..))
            .then(|| self.character.clone());
        let error = self.error(path).cloned();
        html! { <Entry label={label.into()} text={text.0.clone()} {example} {width} {error} {hints} {character} {path} onchange={&self.onchange} /> }
    }

    /// One that is shown if it is set, or if it `is_offered` among the further options.
    pub fn option(
        &self,
        is_offered: bool,
        label: &'static str,
        path: FieldPath,
        text: &Typed,
        example: impl Into<AttrValue>,
    ) -> Html {
        let is_shown = (is_offered && self.shows_details) || !text.is_blank() || self.needs(path);
        if is_shown { self.entry(label, path, text, example) } else { Html::default() }
    }

    pub fn choice<T: Copy + PartialEq + 'static>(
        &self,
        label: &'static str,
        options: &[(T, &'static str)],
        chosen: T,
        change: impl Fn(T) -> Change + 'static,
    ) -> Html {
        let (values, names): (Vec<T>, _) = options.iter().copied().unzip();
        let chosen = values.iter().position(|value| *value == chosen).unwrap_or(0);
        choice_field(
            label,
            names,
            chosen,
            self.onchange.sends_if(move |index: usize| values.get(index).copied().map(&change)),
        )
    }

    pub fn mode(&self, label: &'static str, source: DamageSource, mode: Mode) -> Html {
        self.choice(label, &MODES, mode, move |mode| Change::Mode(source, mode))
    }

    pub fn chip(&self, name: &'static str, pressed: Option<bool>, change: Change) -> Html {
        html! { <Button look={Look::Chip} {pressed} onclick={self.onchange.sends(change)}>{ name }</Button> }
    }

    pub fn remover(&self, label: String, change: Change) -> Html {
        html! { <Button class="end" {label} once=true onclick={self.onchange.sends(change)}>{ "✕" }</Button> }
    }

    pub fn adder(&self, name: &'static str, change: Change) -> Html {
        html! { <Button class="wide start" onclick={self.onchange.sends(change)}>{ name }</Button> }
    }

    /// The type that each piece of a field's roll got.
    fn types(&self, path: FieldPath) -> Html {
        let said = |Dealt { roll, kind, .. }: &Dealt| match kind.as_str() {
            "" => format!("{}: no type", excerpt(roll)),
            kind => format!("{}: {}", excerpt(roll), excerpt(kind)),
        };
        let types: Vec<String> = self
            .remarks()
            .iter()
            .flat_map(|remarks| remarks.dealt_by(path))
            .map(|dealt| said(&dealt))
            .collect();
        html! {
            if !types.is_empty() {
                <p class="note wide types">{ types.join(" · ") }</p>
            }
        }
    }

    pub fn part_roll(
        &self,
        label: &'static str,
        source: DamageSource,
        damage: &DamagePlan,
        index: usize,
    ) -> Html {
        let Some(part) = damage.parts.get(index) else { return Html::default() };
        let label = if damage.parts.len() > 1 {
            format!("{label}, part {}", index + 1)
        } else {
            label.to_owned()
        };
        let example = match source {
            _ if index > 0 => "1d6",
            DamageSource::FirstHit | DamageSource::FirstCrit => "3d6",
            DamageSource::Attack(_) | DamageSource::Save(_) => "1d8 + 3 slashing",
        };
        let path = FieldPath::Roll(source, index);
        let whens = whens(source);
        let is_special = !part.kind.0.is_empty()
            || part.when.is_some()
            || self.needs(FieldPath::Type(source, index));
        html! {
            <>
                { self.entry(label, path, &part.roll, example) }
                { self.types(path) }
                if index > 0 || is_special || (self.shows_details && damage.parts.len() > 1) {
                    { self.entry("Type", FieldPath::Type(source, index), &part.kind, "fire") }
                    if whens.len() > 1 {
                        { self.choice("When", &whens, part.when, move |when| Change::When(source, index, when)) }
                    }
                    { self.remover(format!("Remove part {}", index + 1), Change::RemovePart(source, index)) }
                }
            </>
        }
    }

    pub fn further_parts(
        &self,
        label: &'static str,
        source: DamageSource,
        damage: &DamagePlan,
    ) -> Html {
        html! {
            <>
                for index in 1..damage.parts.len() {
                    { self.part_roll(label, source, damage, index) }
                }
                if self.shows_details {
                    { self.adder("+ Another part, such as on a crit or a miss", Change::AddPart(source)) }
                }
            </>
        }
    }

    pub fn damage(&self, label: &'static str, source: DamageSource, damage: &DamagePlan) -> Html {
        html! { <>{ self.part_roll(label, source, damage, 0) }{ self.further_parts(label, source, damage) }</> }
    }
}

#[autoprops]
#[component]
pub fn Group(
    title: &AttrValue,
    #[prop_or_default] onremove: &Option<Callback<()>>,
    #[prop_or_default] action: &Html,
    children: &Html,
) -> Html {
    html! {
        <div class="panel" role="group">
            <Heading {title}>
                { action.clone() }
                if let Some(onremove) = onremove {
                    <Button label={format!("Remove {}", title.to_lowercase())} once=true onclick={onremove}>{ "✕" }</Button>
                }
            </Heading>
            <div class="fields">{ children.clone() }</div>
        </div>
    }
}

/// When a part of this source's damage can count. The first is what a part starts with.
fn whens(source: DamageSource) -> Vec<(Option<When>, &'static str)> {
    let suited = WHENS
        .into_iter()
        .filter(|(when, _)| when.suits(source))
        .map(|(when, name)| (Some(when), name));
    let by_the_rules = source.is_once_a_round().then_some((None, "As the rules have it"));
    by_the_rules.into_iter().chain(suited).collect()
}
