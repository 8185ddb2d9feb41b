//! Random classes, who join, leave, reload and tap twice, under a teacher who uses every control and on a
//! server that is killed now and then.

use std::collections::HashSet;

use partita_core::{Rng, seeded};
use partita_games::record::Reason;
use rand::RngExt;
use rayon::prelude::*;

use super::events::{Event, RoomAction};
use super::model::{Class, holder, teacher};
use super::state::{ARRIVAL_MS, GONE_MS, POLL_MS};
use crate::table::{Report, Void};

const CLASSES: u64 = 1000;
const PUPILS: usize = 30;
const STEPS: usize = 250;

/// One thing that a pupil does. A refusal is part of the lesson.
fn pupil_acts(class: &mut Class, pupil: usize, rng: &mut Rng) {
    let (name, last_game) = (format!("Pupil {}", rng.random_range(0..PUPILS)), class.pupils[pupil].last_game);
    let choice = rng.random_range(0..20);
    if choice >= 5 && class.pupils[pupil].sockets == 0 {
        class.connect(pupil);
    }
    for _tap in 0..rng.random_range(1..=2) {
        match (choice, last_game) {
            (0..3, _) => class.leave(pupil),
            (3..5, _) => drop(class.queue(pupil, &name).and(class.send(Event::Polled(holder(pupil))))),
            // A reload, whose new socket opens before or after the old one is missed.
            (5, _) => {
                class.connect(pupil);
                class.send(Event::Disconnected(holder(pupil))).unwrap();
            }
            (6, _) => {
                class.leave(pupil);
                class.connect(pupil);
            }
            (7, _) => class.connect(pupil),
            (8, _) => class.act(pupil, RoomAction::LeaveQueue).unwrap(),
            (9, _) => drop(class.act(pupil, RoomAction::Claim)),
            (10..14, Some(game)) => {
                for player in class.players(game) {
                    if class.pupils[player].sockets > 0 && rng.random_bool(0.8) {
                        drop(class.rematch(player, game, rng.random_bool(0.9)));
                    }
                }
            }
            _ => drop(class.queue(pupil, &name)),
        }
    }
}

fn teacher_acts(class: &mut Class, rng: &mut Rng) {
    let member = rng.random_range(0..PUPILS);
    let game = class.tables.get(rng.random_range(0..=class.tables.len())).map(|table| table.id.clone());
    drop(class.teach(match rng.random_range(0..8) {
        0 => RoomAction::Remove { member },
        1 => RoomAction::Readmit { member },
        2 => RoomAction::Rename { member, name: format!("Pupil {}", rng.random_range(0..2 * PUPILS)) },
        3 => RoomAction::Void { game: game.unwrap_or_default() },
        choice => RoomAction::Pause { paused: choice == 4 },
    }));
}

fn step(class: &mut Class, rng: &mut Rng) {
    let pupil = rng.random_range(0..PUPILS);
    match (rng.random_range(0..100), class.playing(pupil)) {
        (0..20, Some(game)) => class.play(game),
        (20..35, Some(game)) if class.tables[game].begun || rng.random_bool(0.2) => {
            let loser = rng.random_range(0..class.room.seats);
            class.end(game, rng.random_bool(0.7).then_some((Reason::Resign, loser)));
        }
        (35..50, _) => class.deliver_mail(),
        (50..55, _) => teacher_acts(class, rng),
        (55..60, _) => {
            let longest = if rng.random_bool(0.1) { 2 * GONE_MS } else { POLL_MS };
            class.wait(rng.random_range(0..longest));
        }
        (60..63, Some(game)) if class.tables[game].begun => {
            class.leave(class.players(game)[0]);
            class.wait(rng.random_range(0..2 * GONE_MS));
            drop(class.act(pupil, RoomAction::Claim));
        }
        _ => pupil_acts(class, pupil, rng),
    }
}

fn result(table: &Report, seat: usize) -> &'static str {
    match (table.void, table.over, table.winners.contains(&seat)) {
        (Some(_), ..) => "void",
        (None, false, _) => "playing",
        (None, true, true) if table.winners.len() == 1 => "win",
        (None, true, true) => "draw",
        (None, true, false) => "loss",
    }
}

/// The results and the standings say what happened at the tables.
fn check_results(class: &Class) {
    let (mut rows, mut counts) = (class.results().into_iter(), [[0; 3]; PUPILS]);
    for (game, table) in class.tables.iter().enumerate() {
        for (seat, pupil) in class.players(game).into_iter().enumerate() {
            let (row, result) = (rows.next().unwrap(), result(table, seat));
            assert!(
                row.starts_with(&format!("{},{seat},{},0.0,{result},", game + 1, table.names[seat])),
                "{row}"
            );
            if let Some(kind) = ["win", "draw", "loss"].iter().position(|&kind| kind == result) {
                assert!(table.begun);
                counts[pupil][kind] += 1;
            }
        }
    }
    assert_eq!(rows.next(), None);
    let members = class.room.view(&teacher(), 0).state.members;
    for shown in &members {
        let pupil: usize = class.room.roster.members[shown.id].holder.0.parse().unwrap();
        assert_eq!([shown.tally.wins, shown.tally.draws, shown.tally.losses], counts[pupil]);
    }
    assert_eq!(members.iter().map(|shown| &shown.name).collect::<HashSet<_>>().len(), members.len());
}

fn lesson(seed: u64) -> Class {
    let (mut rng, mut class) = (seeded(seed, 0), Class::new(PUPILS, [2, 2, 2, 3][seed as usize % 4]));
    for _ in 0..STEPS {
        class.is_dying = rng.random_bool(0.01);
        step(&mut class, &mut rng);
        if class.is_dying {
            class.restart();
            (0..PUPILS).filter(|_| rng.random_bool(0.7)).for_each(|pupil| class.connect(pupil));
        }
    }
    (0..PUPILS).for_each(|pupil| class.leave(pupil));
    class.deliver_mail();
    class.wait(POLL_MS + ARRIVAL_MS + GONE_MS);
    assert!(class.tables.iter().all(|table| table.over || !table.arrived.contains(&false)));
    assert!(class.room.next_tick().is_none(), "an empty room can be put away");
    assert!(class.room.roster.members.iter().all(|member| member.queued.is_none()));
    check_results(&class);
    class.restart();
    check_results(&class);
    class
}

#[test]
fn a_thousand_random_classes_keep_the_invariants() {
    let run = |seed| std::panic::catch_unwind(|| lesson(seed)).unwrap_or_else(|_| panic!("with seed {seed}"));
    let classes: Vec<Class> = (0..CLASSES).into_par_iter().map(run).collect();
    let games = |wanted: fn(&Report) -> bool| {
        classes.iter().flat_map(|class| &class.tables).filter(|table| wanted(table)).count()
    };
    let counts = [
        ("results", games(|table| !table.winners.is_empty())),
        ("rematches", games(|table| table.has_rematch)),
        ("forfeits", games(|table| table.end.is_some_and(|end| end.reason == Reason::Forfeit))),
        ("never began", games(|table| table.void == Some(Void::NeverBegan))),
        ("voided", games(|table| table.void == Some(Void::VoidedByOwner))),
        ("cut short by a removal", games(|table| table.void == Some(Void::PlayerRemoved))),
        ("restarts", classes.iter().map(|class| class.restarts).sum()),
    ];
    println!("{} games: {counts:?}", games(|_| true));
    assert!(counts.iter().all(|&(_, count)| count >= 50), "the classes have stopped trying something");
}
