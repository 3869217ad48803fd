//! The `mcprules` command.

use mimalloc::{MiMalloc, option_set, sys};

#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

fn main() -> std::process::ExitCode {
    // By default it reserves far more address space than it uses, which a cap counts all the same:
    // a gibibyte at a time, and twice the size of a large block that grows.
    option_set(sys::mi_option_arena_reserve, 64 << 10);
    option_set(sys::mi_option_remap_threshold, 0);
    mcprules_cli::run(std::env::args_os(), mcprules::builtin)
}
