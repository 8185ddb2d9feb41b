//! What a room does in each case. The [`Class`] checks the invariants on the way.

use partita_core::ErrorKind;
use partita_games::record::Reason;

use super::events::{Event, RoomAction};
use super::model::{Class, holder, teacher};
use super::state::{ARRIVAL_MS, GONE_MS, POLL_MS};
use crate::table::Void;

const NAMES: [&str; 4] = ["Ada", "Bo", "Cy", "Di"];

fn join(class: &mut Class, pupil: usize) {
    class.connect(pupil);
    class.queue(pupil, NAMES[pupil]).unwrap();
}

/// Ada and Bo in a game that has begun.
fn playing() -> Class {
    let mut class = Class::new(4, 2);
    (0..2).for_each(|pupil| join(&mut class, pupil));
    class.play(0);
    class.deliver_mail();
    class
}

/// The same once Bo has resigned.
fn finished() -> Class {
    let mut class = playing();
    class.end(0, Some((Reason::Resign, 1)));
    class.deliver_mail();
    class
}

#[test]
fn a_pupil_who_has_left_is_passed_over_and_keeps_their_place_for_a_while() {
    for (away, is_paired) in [(GONE_MS - 1, true), (GONE_MS, false)] {
        let mut class = Class::new(4, 2);
        join(&mut class, 0);
        class.leave(0);
        (1..4).for_each(|pupil| join(&mut class, pupil));
        assert_eq!((class.tables.len(), class.players(0)), (1, vec![1, 2]));
        class.wait(away);
        class.connect(0);
        assert_eq!(class.playing(0).is_some(), is_paired);
    }
}

#[test]
fn a_client_without_a_socket_is_present_while_it_polls() {
    let mut class = Class::new(2, 2);
    class.queue(0, "Ada").unwrap();
    class.send(Event::Polled(holder(0))).unwrap();
    class.wait(POLL_MS);
    join(&mut class, 1);
    assert!(class.tables.is_empty());
    class.send(Event::Polled(holder(0))).unwrap();
    assert_eq!(class.players(0), [0, 1]);
}

#[test]
fn a_game_that_someone_never_comes_to_is_void_and_the_other_is_paired_again() {
    let mut class = Class::new(3, 2);
    (0..3).for_each(|pupil| join(&mut class, pupil));
    class.leave(1);
    class.play(0);
    class.deliver_mail();
    class.wait(ARRIVAL_MS);
    assert_eq!((class.tables[0].void, class.players(1)), (Some(Void::NeverBegan), vec![0, 2]));
    assert_eq!(class.results()[..2], ["1,0,Ada,0.0,void,1,never_began,", "1,1,Bo,0.0,void,1,never_began,"]);
}

#[test]
fn a_refusal_does_not_swallow_a_tick() {
    let mut class = Class::new(1, 2);
    join(&mut class, 0);
    class.leave(0);
    let meddling = Event::Acted(holder(0), RoomAction::Pause { paused: true });
    assert_eq!(class.room.apply(meddling, GONE_MS).unwrap_err().kind, ErrorKind::Forbidden);
    assert_eq!(class.room.next_tick(), Some(GONE_MS));
}

#[test]
fn an_abandoned_game_can_be_claimed_but_not_at_once() {
    let mut class = playing();
    class.leave(1);
    class.wait(GONE_MS - 1);
    assert_eq!(class.act(0, RoomAction::Claim).unwrap_err().kind, ErrorKind::Waiting);
    class.wait(1);
    assert_eq!(class.room.view(&holder(0), 0).state.current.unwrap().abandoned_by.unwrap(), "Bo");
    class.act(0, RoomAction::Claim).unwrap();
    class.deliver_mail();
    assert_eq!(class.results(), ["1,0,Ada,0.0,win,1,forfeit,Bo", "1,1,Bo,0.0,loss,1,forfeit,Bo"]);
}

#[test]
fn an_offer_of_a_rematch_lapses_when_its_player_leaves_or_queues() {
    let reload: fn(&mut Class) = |class| {
        class.leave(0);
        class.connect(0);
    };
    for change_of_mind in [reload, |class| class.queue(0, "Ada").unwrap()] {
        let mut class = finished();
        class.rematch(0, 0, true).unwrap();
        change_of_mind(&mut class);
        class.rematch(1, 0, true).unwrap();
        assert_eq!(class.tables.len(), 1);
        class.rematch(0, 0, true).unwrap();
        assert_eq!(class.players(1), [1, 0]);
    }
}

#[test]
fn the_first_seat_goes_to_whoever_has_had_it_least() {
    let mut class = finished();
    (0..2).for_each(|pupil| join(&mut class, pupil));
    assert_eq!(class.players(1), [1, 0]);
}

#[test]
fn names_are_distinct_and_the_teacher_has_the_last_word() {
    let mut class = finished();
    class.queue(2, "ADA").unwrap();
    let rename = |member, name: &str| RoomAction::Rename { member, name: name.into() };
    for refused in [rename(1, "Ada"), rename(1, " "), rename(1, &"x".repeat(41)), rename(3, "Di")] {
        assert!(class.teach(refused).is_err());
    }
    class.teach(rename(1, "=Bob")).unwrap();
    class.queue(1, "Bo").unwrap();
    let members = class.room.view(&teacher(), 0).state.members;
    assert_eq!(members.iter().map(|shown| &shown.name).collect::<Vec<_>>(), ["Ada", "=Bob", "ADA (2)"]);
    assert_eq!(class.results()[1], "1,1,'=Bob,0.0,loss,1,resign,'=Bob");
    assert!(class.room.view(&holder(0), 0).state.members.is_empty());
}

#[test]
fn a_removal_voids_the_game_in_hand_and_leaves_the_finished_one() {
    let mut class = finished();
    (0..2).for_each(|pupil| join(&mut class, pupil));
    class.teach(RoomAction::Remove { member: 0 }).unwrap();
    assert_eq!(class.queue(0, "Eve").unwrap_err().kind, ErrorKind::Forbidden);
    assert_eq!((class.tables[1].void, class.room.tally(0).wins), (Some(Void::PlayerRemoved), 1));
    class.teach(RoomAction::Readmit { member: 0 }).unwrap();
    class.queue(0, "Eve").unwrap();
    assert_eq!(class.room.view(&holder(1), 0).state.waiting, ["Ada"]);
}
