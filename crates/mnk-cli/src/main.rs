//! The `mnk` command.

fn main() -> std::process::ExitCode {
    mnk_cli::run(std::env::args_os().collect()).into()
}
