//! A canvas to draw a chart on, and the colours of the page's theme.

use plotters_canvas::CanvasBackend;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{CssStyleDeclaration, HtmlCanvasElement, ResizeObserver, window};
use yew::NodeRef;

pub struct Canvas(HtmlCanvasElement);

/// In CSS pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

/// Stops watching when it is dropped.
pub struct SizeWatcher {
    observer: ResizeObserver,
    _resized: Closure<dyn Fn()>,
}

impl Drop for SizeWatcher {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

impl Canvas {
    pub fn of(node: &NodeRef) -> Option<Self> {
        node.cast().map(Self)
    }

    pub fn off_the_page() -> Option<Self> {
        super::dom::create("canvas").map(Self)
    }

    /// Clears it, with `scale` device pixels for each CSS pixel.
    pub fn backend(&self, size: Size, scale: f64) -> Option<CanvasBackend> {
        self.0.set_width((size.width * scale).round() as u32);
        self.0.set_height((size.height * scale).round() as u32);
        CanvasBackend::with_canvas_object(self.0.clone())
    }

    /// In CSS pixels. With `None`, the style sheet decides.
    pub fn set_height(&self, height: Option<usize>) {
        let height = height.map(|height| format!("{height}px")).unwrap_or_default();
        drop(self.0.style().set_property("height", &height));
    }

    pub fn watch_size(&self, resized: impl Fn(Size) + 'static) -> Option<SizeWatcher> {
        let canvas = self.0.clone();
        let resized = Closure::<dyn Fn()>::new(move || {
            let area = canvas.get_bounding_client_rect();
            resized(Size { width: area.width(), height: area.height() });
        });
        let observer = ResizeObserver::new(resized.as_ref().unchecked_ref()).ok()?;
        observer.observe(&self.0);
        Some(SizeWatcher { observer, _resized: resized })
    }

    pub fn download_png(&self, name: &str) {
        if let Ok(url) = self.0.to_data_url() {
            super::files::download_url(name, &url);
        }
    }
}

pub fn device_scale() -> f64 {
    window().map_or(1.0, |window| window.device_pixel_ratio())
}

/// The colours in `styles/tokens.css`, as they are now.
pub struct Palette(CssStyleDeclaration);

impl Palette {
    pub fn current() -> Option<Self> {
        window()?.get_computed_style(&super::document()?.document_element()?).ok()?.map(Self)
    }

    pub fn rgb(&self, token: &str) -> [u8; 3] {
        let text = self.0.get_property_value(&format!("--{token}")).unwrap_or_default();
        let hex = u32::from_str_radix(text.trim().trim_start_matches('#'), 16);
        let [_, rgb @ ..] = hex.unwrap_or(0x80_8080).to_be_bytes();
        rgb
    }
}
