//! Records, positions and certificates. A record that replays is written as one that replays the same.
#![no_main]

use partita_games::{Game, Kind, Playthrough, give_take, voronoi, with_game};

fn replay<G: Game>(text: &str) {
    if let Ok(game) = Playthrough::<G>::read(text) {
        let again = Playthrough::<G>::read(&game.record_text()).unwrap();
        assert_eq!((again.status(), again.state().scores), (game.status(), game.state().scores));
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(kind) = Kind::of_record(text) {
        with_game!(kind, G => replay::<G>(text));
    } else {
        drop((voronoi::score_text(text), give_take::read::position(text), partita_solvers::verify(text)));
    }
});
