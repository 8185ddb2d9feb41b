//! Checking a census: its witnesses exactly, and its histogram by a recount where that is quick.
//!
//! The recount takes another road than the census. It lists signotopes, which give each triple of lines
//! a sign so that the four triples of any four lines, in lexicographic order, change sign at most once.
//!
//! Signotopes and wiring diagrams correspond one to one (Felsner and Weil, "Sweeps, arrangements and
//! signotopes", 2001). The recount backtracks through all of them: 1,232,944 for eight lines.

use std::collections::BTreeMap;

use itertools::Itertools;
use partita_core::{Budget, Meter, Result, Termination};
use partita_games::give_take::Board;

use crate::finding::{Finding, false_certificate, require};
use crate::give_take::census::{Census, Witness, minimum};

/// The most lines whose diagrams are recounted.
const RECOUNTED: usize = 8;
/// The published numbers of wiring diagrams from one line on (OEIS A006245).
const DIAGRAMS: [u64; 12] = [
    1,
    1,
    2,
    8,
    62,
    908,
    24_698,
    1_232_944,
    112_018_190,
    18_410_581_880,
    5_449_192_389_984,
    2_894_710_651_370_536,
];

pub fn check(census: &Census, budget: &Budget) -> Result<Finding> {
    let (lines, [low, high]) = (census.lines, [&census.witnesses.min, &census.witnesses.max]);
    witness(low, lines).map_err(|error| error.within("the witness of `min`"))?;
    witness(high, lines).map_err(|error| error.within("the witness of `max`"))?;
    require(census.min == minimum(lines), || format!("the least f of {lines} lines is {}", minimum(lines)))?;
    let proved = (census.min == low.f, census.max == Some(high.f));
    require(proved == (census.proved.min, census.proved.max), || {
        "`proved` does not agree with the witnesses".into()
    })?;
    let reached =
        format!("{lines} straight lines in general position reach f = {} and f = {}", low.f, high.f);
    // The witnesses show that `max` is at least theirs. That nothing is higher takes a recount, and so does
    // a `proved` that rests on it.
    let mut checked = vec!["lines", "min", "witnesses", "diagrams"];
    checked.extend((!census.proved.max).then_some("proved"));
    let Some(histogram) = &census.histogram else {
        let claims = census.max.or(census.diagrams).or(census.at_least);
        require(claims.is_none(), || "a count is claimed without a histogram".into())?;
        return Ok(Finding { proves: format!("{reached}."), checked });
    };
    let at_least = census.at_least.unwrap_or(0);
    require(histogram.iter().all(|(&f, &count)| f >= at_least.max(census.min) && count > 0), || {
        "the histogram has an entry that is empty or too low".into()
    })?;
    let total = histogram.values().try_fold(0u64, |sum, &count| sum.checked_add(count));
    require(total.is_some() && census.diagrams == total.filter(|_| census.at_least.is_none()), || {
        "the histogram does not add up to `diagrams`".into()
    })?;
    require(census.diagrams.is_none_or(|diagrams| DIAGRAMS.get(lines - 1) == Some(&diagrams)), || {
        format!("`diagrams` is not the number of wiring diagrams of {lines} lines")
    })?;
    require(histogram.keys().next_back() == census.max.as_ref(), || {
        "`max` is not the end of the histogram".into()
    })?;
    require(
        [low, high].iter().all(|witness| witness.f < at_least || histogram.contains_key(&witness.f)),
        || "a witness is not in the histogram".into(),
    )?;
    let Some(mut recounted) = (lines <= RECOUNTED).then(|| recount(lines, budget)).flatten() else {
        let total = if census.diagrams.is_some() { "has the published total, but " } else { "" };
        let why = if lines > RECOUNTED { "is too large to recount" } else { "was not recounted in time" };
        return Ok(Finding { proves: format!("{reached}. The histogram {total}{why}."), checked });
    };
    require(*histogram == recounted.split_off(&at_least), || {
        "a recount of the diagrams gives another histogram".into()
    })?;
    checked.extend(["at_least", "max", "histogram", "proved"]);
    Ok(Finding {
        proves: format!("{reached}, and a recount of all diagrams confirms the histogram."),
        checked,
    })
}

fn witness(witness: &Witness, lines: usize) -> Result<()> {
    let board = Board::new(witness.hyperplanes.clone()).map_err(|error| false_certificate(error.message))?;
    require(board.lines() == lines && board.arrangement().dimension() == 2, || {
        format!("it is not {lines} lines in the plane")
    })?;
    require(board.cells().len() == 1 + lines * (lines + 1) / 2, || "it is not in general position".into())?;
    require(board.threshold() as u64 == witness.f, || {
        format!("it has f = {}, not {}", board.threshold(), witness.f)
    })
}

fn recount(lines: usize, budget: &Budget) -> Option<BTreeMap<u64, u64>> {
    let triples: Vec<[usize; 3]> = (0..lines).array_combinations().collect();
    let mut recount =
        Recount { lines, signs: Default::default(), above: vec![0; lines], histogram: BTreeMap::new() };
    recount.extend(&triples, &mut Meter::new(budget, u64::MAX)).ok().map(|()| recount.histogram)
}

struct Recount {
    lines: usize,
    signs: [[[bool; RECOUNTED]; RECOUNTED]; RECOUNTED],
    /// For each line, the crossings above it so far.
    above: Vec<usize>,
    histogram: BTreeMap<u64, u64>,
}

impl Recount {
    fn extend(&mut self, triples: &[[usize; 3]], meter: &mut Meter) -> std::result::Result<(), Termination> {
        let Some((&[j, k, l], rest)) = triples.split_first() else {
            let cells = 1 + self.lines * (self.lines + 1) / 2;
            let ranks = self.above.iter().map(|above| (self.lines + above).min(cells - self.lines - above));
            *self.histogram.entry((cells + ranks.sum::<usize>()) as u64).or_default() += 1;
            return meter.spend(500);
        };
        for sign in [false, true] {
            self.signs[j][k][l] = sign;
            // This triple is the fourth of the lines i < j < k < l, and the third of j < i < k < l.
            let s = &self.signs;
            let changes = |signs: &[bool]| signs.windows(2).filter(|pair| pair[0] != pair[1]).count();
            let fits = (0..j).all(|i| changes(&[s[i][j][k], s[i][j][l], s[i][k][l], sign]) <= 1)
                && (j + 1..k).all(|i| changes(&[s[j][i][k], s[j][i][l], sign]) <= 1);
            if fits {
                let raised: &[usize] = if sign { &[j, l] } else { &[k] };
                raised.iter().for_each(|&line| self.above[line] += 1);
                self.extend(rest, meter)?;
                raised.iter().for_each(|&line| self.above[line] -= 1);
            }
        }
        Ok(())
    }
}
