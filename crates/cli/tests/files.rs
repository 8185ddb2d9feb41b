//! What the command line makes of unusual files.

mod common;

use common::{answer, refusal};
use serde_json::json;

#[test]
fn no_hyperplanes_leave_one_region() {
    for dimension in [1, 2, 3, 100] {
        let empty = json!({"hyperplanes": [], "dimension": dimension}).to_string();
        let count = answer("arrangement count -", &*empty);
        assert_eq!([&count["regions"], &count["bounded"], &count["dimension"]], [1, 0, dimension]);
        let cells = answer("arrangement cells -", &*empty)["cells"].take();
        assert_eq!(cells, json!([{"signs": "", "point": vec!["0"; dimension], "bounded": false}]));
        assert_eq!(answer("give-take pebbles -", empty)["f"], 1);
    }
}

#[test]
fn every_reader_decodes_text_alike() {
    assert_eq!(answer("arrangement count -", b"# Stra\xdfe\n1 0 0\n")["regions"], 2);
    assert!(refusal("arrangement count -", b"\xef\xbb\xbf1 0 0\n# \xdf").contains("line 2"));
}
