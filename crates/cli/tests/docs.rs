//! The docs stay true: their commands run, their links lead somewhere, and the schema is the program's.

mod common;

use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin;
use common::root;

fn pages() -> Vec<PathBuf> {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([root().join("README.md")])
        .collect()
}

/// Runs shell commands in an empty folder.
#[cfg(unix)]
fn run(place: &str, script: &str) {
    let path =
        format!("{}:{}", cargo_bin!("partita").parent().unwrap().display(), std::env::var("PATH").unwrap());
    let (mut bash, folder) = (assert_cmd::Command::new("bash"), tempfile::tempdir().unwrap());
    bash.args(["-euxo", "pipefail", "-c", script]);
    let done = bash.current_dir(&folder).env("PATH", &path).output().unwrap();
    assert!(done.status.success(), "{place}: {}", String::from_utf8_lossy(&done.stderr));
}

/// The `sh` blocks of a page run in order, beside the examples that the program writes.
#[cfg(unix)]
#[test]
fn every_shell_example_runs() {
    let lines_run = |page: &PathBuf| {
        let text = std::fs::read_to_string(page).unwrap();
        let blocks: String =
            text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
        run(&page.display().to_string(), &format!("partita examples\n{blocks}"));
        blocks.lines().count()
    };
    assert!(pages().iter().map(lines_run).sum::<usize>() > 20);
}

#[cfg(unix)]
#[test]
fn every_example_in_the_help_runs_as_it_stands() {
    let need_a_server = [" serve", " backup", " restore", " bot connect"];
    let examples = common::helps("").into_iter().filter_map(|(command, help)| {
        let (_, block) = help.split_once("\nExample")?.1.split_once('\n')?;
        (!need_a_server.contains(&&*command)).then(|| run(&command, block.split("\n\n").next().unwrap()))
    });
    assert!(examples.count() > 30);
}

#[test]
fn a_narrow_terminal_does_not_break_an_example() {
    let mut narrow = assert_cmd::Command::new(cargo_bin!("partita"));
    let help = narrow.args(["give-take", "solve", "--help"]).env("COLUMNS", "40").output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    let example = help.split_once("Example").unwrap().1;
    assert!(
        help.lines().next().unwrap().len() <= 40 && example.contains("}}' | partita give-take solve -"),
        "{help}"
    );
    assert!(common::partita("give-take solve --help", "", 0).ends_with(example));
}

#[test]
fn the_examples_leave_a_changed_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (line, own) = (format!("examples {}", folder.path().display()), folder.path().join("regions.json"));
    std::fs::write(&own, "mine").unwrap();
    assert!(common::answer(&line, "")["written"].as_array().unwrap().contains(&"town/homes.csv".into()));
    assert_eq!(std::fs::read_to_string(own).unwrap(), "mine");
    assert!(common::partita(&line, "", 0).contains("already"));
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        for rest in std::fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = rest.split([')', '#']).next().unwrap();
            let exists = page.parent().unwrap().join(Path::new(target)).exists();
            assert!(exists || target.starts_with("https:"), "{}: {target}", page.display());
        }
    }
}

#[test]
fn the_published_schema_is_current() {
    let published = std::fs::read_to_string(root().join("docs/record.schema.json")).unwrap();
    assert!(common::partita("schema", "", 0) == published, "run: partita schema > docs/record.schema.json");
}
