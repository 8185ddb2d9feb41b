//! A bot's process as lines in and lines out.
//!
//! A thread serves each of its three pipes, so nothing that the bot does can block the caller, and all
//! that is held for it is bounded. Dropping a [`Process`] ends the bot and all that it started.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use partita_core::text::excerpt;
use partita_core::{Error, Result};

use crate::Program;
use crate::protocol::printable;

/// The longest line that a bot may print.
pub const MAX_LINE: usize = 8 << 20;
/// How much of the end of stderr is kept.
const TAIL: usize = 4096;
/// How long a bot has to exit by itself once its stdin is closed.
const GRACE: Duration = Duration::from_secs(1);
/// Thread pools that bots are likely to use read their size from these.
const THREAD_SETTINGS: [&str; 2] = ["RAYON_NUM_THREADS", "OMP_NUM_THREADS"];

/// How this machine starts bots.
#[derive(Clone, Debug, Default)]
pub struct Launcher {
    /// A command that passes its further arguments to [`crate::supervisor::keep`].
    pub supervisor: Vec<PathBuf>,
    /// Where bots run, if not in the current folder.
    pub folder: Option<PathBuf>,
    /// Whether to copy all that passes to and from bots to stderr.
    pub trace: bool,
}

impl Launcher {
    /// The file that a command runs.
    pub fn find(&self, program: &Program) -> Result<PathBuf> {
        let name = &program.words()[0];
        let folder = self.folder.clone().map_or_else(std::env::current_dir, Ok);
        let folder = folder.map_err(|error| Error::io(format!("cannot find the current folder: {error}")))?;
        which::which_in(name, std::env::var_os("PATH"), &folder).map_err(|_| {
            let name = excerpt(name);
            let advice = match folder.join(&name).is_file() {
                true => format!("put its interpreter first, as in `python3 {name}`, or make it executable and give its path"),
                false => "no program has that name".into(),
            };
            Error::io(format!("cannot run `{name}`: {advice}"))
        })
    }
}

pub enum Heard {
    Line(Vec<u8>),
    LongLine,
    Closed,
    Nothing,
}

/// How a process ended.
pub struct Remains {
    pub code: Option<i32>,
    pub stderr: String,
}

pub struct Process {
    child: Child,
    lifeline: Option<system::Lifeline>,
    input: Option<Sender<Vec<u8>>>,
    /// The bytes that wait for their turn to be written.
    backlog: Arc<AtomicUsize>,
    output: Receiver<Heard>,
    tail: Receiver<Vec<u8>>,
    /// Its number in a trace.
    traced: Option<u32>,
}

impl Process {
    pub fn start(launcher: &Launcher, program: &Program) -> Result<Self> {
        let mut command = system::command(launcher, launcher.find(program)?);
        command.args(&program.words()[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        if let Some(folder) = &launcher.folder {
            command.current_dir(folder);
        }
        for setting in THREAD_SETTINGS.into_iter().filter(|setting| std::env::var_os(setting).is_none()) {
            command.env(setting, rayon::current_num_threads().to_string());
        }
        let failed = |error| Error::io(format!("cannot start `{program}`: {error}"));
        let (mut child, stderr, lifeline) = system::spawn(command).map_err(failed)?;
        let (stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let traced = launcher.trace.then(|| child.id());

        let backlog = Arc::new(AtomicUsize::new(0));
        let (input, to_write) = mpsc::channel();
        let (heard, output) = mpsc::sync_channel(4);
        let (keep_tail, tail) = mpsc::channel();
        let waiting = Arc::clone(&backlog);
        thread::spawn(move || write_lines(stdin, to_write, &waiting));
        thread::spawn(move || read_lines(stdout, &heard));
        thread::spawn(move || keep_tail.send(drain(stderr, traced)));
        Ok(Self { child, lifeline: Some(lifeline), input: Some(input), backlog, output, tail, traced })
    }

    /// Queues a line. If the bot is gone, the next [`Process::listen`] says so.
    pub fn send(&self, mut line: Vec<u8>) {
        trace(self.traced, "<-", &line);
        line.push(b'\n');
        self.backlog.fetch_add(line.len(), Ordering::Relaxed);
        let _ = self.input.as_ref().map(|input| input.send(line));
    }

    /// How many bytes are held up because the bot does not read.
    pub(crate) fn backlog(&self) -> usize {
        self.backlog.load(Ordering::Relaxed)
    }

    pub fn listen(&self, patience: Duration) -> Heard {
        match self.output.recv_timeout(patience) {
            Ok(Heard::Line(line)) => {
                trace(self.traced, "->", &line);
                Heard::Line(line)
            }
            Ok(heard) => heard,
            Err(RecvTimeoutError::Timeout) => Heard::Nothing,
            Err(RecvTimeoutError::Disconnected) => Heard::Closed,
        }
    }

    /// Closes its stdin and gives it a moment to exit. Returns whether it did.
    pub fn dismiss(&mut self) -> bool {
        self.input = None;
        let start = Instant::now();
        std::iter::from_fn(|| GRACE.checked_sub(start.elapsed()))
            .any(|left| matches!(self.listen(left), Heard::Closed))
    }

    pub fn end(mut self) -> Remains {
        let code = self.kill();
        let tail = self.tail.recv_timeout(GRACE).unwrap_or_default();
        Remains { code, stderr: String::from_utf8_lossy(&tail).into_owned() }
    }

    fn kill(&mut self) -> Option<i32> {
        system::kill(self.lifeline.take()?, &mut self.child);
        self.child.wait().ok()?.code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn write_lines(mut stdin: impl Write, lines: Receiver<Vec<u8>>, backlog: &AtomicUsize) {
    for line in lines {
        backlog.fetch_sub(line.len(), Ordering::Relaxed);
        // A bot that is gone shows on its stdout.
        let _ = stdin.write_all(&line);
    }
}

fn read_lines(stdout: impl Read, heard: &SyncSender<Heard>) -> Option<()> {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        match stdout.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line).ok()? {
            0 => return None,
            length if length > MAX_LINE => return heard.send(Heard::LongLine).ok(),
            _ => heard.send(Heard::Line(line)).ok()?,
        }
    }
}

/// Reads stderr to its end, and returns the last of it.
fn drain(mut stderr: impl Read, traced: Option<u32>) -> Vec<u8> {
    let (mut tail, mut chunk) = (Vec::new(), vec![0; 1 << 16]);
    loop {
        match stderr.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => return tail,
            Ok(length) => {
                trace(traced, " |", &chunk[..length]);
                tail.extend_from_slice(&chunk[..length]);
                tail.drain(..tail.len().saturating_sub(TAIL));
            }
        }
    }
}

fn trace(traced: Option<u32>, mark: &str, text: &[u8]) {
    let Some(bot) = traced else { return };
    for line in String::from_utf8_lossy(text).lines().filter(|line| !line.is_empty()) {
        let _ = writeln!(io::stderr(), "bot {bot} {mark} {}", printable(line));
    }
}

#[cfg(unix)]
mod system {
    use std::net::Shutdown;
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixStream;
    use std::os::unix::process::CommandExt;

    use super::*;

    /// One socket is both the lifeline and the bot's stderr, and takes one file descriptor.
    #[derive(Clone)]
    pub struct Lifeline(Arc<UnixStream>);

    impl Read for Lifeline {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.as_ref().read(buffer)
        }
    }

    pub fn command(launcher: &Launcher, program: PathBuf) -> Command {
        let mut command = Command::new(launcher.supervisor.first().expect("a launcher has a supervisor"));
        // In a group of its own it is spared the terminal's Ctrl-C, which is for the runner.
        command.args(&launcher.supervisor[1..]).arg(program).process_group(0);
        command
    }

    pub fn spawn(mut command: Command) -> io::Result<(Child, Lifeline, Lifeline)> {
        let (ours, theirs) = UnixStream::pair()?;
        let ours = Lifeline(Arc::new(ours));
        Ok((command.stderr(OwnedFd::from(theirs)).spawn()?, ours.clone(), ours))
    }

    pub fn kill(lifeline: Lifeline, _supervisor: &mut Child) {
        let _ = lifeline.0.shutdown(Shutdown::Write);
    }
}

#[cfg(not(unix))]
mod system {
    use super::*;

    pub struct Lifeline;

    pub fn command(_launcher: &Launcher, program: PathBuf) -> Command {
        Command::new(program)
    }

    pub fn spawn(mut command: Command) -> io::Result<(Child, std::process::ChildStderr, Lifeline)> {
        let mut child = command.stderr(Stdio::piped()).spawn()?;
        let stderr = child.stderr.take().expect("stderr is piped");
        Ok((child, stderr, Lifeline))
    }

    pub fn kill(_lifeline: Lifeline, bot: &mut Child) {
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &bot.id().to_string()]).output();
        let _ = bot.kill();
    }
}
