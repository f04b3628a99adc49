//! Icons, from Lucide.

pub use icondata_lu as icons;
use yew::prelude::*;

pub type Icon = &'static icondata_core::IconData;

/// It is only a picture, so its control needs words or a label of its own.
pub fn icon(icon: Icon) -> Html {
    let svg =
        format!(r#"<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{}</svg>"#, icon.data);
    Html::from_html_unchecked(svg.replace('\n', "").into())
}
