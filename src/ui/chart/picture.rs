//! What a chart is of: the odds of totals, or a sweep.

use std::rc::Rc;

use yew::html::IntoPropValue;

use super::draw::{self, Sheet};
use super::geometry::{Columns, Plot};
use super::sweep::SweepPlot;
use crate::browser::canvas::{Canvas, Size};

#[derive(Clone, PartialEq)]
pub enum Picture {
    Odds(Plot),
    Sweep(Rc<SweepPlot>),
}

#[derive(Clone, PartialEq)]
pub(super) struct Layout {
    /// A sweep has none.
    pub columns: Columns,
    /// How many columns and rows can be read out.
    pub extent: (usize, usize),
}

impl IntoPropValue<Picture> for Plot {
    fn into_prop_value(self) -> Picture {
        Picture::Odds(self)
    }
}

impl Picture {
    /// What it shows, for those who cannot see it.
    pub(super) fn label(&self) -> String {
        match self {
            Self::Odds(plot) => plot.label(),
            Self::Sweep(sweep) => format!("Chart of {}: {}", sweep.subject, sweep.title()),
        }
    }

    pub(super) fn layout(&self, width: f64) -> Layout {
        match self {
            Self::Odds(plot) => {
                let columns = draw::columns_for(plot, width);
                Layout { extent: (columns.count, 1), columns }
            }
            Self::Sweep(sweep) => Layout { columns: Columns::default(), extent: sweep.extent() },
        }
    }

    pub(super) fn height(&self) -> Option<usize> {
        if let Self::Sweep(sweep) = self { sweep.height() } else { None }
    }

    pub(super) fn index_at(&self, layout: &Layout, x: f64, y: f64, size: Size) -> usize {
        match self {
            Self::Odds(plot) => draw::column_at(plot, &layout.columns, x, size.width),
            Self::Sweep(sweep) => sweep.index_at(x, y, size),
        }
    }

    pub(super) fn read_out(&self, layout: &Layout, index: usize) -> String {
        match self {
            Self::Odds(plot) => plot.read_out(&layout.columns, index),
            Self::Sweep(sweep) => sweep.read_out(index),
        }
    }

    pub(super) fn draw(&self, canvas: &Canvas, sheet: &Sheet) -> Option<()> {
        match self {
            Self::Odds(plot) => {
                draw::draw(canvas, plot, &draw::columns_for(plot, sheet.size.width), sheet)
            }
            Self::Sweep(sweep) => sweep.draw(canvas, sheet),
        }
    }
}

/// Downloads it as a picture that can stand alone.
pub fn download_png(picture: &Picture) {
    let Some(canvas) = Canvas::off_the_page() else { return };
    let (name, legend) = match picture {
        Picture::Odds(plot) => {
            ("astragal-odds.png", draw::LEGEND_ROW * draw::legend_rows(plot) as f64)
        }
        Picture::Sweep(sweep) => ("astragal-sweep.png", sweep.legend_height()),
    };
    let size = Size { width: 800.0, height: picture.height().unwrap_or(400) as f64 + legend };
    if picture.draw(&canvas, &Sheet { size, scale: 2.0, cursor: None, legend: true }).is_some() {
        canvas.download_png(name);
    }
}
