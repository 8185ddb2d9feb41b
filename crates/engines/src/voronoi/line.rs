//! The segment and the circle, solved exactly.
//!
//! Points in different gaps between sites do not affect each other. Between two rivals one point gains
//! half the gap wherever it stands, and a second nearly all the rest. With a rival at one end only, one
//! point goes as close to it as it may. Later points in a gap gain less, so greedy choice is best.

use itertools::Itertools;
use partita_core::Result;
use partita_games::voronoi::Position;
use partita_geometry::Rational;
use partita_geometry::number::{from_f64, magnitude, power_of_ten, ratio, to_f64};

use super::point::{Best, Point, exact_gain};

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    Wall,
    Own,
    Rival,
}

/// A stretch with no site inside. On a circle it may run past the end.
#[derive(Clone, Debug)]
pub struct Gap {
    pub from: Rational,
    pub length: Rational,
    ends: [End; 2],
}

/// The gaps of a position that has a site, as a seat sees them.
pub fn gaps(position: &Position, seat: usize) -> Vec<Gap> {
    let (space, end) = (position.space(), |owner: usize| if owner == seat { End::Own } else { End::Rival });
    let sites = position.sites().iter().map(|site| (space.local(&site.at).remove(0), end(site.seat)));
    let mut stops = sites.sorted_by(|a, b| a.0.cmp(&b.0)).collect_vec();
    match stops.first().filter(|_| space.wraps()) {
        Some((first, end)) => stops.push((first + &space.size()[0], *end)),
        None => {
            stops = [vec![(Rational::ZERO, End::Wall)], stops, vec![(space.size()[0].clone(), End::Wall)]]
                .concat()
        }
    }
    let gap = |pair: &[(Rational, End)]| Gap {
        from: pair[0].0.clone(),
        length: &pair[1].0 - &pair[0].0,
        ends: [pair[0].1, pair[1].1],
    };
    stops.windows(2).map(gap).filter(|gap| !gap.length.is_zero()).collect()
}

impl Gap {
    pub(crate) fn is_between_rivals(&self) -> bool {
        self.ends == [End::Rival; 2]
    }

    pub fn middle(&self) -> Rational {
        &self.from + &self.length * ratio(1, 2)
    }

    /// The first and last legal points, where points keep `apart` from sites.
    fn room(&self, apart: &Rational) -> Option<[Rational; 2]> {
        let [before, after] =
            self.ends.map(|end| if end == End::Wall { Rational::ZERO } else { apart.clone() });
        (&before + &after <= self.length).then(|| [&self.from + before, &self.from + &self.length - after])
    }

    /// What the first and the second point here gain, as far as they gain anything.
    fn gains(&self, apart: &Rational) -> Vec<Rational> {
        let (half, half_apart) = (&self.length * ratio(1, 2), apart * ratio(1, 2));
        match self.ends {
            _ if self.room(apart).is_none() || !self.ends.contains(&End::Rival) => Vec::new(),
            [End::Rival, End::Rival] if apart * ratio(3, 1) <= self.length => {
                vec![half.clone(), half - apart]
            }
            [End::Rival, End::Rival] => vec![half],
            ends if ends.contains(&End::Wall) => vec![&self.length - half_apart],
            _ => vec![half - half_apart],
        }
    }

    /// Where `count` points go to gain that. `tight` leaves the most room for others.
    fn points(&self, count: usize, apart: &Rational, tight: bool) -> Vec<Rational> {
        match (self.room(apart), count) {
            (None, _) => Vec::new(),
            (Some(_), 1) if self.is_between_rivals() && !tight => vec![self.middle()],
            (Some(room), _) => room
                .into_iter()
                .zip(self.ends)
                .filter(|(_, end)| *end == End::Rival)
                .map(|(x, _)| x)
                .take(count)
                .collect(),
        }
    }
}

/// A float that is not below a number.
pub fn above(value: &Rational) -> f64 {
    let near = to_f64(value);
    if from_f64(near).is_some_and(|near| near >= *value) { near } else { near.next_up() }
}

/// The gains of the best `count` points in the limit of no hair, each with its gap.
fn choose(position: &Position, gaps: &[Gap], count: usize) -> Vec<(Rational, usize)> {
    let apart = &position.setting().rules.min_distance;
    let offers = gaps
        .iter()
        .enumerate()
        .flat_map(|(index, gap)| gap.gains(apart).into_iter().map(move |gain| (gain, index)));
    offers.sorted_by(|a, b| b.0.cmp(&a.0)).take(count).collect()
}

/// How far points keep from sites: `min_distance`, or else a power of ten that costs at most the share
/// `loss` of any chosen gain, and leaves a win a win.
fn standoff(position: &Position, seat: usize, chosen: &[(Rational, usize)], loss: f64) -> Rational {
    let setting = position.setting();
    if !setting.rules.min_distance.is_zero() {
        return setting.rules.min_distance.0.clone();
    }
    let level = (setting.space.measure() - &*setting.rules.handicap[seat]
        + &*setting.rules.handicap[usize::from(seat == 0)])
        / ratio(2, 1);
    let needed = setting.target().filter(|_| seat == 1).unwrap_or(level);
    let spare = chosen.iter().fold(&position.score().areas[seat] - needed, |sum, (gain, _)| sum + gain);
    let by_win = (spare > Rational::ZERO).then(|| spare / Rational::from(chosen.len() + 1));
    let by_loss = chosen.last().map(|(gain, _)| gain * partita_geometry::number::exactly(loss));
    power_of_ten(by_win.into_iter().chain(by_loss).min().map_or(0, |most| magnitude(&most)))
}

/// The best `count` points for a seat, in a position that has a site.
pub fn reply(position: &Position, seat: usize, count: usize, loss: f64) -> Vec<Point> {
    let gaps = gaps(position, seat);
    let chosen = choose(position, &gaps, count);
    let (apart, is_zoned) =
        (standoff(position, seat, &chosen, loss), !position.setting().rules.min_distance.is_zero());
    let counts = chosen.iter().map(|&(_, gap)| gap).sorted().dedup_with_count();
    let xs = counts.flat_map(|(here, gap)| gaps[gap].points(here, &apart, is_zoned && chosen.len() < count));
    let mut points = xs.map(|x| position.space().global(&[x])).collect_vec();
    if let (Ok(next), true) = (position.with(&points, seat), is_zoned) {
        // Points that can gain nothing are packed from the start of each gap.
        let rooms = self::gaps(&next, seat).into_iter().filter_map(|gap| gap.room(&apart));
        let row = |[first, last]: [Rational; 2]| {
            std::iter::successors(Some(first), |x| Some(x + &apart)).take_while(move |x| *x <= last)
        };
        points.extend(rooms.flat_map(row).take(count - points.len()).map(|x| position.space().global(&[x])));
    }
    points
}

/// The best point for a seat, in a position that has room and a site.
pub fn best(position: &Position, seat: usize, gap: f64) -> Result<Best> {
    let gaps = gaps(position, seat);
    let most = choose(position, &gaps, 1).pop();
    let at = reply(position, seat, 1, 0.01 * gap.min(0.01))
        .pop()
        .map_or_else(|| position.random_point(&mut partita_core::seeded(0, 0)), Ok)?;
    let gain = exact_gain(position, &at, seat).expect("the point was chosen to be legal");
    let beside = most.as_ref().filter(|(most, _)| *most > gain).map(|(_, index)| {
        let gap = &gaps[*index];
        position.space().global(&[if gap.ends[0] == End::Rival {
            gap.from.clone()
        } else {
            &gap.from + &gap.length
        }])
    });
    Ok(Best {
        at,
        area: to_f64(&gain),
        bound: Some(most.map_or(0.0, |(most, _)| above(&most))),
        gap,
        beside,
        stopped: false,
    })
}
