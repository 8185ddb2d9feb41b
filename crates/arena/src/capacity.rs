//! How many games can be played, and how many bots kept running, within the limit on open files.

use partita_core::{Error, Result};

/// The most bots that a table keeps running between their games.
const MAX_IDLE: usize = 16;
/// A bot's three pipes.
const OF_BOT: usize = 3;
/// For each table: what starting a bot takes for a moment, and the pipes of bots that were just ended.
const OF_TABLE: usize = 12;
/// For the results, the records, and whatever else the program opens meanwhile.
const SPARE: usize = 16;

#[derive(Debug, PartialEq)]
pub struct Capacity {
    /// Games at once.
    pub tables: usize,
    /// Running bots at each.
    pub bots: usize,
}

impl Capacity {
    /// For up to `tables` games of `seats` seats, among players of whom `bots` are programs. It raises the
    /// limit on open files if that is needed and allowed.
    pub fn of_this_process(tables: usize, seats: usize, bots: usize) -> Result<Self> {
        let wanted = Self { tables, bots: bots.min(seats + MAX_IDLE) };
        if wanted.tables == 0 || wanted.bots == 0 {
            return Ok(wanted);
        }
        let taken = std::fs::read_dir("/dev/fd").map_or(0, Iterator::count) + SPARE;
        let needed = taken + tables * (OF_TABLE + OF_BOT * wanted.bots);
        let limit = rlimit::increase_nofile_limit(needed as u64);
        let limit =
            limit.map_err(|error| Error::io(format!("cannot raise the limit on open files: {error}")))?;
        let free = usize::try_from(limit).unwrap_or(usize::MAX).saturating_sub(taken);
        wanted.within(free, seats.min(bots)).ok_or_else(|| {
            Error::limit(format!(
                "a limit of {limit} open files is too low for one game; raise it with `ulimit -n`"
            ))
        })
    }

    /// Idle bots are given up first, and then tables. One game needs `playing` bots.
    fn within(self, free: usize, playing: usize) -> Option<Self> {
        let tables = self.tables.min(free / (OF_TABLE + OF_BOT * playing));
        let each = free.checked_div(tables)?;
        Some(Self { tables, bots: self.bots.min((each - OF_TABLE) / OF_BOT) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn idle_bots_give_way_before_tables() {
        let within =
            |free| Capacity { tables: 64, bots: 18 }.within(free, 2).map(|fit| (fit.tables, fit.bots));
        assert_eq!([9999, 2000, 230, 17].map(within), [Some((64, 18)), Some((64, 6)), Some((12, 2)), None]);
    }
}
