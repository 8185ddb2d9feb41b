//! The `RULES` argument, and the commands that print presets and the schema.

use std::path::Path;

use itertools::Itertools;
use partita_core::text::nearest;
use partita_core::{Error, Result};
use partita_games::{presets, record_schema};
use serde_json::{Value, json};

use crate::{Context, files};

/// The text of a rules object, from a preset's name or a file.
pub fn read(rules: &Path) -> Result<String> {
    let name = rules.to_string_lossy();
    match presets::named(&name) {
        Some(preset) => Ok(preset.rules.into()),
        None if rules.exists() || name == "-" => files::read_text(rules),
        None => {
            // A tournament has put its folder in front.
            let last = rules.file_name().map_or(name.clone(), |last| last.to_string_lossy());
            let like = nearest(&last, presets::all().map(|preset| preset.name)).expect("there are presets");
            let advice = format!("did you mean `{like}`? `partita presets` lists them all");
            Err(Error::invalid(format!("`{name}` is neither a file nor a preset; {advice}")))
        }
    }
}

/// The same rules with every default written out.
pub fn spelled_out(rules: &Path) -> Result<Value> {
    partita_arena::spelled_out(&read(rules)?).map_err(|error| error.within(files::name(rules)))
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  partita presets regions > my-rules.json")]
pub struct PresetsArgs {
    /// Print this preset's rules, to use as the start of a rules file
    name: Option<String>,
}

pub fn presets(args: PresetsArgs, context: &Context) -> Result<()> {
    if let Some(name) = args.name {
        let rules = spelled_out(Path::new(&name))?;
        return context.print(|out| writeln!(out, "{rules:#}"));
    }
    let entry = |preset: &presets::Preset| {
        Ok(
            json!({ "name": preset.name, "title": preset.title, "rules": spelled_out(Path::new(preset.name))? }),
        )
    };
    let listed = presets::all().map(entry).collect::<Result<Vec<_>>>()?;
    let text = || presets::all().map(|preset| format!("{:22} {}", preset.name, preset.title)).join("\n");
    context.answer(&json!({ "presets": listed }), text)
}

pub fn schema(context: &Context) -> Result<()> {
    context.print(|out| writeln!(out, "{:#}", record_schema().as_value()))
}
