//! Distinct sites on a board, each with its seat.
//!
//! Cells and score are worked out when first asked for, from the last cells that were, so a replay
//! pays for neither and a move pays only for its neighbours.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use partita_core::text::{counted, excerpt, short};
use partita_core::{Culprit, Error, ErrorKind, Result, Rule};
use partita_geometry::number::{format, to_f64};
use partita_geometry::plane::PrecisePoint;
use partita_geometry::voronoi::planar::Diagram;
use partita_geometry::voronoi::{Partition, Space};
use partita_geometry::{Rational, geodesic};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::geodesic::Geodesic;
use super::{Score, Setting};

#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    pub at: Vec<Rational>,
    pub seat: usize,
}

#[derive(Clone, Debug)]
pub struct Position {
    setting: Arc<Setting>,
    sites: Vec<Arc<Site>>,
    /// The coordinates of all sites in floats, measured from the low corner.
    rough: Vec<f64>,
    /// Whether the rules' `points` were given, rather than filled in for a bare position.
    pub(super) counted: bool,
    earlier: Partition<Rational>,
    cells: OnceLock<Partition<Rational>>,
    score: OnceLock<Score>,
}

impl Position {
    pub fn empty(setting: Arc<Setting>) -> Self {
        let (earlier, cells, score) =
            (Partition::new(Arc::clone(&setting.frame)), OnceLock::new(), OnceLock::new());
        Self { setting, sites: Vec::new(), rough: Vec::new(), counted: true, earlier, cells, score }
    }

    /// Sites as they stand, a list for each seat. They must be distinct and on the board, but
    /// `min_distance` binds only the points that are added later.
    pub fn new(setting: Arc<Setting>, seats: Vec<Vec<Vec<Rational>>>) -> Result<Self> {
        setting.check_size(seats.iter().map(Vec::len).sum(), true)?;
        let mut position = Self::empty(setting);
        let mut seen = FxHashMap::default();
        for (seat, points) in seats.into_iter().enumerate() {
            for (index, point) in points.into_iter().enumerate() {
                let named = |error: Error| error.within(format_args!("sites[{seat}][{index}]"));
                position.check_on_board(&point).map_err(named)?;
                if let Some((seat, index)) = seen.insert(position.space().local(&point), (seat, index)) {
                    let message = format!("{} is occupied by sites[{seat}][{index}]", shown(&point));
                    return Err(named(Error::wrong(ErrorKind::Occupied, message)));
                }
                position.push(point, seat);
            }
        }
        Ok(position)
    }

    pub fn setting(&self) -> &Arc<Setting> {
        &self.setting
    }

    pub fn space(&self) -> &Space {
        &self.setting.space
    }

    /// In the order of their placing.
    pub fn sites(&self) -> &[Arc<Site>] {
        &self.sites
    }

    /// The sites in floats, measured from the low corner of the board.
    pub fn rough_sites(&self) -> impl Iterator<Item = &[f64]> {
        self.rough.chunks(self.space().dimension())
    }

    pub fn points_of(&self, seat: usize) -> impl Iterator<Item = &Vec<Rational>> {
        self.sites.iter().filter(move |site| site.seat == seat).map(|site| &site.at)
    }

    /// How many more points the rules allow a seat, if they say.
    pub fn points_left(&self, seat: usize) -> Option<usize> {
        self.counted.then(|| self.setting.rules.points[seat].saturating_sub(self.points_of(seat).count()))
    }

    fn check_on_board(&self, point: &[Rational]) -> Result<()> {
        let dimension = self.space().dimension();
        if point.len() != dimension {
            let message = format!(
                "a point of this board has {}, not {}",
                counted(dimension, "coordinate"),
                point.len()
            );
            return Err(Error::unusable(ErrorKind::Dimension, message));
        }
        if self.space().contains(point) {
            return Ok(());
        }
        let reach = match self.space() {
            Space::Polygon(_) => ": it is outside the polygon or in a hole".into(),
            space => format!(", which runs from the origin to {}", shown(space.size())),
        };
        Err(Error::wrong(ErrorKind::OffBoard, format!("{} is off the board{reach}", shown(point))))
    }

    /// Whether a new point may go here.
    pub fn check(&self, point: &[Rational]) -> Result<()> {
        self.check_on_board(point).map_err(|error| error.blaming([Culprit::Point(self.sites.len())]))?;
        let (frame, least) = (&self.setting.frame, &self.setting.rules.min_distance);
        let local = self.space().local(point);
        let rough = local.iter().map(to_f64).collect_vec();
        let within = to_f64(least) * (1.0 + 1e-12) + 1e-12 * frame.size.iter().map(to_f64).sum::<f64>();
        let near = self.rough_sites().positions(|site| self.earlier.distance(site, &rough) <= within);
        let apart = |site: usize| {
            frame.norm.squared(&frame.offset(&local, &self.space().local(&self.sites[site].at)))
        };
        let close = near
            .map(|site| (apart(site), site))
            .filter(|(squared, _)| squared.is_zero() || *squared < least.sqr());
        let close = close.sorted().collect_vec();
        let error = match close.first() {
            None => return Ok(()),
            Some((squared, _)) if squared.is_zero() => {
                Error::wrong(ErrorKind::Occupied, format!("{} is occupied", shown(point)))
            }
            Some((squared, site)) => {
                let (apart, other) = (short(to_f64(squared).sqrt(), 4), shown(&self.sites[*site].at));
                let message = format!(
                    "{} is only {apart} from {other}, and {} is {least}",
                    shown(point),
                    Rule::MinDistance
                );
                Error::wrong(ErrorKind::TooClose, message)
            }
        };
        Err(error.blaming(close.iter().map(|(_, site)| *site).chain([self.sites.len()]).map(Culprit::Point)))
    }

    /// Adds a point for a seat, whoever's turn it is. An illegal one leaves the position as it was.
    pub fn place(&mut self, point: Vec<Rational>, seat: usize) -> Result<()> {
        self.check(&point)?;
        self.push(point, seat);
        Ok(())
    }

    /// The position with more points for a seat.
    pub fn with(&self, points: &[Vec<Rational>], seat: usize) -> Result<Self> {
        let mut next = self.clone();
        points.iter().try_for_each(|point| next.place(point.clone(), seat))?;
        Ok(next)
    }

    fn push(&mut self, at: Vec<Rational>, seat: usize) {
        if let Some(cells) = self.cells.take() {
            self.earlier = cells;
        }
        self.score.take();
        self.rough.extend(self.space().local(&at).iter().map(to_f64));
        self.sites.push(Arc::new(Site { at, seat }));
    }

    /// The exact cells, measured from the low corner. Under the geodesic metric they are Euclidean.
    pub fn cells(&self) -> &Partition<Rational> {
        // The work is done outside the lock, as a thread that waits in a pool may be asked for it again.
        if let Some(cells) = self.cells.get() {
            return cells;
        }
        let cells = self
            .earlier
            .with(self.sites[self.earlier.len()..].iter().map(|site| self.space().local(&site.at)));
        self.cells.get_or_init(|| cells)
    }

    /// The Euclidean cells in floats, on a rectangle or polygon, measured from the low corner.
    pub fn diagram(&self) -> Option<Diagram> {
        let outline = Arc::new(self.space().outline()?);
        let places: Vec<PrecisePoint> =
            self.sites.par_iter().map(|site| PrecisePoint::of(&self.space().local(&site.at))).collect();
        Some(Diagram::of_places(&places, outline))
    }

    /// The diagram of the sites under the setting's geodesic metric, in the frame of [`Geodesic::board`].
    pub fn geodesic_diagram(&self, metric: &Geodesic) -> Result<geodesic::Diagram> {
        let sites = self.sites.iter().map(|site| [site.at[0].clone(), site.at[1].clone()]);
        Ok(metric.board().diagram(&sites.collect_vec())?)
    }

    /// The seat that has all of some sites, if there is one.
    pub fn holder(&self, sites: &[usize]) -> Option<usize> {
        sites.iter().map(|&site| self.sites[site].seat).all_equal_value().ok()
    }

    /// Whether there are too many sites for exact cells.
    pub fn is_bulk(&self) -> bool {
        self.sites.len() > self.setting.max_sites()
    }

    pub fn score(&self) -> &Score {
        if let Some(score) = self.score.get() {
            return score;
        }
        let score = self.measure();
        self.score.get_or_init(|| score)
    }

    fn measure(&self) -> Score {
        let (seats, seat) = (self.setting.seats(), |site: usize| self.sites[site].seat);
        if let Some(geodesic) = self.setting.geodesic.as_ref().filter(|_| !self.sites.is_empty()) {
            return self.geodesic_score(geodesic);
        }
        if let Some(diagram) = self.is_bulk().then(|| self.diagram()).flatten() {
            return Score::of_diagram(&diagram, seats, seat);
        }
        let areas = self.cells().totals(seats, seat);
        let neutral = areas.iter().fold(self.space().measure(), |rest, area| rest - area);
        Score { areas, neutral, error_bound: None }
    }

    fn geodesic_score(&self, metric: &Geodesic) -> Score {
        let (mut areas, whole) = (vec![0.0; self.setting.seats()], to_f64(&self.space().measure()));
        // Past the limit on work nothing is known, and the bound says so.
        let Ok(diagram) = self.geodesic_diagram(metric) else {
            return Score::approximate(&areas, whole, whole);
        };
        let (unit, mut neutral) = (metric.area_unit(), 0.0);
        for zone in diagram.zones() {
            *self.holder(&zone.sites).map_or(&mut neutral, |seat| &mut areas[seat]) += zone.area * unit;
        }
        Score::approximate(&areas, neutral, diagram.error_bound() * unit)
    }
}

/// A point as a message quotes it.
fn shown(point: &[Rational]) -> String {
    format!("({})", point.iter().map(|x| excerpt(&format(x))).join(", "))
}
