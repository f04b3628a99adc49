//! Messages that stay until they are dealt with.

use astragal_store::Trouble;
use yew::prelude::*;
use yew_autoprops::autoprops;

use super::model::Action;
use crate::menu;
use crate::ui::{Button, Sends, prose};

fn cause(trouble: Trouble) -> &'static str {
    match trouble {
        Trouble::Blocked => "This browser blocks storage",
        Trouble::Full => "This browser's storage is full",
        Trouble::Newer => {
            "What is stored here was written by a newer version of Astragal, and is left untouched"
        }
        Trouble::Stuck => {
            "What is stored here is damaged and there is no room to set it aside, so it is left untouched"
        }
    }
}

#[autoprops]
#[component]
pub fn Banners(
    trouble: &Option<Trouble>,
    /// How many saved rolls there are, if what was stored could not be read whole.
    salvaged: Option<usize>,
    problem: &Option<String>,
    is_update_ready: bool,
    send: &Callback<Action>,
) -> Html {
    let button = |name: &'static str, action| html! { <Button onclick={send.sends(action)}>{ name }</Button> };
    let download = salvaged.map(|_| button("Download the stored data", Action::DownloadUnreadable));
    html! {
        <div class="banners">
            if let Some(trouble) = *trouble {
                <Banner text={format!("{}. Your changes are not being saved: export them before you close this tab.", cause(trouble))}>
                    { button("Export", Action::Menu(menu::Action::Export)) }
                    { download }
                </Banner>
            } else if let Some(count) = salvaged {
                <Banner text={format!("What was stored here is damaged. The original has been set aside, and what could be read is kept: {count} saved rolls.")}>
                    { download }
                    { button("Dismiss", Action::DismissUnreadable) }
                </Banner>
            }
            if let Some(problem) = problem {
                <Banner text={problem.clone()}>{ button("Dismiss", Action::DismissProblem) }</Banner>
            }
            if is_update_ready {
                <Banner text="A new version is ready." status="New version">
                    { button("Update", Action::ApplyUpdate) }
                    { button("Later", Action::UpdateReady(false)) }
                </Banner>
            }
        </div>
    }
}

#[autoprops]
#[component]
fn Banner(
    text: &AttrValue,
    /// The name of one that is news, and no alert.
    #[prop_or_default]
    status: &Option<AttrValue>,
    children: &Html,
) -> Html {
    html! {
        <div class="banner" role={if status.is_some() { "status" } else { "alert" }} aria-label={status.clone()}>
            <p>{ prose(text) }</p>
            <div class="actions">{ children.clone() }</div>
        </div>
    }
}
