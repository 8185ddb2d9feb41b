use std::process::ExitCode;

fn main() -> ExitCode {
    partita::main(&std::env::args_os().collect::<Vec<_>>(), None).into()
}
