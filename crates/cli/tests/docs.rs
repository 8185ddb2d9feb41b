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

/// The `sh` blocks of a page run in order, in a folder that holds a copy of the examples.
#[cfg(unix)]
#[test]
fn every_shell_example_runs() {
    let path =
        format!("{}:{}", cargo_bin!("partita").parent().unwrap().display(), std::env::var("PATH").unwrap());
    let run = |page: &PathBuf| {
        let (text, folder) = (std::fs::read_to_string(page).unwrap(), tempfile::tempdir().unwrap());
        let blocks: String =
            text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
        let mut bash = assert_cmd::Command::new("bash");
        bash.args(["-euxo", "pipefail", "-c", &format!("cp -R \"$0\" .\n{blocks}")])
            .arg(root().join("examples"));
        let done = bash.current_dir(&folder).env("PATH", &path).output().unwrap();
        assert!(done.status.success(), "{}: {}", page.display(), String::from_utf8_lossy(&done.stderr));
        blocks.lines().count()
    };
    assert!(pages().iter().map(run).sum::<usize>() > 20);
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
