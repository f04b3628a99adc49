//! The worker, from the page's side and from its own.

use gloo_events::EventListener;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DedicatedWorkerGlobalScope, Event, MessageEvent, WorkerOptions, WorkerType};

use super::files::Blob;

/// What the worker sends to the page.
pub enum Reply {
    /// Jobs sent before this would be lost.
    Ready,
    Bytes(Vec<u8>),
    /// A blob, so that the page never has to copy it.
    File(Blob),
    Failed,
}

impl Reply {
    fn of(event: &Event) -> Self {
        match event.dyn_ref().map(MessageEvent::data).unwrap_or_default() {
            data if data.is_instance_of::<Uint8Array>() => {
                Self::Bytes(Uint8Array::new(&data).to_vec())
            }
            data if data == JsValue::TRUE => Self::Ready,
            data => data
                .dyn_into::<web_sys::Blob>()
                .map_or(Self::Failed, |blob| Self::File(blob.into())),
        }
    }

    fn message(self) -> JsValue {
        match self {
            Self::Ready => JsValue::TRUE,
            Self::Bytes(bytes) => Uint8Array::from(bytes.as_slice()).into(),
            Self::File(blob) => blob.into(),
            Self::Failed => JsValue::UNDEFINED,
        }
    }
}

/// It is ended, and heard no more, when this is dropped.
pub struct Worker {
    worker: web_sys::Worker,
    _listeners: [EventListener; 2],
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

impl Worker {
    /// The worker is handed the page's own compiled module, so the two cannot be of different builds.
    pub fn start(heard: impl Fn(Reply) + Clone + 'static) -> Option<Self> {
        let script = super::document()?.query_selector("script[data-bindings]").ok()??;
        let bindings = script.get_attribute("data-bindings")?;
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = web_sys::Worker::new_with_options("./worker.js", &options).ok()?;
        worker.post_message(&Array::of2(&bindings.into(), &wasm_bindgen::module())).ok()?;
        let listeners = ["message", "error"].map(|kind| {
            let heard = heard.clone();
            EventListener::new(&worker, kind, move |event| heard(Reply::of(event)))
        });
        Some(Self { worker, _listeners: listeners })
    }

    pub fn send(&self, bytes: &[u8]) {
        drop(self.worker.post_message(&Uint8Array::from(bytes)));
    }
}

pub fn is_inside() -> bool {
    web_sys::window().is_none()
}

/// Answers each message from the page, for as long as the worker lives.
pub fn serve(mut answer: impl FnMut(&[u8]) -> Reply + 'static) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let page = scope.clone();
    let listener = EventListener::new(&scope, "message", move |event| {
        let bytes = Uint8Array::new(&event.unchecked_ref::<MessageEvent>().data()).to_vec();
        drop(page.post_message(&answer(&bytes).message()));
    });
    listener.forget();
    drop(scope.post_message(&Reply::Ready.message()));
}
