//! `mcprules site`, through the binary. What needs a browser is in `browser-tests`.

#[path = "../common/mod.rs"]
mod common;

mod examples;
mod folder;
mod hostile;
mod killed;
mod links;
mod output;
mod pages;
mod playground;
mod published;
mod records;
mod shown;
mod spec;
mod starlight;
mod versions;
