//! Prepares the built-in spec, so that the program neither parses YAML nor reads files at start-up.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use mcprules_model::{Files, Settings, Spec};

fn main() -> Result<(), Box<dyn Error>> {
    let root = env::var("CARGO_MANIFEST_DIR")?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let files = Files::folder(Path::new(&root))?;
    let mut paths = vec!["mcprules.yaml".to_owned()];
    println!("cargo::rerun-if-changed=mcprules.yaml");
    for folder in ["rules", "fixtures"] {
        println!("cargo::rerun-if-changed={folder}");
        paths.extend(files.walk(folder)?);
    }

    let spec = Spec::load("built-in", files, &Settings::default());
    let mut spec = spec.map_err(|e| e.to_string())?;
    fs::write(out.join("spec.json"), spec.prepare()?)?;
    drop_prose(&mut spec);
    fs::write(out.join("without-prose.json"), spec.prepare()?)?;

    let mut table = String::new();
    for path in paths {
        writeln!(
            table,
            "({path:?}, include_bytes!({:?})),",
            format!("{root}/{path}")
        )?;
    }
    Ok(fs::write(out.join("files.rs"), format!("&[{table}]"))?)
}

/// Removes what no validation reads.
fn drop_prose(spec: &mut Spec) {
    spec.unchecked.clear();
    for rule in &mut spec.rules {
        rule.description.clear();
        rule.notes = None;
        rule.specification.clear();
        rule.sources.clear();
        rule.fixtures.clear();
        rule.gaps.clear();
        rule.arbitrations.clear();
    }
}
