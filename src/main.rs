//! The `mcprules` command.

use std::cell::Cell;

use ahash::random_state::{RandomSource, set_random_source};
use mimalloc::{MiMalloc, option_set, sys};

#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

/// Varies the hash tables of `jsonschema`, whose keys are random in any case. The default source is
/// one counter, for which the cores would contend some twenty times in each compile.
struct CounterOfThread;

impl RandomSource for CounterOfThread {
    fn gen_hasher_seed(&self) -> usize {
        thread_local!(static COUNT: Cell<usize> = const { Cell::new(0) });
        COUNT.replace(COUNT.get().wrapping_add(1))
    }
}

fn main() -> std::process::ExitCode {
    // By default it reserves far more address space than it uses, which a cap counts all the same:
    // a gibibyte at a time, and twice the size of a large block that grows.
    option_set(sys::mi_option_arena_reserve, 64 << 10);
    option_set(sys::mi_option_remap_threshold, 0);
    set_random_source(CounterOfThread).ok();
    let builtin = mcprules_cli::BuiltIn {
        whole: mcprules::builtin,
        without_prose: mcprules::builtin_without_prose,
    };
    let status = mcprules_cli::run(std::env::args_os(), builtin);
    // On the way out it would hand its free memory back piece by piece.
    option_set(sys::mi_option_purge_delay, -1);
    status
}
