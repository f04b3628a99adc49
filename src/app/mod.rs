//! The page: one state, one reducer, and views that are functions of the state.

mod browser;
mod chart;
mod format;
mod jobs;
mod keypad;
mod manual;
mod shell;
mod state;
mod views;
mod widgets;

/// Starts the page or, in a worker, serves its odds.
pub fn start() {
    let Some(document) = browser::document() else { return jobs::worker::serve() };
    if let Some(root) = document.get_element_by_id("app") {
        yew::Renderer::<shell::Shell>::with_root(root).render();
    }
}

fn read_round(
    json: &serde_json::Value,
    names: crate::check::Lookup<'_>,
) -> crate::notation::Result<crate::damage::Round> {
    let plan = crate::damage::Plan::read(json)?;
    plan.check(names).map_err(|fault| fault.error.in_field(&fault.place.pointer(json)))
}
