//! Who plays: one of the computer's seats, or a program.

use std::fmt;
use std::str::FromStr;

use partita_core::text::excerpt;
use partita_core::{Error, Result};
use partita_engines::Computer;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Seat {
    Computer(Computer),
    Program(Program),
}

/// A command line, split by POSIX quoting but for Windows paths. No shell runs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    text: String,
    /// Never empty.
    words: Vec<String>,
}

impl Program {
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// A command as a shell hands it over: one argument that is the whole line, or one for each word.
    pub fn from_arguments(arguments: &[String]) -> Result<Self> {
        match arguments {
            [line] => line.strip_prefix("exec:").unwrap_or(line).parse(),
            words => shlex::try_join(words.iter().map(String::as_str))
                .map_err(|error| Error::syntax(format!("this is not a command: {error}")))?
                .parse(),
        }
    }
}

/// Doubles the backslashes of Windows paths, which POSIX quoting would drop.
///
/// On Windows that is each one that has no blank or quote to escape. Elsewhere it is only those in a word
/// that starts with a drive, as `C:\bots` does. A path that was written with its backslashes doubled is
/// left as it is.
fn with_paths_escaped(text: &str, windows: bool) -> String {
    let (mut escaped, mut quote, mut rest) = (String::new(), None, text);
    let (mut at_start, mut in_path) = (true, false);
    while let Some(next) = rest.chars().next() {
        if at_start {
            let word = rest.strip_prefix('"').unwrap_or(rest);
            in_path =
                windows || matches!(word.as_bytes(), [drive, b':', b'\\', ..] if drive.is_ascii_alphabetic());
        }
        // `\\server\share`, which doubled would be `\\\\server\\share`.
        let is_share = in_path
            && (at_start || escaped.ends_with('"'))
            && rest.strip_prefix(r"\\").and_then(|name| name.split_once('\\')).is_some_and(
                |(server, share)| {
                    let is_name = !server.is_empty() && !server.contains([' ', '"', '\'']);
                    is_name && share.starts_with(char::is_alphanumeric)
                },
            );
        let mut taken = next.len_utf8();
        match (next, quote, rest[taken..].chars().next()) {
            ('\\', Some('\''), _) => {}
            ('\\', ..) if is_share => {
                escaped.push_str(r"\\");
                taken = 2;
            }
            ('\\', _, after) if in_path && !matches!(after, Some(' ' | '\t' | '\n' | '"' | '\'' | '\\')) => {
                escaped.push('\\');
            }
            ('\\', _, after) => taken += after.map_or(0, char::len_utf8),
            ('"' | '\'', None, _) => quote = Some(next),
            _ if quote == Some(next) => quote = None,
            _ => {}
        }
        at_start = quote.is_none() && next.is_ascii_whitespace();
        escaped.push_str(&rest[..taken]);
        rest = &rest[taken..];
    }
    escaped
}

impl FromStr for Program {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let split = |text: &str| shlex::split(&with_paths_escaped(text, cfg!(windows)));
        match split(text) {
            None => Err(Error::syntax(format!("the command `{}` has an unclosed quote", excerpt(text)))),
            Some(words) if words.is_empty() => {
                Err(Error::syntax("a bot needs a command, as in \"exec:python3 bot.py\""))
            }
            Some(words) => {
                // The text is stored and split again, and a blank at its end may be escaped.
                let is_same = split(text.trim()).as_ref() == Some(&words);
                Ok(Self { text: if is_same { text.trim() } else { text }.into(), words })
            }
        }
    }
}

impl fmt::Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl FromStr for Seat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.strip_prefix("exec:") {
            Some(command) => command.parse().map(Self::Program),
            None if text == "human" => {
                Err(Error::invalid("a person cannot take this seat; use `partita play` or `partita serve`"))
            }
            None => text.parse().map(Self::Computer).map_err(|error| Error {
                message: format!("{error}. A bot's seat is exec:COMMAND").into(),
                ..error
            }),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Computer(computer) => computer.fmt(out),
            Self::Program(program) => write!(out, "exec:{program}"),
        }
    }
}

impl TryFrom<String> for Seat {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Seat> for String {
    fn from(seat: Seat) -> Self {
        seat.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_split_as_a_shell_would_and_never_expanded() {
        let program: Program = r#"python3 'my bot.py' "$HOME" a\ b"#.parse().unwrap();
        assert_eq!(program.words(), ["python3", "my bot.py", "$HOME", "a b"]);
        assert_eq!(Program::from_arguments(program.words()).unwrap().words(), program.words());
        for bad in ["exec:", "exec:'open", "human", "python3 bot.py"] {
            assert!(bad.parse::<Seat>().is_err(), "{bad}");
        }
    }

    #[test]
    fn a_stored_command_has_the_same_words() {
        for (text, stored) in [(" bot a ", "bot a"), ("bot a\\ ", "bot a\\ "), ("\u{a0}", "\u{a0}")] {
            let program: Program = text.parse().unwrap();
            assert_eq!((program.to_string(), stored.parse().ok()), (stored.into(), Some(program)));
        }
    }

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let split = |text, windows| shlex::split(&with_paths_escaped(text, windows)).unwrap().join("|");
        for (text, words) in [
            (r"C:\Python\python.exe d:\bots\né\$new.py", r"C:\Python\python.exe|d:\bots\né\$new.py"),
            (r#""C:\Program Files\$bot.exe" 'C:\a b\' C:\"#, r"C:\Program Files\$bot.exe|C:\a b\|C:\"),
            (r#"C:\\bots\\my\ bot.exe "\"a\"" \\\\host\\bot"#, r#"C:\bots\my bot.exe|"a"|\\host\bot"#),
        ] {
            assert_eq!([split(text, true), split(text, false)], [words, words]);
        }
        let relative = r#".\bots\a.exe \\host\b "\\host\c d" --book=D:\e"#;
        assert_eq!(split(relative, true), r".\bots\a.exe|\\host\b|\\host\c d|--book=D:\e");
        assert_eq!(split(relative, false), shlex::split(relative).unwrap().join("|"));
    }

    #[test]
    fn any_words_survive_being_quoted() {
        let pieces = ["", "C:", "\\", "\\\\", "a", " ", "'", "\"", "$", "!", "^"];
        for word in
            itertools::iproduct!(pieces, pieces, pieces, pieces).map(|(a, b, c, d)| [a, b, c, d].concat())
        {
            let line = shlex::try_join(["bot", &word]).unwrap();
            for windows in [false, true] {
                assert_eq!(
                    shlex::split(&with_paths_escaped(&line, windows)).unwrap(),
                    ["bot", &word],
                    "{line}"
                );
            }
        }
    }
}
