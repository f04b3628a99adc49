//! A chart on a canvas, read out by pointer or by arrow keys.

mod draw;
mod geometry;

use yew::prelude::*;

use self::draw::{DASHES, MARKERS, Sheet};
use self::geometry::Columns;
pub use self::geometry::{Plot, Points, Series, outcome_style};
use super::Sends;
use crate::app::browser::canvas::{self, Canvas, Size};

/// Whether the page is dark. Charts are drawn again when it changes.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct IsDark(pub bool);

/// The column that is read out, for as long as the chart has these columns.
#[derive(PartialEq)]
struct Cursor {
    columns: Columns,
    column: usize,
}

/// Where a key moves the cursor: `None` if it is no key of the chart's.
fn moved(key: &str, from: Option<usize>, count: usize) -> Option<Option<usize>> {
    let last = count.saturating_sub(1);
    Some(match key {
        "ArrowRight" => Some(from.map_or(0, |column| (column + 1).min(last))),
        "ArrowLeft" => Some(from.map_or(last, |column| column.saturating_sub(1))),
        "Home" => Some(0),
        "End" => Some(last),
        "Escape" => None,
        _ => return None,
    })
}

#[hook]
fn use_size(canvas: NodeRef) -> Size {
    let size = use_state_eq(Size::default);
    let setter = size.setter();
    use_effect_with(canvas, move |canvas| {
        let watcher =
            Canvas::of(canvas).and_then(|canvas| canvas.watch_size(move |size| setter.set(size)));
        move || drop(watcher)
    });
    *size
}

#[derive(PartialEq, Properties)]
pub struct ChartProps {
    pub plot: Plot,
}

#[component]
pub fn Chart(ChartProps { plot }: &ChartProps) -> Html {
    let node = use_node_ref();
    let size = use_size(node.clone());
    let is_dark = use_context::<IsDark>();
    let pointed = use_state_eq(|| None::<Cursor>);
    let columns = draw::columns_for(plot, size.width);
    let cursor =
        pointed.as_ref().filter(|cursor| cursor.columns == columns).map(|cursor| cursor.column);

    use_effect_with((plot.clone(), size, cursor, is_dark), {
        let node = node.clone();
        let columns = columns.clone();
        move |(plot, ..)| {
            if let Some(canvas) = Canvas::of(&node).filter(|_| size.width > 0.0) {
                let sheet = Sheet { size, scale: canvas::device_scale(), cursor, legend: false };
                draw::draw(&canvas, plot, &columns, &sheet);
            }
        }
    });

    let point = Callback::from({
        let columns = columns.clone();
        let pointed = pointed.setter();
        move |column: Option<usize>| {
            pointed.set(column.map(|column| Cursor { columns: columns.clone(), column }))
        }
    });
    let onpoint = point.reform({
        let columns = columns.clone();
        move |event: PointerEvent| {
            Some(draw::column_at(&columns, event.offset_x().into(), size.width))
        }
    });
    let onpointerleave =
        point.sends_if(|event: PointerEvent| (event.pointer_type() == "mouse").then_some(None));
    let count = columns.count;
    let onkeydown = point.sends_if(move |event: KeyboardEvent| {
        moved(&event.key(), cursor, count).inspect(|_| event.prevent_default())
    });
    html! {
        <div class="chart">
            <canvas
                ref={node}
                role="img"
                tabindex="0"
                aria-label={plot.label()}
                onpointermove={&onpoint}
                onpointerdown={&onpoint}
                {onpointerleave}
                {onkeydown}
                onblur={point.sends(None)}
            />
            <p class="chart-caption">
                <strong aria-live="polite">{ cursor.map(|column| plot.read_out(&columns, column)) }</strong>
                { cursor.is_none().then(|| columns.note()) }
            </p>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct SwatchProps {
    pub style: usize,
}

/// A short stretch of a series' line, with its marker.
#[component]
pub fn Swatch(&SwatchProps { style }: &SwatchProps) -> Html {
    let corner =
        |(x, y): &(f64, f64)| format!("{},{}", (200.0 + 42.0 * x) as i32, (80.0 + 42.0 * y) as i32);
    let points: Vec<String> = MARKERS[style % MARKERS.len()].iter().map(corner).collect();
    let dash = |length: &f64| ((length * 10.0) as i32).to_string();
    let dashes: Vec<String> = DASHES[style % DASHES.len()].iter().map(dash).collect();
    html! {
        <svg class="swatch" viewBox="0 0 400 160" data-series={style.to_string()} aria-hidden="true">
            <path d="M0 80H400" stroke-dasharray={dashes.join(" ")} />
            <polygon points={points.join(" ")} />
        </svg>
    }
}

/// Downloads the plot as a picture that can stand alone.
pub fn download_png(plot: &Plot) {
    let Some(canvas) = Canvas::off_the_page() else { return };
    let size = Size { width: 800.0, height: 400.0 + 20.0 * draw::legend_rows(plot) as f64 };
    let sheet = Sheet { size, scale: 2.0, cursor: None, legend: true };
    if draw::draw(&canvas, plot, &draw::columns_for(plot, size.width), &sheet).is_some() {
        canvas.download_png("astragal-odds.png");
    }
}
