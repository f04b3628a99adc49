//! Draws the odds of totals.

use astragal_engine::clipped;
use astragal_store::Measure;
use plotters::prelude::{Circle, Color, DrawingBackend, Polygon};
use plotters::style::text_anchor::HPos;

use super::geometry::{Columns, Plot, Series, outcome_colours};
use super::pen::{Axes, LETTER, Pen, Point};
use crate::browser::canvas::Size;
use crate::format::{decimal, whole};

const LEFT: f64 = 44.0;
const RIGHT: f64 = 8.0;
const LABEL_WIDTH: f64 = 25.0;
/// With this much, a label has its percent sign too.
const WIDE_LABEL_WIDTH: f64 = 38.0;
pub const LEGEND_ROW: f64 = 20.0;
pub const MOST_IN_LEGEND: usize = 16;

/// The columns for a chart this many CSS pixels wide.
pub fn columns_for(plot: &Plot, width: f64) -> Columns {
    plot.columns((((width - LEFT - RIGHT) / 2.5) as usize).clamp(21, 240), true)
}

/// Whether each bar has room to bear its own chance, so that no axis is needed.
fn is_labelled(plot: &Plot, columns: &Columns, width: f64) -> bool {
    let is_one_exact = matches!(plot.series.as_slice(), [only]
        if only.sample.is_none() && only.report().is_some_and(|report| report.simulation.is_none()));
    is_one_exact && (width - 2.0 * RIGHT) / columns.count as f64 >= LABEL_WIDTH
}

fn left_edge(plot: &Plot, columns: &Columns, width: f64) -> f64 {
    if is_labelled(plot, columns, width) { RIGHT } else { LEFT }
}

/// The column under the point `x` of a chart `width` wide.
pub fn column_at(plot: &Plot, columns: &Columns, x: f64, width: f64) -> usize {
    let left = left_edge(plot, columns, width);
    (((x - left) / (width - left - RIGHT) * columns.count as f64) as usize)
        .min(columns.count.saturating_sub(1))
}

/// The part of the canvas that the data covers.
struct Frame<'a, B: DrawingBackend> {
    columns: &'a Columns,
    is_labelled: bool,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
    axes: Axes<'a, B>,
}

impl<B: DrawingBackend> Frame<'_, B> {
    fn x(&self, columns: f64) -> f64 {
        self.axes.at(columns, 0.0).0
    }

    fn y(&self, height: f64) -> f64 {
        self.axes.at(0.0, height).1
    }

    fn column_width(&self) -> f64 {
        (self.right - self.left) / self.columns.count as f64
    }

    fn points(&self, heights: &[f64]) -> Vec<Point> {
        heights
            .iter()
            .enumerate()
            .map(|(column, &height)| (self.x(column as f64 + 0.5), self.y(height)))
            .collect()
    }
}

pub struct Sheet {
    pub size: Size,
    pub scale: f64,
    pub cursor: Option<usize>,
    /// Whether to name the series on the canvas itself, for a picture that leaves the page.
    pub legend: bool,
}

pub fn draw<B: DrawingBackend>(
    pen: Pen<B>,
    plot: &Plot,
    columns: &Columns,
    sheet: &Sheet,
) -> Option<()> {
    let Size { width, height } = sheet.size;

    let heights: Vec<_> =
        plot.series.iter().map(|series| columns.heights(series, plot.measure)).collect();
    let samples: Vec<_> = plot
        .series
        .iter()
        .map(|series| {
            series.sample.as_ref().map(|sample| columns.sample_heights(sample, plot.measure))
        })
        .collect();
    let tallest =
        heights.iter().chain(samples.iter().flatten()).flatten().copied().fold(0.0, f64::max);
    let top = 18.0 + if sheet.legend { LEGEND_ROW * legend_rows(plot) as f64 } else { 0.0 };
    let (right, bottom) = (width - RIGHT, height - 22.0);
    let (is_labelled, left) = (is_labelled(plot, columns, width), left_edge(plot, columns, width));
    let axes = pen.axes([(left, top), (right, bottom)], columns.count, 0.0..tallest * 1.02)?;
    let mut frame = Frame { columns, is_labelled, left, right, top, bottom, axes };

    if let Some(column) = sheet.cursor {
        pen.block(
            (frame.x(column as f64), top),
            (frame.x(column as f64 + 1.0), frame.bottom),
            pen.colour("chart-cursor"),
        );
    }
    if !is_labelled {
        frame.axes.rule(((bottom - top) / 28.0).clamp(2.0, 7.0) as usize, !plot.is_means());
    }
    totals(&pen, &frame, plot);
    match plot.series.as_slice() {
        [only] if !plot.is_means() => bars(&pen, &frame, plot, only, &heights[0]),
        all => {
            let marker_every = (22.0 / frame.column_width()).ceil().max(1.0) as usize;
            all.iter().zip(&heights).for_each(|(series, heights)| {
                pen.series(series.style, &frame.points(heights), marker_every)
            });
        }
    }
    for (series, sample) in plot.series.iter().zip(&samples) {
        let colour = pen.colour(&if plot.series.len() == 1 {
            "accent".to_owned()
        } else {
            format!("series-{}", series.style)
        });
        let radius = ((frame.column_width() / 3.0).clamp(1.5, 4.0) * pen.scale) as i32;
        for point in sample
            .iter()
            .flat_map(|sample| frame.points(sample))
            .filter(|point| point.1 < frame.bottom)
        {
            drop(pen.area.draw(&Circle::new(
                pen.pixel(point),
                radius,
                colour.stroke_width((1.5 * pen.scale) as u32),
            )));
        }
    }
    if sheet.legend {
        legend(&pen, plot, columns);
    }
    Some(())
}

fn totals<B: DrawingBackend>(pen: &Pen<B>, frame: &Frame<'_, B>, plot: &Plot) {
    let muted = pen.colour("muted");
    let ends = [frame.columns.totals(0).0, frame.columns.totals(frame.columns.count - 1).1];
    let room = 14.0
        + 7.0 * ends.map(|end| whole(end).chars().count()).into_iter().max().unwrap_or(1) as f64;
    let x = |total: i64| {
        frame.x(frame.columns.position(total as f64)).min(frame.right + RIGHT + 6.0 - room / 2.0)
    };
    for tick in frame.columns.ticks(if frame.is_labelled && frame.column_width() + 4.0 >= room {
        frame.columns.count
    } else {
        ((frame.right - frame.left) / (room * 1.2)) as usize
    }) {
        if plot.mark.is_none_or(|mark| (x(mark) - x(tick)).abs() > room - 8.0) {
            pen.text(whole(tick), (x(tick), frame.bottom + 13.0), HPos::Center, muted, false);
        }
    }
    if let Some(mark) = plot.mark {
        pen.text(
            whole(mark),
            (x(mark), frame.bottom + 13.0),
            HPos::Center,
            pen.colour("accent"),
            true,
        );
    }
}

fn bars<B: DrawingBackend>(
    pen: &Pen<B>,
    frame: &Frame<'_, B>,
    plot: &Plot,
    series: &Series,
    heights: &[f64],
) {
    let sample_mean = series
        .sample
        .as_ref()
        .map(|sample| sample.iter().map(|&total| total as f64).sum::<f64>() / sample.len() as f64);
    let mark = |label: String, value, token, is_before: &dyn Fn(f64) -> bool| {
        let x = frame.x(frame.columns.position(value));
        pen.line(&[(x, frame.top - 14.0), (x, frame.bottom)], [3.0, 3.0], 1.0, pen.colour(token));
        let (at, align) = if is_before(x) { (x - 5.0, HPos::Right) } else { (x + 5.0, HPos::Left) };
        pen.text(label, (at, frame.top - 9.0), align, pen.colour(token), false);
    };
    if let Some(report) = series.report().filter(|_| frame.columns.count > 1 && !frame.is_labelled)
    {
        let label = format!("mean {}", report.mean_text(2));
        let width = LETTER * label.chars().count() as f64;
        mark(label, report.mean, "ink", &|x| x > width || sample_mean.is_some());
    }
    sample_mean.into_iter().for_each(|mean| mark("sample".into(), mean, "accent", &|_| false));
    let plain = pen.colour("bar");
    let pale = pen.colour("bar-pale");
    let accent = pen.colour("accent");
    let width = frame.column_width();
    let inset = if width < 4.0 { 0.0 } else { (width * 0.08).max(0.5).max((width - 90.0) / 2.0) };
    for (column, &height) in heights.iter().enumerate() {
        let (low, high) = frame.columns.totals(column);
        let is_marked = plot.mark.and_then(|mark| frame.columns.column_of(mark)) == Some(column);
        let colour = if is_marked {
            accent
        } else if plot.passing.is_none_or(|test| test.over(low, high).0) {
            plain
        } else {
            pale
        };
        // A possible total always shows, however rare.
        let top = if height > 0.0 || is_marked {
            frame.y(height).min(frame.bottom - 1.0)
        } else {
            frame.bottom
        };
        pen.block(
            (frame.x(column as f64) + inset, top),
            (frame.x(column as f64 + 1.0) - inset, frame.bottom),
            colour,
        );
    }
    stack_outcomes(pen, frame, plot, inset);
    if frame.is_labelled {
        label_bars(pen, frame, heights);
    }
}

/// A label never says that something is impossible or certain, which is left to the read-out.
fn label_bars<B: DrawingBackend>(pen: &Pen<B>, frame: &Frame<'_, B>, heights: &[f64]) {
    let unit = if frame.column_width() >= WIDE_LABEL_WIDTH { "%" } else { "" };
    let muted = pen.colour("muted");
    for (column, &height) in heights.iter().enumerate().filter(|(_, height)| **height > 0.0) {
        let percent = match 100.0 * height {
            ..0.05 => "<0.1".to_owned(),
            99.95.. if heights.len() > 1 => continue,
            percent => decimal(percent, 1),
        };
        let at = (frame.x(column as f64 + 0.5), frame.y(height) - 8.0);
        pen.text(format!("{percent}{unit}"), at, HPos::Center, muted, false);
    }
}

/// Paints each bar over in the colours of its outcomes, and points at the one just rolled.
fn stack_outcomes<B: DrawingBackend>(pen: &Pen<B>, frame: &Frame<'_, B>, plot: &Plot, inset: f64) {
    let mut stacked = vec![0.0; frame.columns.count];
    for (outcome, token) in plot.outcomes().iter().zip(outcome_colours(plot.outcomes())) {
        let colour = pen.colour(&token);
        for (column, height) in frame
            .columns
            .outcome_heights(outcome)
            .into_iter()
            .enumerate()
            .filter(|each| each.1 > 0.0)
        {
            let bottom = frame.y(stacked[column]);
            stacked[column] += height;
            let top = frame.y(stacked[column]).min(frame.bottom - 1.0);
            pen.block(
                (frame.x(column as f64) + inset, top),
                (frame.x(column as f64 + 1.0) - inset, bottom),
                colour,
            );
        }
    }
    let marked = plot.mark.and_then(|mark| frame.columns.column_of(mark));
    if let Some(column) = marked.filter(|_| !plot.outcomes().is_empty() && !frame.is_labelled) {
        let (x, y) = (frame.x(column as f64 + 0.5), frame.y(stacked[column]) - 3.0);
        let arrow = [(x, y), (x - 6.0, y - 9.0), (x + 6.0, y - 9.0)].map(|point| pen.pixel(point));
        drop(pen.area.draw(&Polygon::new(arrow.to_vec(), pen.colour("ink").filled())));
    }
}

/// How many rows the legend of a picture takes.
pub fn legend_rows(plot: &Plot) -> usize {
    plot.series.len() + 2 + plot.outcomes().len().min(MOST_IN_LEGEND)
}

fn legend<B: DrawingBackend>(pen: &Pen<B>, plot: &Plot, columns: &Columns) {
    let question = match plot.measure {
        Measure::Exactly => "Chance of exactly each total.",
        Measure::AtLeast => "Chance of at least each total.",
        Measure::AtMost => "Chance of at most each total.",
    };
    let title = if plot.title.is_empty() {
        String::new()
    } else {
        format!("{}. ", clipped(&plot.title, 60))
    };
    let key_row = 14.0 + LEGEND_ROW * (plot.series.len() + 1) as f64;
    let colours = outcome_colours(plot.outcomes());
    for (index, outcome) in plot.outcomes().iter().enumerate().take(MOST_IN_LEGEND) {
        let y = key_row + LEGEND_ROW * (index + 1) as f64;
        pen.block((LEFT, y - 6.0), (LEFT + 12.0, y + 6.0), pen.colour(&colours[index]));
        let text = format!("{}: {}", clipped(outcome.label(), 90), outcome.chance.percent());
        pen.text(text, (LEFT + 20.0, y), HPos::Left, pen.colour("ink"), false);
    }
    pen.text(plot.key(), (LEFT, key_row), HPos::Left, pen.colour("ink"), false);
    pen.text(
        format!("{title}{question} {}", columns.note()),
        (LEFT, 14.0),
        HPos::Left,
        pen.colour("ink"),
        true,
    );
    for (row, series) in plot.series.iter().enumerate() {
        let y = 14.0 + LEGEND_ROW * (row + 1) as f64;
        if plot.series.len() > 1 {
            pen.series(series.style, &[(LEFT, y), (LEFT + 40.0, y)], 1);
        }
        let about = series
            .report()
            .map(|report| format!(": {}. {}.", report.summary(), report.method_text()))
            .unwrap_or_default();
        pen.text(
            format!("{}{about}", series.name),
            (LEFT + if plot.series.len() > 1 { 52.0 } else { 0.0 }, y),
            HPos::Left,
            pen.colour("ink"),
            false,
        );
    }
}
