//! The responses of the `voronoi` commands, for a person.

use itertools::Itertools;
use partita_core::text::{counted, listed, short};
use partita_engines::Shard;
use partita_engines::sat::{Answer, Reduction};
use partita_engines::voronoi::{Best, Opening, ProvedReply, Reply, Value, Verdict, Winner};
use partita_games::voronoi::{Position, Score, seat_name};
use partita_geometry::number::{format, ratio, to_f64};
use partita_geometry::{Number, Rational};

/// A person is shown at most this many points.
const LISTED: usize = 12;

const STOPPED: &str = "The search was stopped early; this is the best so far.";

fn shown(point: &[Rational]) -> String {
    format!("({})", point.iter().map(format).join(", "))
}

/// Points, one to a line.
fn listing(points: &[Vec<Number>]) -> String {
    let lines = points.iter().take(LISTED).map(|point| format!("  ({})", point.iter().join(", ")));
    let rest = (points.len() > LISTED)
        .then(|| format!("  and {} more; --json lists them all", points.len() - LISTED));
    lines.chain(rest).join("\n")
}

/// A share of the board. Near a half it is told by its difference, which rounding would hide.
fn percent(area: &Rational, position: &Position) -> String {
    let share = area / position.space().measure();
    match 100.0 * to_f64(&(&share - ratio(1, 2))) {
        over if over == 0.0 || over.abs() >= 1e-3 => format!("{}%", short(100.0 * to_f64(&share), 6)),
        over => format!("50% {} {}%", if over > 0.0 { '+' } else { '−' }, short(over.abs(), 2)),
    }
}

pub fn best(best: &Best, position: &Position) -> String {
    let share = short(100.0 * best.area / to_f64(&position.space().measure()), 6);
    let found = format!(
        "A point at {} gains {}, which is {share}% of the board.",
        shown(&best.at),
        short(best.area, 10)
    );
    let bound = match best.bound {
        // The factor keeps the printed digits above the bound.
        Some(bound) if bound > best.area => {
            format!("No point gains more than {}.", short(bound * (1.0 + 5e-10), 10))
        }
        Some(_) => "No point gains more.".into(),
        None => "This is the best found: there is no proof for this board and metric.".into(),
    };
    let beside = best
        .beside
        .as_ref()
        .map(|site| format!("The best is only approached, ever closer to the site at {}.", shown(site)));
    let open = match best.bound {
        Some(_) if !best.is_proved() => Some("The gap is still open, so this is only the best found.".into()),
        None if best.stopped => Some(STOPPED.into()),
        _ => None,
    };
    [found, bound].into_iter().chain(beside).chain(open).join("\n")
}

pub fn reply(reply: &Reply) -> String {
    let (share, points) =
        (percent(&reply.after.score().areas[1], &reply.after), counted(reply.points.len(), "point"));
    let outcome = if reply.wins { "wins" } else { "does not win" };
    let head = format!("Barney {outcome}: he holds {share} of the board after {points}:");
    [head, listing(&reply.points)].into_iter().chain(reply.stopped.then(|| STOPPED.into())).join("\n")
}

/// A share in percent, with five decimals and rounded one way.
fn rounded_percent(share: f64, round: fn(f64) -> f64) -> String {
    format!("{:.5}%", round(share * 1e7) / 1e5)
}

/// What is left to do for a proof, if anything is.
fn unfinished(shard: Option<Shard>, proved: bool) -> Option<String> {
    match (shard, proved) {
        (Some(shard), _) => Some(format!(
            "That holds only of the cases of shard {shard}. --merge takes the output of --json."
        )),
        (None, false) => Some(
            "The gap is still open. --resume goes on from the certificate in the output of --json.".into(),
        ),
        (None, true) => None,
    }
}

pub fn proved_reply(proved: &ProvedReply) -> String {
    let bound = format!("No reply holds more than {}.", rounded_percent(proved.bound, f64::ceil));
    [reply(&proved.reply), bound].into_iter().chain(unfinished(proved.shard, proved.proved)).join("\n")
}

pub fn value(value: &Value) -> String {
    let (lower, upper) = (rounded_percent(value.lower, f64::floor), rounded_percent(value.upper, f64::ceil));
    let head = format!(
        "With best play Barney holds from {lower} to {upper} of the board.\n\
         He gets the first against any opening. Wilma holds him to the second by playing"
    );
    [head, listing(&value.opening)].into_iter().chain(unfinished(value.shard, value.proved)).join("\n")
}

pub fn opening(opening: &Opening) -> String {
    let after = &opening.reply.after;
    let outcome = match (opening.proved, opening.wins) {
        (true, _) => "Wilma wins against every reply",
        (false, true) => "Wilma wins against the best reply found",
        (false, false) => "Wilma loses",
    };
    let head =
        format!("{outcome}: she keeps {} of the board by playing", percent(&after.score().areas[0], after));
    [head, listing(&opening.points)].into_iter().chain(opening.stopped.then(|| STOPPED.into())).join("\n")
}

pub fn score(score: &Score) -> String {
    let row = |name: String, area: &Rational| {
        let (size, fraction) = (to_f64(area), area.to_string());
        let is_short = score.error_bound.is_none() && fraction.len() <= 30 && fraction.contains('/');
        let exact = if is_short { format!("  exactly {fraction}") } else { String::new() };
        format!("{name:<9} {:<13} {:>8.4}%{exact}", short(size, 10), 100.0 * size / score.total())
    };
    let seats = score.areas.iter().enumerate().map(|(seat, area)| row(seat_name(seat), area));
    let neutral = (score.neutral > score.doubt()).then(|| row("neutral".into(), &score.neutral));
    let bound =
        score.error_bound.map(|bound| format!("Each is within {} of the truth.", short(bound * 1.05, 2)));
    seats.chain(neutral).chain(bound).join("\n")
}

pub fn from_sat(reduction: &Reduction, answer: &Answer) -> String {
    let (position, threshold) = (&answer.position, answer.threshold);
    let board = format!(
        "The board has {} and {}. Wilma has {} and Barney gets {}.\n\
         He can reach the threshold, an area of {threshold}, exactly if the formula is satisfiable.",
        counted(reduction.rooms().count(), "room"),
        counted(position.board.holes.len(), "hole"),
        counted(position.sites[0].len(), "point"),
        answer.points,
    );
    let Some(assigned) = &answer.assignment else {
        return format!(
            "{board}\nAdd --json for the position, which `voronoi score` and `voronoi reply` read."
        );
    };
    let verdict = match &assigned.unsatisfied[..] {
        [] => "every clause is true".into(),
        [clause] => format!("clause {clause} is false"),
        clauses => format!("clauses {} are false", listed(clauses)),
    };
    let outcome = if assigned.wins { "reaches it" } else { "falls short" };
    format!("{board}\nWith this assignment he takes {} and {outcome}: {verdict}.", short(assigned.area, 7))
}

pub fn verdict(verdict: &Verdict) -> String {
    format!("{} wins. {}", if verdict.winner == Winner::Wilma { "Wilma" } else { "Barney" }, verdict.reason)
}
