//! Modal dialogs.

use yew::prelude::*;

use super::{Alert, Button, Caution, Field, Sends, TextBox};
use crate::browser::dom;
use crate::session::Naming;

const NAME_FIELD: &str = "dialog-name";

/// The passing message, while a dialog covers the page that would show it.
#[derive(Clone, Default, PartialEq)]
pub struct DialogToast(pub Html);

#[derive(PartialEq, Properties)]
pub struct ModalProps {
    pub title: AttrValue,
    pub onclose: Callback<()>,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

#[component]
pub fn Modal(props: &ModalProps) -> Html {
    let dialog = use_node_ref();
    let toast = use_context::<DialogToast>().unwrap_or_default();
    use_effect_with(dialog.clone(), dom::show_modal);
    // A file picker inside the dialog has a `cancel` of its own, which bubbles.
    let oncancel = props.onclose.sends_if({
        let dialog = dialog.clone();
        move |event: Event| dom::comes_from(&event, &dialog).then_some(())
    });
    html! {
        <dialog ref={dialog} class={props.class.clone()} aria-label={&props.title} {oncancel}>
            <h2 class="dialog-title">{ &props.title }</h2>
            { props.children.clone() }
            <Button class="close" label="Close" onclick={&props.onclose}>{ "✕" }</Button>
            { toast.0 }
        </dialog>
    }
}

#[derive(PartialEq, Properties)]
pub struct NameDialogProps {
    pub title: AttrValue,
    pub naming: Naming,
    /// What saving would replace.
    #[prop_or_default]
    pub caution: Option<String>,
    pub onname: Callback<String>,
    pub onsave: Callback<()>,
    pub onclose: Callback<()>,
    /// Offered for something that is being edited.
    #[prop_or_default]
    pub ondelete: Option<Callback<()>>,
    #[prop_or_default]
    pub actions: Html,
    /// What stands above the name.
    #[prop_or_default]
    pub lead: Html,
    /// Its other fields.
    #[prop_or_default]
    pub children: Html,
}

/// A form that saves something under a name. Its messages and buttons stay in sight while it scrolls.
#[component]
pub fn NameDialog(props: &NameDialogProps) -> Html {
    let naming = &props.naming;
    use_effect_with(naming.error.clone(), |error| {
        if error.is_some() {
            dom::focus(NAME_FIELD);
        }
    });
    let onsubmit = props.onsave.reform(|event: SubmitEvent| event.prevent_default());
    html! {
        <Modal title={&props.title} onclose={&props.onclose}>
            <form class="stack" {onsubmit}>
                { props.lead.clone() }
                <Field label="Name">
                    <TextBox
                        id={NAME_FIELD}
                        value={naming.name.clone()}
                        ontype={&props.onname}
                        invalid={naming.error.is_some()}
                    />
                </Field>
                { props.children.clone() }
                <div class="dialog-foot">
                    if let Some(error) = &naming.error {
                        <Alert text={error.to_string()} />
                    }
                    if let Some(caution) = &props.caution {
                        <Caution text={caution.clone()} />
                    }
                    <div class="dialog-actions">
                        if let Some(ondelete) = props.ondelete.as_ref().filter(|_| naming.editing.is_some()) {
                            <Button class="danger" once=true onclick={ondelete}>{ "Delete" }</Button>
                        }
                        { props.actions.clone() }
                        <button type="submit" class="primary" data-once="">{ "Save" }</button>
                    </div>
                </div>
            </form>
        </Modal>
    }
}
