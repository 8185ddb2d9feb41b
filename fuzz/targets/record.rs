//! Records, positions and certificates. A record that replays is written as one that replays the same.
#![no_main]

use partita_core::Budget;
use partita_engines::voronoi::{ProvedReply, Value};
use partita_games::{AnyPlaythrough, give_take, voronoi};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(game) = AnyPlaythrough::from_record(text, None) {
        let again = AnyPlaythrough::from_record(&game.record_text(), None).unwrap();
        assert_eq!((again.status(), again.state().scores), (game.status(), game.state().scores));
    } else {
        drop((
            voronoi::score_text(text),
            give_take::read::position(text, &Default::default()),
            partita_engines::verify(text, &Default::default()),
            ProvedReply::resumed(text, None, &Budget::default().with_work(Some(1))),
            Value::resumed(text, None, &Budget::default().with_work(Some(1))),
        ));
    }
});
