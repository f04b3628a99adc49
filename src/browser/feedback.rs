//! What a throw sounds and feels like, and a screen that stays on between throws.

use std::cell::{OnceCell, RefCell};

use js_sys::{Function, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AudioContext, OscillatorType, window};

/// When each bounce comes, in seconds, with its pitch and its loudness.
const BOUNCES: [(f64, f32, f32); 4] =
    [(0.0, 900.0, 0.3), (0.09, 1250.0, 0.22), (0.2, 760.0, 0.16), (0.28, 1100.0, 0.08)];
const BUZZ_MILLISECONDS: u32 = 25;

thread_local! {
    static AUDIO: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
    static WAKE_LOCK: RefCell<Option<JsValue>> = const { RefCell::new(None) };
}

fn bounce(audio: &AudioContext, (delay, pitch, loudness): (f64, f32, f32)) -> Result<(), JsValue> {
    let (tone, volume) = (audio.create_oscillator()?, audio.create_gain()?);
    let (start, end) = (audio.current_time() + delay, audio.current_time() + delay + 0.045);
    tone.set_type(OscillatorType::Triangle);
    tone.frequency()
        .set_value_at_time(pitch, start)?
        .exponential_ramp_to_value_at_time(pitch / 3.0, end)?;
    volume
        .gain()
        .set_value_at_time(loudness, start)?
        .exponential_ramp_to_value_at_time(0.001, end)?;
    tone.connect_with_audio_node(&volume)?.connect_with_audio_node(&audio.destination())?;
    tone.start_with_when(start)?;
    tone.stop_with_when(end)
}

pub fn rattle() {
    AUDIO.with(|audio| {
        if let Some(audio) = audio.get_or_init(|| AudioContext::new().ok()) {
            drop(audio.resume());
            drop(BOUNCES.into_iter().try_for_each(|each| bounce(audio, each)));
        }
    });
}

/// A member of `navigator`, which not every browser has.
fn of_navigator(name: &str) -> Option<JsValue> {
    Reflect::get(&window()?.navigator(), &name.into()).ok().filter(JsValue::is_truthy)
}

fn call(object: &JsValue, method: &str, argument: &JsValue) -> Option<JsValue> {
    Reflect::get(object, &method.into()).ok()?.dyn_ref::<Function>()?.call1(object, argument).ok()
}

pub fn can_vibrate() -> bool {
    of_navigator("vibrate").is_some()
}

pub fn vibrate() {
    window().and_then(|window| call(&window.navigator(), "vibrate", &BUZZ_MILLISECONDS.into()));
}

pub fn can_stay_awake() -> bool {
    of_navigator("wakeLock").is_some()
}

/// The browser lets go of the lock whenever the page is hidden, so each throw asks for it anew.
pub fn stay_awake(is_wanted: bool) {
    let request = of_navigator("wakeLock").filter(|_| is_wanted);
    let request = request.and_then(|locks| call(&locks, "request", &"screen".into()));
    spawn_local(async move {
        let lock = match request.and_then(|request| request.dyn_into::<Promise>().ok()) {
            Some(request) => JsFuture::from(request).await.ok(),
            None => None,
        };
        WAKE_LOCK.replace(lock).and_then(|old| call(&old, "release", &JsValue::UNDEFINED));
    });
}
