//! Modal dialogs.

use yew::prelude::*;
use yew_autoprops::autoprops;

use super::{Alert, Button, Caution, Field, NoticeBoard, Sends, TextBox, icon, icons};
use crate::browser::dom;
use crate::session::Naming;

const NAME_FIELD: &str = "dialog-name";

#[autoprops]
#[component]
pub fn Modal(
    title: &AttrValue,
    onclose: &Callback<()>,
    #[prop_or_default] class: &Classes,
    children: &Html,
) -> Html {
    let dialog = use_node_ref();

    use_effect_with(dialog.clone(), dom::show_modal);
    // A file picker inside the dialog has a `cancel` of its own, which bubbles.
    let oncancel = onclose.sends_if({
        let dialog = dialog.clone();
        move |event: Event| dom::comes_from(&event, &dialog).then_some(())
    });
    // The dialog itself is hit only through its backdrop, and a drawer holds no work to lose.
    let onclick = onclose.sends_if({
        let (dialog, is_drawer) = (dialog.clone(), class.contains("drawer"));
        move |event: MouseEvent| {
            (is_drawer && event.detail() == 1 && dom::comes_from(&event, &dialog)).then_some(())
        }
    });
    html! {
        <dialog ref={dialog} class={class.clone()} aria-label={title} {oncancel} {onclick}>
            <div class="dialog-body">
                <h2 class="dialog-title">{ title }</h2>
                { children.clone() }
                <Button class="close" label="Close" onclick={onclose}>{ icon(icons::LuX) }</Button>
            </div>
            <NoticeBoard />
        </dialog>
    }
}

/// A form that saves something under a name. Its messages and buttons stay in sight while it scrolls.
#[autoprops]
#[component]
pub fn NameDialog(
    title: &AttrValue,
    naming: &Naming,
    /// What saving would replace.
    #[prop_or_default]
    caution: &Option<String>,
    onname: &Callback<String>,
    onsave: &Callback<()>,
    onclose: &Callback<()>,
    /// Offered for something that is being edited.
    #[prop_or_default]
    ondelete: &Option<Callback<()>>,

    /// What stands above the name.
    #[prop_or_default]
    lead: &Html,
    /// Its other fields.
    #[prop_or_default]
    children: &Html,
) -> Html {
    use_effect_with(naming.error.clone(), |error| {
        if error.is_some() {
            dom::focus(NAME_FIELD);
        }
    });
    let onsubmit = onsave.reform(|event: SubmitEvent| event.prevent_default());
    html! {
        <Modal {title} {onclose}>
            <form class="stack" {onsubmit}>
                { lead.clone() }
                <Field label="Name">
                    <TextBox
                        id={NAME_FIELD}
                        value={naming.name.clone()}
                        ontype={onname}
                        invalid={naming.error.is_some()}
                    />
                </Field>
                { children.clone() }
                <div class="dialog-foot">
                    if let Some(error) = &naming.error {
                        <Alert text={error.to_string()} />
                    }
                    if let Some(caution) = caution {
                        <Caution text={caution.clone()} />
                    }
                    <div class="dialog-actions">
                        if let Some(ondelete) = ondelete.as_ref().filter(|_| naming.editing.is_some()) {
                            <Button class="danger" once=true onclick={ondelete}>{ "Delete" }</Button>
                        }

                        <button type="submit" class="primary" data-once="">{ "Save" }</button>
                    </div>
                </div>
            </form>
        </Modal>
    }
}
