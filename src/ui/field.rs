//! Fields to type in and to choose from.

use yew::prelude::*;

use super::Sends;
use crate::browser::dom;

#[derive(PartialEq, Properties)]
pub struct TextBoxProps {
    pub value: AttrValue,
    pub ontype: Callback<String>,
    #[prop_or_default]
    pub onkeydown: Option<Callback<KeyboardEvent>>,
    #[prop_or_default]
    pub id: Option<AttrValue>,
    /// Its name, unless it stands in a [`Field`].
    #[prop_or_default]
    pub label: Option<AttrValue>,
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
    /// Whether it holds dice notation.
    #[prop_or_default]
    pub notation: bool,
    #[prop_or_default]
    pub invalid: bool,
    #[prop_or_default]
    pub role: Option<AttrValue>,
    #[prop_or_default]
    pub inputmode: Option<AttrValue>,
    #[prop_or_default]
    pub enterkeyhint: Option<AttrValue>,
    #[prop_or_default]
    pub described_by: Option<AttrValue>,
}

#[component]
pub fn TextBox(props: &TextBoxProps) -> Html {
    html! {
        <input
            type="text"
            value={&props.value}
            oninput={props.ontype.reform(|event: InputEvent| dom::text_of(&event))}
            onkeydown={props.onkeydown.clone()}
            id={props.id.clone()}
            class={props.notation.then_some("notation")}
            placeholder={props.placeholder.clone()}
            role={props.role.clone()}
            inputmode={props.inputmode.clone()}
            enterkeyhint={props.enterkeyhint.clone()}
            aria-label={props.label.clone()}
            aria-describedby={props.described_by.clone()}
            aria-invalid={props.invalid.then_some("true")}
            autocomplete="off"
            autocapitalize="off"
            autocorrect="off"
            spellcheck="false"
        />
    }
}

#[derive(PartialEq, Properties)]
pub struct TextAreaProps {
    pub value: AttrValue,
    pub rows: usize,
    pub ontype: Callback<String>,
    #[prop_or_default]
    pub id: Option<AttrValue>,
    #[prop_or_default]
    pub label: Option<AttrValue>,
    #[prop_or_default]
    pub invalid: bool,
}

#[component]
pub fn TextArea(props: &TextAreaProps) -> Html {
    html! {
        <textarea
            class="notation"
            rows={props.rows.to_string()}
            value={&props.value}
            oninput={props.ontype.reform(|event: InputEvent| dom::text_of(&event))}
            id={props.id.clone()}
            aria-label={props.label.clone()}
            aria-invalid={props.invalid.then_some("true")}
            autocapitalize="off"
            autocorrect="off"
            spellcheck="false"
        />
    }
}

/// How much of a row of fields one takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Width {
    #[default]
    Narrow,
    Roomy,
    Whole,
    /// Beside its label.
    Inline,
}

#[derive(PartialEq, Properties)]
pub struct FieldProps {
    pub label: AttrValue,
    #[prop_or_default]
    pub width: Width,
    pub children: Html,
}

/// A control with its label.
#[component]
pub fn Field(props: &FieldProps) -> Html {
    let width = match props.width {
        Width::Narrow => None,
        Width::Roomy => Some("roomy"),
        Width::Whole => Some("wide"),
        Width::Inline => Some("inline"),
    };
    html! {
        <label class={classes!("field", width)}>
            <span>{ &props.label }</span>
            { props.children.clone() }
        </label>
    }
}

/// The options of a [`Select`], from values with fixed names.
pub fn options<T: Clone>(named: &[(T, &'static str)]) -> Vec<(T, AttrValue)> {
    named.iter().map(|(value, name)| (value.clone(), AttrValue::Static(name))).collect()
}

#[derive(PartialEq, Properties)]
pub struct SelectProps<T: PartialEq> {
    /// Each value, and what it is called.
    pub options: Vec<(T, AttrValue)>,
    pub chosen: T,
    pub onchoose: Callback<T>,
    #[prop_or_default]
    pub label: Option<AttrValue>,
}

#[component]
pub fn Select<T: Clone + PartialEq + 'static>(props: &SelectProps<T>) -> Html {
    let (values, names): (Vec<T>, Vec<AttrValue>) = props.options.iter().cloned().unzip();
    let chosen = values.iter().position(|value| *value == props.chosen).unwrap_or(0);
    let onchoose = props.onchoose.sends_if(move |index: usize| values.get(index).cloned());
    html! { <NamedOptions {names} {chosen} {onchoose} label={props.label.clone()} /> }
}

#[derive(PartialEq, Properties)]
struct NamedOptionsProps {
    names: Vec<AttrValue>,
    chosen: usize,
    onchoose: Callback<usize>,
    label: Option<AttrValue>,
}

#[component]
fn NamedOptions(props: &NamedOptionsProps) -> Html {
    let select = use_node_ref();
    use_effect({
        let select = select.clone();
        let chosen = props.chosen;
        move || dom::choose_index(&select, chosen)
    });
    let onchange = props.onchoose.sends_if({
        let select = select.clone();
        move |_: Event| dom::chosen_index(&select)
    });
    html! {
        <select ref={select} {onchange} aria-label={props.label.clone()}>
            { for props.names.iter().map(|name| html! { <option>{ name }</option> }) }
        </select>
    }
}
