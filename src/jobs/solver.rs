//! The page's side. An answer is kept under its question, so a stale one can never be drawn.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use super::engine::Engine;
use super::questions::{Answer, Job};
use crate::browser::worker::{Reply, Worker};

const MOST_KEPT: usize = 300;
/// What one redraw may spend on odds, on the page: a few milliseconds.
const STEPS_PER_REDRAW: f64 = 7e6;
const WORKER_FAILED: &str =
    "These odds need the background worker, which could not run. Reloading the page may help.";

/// What an answer is for, most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    Chart,
    Figure,
    /// One of many, such as a card's mean.
    Aside,
}

impl Urgency {
    /// The most of a redraw's steps that one question may take.
    pub(super) fn allowance(self) -> f64 {
        match self {
            Self::Chart => STEPS_PER_REDRAW,
            Self::Figure => 2e6,
            Self::Aside => 3e5,
        }
    }
}

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Waiting {
    Working,
    Failed(String),
}

pub type Progress<T> = Result<T, Waiting>;

#[derive(Clone, Default)]
pub struct Solver(Rc<RefCell<Inner>>);

impl PartialEq for Solver {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Default)]
struct Inner {
    engine: Engine,
    /// The most recently used is last.
    known: Vec<(Job, Known)>,
    wishes: Vec<Rc<Wish>>,
    helper: Option<Helper>,
    /// The steps that the redraw under way has used.
    spent: f64,
}

enum Known {
    Answer(Answer),
    /// It takes more steps than this.
    Beyond(f64),
}

/// The jobs that one component is waiting for.
pub(super) struct Wish {
    pub jobs: Vec<Job>,
    pub urgency: Urgency,
    pub answered: Callback<()>,
}

struct Helper {
    worker: Worker,
    is_ready: bool,
    running: Option<Job>,
}

impl Inner {
    fn take(&mut self, job: &Job) -> Option<Known> {
        let index = self.known.iter().rposition(|(known, _)| known == job)?;
        Some(self.known.remove(index).1)
    }

    fn keep(&mut self, job: Job, known: Known) {
        self.known.push((job, known));
        if self.known.len() > MOST_KEPT {
            self.known.remove(0);
        }
    }

    fn is_answered(&self, job: &Job) -> bool {
        self.known.iter().any(|(known, state)| matches!(state, Known::Answer(_)) && known == job)
    }

    /// The unanswered jobs, with their urgency.
    fn wanted(&self) -> impl Iterator<Item = (Urgency, &Job)> {
        let each =
            self.wishes.iter().flat_map(|wish| wish.jobs.iter().map(|job| (wish.urgency, job)));
        each.filter(|(_, job)| !self.is_answered(job))
    }
}

impl Solver {
    /// The answer, if it is known or can be found with what is left of this redraw's steps.
    pub(super) fn look(&self, job: &Job, urgency: Urgency) -> Option<Answer> {
        let inner = &mut *self.0.borrow_mut();
        let offered = urgency.allowance().min(STEPS_PER_REDRAW - inner.spent);
        let known = match inner.take(job) {
            Some(Known::Beyond(tried)) if tried >= offered => Known::Beyond(tried),
            Some(Known::Answer(answer)) => Known::Answer(answer),
            _ => {
                inner.engine.allowance = Some(offered);
                let answer = inner.engine.answer(job);
                if inner.spent == 0.0 {
                    let solver = self.clone();
                    spawn_local(async move { solver.0.borrow_mut().spent = 0.0 });
                }
                inner.spent += offered - inner.engine.allowance.unwrap_or(0.0);
                answer.map_or(Known::Beyond(offered), Known::Answer)
            }
        };
        let answer = if let Known::Answer(answer) = &known { Some(answer.clone()) } else { None };
        inner.keep(job.clone(), known);
        answer
    }

    /// Has the worker answer `wish`, and gives what withdraws it.
    pub(super) fn wish(&self, wish: Wish) -> impl FnOnce() + use<> {
        let wish = Rc::new(wish);
        self.0.borrow_mut().wishes.push(wish.clone());
        self.direct_soon();
        let solver = self.clone();
        move || {
            solver.0.borrow_mut().wishes.retain(|other| !Rc::ptr_eq(other, &wish));
            solver.direct_soon();
        }
    }

    /// Waits for the drawing to end, so that a wish that is withdrawn and made again ends no work.
    fn direct_soon(&self) {
        let solver = self.clone();
        spawn_local(async move {
            solver.wake_answered();
            // Writing out a long roll for the worker would lengthen the task that drew it.
            Timeout::new(0, move || solver.direct()).forget();
        });
    }

    /// Draws again each component that is waiting for something that is known by now.
    fn wake_answered(&self) {
        let inner = self.0.borrow();
        let is_due = |wish: &&Rc<Wish>| wish.jobs.iter().any(|job| inner.is_answered(job));
        let due: Vec<Rc<Wish>> = inner.wishes.iter().filter(is_due).cloned().collect();
        drop(inner);
        due.iter().for_each(|wish| wish.answered.emit(()));
        // A file is used as it is drawn, and is too large to keep.
        self.0
            .borrow_mut()
            .known
            .retain(|(_, known)| !matches!(known, Known::Answer(Answer::Csv(_))));
    }

    /// Sets the worker on the most urgent job, ending it first if it is busy with a lesser one.
    fn direct(&self) {
        let mut inner = self.0.borrow_mut();
        let running = inner.helper.as_ref().and_then(|helper| helper.running.as_ref());
        let next = inner.wanted().min_by_key(|(urgency, job)| (*urgency, Some(*job) != running));
        let next = next.map(|(_, job)| job.clone());
        inner.helper.take_if(|helper| helper.running.is_some() && helper.running != next);
        let Some(job) = next else { return };
        if inner.helper.is_none() {
            let solver = self.clone();
            let worker = Worker::start(move |reply| solver.hear(reply));
            inner.helper = worker.map(|worker| Helper { worker, is_ready: false, running: None });
        }
        match &mut inner.helper {
            Some(helper) if helper.is_ready && helper.running.is_none() => {
                helper.worker.send(&postcard::to_allocvec(&job).unwrap_or_default());
                helper.running = Some(job);
            }
            Some(_) => {}
            None => {
                drop(inner);
                self.hear(Reply::Failed);
            }
        }
    }

    fn hear(&self, reply: Reply) {
        let mut inner = self.0.borrow_mut();
        let failed = || Answer::Failed(WORKER_FAILED.to_owned());
        let mut jobs = Vec::from_iter(inner.helper.as_mut().and_then(|helper| {
            helper.is_ready = true;
            helper.running.take()
        }));
        let answer = match reply {
            Reply::Bytes(bytes) => postcard::from_bytes(&bytes).unwrap_or_else(|_| failed()),
            Reply::File(file) => Answer::Csv(file),
            Reply::Ready => return self.direct_soon(),
            Reply::Failed => {
                inner.helper = None;
                jobs.extend(inner.wanted().map(|(_, job)| job.clone()));
                failed()
            }
        };
        for job in jobs {
            inner.take(&job);
            inner.keep(job, Known::Answer(answer.clone()));
        }
        // The worker goes on with the next job while this answer is drawn.
        if inner.helper.is_some() {
            drop(inner);
            self.direct();
        }
        self.direct_soon();
    }
}
