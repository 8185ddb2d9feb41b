//! Moves by chance: anywhere near the pieces, or a tiny shift of a given one.

use partita_core::{Error, ErrorKind, Result, Rng, Rule};
use partita_geometry::number::{ratio, rounded};
use partita_geometry::{Hyperplane, Rational, Scalar};
use rand::RngExt;

use super::{Move, Regions};

/// A number from −1 to 1.
fn spread(rng: &mut Rng) -> Rational {
    ratio(rng.random_range(-1_000_000..=1_000_000), 1_000_000)
}

/// A cube round the played points, or round the origin while there are too few to span one.
pub struct Surroundings {
    pub centre: Vec<Rational>,
    pub reach: Rational,
}

impl Surroundings {
    pub fn of(game: &Regions) -> Self {
        let extent = |axis: usize| {
            let along = || game.points().iter().map(|point| &point.at.exact()[axis]);
            let [low, high] = [along().min(), along().max()].map(|end| end.cloned().unwrap_or_default());
            ((&low + &high) / ratio(2, 1), (high - low) / ratio(2, 1))
        };
        let (centre, reaches): (Vec<_>, Vec<_>) = (0..game.rules().dimension).map(extent).unzip();
        let reach = reaches.into_iter().max().unwrap_or_default();
        // A few points span less than the space they were drawn from, so allow for that.
        let reach = match game.points().len() as i64 {
            0 | 1 => Rational::ONE,
            count => reach * ratio(count + 2, count),
        };
        Self { centre, reach: reach.max(&*game.rules().min_gap * ratio(16, 1)) }
    }

    /// A point of the cube on a decimal grid with about `steps` steps to its reach.
    pub fn sample(&self, steps: i64, rng: &mut Rng) -> Vec<Rational> {
        let step = &self.reach / ratio(steps, 1);
        self.centre.iter().map(|middle| rounded(&(middle + &self.reach * spread(rng)), &step)).collect()
    }
}

pub(super) fn random_move(game: &Regions, rng: &mut Rng) -> Result<Move> {
    let mut around = Surroundings::of(game);
    let boundary = rng.random_bool(0.5) && game.boundaries().len() < game.rules().boundary_limit();
    for attempt in 1..=200 {
        // A crowded board needs a finer grid, or under `min_gap` more room.
        let steps = 500 * attempt * attempt;
        if attempt % 4 == 0 {
            around.reach *= ratio(3, 2);
        }
        let at = around.sample(steps, rng);
        let play = if boundary {
            let normal = at.iter().map(|_| rounded(&spread(rng), &ratio(1, steps))).collect();
            Hyperplane::through(&at, normal).map_or(Move::Point(at), Move::Boundary)
        } else {
            Move::Point(at)
        };
        match game.check(&play) {
            Ok(()) => return Ok(play),
            Err(error) if error.kind == ErrorKind::Limit => return Ok(Move::Pass),
            Err(_) => {}
        }
    }
    Err(Error::impossible(format!(
        "no legal move was found near the pieces; {} may be too large",
        Rule::MinGap
    )))
}

pub(super) fn jiggle(game: &Regions, play: &Move, radius: &Rational, rng: &mut Rng) -> Option<Move> {
    use dashu_base::Abs;
    let d = ratio(game.rules().dimension as i64, 1);
    let mut shift = |size: &Rational| rounded(&(size * spread(rng)), &(size / ratio(100, 1)));
    match play {
        Move::Point(at) => {
            Some(Move::Point(at.iter().map(|x| x + shift(&(radius / &d / ratio(2, 1)))).collect()))
        }
        Move::Boundary(boundary) => {
            // Tilt it about the middle of the pieces, so little that none of them sees it move far.
            let Surroundings { centre, reach } = Surroundings::of(game);
            let slide = boundary.normal().iter().map(|a| a.clone().abs()).max()? * radius / ratio(4, 1);
            let tilt = &slide / (reach.max(radius * ratio(2000, 1)) * d);
            let tilts: Vec<Rational> = centre.iter().map(|_| shift(&tilt)).collect();
            let offset =
                rounded(&(Rational::dot(&tilts, &centre) + shift(&slide)), &(&slide / ratio(100, 1)));
            let row =
                boundary.row().iter().zip(tilts.into_iter().chain([offset])).map(|(a, change)| a + change);
            Hyperplane::new(row.collect()).ok().map(Move::Boundary)
        }
        Move::Pass => None,
    }
}
