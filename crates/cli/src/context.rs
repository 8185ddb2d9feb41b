//! What every command shares: the global flags, limits, and how answers and errors are printed.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Once, OnceLock, mpsc};
use std::time::Duration;

use partita_app::{FileFormat, Request, Subject};
use partita_core::text::counted;
use partita_core::{Budget, Cancel, Error, ErrorKind, Fault, Param, Progress, Result};

use serde::Serialize;
use serde::de::IgnoredAny;

use crate::files;

/// The exit status after Ctrl-C has left something unanswered, as a shell reports SIGINT.
const INTERRUPTED: u8 = 130;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Options of every command")]
pub struct GlobalOptions {
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
    /// Draw the answer to an .svg or .png file
    #[arg(long, global = true, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Make anything random repeatable
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Use at most this many threads
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Stop after this long with the best answer so far
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    time: Option<f64>,
}

fn seconds(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse().ok().filter(|&time| time > 0.0 && time < 1e9).ok_or("give a positive number of seconds")
}

/// An option as a flag.
pub fn flag(param: Param, value: Option<&str>) -> String {
    if let Param::Rule(_) = param {
        return param.as_key(value);
    }
    format!("--{}{}", param.key().replace('_', "-"), value.map_or(String::new(), |value| format!(" {value}")))
}

pub struct Context {
    options: GlobalOptions,
    /// The command that watches over a bot, unless that is this program's own `bot keep`.
    pub supervisor: Option<Vec<PathBuf>>,
    /// Set once a command has asked for it.
    seed: OnceLock<u64>,
    drawn: AtomicBool,
    /// Ctrl-C.
    interrupt: Cancel,
    /// The first failure among the lines of a file, each of which was reported in its turn.
    failed: OnceLock<Fault>,
}

/// An answer with the version, and the seed if one was used.
#[derive(Serialize)]
struct Stamped<'a, T> {
    #[serde(flatten)]
    answer: &'a T,
    version: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

impl Context {
    pub fn new(options: GlobalOptions, supervisor: Option<Vec<PathBuf>>) -> Self {
        Self {
            options,
            supervisor,
            seed: OnceLock::new(),
            drawn: AtomicBool::new(false),
            interrupt: Cancel::default(),
            failed: OnceLock::new(),
        }
    }

    /// Applies the global flags, and refuses bad ones before any work is done.
    pub fn prepare(&self) -> Result<()> {
        if let Some(threads) = self.options.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
            pool.build_global().map_err(|error| Error::impossible(format!("--threads: {error}")))?;
        }
        self.options.picture.as_deref().map_or(Ok(()), |path| image_format(path).map(drop))
    }

    pub fn json(&self) -> bool {
        self.options.json
    }

    /// The seed of a solver: `--seed`, or 0 so that a run repeats. The answer will record it.
    pub fn seed(&self) -> u64 {
        self.seed_or(|| 0)
    }

    /// The seed, from `otherwise` without `--seed`.
    pub fn seed_or(&self, otherwise: impl FnOnce() -> u64) -> u64 {
        *self.seed.get_or_init(|| self.options.seed.unwrap_or_else(otherwise))
    }

    /// The seed of a game: `--seed`, or a new one each run that is short enough to type.
    pub fn fresh_seed(&self) -> u64 {
        self.seed_or(|| RandomState::new().hash_one(0) % 1_000_000_000)
    }

    /// `--time`, if it was given.
    pub fn time(&self) -> Option<f64> {
        self.options.time
    }

    /// Budget for one search, with `--time` counted from now. From here on the first Ctrl-C stops
    /// the search and the second ends the program.
    pub fn budget(&self) -> Budget {
        self.budget_or(None)
    }

    /// The same, for work that must not go on past `seconds` unless `--time` says so.
    pub fn budget_or(&self, seconds: Option<f64>) -> Budget {
        self.stoppable(seconds).with_seed(self.seed())
    }

    /// The same as [`Context::budget`], for work that draws nothing at random and so records no seed.
    pub fn unseeded_budget(&self) -> Budget {
        self.stoppable(None)
    }

    fn stoppable(&self, seconds: Option<f64>) -> Budget {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            // Without a handler Ctrl-C still ends the program, so a failure needs no report.
            let interrupt = self.interrupt.clone();
            let _ = ctrlc::set_handler(move || {
                if interrupt.is_cancelled() {
                    std::process::exit(INTERRUPTED.into());
                }
                interrupt.cancel();
            });
        });
        let time = self.options.time.or(seconds).map(Duration::from_secs_f64);
        Budget::default().with_time(time).with_cancel(&self.interrupt)
    }

    /// A progress bar on stderr, hidden unless that is a terminal.
    pub fn progress(&self, steps: u64) -> indicatif::ProgressBar {
        indicatif::ProgressBar::new(steps).with_finish(indicatif::ProgressFinish::AndClear)
    }

    /// Does some work while a line on stderr says how it stands, if that is a terminal.
    pub fn watched<T>(&self, work: impl FnOnce(&Progress) -> T) -> T {
        let progress = Progress::default();
        let spinner = indicatif::ProgressBar::new_spinner().with_finish(indicatif::ProgressFinish::AndClear);
        if spinner.is_hidden() {
            return work(&progress);
        }
        let (working, done) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let progress = &progress;
            scope.spawn(move || {
                while done.recv_timeout(Duration::from_millis(200)) == Err(mpsc::RecvTimeoutError::Timeout) {
                    spinner.set_message(
                        progress.status().map_or("Reading the files".into(), |status| status.to_string()),
                    );
                    spinner.tick();
                }
            });
            let _working = working;
            work(progress)
        })
    }

    /// Calls `answer` with the text of a file, or with each line if it is JSON Lines. A line that
    /// fails gets its error as its answer, and the exit status is that of the first failure.
    pub fn each_input(&self, path: &Path, mut answer: impl FnMut(&str) -> Result<()>) -> Result<()> {
        let text = files::read_text(path)?;
        let lines = || text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        let is_object =
            |line: &str| line.trim().starts_with('{') && serde_json::from_str::<IgnoredAny>(line).is_ok();
        if lines().nth(1).is_none() || !lines().next().is_some_and(|(line, _)| is_object(line)) {
            return answer(&text).map_err(|error| error.within(files::name(path)));
        }
        if self.options.picture.is_some() {
            return Err(Error::impossible(
                "--picture draws one answer, and this file has an input on each line",
            ));
        }

        for (done, (line, number)) in lines().enumerate() {
            if self.interrupt.is_cancelled() {
                let (left, file) = (counted(lines().count() - done, "line"), files::name(path));
                let message = format!("interrupted: {left} of {file} got no answer, from line {number} on");
                return Err(Error::unusable(ErrorKind::Stopped, message));
            }
            if let Err(error) = answer(line) {
                self.failed.get_or_init(|| error.fault);
                self.report(error.within(format_args!("{} line {number}", files::name(path))));
            }
        }
        Ok(())
    }

    /// Answers a request about the subject in a file, or on each of its lines, with a budget for each.
    pub fn ask_each<R: Request<Subject: Subject>>(
        &self,
        path: &Path,
        request: &R,
        budget: impl Fn() -> Budget,
        text: impl Fn(&R::Subject, &R::Response) -> String,
    ) -> Result<()> {
        self.each_input(path, |input| {
            let budget = budget();
            let subject = R::Subject::from_text(input, &budget)?;
            self.ask(request, &subject, &budget, |response| text(&subject, response))
        })
    }

    /// Answers a request: as JSON or as `text`, and with its picture if one was asked for.
    pub fn ask<R: Request>(
        &self,
        request: &R,
        subject: &R::Subject,
        budget: &Budget,
        text: impl FnOnce(&R::Response) -> String,
    ) -> Result<()> {
        let response = self.respond(request, subject, budget)?;
        self.answer(&response, || text(&response))
    }

    /// The response to a request, with its picture written but nothing printed.
    pub fn respond<R: Request>(
        &self,
        request: &R,
        subject: &R::Subject,
        budget: &Budget,
    ) -> Result<R::Response> {
        let response = R::spelled(request.answer(subject, budget)?, flag);
        self.picture(|format| R::file(subject, &response, format))?;
        Ok(response)
    }

    /// Writes `--picture`, if it was asked for. Call it before [`Context::answer`], so that a failure
    /// is the only thing printed.
    pub fn picture(&self, draw: impl FnOnce(FileFormat) -> Result<Option<Vec<u8>>>) -> Result<()> {
        let Some(path) = &self.options.picture else { return Ok(()) };
        let Some(bytes) = draw(image_format(path)?)? else { return Ok(()) };
        self.drawn.store(true, Ordering::Relaxed);
        files::write(path, &bytes)
    }

    /// Prints an answer: `answer`, which must serialize as an object, as one line of JSON, or else
    /// `text` for a person. `answer` is written as it is serialized, so it may be a stream.
    pub fn answer(&self, answer: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        self.print(|out| {
            if !self.json() {
                return writeln!(out, "{}", text().trim_end());
            }
            let stamped =
                Stamped { answer, version: env!("CARGO_PKG_VERSION"), seed: self.seed.get().copied() };
            serde_json::to_writer(&mut *out, &stamped)?;
            writeln!(out)
        })
    }

    /// Writes to stdout. A closed pipe ends the program quietly, as it does for other filters.
    pub fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut out = io::BufWriter::new(io::stdout().lock());
        match write(&mut out).and_then(|()| out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
            outcome => outcome.map_err(|error| Error::io(format!("cannot write the answer: {error}"))),
        }
    }

    /// Tells a person something on stderr.
    pub fn note(&self, text: impl std::fmt::Display) {
        // A message may quote a file, whose control codes the terminal must not obey.
        let text = text.to_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
        // There is nowhere left to report a failure of stderr.
        let _ = writeln!(io::stderr(), "{text}");
    }

    fn report(&self, error: Error) {
        let error = error.spelled(flag);
        let as_json = |out: &mut dyn Write| writeln!(out, "{}", serde_json::json!({ "error": error }));
        if !self.json() || self.print(as_json).is_err() {
            self.note(format_args!("error: {error}"));
        }
    }

    /// Reports how the command ended, and gives the exit status.
    pub fn finish(&self, outcome: Result<()>) -> u8 {
        let fault = outcome.as_ref().err().map(|error| error.fault).or(self.failed.get().copied());
        match outcome {
            Err(error) => self.report(error),
            Ok(()) if self.options.picture.is_some() && !self.drawn.load(Ordering::Relaxed) => {
                self.note("note: this command has nothing to draw, so --picture wrote no file")
            }
            Ok(()) => {}
        }
        match fault {
            None => 0,
            Some(_) if self.interrupt.is_cancelled() => INTERRUPTED,
            Some(Fault::Wrong) => 1,
            Some(Fault::Unusable) => 2,
        }
    }
}

fn image_format(path: &Path) -> Result<FileFormat> {
    match path.extension().and_then(|extension| FileFormat::of(&extension.to_string_lossy().to_lowercase())) {
        Some(format @ (FileFormat::Svg | FileFormat::Png)) => Ok(format),
        _ => Err(Error::invalid(format!("--picture {}: the name must end in .svg or .png", path.display()))),
    }
}

/// Prints help, or an error in the arguments: as JSON if `--json` is among them.
pub fn refuse_usage(error: &clap::Error, line: &[OsString]) -> u8 {
    if !error.use_stderr() || !line.iter().any(|argument| argument == "--json") {
        let text = crate::manual::restored(&error.render());
        // As in clap, a closed pipe is no failure.
        _ = match error.use_stderr() {
            true => write!(anstream::stderr(), "{}", text.ansi()),
            false => write!(anstream::stdout(), "{}", text.ansi()),
        };
        return error.exit_code() as u8;
    }
    let message = error.render().to_string();
    let message =
        message.split_once("\n\nUsage:").map_or(&*message, |(cause, _)| cause).trim_start_matches("error: ");
    let context = Context::new(GlobalOptions { json: true, ..GlobalOptions::default() }, None);
    context.finish(Err(Error::unusable(
        ErrorKind::Usage,
        message.split_whitespace().collect::<Vec<_>>().join(" "),
    )))
}
