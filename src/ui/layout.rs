//! Headings, figures and pages.

use std::ops::Range;

use yew::prelude::*;
use yew_autoprops::autoprops;

use super::{Button, Sends};

#[autoprops]
#[component]
pub fn Heading(
    title: &AttrValue,
    /// Its actions, which stand at the far end.
    #[prop_or_default]
    children: &Html,
) -> Html {
    html! {
        <div class="heading">
            <h2>{ title }</h2>
            <div class="actions">{ children.clone() }</div>
        </div>
    }
}

#[derive(Clone, PartialEq)]
pub struct Figure {
    name: AttrValue,
    value: String,
}

impl Figure {
    pub fn new(name: impl Into<AttrValue>, value: String) -> Self {
        Self { name: name.into(), value }
    }
}

#[autoprops]
#[component]
pub fn Figures(figures: &Vec<Figure>, #[prop_or_default] class: &Classes) -> Html {
    html! {
        <dl class={classes!("figures", class.clone())}>
            for figure in figures {
                <div><dt>{ &figure.name }</dt><dd>{ &figure.value }</dd></div>
            }
        </dl>
    }
}

/// Which of `count` things are on `page`, or on the last page if there are not so many.
pub fn page_of(count: usize, per_page: usize, page: usize) -> Range<usize> {
    let start = page.min(count.saturating_sub(1) / per_page) * per_page;
    start..count.min(start + per_page)
}

/// Previous and Next, where there is more than one page. It goes above its list, so a short page cannot move it.
#[autoprops]
#[component]
pub fn Pager(count: usize, per_page: usize, page: usize, onturn: &Callback<usize>) -> Html {
    let shown = page_of(count, per_page, page);
    let page = shown.start / per_page;
    html! {
        if count > per_page {
            <div class="pages">
                <Button onclick={onturn.sends(page.saturating_sub(1))} disabled={page == 0}>{ "Previous" }</Button>
                <span>{ format!("{}–{} of {count}", shown.start + 1, shown.end) }</span>
                <Button onclick={onturn.sends(page + 1)} disabled={shown.end == count}>{ "Next" }</Button>
            </div>
        }
    }
}
