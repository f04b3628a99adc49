//! A sweep, drawn: lines, stacked bars or a shaded grid.

use astragal_engine::{clipped, excerpt};
use plotters::prelude::RGBColor;
use plotters::style::text_anchor::HPos;

use super::draw::{LEGEND_ROW, MOST_IN_LEGEND, Sheet};
use super::pen::{LETTER, Pen, SOLID};
use crate::browser::canvas::{Canvas, Size};
use crate::format::decimal;

const LEFT: f64 = 48.0;
const RIGHT: f64 = 8.0;
const TOP: f64 = 10.0;
/// Room for the labels of an axis, and its name.
const SCALE: f64 = 36.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Lines,
    Stack,
    /// The first scale runs down it, and the second across.
    Grid,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    pub name: String,
    pub labels: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub height: f64,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SweepSeries {
    pub name: String,
    pub style: usize,
    /// `None` where there is none, or none yet.
    pub marks: Vec<Option<Mark>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SweepPlot {
    /// The rolls that it is of.
    pub subject: String,
    pub what: String,
    pub shape: Shape,
    pub is_chance: bool,
    pub scales: Vec<Scale>,
    pub series: Vec<SweepSeries>,
}

/// The part of the canvas that the data covers, in so many columns and rows.
struct Area {
    top: f64,
    cell: Size,
    columns: usize,
    rows: usize,
}

impl Area {
    fn corner(&self, column: f64, row: f64) -> (f64, f64) {
        (LEFT + column * self.cell.width, self.top + row * self.cell.height)
    }
}

impl SweepSeries {
    pub fn text(&self, index: usize) -> &str {
        self.marks.get(index).and_then(Option::as_ref).map_or("–", |mark| &mark.text)
    }
}

impl SweepPlot {
    pub fn title(&self) -> String {
        let names: Vec<String> = self.scales.iter().map(|scale| excerpt(&scale.name)).collect();
        format!("{}, by {}", clipped(&self.what, 120), names.join(" and "))
    }

    /// How many columns and rows it has.
    pub(super) fn extent(&self) -> (usize, usize) {
        let count = |scale: Option<&Scale>| scale.map_or(1, |scale| scale.labels.len());
        (
            count(self.scales.last()),
            count(self.scales.first().filter(|_| self.shape == Shape::Grid)),
        )
    }

    /// In CSS pixels, where that depends on what it holds.
    pub(super) fn height(&self) -> Option<usize> {
        (self.shape == Shape::Grid)
            .then(|| (22 * self.extent().1).clamp(90, 700) + (TOP + SCALE) as usize)
    }

    pub(super) fn legend_height(&self) -> f64 {
        let series = if self.series.len() > 1 { self.series.len().min(MOST_IN_LEGEND) } else { 0 };
        LEGEND_ROW * (2 + series) as f64
    }

    fn area(&self, size: Size, top: f64) -> Area {
        let (columns, rows) = self.extent();
        let cell = Size {
            width: (size.width - LEFT - RIGHT) / columns as f64,
            height: (size.height - top - SCALE) / rows as f64,
        };
        // A grid is read as a table is, from its headings down.
        Area { top: top + if self.shape == Shape::Grid { SCALE } else { 0.0 }, cell, columns, rows }
    }

    pub(super) fn index_at(&self, x: f64, y: f64, size: Size) -> usize {
        let area = self.area(size, TOP);
        let column = (((x - LEFT) / area.cell.width) as usize).min(area.columns - 1);
        (((y - area.top) / area.cell.height) as usize).min(area.rows - 1) * area.columns + column
    }

    pub(super) fn read_out(&self, index: usize) -> String {
        let columns = self.extent().0;
        let places =
            if self.shape == Shape::Grid { [index / columns, index % columns] } else { [index, 0] };
        let answer = |(scale, place): (&Scale, usize)| {
            Some(format!("{} {}", excerpt(&scale.name), scale.labels.get(place)?))
        };
        let answers: Vec<String> = self.scales.iter().zip(places).filter_map(answer).collect();
        let value = |series: &SweepSeries| match self.series.len() {
            1 => series.text(index).to_owned(),
            _ => format!("{} {}", excerpt(&series.name), series.text(index)),
        };
        let values: Vec<String> = self.series.iter().take(MOST_IN_LEGEND).map(value).collect();
        format!("{}: {}", answers.join(", "), values.join(" · "))
    }

    /// The least and the greatest height.
    fn heights(&self) -> (f64, f64) {
        let marks = self.series.iter().flat_map(|series| &series.marks).flatten();
        marks.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), mark| {
            (low.min(mark.height), high.max(mark.height))
        })
    }

    pub(super) fn draw(&self, canvas: &Canvas, sheet: &Sheet) -> Option<()> {
        let pen = Pen::on(canvas, sheet.size, sheet.scale)?;
        let area =
            self.area(sheet.size, TOP + if sheet.legend { self.legend_height() } else { 0.0 });
        if self.shape == Shape::Grid {
            self.shade(&pen, &area, sheet.cursor);
        } else {
            if let Some(column) = sheet.cursor.map(|column| column as f64) {
                pen.block(
                    area.corner(column, 0.0),
                    area.corner(column + 1.0, 1.0),
                    pen.colour("chart-cursor"),
                );
            }
            self.plot(&pen, &area)?;
        }
        let across = self.scales.last()?;
        let (muted, bottom) = (pen.colour("muted"), area.corner(0.0, area.rows as f64).1);
        let (labels_at, name_at) = match self.shape {
            Shape::Grid => (area.top - 10.0, area.top - 26.0),
            _ => (bottom + 11.0, bottom + 27.0),
        };
        let widest = across.labels.iter().map(|label| label.chars().count()).max()?.min(12) as f64;
        let every = ((widest * LETTER + 6.0) / area.cell.width).ceil().max(1.0) as usize;
        for (column, label) in across.labels.iter().enumerate().step_by(every) {
            pen.text(
                clipped(label, 12),
                (area.corner(column as f64 + 0.5, 0.0).0, labels_at),
                HPos::Center,
                muted,
                false,
            );
        }
        let middle = area.corner(area.columns as f64 / 2.0, 0.0).0;
        pen.text(excerpt(&across.name), (middle, name_at), HPos::Center, muted, true);
        if sheet.legend {
            self.legend(&pen);
        }
        Some(())
    }

    fn plot(&self, pen: &Pen, area: &Area) -> Option<()> {
        let (low, high) = if self.shape == Shape::Stack { (0.0, 1.0) } else { self.heights() };
        let corners = [area.corner(0.0, 0.0), area.corner(area.columns as f64, 1.0)];
        let mut axes = pen.axes(corners, area.columns, low.min(0.0)..high.max(0.0))?;
        axes.rule(6, self.is_chance);
        let at = |column, height| axes.at(column, height);
        let mut stacked = vec![0.0; area.columns];
        for series in &self.series {
            let marks = series.marks.iter().enumerate();
            if self.shape == Shape::Lines {
                let points: Vec<_> = marks
                    .map(|(column, mark)| Some(at(column as f64 + 0.5, mark.as_ref()?.height)))
                    .collect();
                for run in points.split(Option::is_none) {
                    let run: Vec<_> = run.iter().flatten().copied().collect();
                    pen.series(
                        series.style,
                        &run,
                        (14.0 / area.cell.width).ceil().max(1.0) as usize,
                    );
                }
                continue;
            }
            let colour = pen.colour(&format!("series-{}", series.style));
            for (column, mark) in marks {
                let below = stacked[column];
                stacked[column] += mark.as_ref().map_or(0.0, |mark| mark.height);
                if stacked[column] > below {
                    pen.block(
                        at(column as f64 + 0.08, stacked[column]),
                        at(column as f64 + 0.92, below),
                        colour,
                    );
                }
            }
        }
        Some(())
    }

    fn shade(&self, pen: &Pen, area: &Area, cursor: Option<usize>) {
        let (low, high) = if self.is_chance { (0.0, 1.0) } else { self.heights() };
        let [pale, full, ink, muted] =
            ["surface", "teal", "ink", "muted"].map(|token| pen.colour(token));
        let place = |index: usize| ((index % area.columns) as f64, (index / area.columns) as f64);
        let is_roomy = area.cell.width > 7.0 * LETTER;
        let marks = self.series.iter().flat_map(|series| series.marks.iter().enumerate());
        for (index, mark) in marks.filter_map(|(index, mark)| Some((index, mark.as_ref()?))) {
            let (column, row) = place(index);
            // The shades stop short of the full colour, so that one ink can be read on them all.
            let share =
                0.04 + 0.52 * if high > low { (mark.height - low) / (high - low) } else { 0.5 };
            let mix = |from: u8, to: u8| {
                (f64::from(from) + share * (f64::from(to) - f64::from(from))) as u8
            };
            let colour = RGBColor(mix(pale.0, full.0), mix(pale.1, full.1), mix(pale.2, full.2));
            pen.block(area.corner(column, row), area.corner(column + 1.0, row + 1.0), colour);
            let fits = |text: &String| {
                area.cell.height >= 12.0
                    && text.chars().count() as f64 * LETTER + 3.0 <= area.cell.width
            };
            if let Some(text) = Some(self.shortened(mark, is_roomy)).filter(fits) {
                pen.text(text, area.corner(column + 0.5, row + 0.5), HPos::Center, ink, false);
            }
        }
        if let Some((column, row)) = cursor.map(place) {
            let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)];
            pen.line(
                &corners.map(|(x, y)| area.corner(column + x, row + y)),
                SOLID,
                2.0,
                pen.colour("accent"),
            );
        }
        let Some(down) = self.scales.first() else { return };
        for (row, label) in
            down.labels.iter().enumerate().step_by((13.0 / area.cell.height).ceil() as usize)
        {
            pen.text(
                clipped(label, 5),
                (LEFT - 6.0, area.corner(0.0, row as f64 + 0.5).1),
                HPos::Right,
                muted,
                false,
            );
        }
        let corner = (4.0, area.top - 26.0);
        pen.text(format!("↓ {}", clipped(&down.name, 14)), corner, HPos::Left, muted, true);
    }

    /// In few letters, which never say that something is impossible or certain unless it is.
    fn shortened(&self, mark: &Mark, is_roomy: bool) -> String {
        let about = if mark.text.starts_with('≈') { "≈" } else { "" };
        let (places, least, unit) = if is_roomy { (1, 0.1, "%") } else { (0, 1.0, "") };
        let (sign, percent) = match mark.height * 100.0 {
            _ if !self.is_chance => return format!("{about}{}", decimal(mark.height, places + 1)),
            percent if percent < least && mark.text != "0%" => ("<", least),
            percent if percent > 100.0 - least && mark.text != "100%" => (">", 100.0 - least),
            percent => (about, percent),
        };
        format!("{sign}{}{unit}", decimal(percent, places))
    }

    fn legend(&self, pen: &Pen) {
        let ink = pen.colour("ink");
        pen.text(self.title(), (LEFT, 14.0), HPos::Left, ink, true);
        pen.text(clipped(&self.subject, 120), (LEFT, 14.0 + LEGEND_ROW), HPos::Left, ink, false);
        for (row, series) in
            self.series.iter().enumerate().take(MOST_IN_LEGEND).filter(|_| self.series.len() > 1)
        {
            let y = 14.0 + LEGEND_ROW * (row + 2) as f64;
            match self.shape {
                Shape::Stack => pen.block(
                    (LEFT + 28.0, y - 6.0),
                    (LEFT + 40.0, y + 6.0),
                    pen.colour(&format!("series-{}", series.style)),
                ),
                _ => pen.series(series.style, &[(LEFT, y), (LEFT + 40.0, y)], 1),
            }
            pen.text(clipped(&series.name, 90), (LEFT + 52.0, y), HPos::Left, ink, false);
        }
    }
}
