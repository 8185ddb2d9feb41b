//! A report for a person.

use std::path::Path;

use itertools::Itertools;
use partita_arena::{Report, Standing, Tournament, Verdict};
use partita_core::text::counted;
use unicode_width::UnicodeWidthStr;

pub fn text(report: &Report, out: Option<&Path>) -> String {
    let early = if report.finished { "" } else { ", stopped early" };
    let seats = report.seat_scores.iter().map(|&score| percent(score)).join(", ");
    let mut lines = vec![
        format!("{}{early}; {} drawn. Score by seat: {seats}.", counted(report.games, "game"), report.draws),
        String::new(),
    ];
    lines.extend(table(report));
    if let [first, second] = &report.players[..] {
        lines.push(format!(
            "\n{} is {:+.0} ± {:.0} Elo against {} (95%).",
            first.name, report.elo, report.elo_error, second.name
        ));
    }
    if let Some(test) = &report.sprt {
        let verdict = match test.accepted {
            Some(Verdict::H0) => format!("H0 accepted, {:+} Elo rather than {:+}", test.elo.0, test.elo.1),
            Some(Verdict::H1) => format!("H1 accepted, {:+} Elo rather than {:+}", test.elo.1, test.elo.0),
            None => "undecided".into(),
        };
        lines.push(format!("SPRT: {verdict} (LLR {:.2}, bounds ±{:.2}).", test.llr, test.bound));
    }
    for habit in &report.fouls {
        let (name, games) = (&report.players[habit.player].name, counted(habit.count, "game"));
        lines.push(format!("\n{name} forfeited {games}. In game {} it {}", habit.game, habit.foul));
    }
    if let Some(out) = out.filter(|_| report.games > 0) {
        lines.push(format!("\nThe records are {} and on.", Tournament::record_path(out, 1).display()));
    }
    lines.join("\n")
}

fn table(report: &Report) -> Vec<String> {
    // Between two players the sentence under the table says it better.
    let rated = report.players.len() > 2;
    let row = |(player, standing): (usize, &Standing)| {
        [
            standing.name.clone(),
            standing.games.to_string(),
            report.wins[player].to_string(),
            report.forfeits[player].to_string(),
            percent(standing.score),
            standing.seat_scores.iter().map(|&score| format!("{:>6}", percent(score))).join(" "),
            format!("{:+.0} ± {:>3.0}", standing.elo, standing.elo_error),
        ]
    };
    let heads = ["Player", "Games", "Wins", "Forfeits", "Score", "By seat", "Elo (95%)"].map(String::from);
    let rows = std::iter::once(heads).chain(report.ranked().map(row)).collect_vec();
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths = (0..6 + usize::from(rated)).map(width).collect_vec();
    let cell = |(column, (text, &width)): (usize, (&String, &usize))| match column {
        0 => format!("{text}{}", " ".repeat(width - text.width())),
        _ => format!("{text:>width$}"),
    };
    rows.iter().map(|row| row.iter().zip(&widths).enumerate().map(cell).join("  ")).collect()
}

fn percent(share: Option<f64>) -> String {
    share.map_or("-".into(), |share| format!("{:.1}%", 100.0 * share))
}
