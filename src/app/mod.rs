//! The page, a folder for each feature. `docs/architecture.md` says what each may touch.

mod browser;
mod damage;
mod format;
mod help;
mod jobs;
mod menu;
mod odds;
mod roll;
mod session;
mod shared;
mod shell;
mod traits;
mod ui;

/// Starts the page or, in a worker, serves its odds.
pub fn start() {
    if browser::worker::is_inside() {
        jobs::serve();
    } else {
        shell::start();
    }
}
