//! The `mcprules` command.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    mcprules_cli::run(std::env::args_os(), mcprules::builtin)
}
