//! Rooms on a real server: the state machine with its sockets, its tables and its database.

mod common;

use assert_cmd::cargo::cargo_bin;
use common::client::{Connection, Server, Visitor};
use itertools::Itertools;
use serde_json::{Value, json};
use tempfile::TempDir;

struct School {
    server: Server,
    folder: TempDir,
    teacher: Visitor,
    /// The room's route.
    room: String,
}

/// Someone with the room's page open.
struct Pupil {
    visitor: Visitor,
    page: Connection,
}

fn serve(folder: &TempDir) -> Server {
    Server::start(cargo_bin!("partita"), &folder.path().join("games.db"), &[])
}

fn action(kind: &str) -> Value {
    json!({ "type": kind })
}

fn queue(name: &str) -> Value {
    json!({ "type": "queue", "name": name })
}

fn accepted(connection: &mut Connection, action: Value) {
    assert_eq!(connection.act(action.clone()).unwrap(), "ok", "{action}");
}

impl School {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let server = serve(&folder);
        let teacher = Visitor::new(&server.address);
        let record = json!({ "partita": 1, "rules": { "game": "voronoi", "points": [1, 1] } }).to_string();
        let room = teacher.json(&server.address, "rooms", Some(json!({ "title": "7b", "record": record })));
        Self { room: format!("rooms/{}", room["id"].as_str().unwrap()), server, folder, teacher }
    }

    /// After a `kill -9`.
    fn restarted(self) -> Self {
        drop(self.server);
        Self { server: serve(&self.folder), ..self }
    }

    fn page(&self, visitor: &Visitor) -> Connection {
        visitor.open(&self.server.address, &self.room).unwrap()
    }

    fn join(&self, name: &str) -> Pupil {
        let visitor = Visitor::new(&self.server.address);
        let mut page = self.page(&visitor);
        accepted(&mut page, queue(name));
        Pupil { visitor, page }
    }

    /// Goes to the game that the room has for a pupil.
    fn sit(&self, visitor: &Visitor) -> Connection {
        let room = self.page(visitor).table;
        visitor.connect(&self.server.address, room["current"]["id"].as_str().unwrap()).unwrap()
    }

    /// Two pupils join, and the first makes a move.
    fn begin(&self, names: [&str; 2]) -> ([Pupil; 2], [Connection; 2]) {
        let pupils = names.map(|name| self.join(name));
        let mut seats = pupils.each_ref().map(|pupil| self.sit(&pupil.visitor));
        assert_eq!(seats[0].play("point 0.5 0.5", 0).unwrap(), "ok");
        (pupils, seats)
    }

    /// The results, less the seats and the scores.
    fn results(&self) -> Vec<String> {
        let text = self.teacher.ask(&self.server.address, &format!("{}/results.csv", self.room), None).text;
        let mut lines = text.lines();
        assert_eq!(lines.next().unwrap(), "\u{feff}game,seat,name,score,result,moves,ending,ended_by");
        let shortened = |line: &str| {
            let cells = line.split(',').collect_vec();
            [0, 2, 4, 5, 6, 7].map(|column| cells[column]).join(" ").trim().to_owned()
        };
        lines.map(shortened).collect()
    }
}

#[test]
fn only_those_present_are_paired_and_a_game_that_never_began_is_void() {
    let school = School::new();
    let (mut desk, ada) = (school.page(&school.teacher), school.join("Ada"));
    desk.until(|room| room["waiting"] == json!(["Ada"])).unwrap();
    drop(ada.page);
    desk.until(|room| room["members"][0]["present"] == false).unwrap();
    let [bo, _cy] = ["Bo", "Cy"].map(|name| school.join(name));
    let mut seat = school.sit(&bo.visitor);
    accepted(&mut seat, action("resign"));
    seat.until(|table| table["summary"]["status"] == "Void: the game never began.").unwrap();
    assert_eq!(seat.table["summary"]["winners"], json!([]));
    assert_eq!(school.results(), ["1 Bo void 0 never_began", "1 Cy void 0 never_began"]);
}

#[test]
fn thirty_who_all_ask_at_once_and_again_after_a_kill_get_one_game_each() {
    let mut school = School::new();
    let class = (0..30).map(|_| Visitor::new(&school.server.address)).collect_vec();
    for _run in 0..2 {
        let _pages = class.iter().map(|pupil| school.page(pupil)).collect_vec();
        std::thread::scope(|scope| {
            for (number, pupil) in class.iter().enumerate() {
                let (school, name) = (&school, format!("P{number}"));
                let (route, joining) = (format!("{}/queue", school.room), json!({ "name": name }));
                scope.spawn(move || pupil.json(&school.server.address, &route, Some(joining)));
                scope.spawn(move || accepted(&mut school.page(pupil), queue(&name)));
            }
        });
        class.iter().for_each(|pupil| drop(school.sit(pupil)));
        let results = school.results();
        let names = results.iter().map(|row| row.split(' ').nth(1).unwrap()).unique();
        assert_eq!((results.len(), names.count()), (30, 30));
        school = school.restarted();
    }
}

#[test]
fn a_rematch_needs_both_and_neither_may_be_in_another_game() {
    let school = School::new();
    let ([ada, mut bo], [mut first, mut second]) = school.begin(["Ada", "Bo"]);
    assert_eq!(second.play("point 0.1 0.1", 1).unwrap(), "ok");
    accepted(&mut first, action("rematch"));
    second.until(|table| table["rematch_offer"]["agreed"] == json!([0])).unwrap();
    assert_eq!(school.results(), ["1 Ada win 2 played_out", "1 Bo loss 2 played_out"]);

    accepted(&mut bo.page, queue("Bo"));
    first.until(|table| table["rematch_offer"]["declined"] == 1).unwrap();
    let _cy = school.join("Cy");
    assert_eq!(first.act(action("rematch")).unwrap(), "rematch");
    accepted(&mut school.sit(&bo.visitor), action("resign"));
    for seat in [&mut first, &mut second] {
        accepted(seat, action("rematch"));
        accepted(seat, action("rematch"));
    }
    first.until(|table| table["rematch"].is_string()).unwrap();
    assert_eq!(school.sit(&ada.visitor).table["id"], first.table["rematch"]);
    assert_eq!(school.results()[4..], ["3 Bo playing 0", "3 Ada playing 0"]);
}

#[test]
fn what_the_teacher_does_reaches_the_tables_and_outlasts_a_kill() {
    let school = School::new();
    let mut desk = school.page(&school.teacher);
    let ([mut ada, _], [_, mut resigned]) = school.begin(["Ada", "Bo"]);
    accepted(&mut resigned, action("resign"));
    let (_, [_, mut voided]) = school.begin(["Cy", "Di"]);
    let ([eve, _], [_, mut cut_short]) = school.begin(["Eve", "Flo"]);
    for control in [
        json!({ "type": "pause", "paused": true }),
        json!({ "type": "rename", "member": 1, "name": "Bob" }),
        json!({ "type": "void", "game": voided.table["id"] }),
        json!({ "type": "remove", "member": 4 }),
    ] {
        assert_eq!(ada.page.act(control.clone()).unwrap(), "forbidden");
        accepted(&mut desk, control);
    }
    assert_eq!(desk.act(json!({ "type": "remove", "member": 6 })).unwrap(), "not_found");
    resigned.until(|table| table["summary"]["status"] == "Bob resigned. Ada wins.").unwrap();
    cut_short.until(|table| table["summary"]["void"] == "player_removed").unwrap();
    voided.until(|table| table["summary"]["void"] == "voided_by_owner").unwrap();
    assert_eq!(
        voided.play("point 0.1 0.1", voided.table["revision"].as_u64().unwrap()).unwrap(),
        "game_over"
    );
    accepted(&mut ada.page, queue("Ada"));

    let school = school.restarted();
    let (_ada, _gus) = (school.page(&ada.visitor), school.join("Gus"));
    assert_eq!(school.page(&eve.visitor).act(queue("Eve")).unwrap(), "forbidden");
    let table =
        eve.visitor.connect(&school.server.address, voided.table["id"].as_str().unwrap()).unwrap().table;
    assert_eq!(table["summary"], voided.table["summary"]);
    let results = [
        "1 Ada win 1 resign Bob",
        "1 Bob loss 1 resign Bob",
        "2 Cy void 1 voided_by_owner",
        "2 Di void 1 voided_by_owner",
        "3 Eve void 1 player_removed",
        "3 Flo void 1 player_removed",
    ];
    assert_eq!(school.results(), results);
    accepted(&mut school.page(&school.teacher), json!({ "type": "pause", "paused": false }));
    assert_eq!(school.results()[6..], ["4 Gus playing 0", "4 Ada playing 0"]);
}
