//! Prepares what every spec inherits, as JSON that is quick to read: the built-in shape, types,
//! checks and aliases, and the IDs that an alias can name.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_yaml::{Mapping, Value};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    // These are links, so that a package has the files. Git on Windows checks a link out as text.
    let root = Path::new(if Path::new("rules").is_dir() {
        "."
    } else {
        "../.."
    });
    let rules = root.join("rules");
    println!("cargo::rerun-if-changed={}", rules.display());
    write("shape", read(&rules.join("shape.yaml"))?)?;
    write("mcp-types", read(&rules.join("mcp-types.yaml"))?)?;
    write(
        "aliases",
        read(&root.join("mcprules.yaml"))?["aliases"].clone(),
    )?;

    let files = read_all(&rules.join("checks"))?;
    let checks = files
        .iter()
        .filter_map(Value::as_mapping)
        .flat_map(Mapping::clone);
    write("checks", Mapping::from_iter(checks).into())?;

    let files = read_all(&rules)?;
    let records = files.iter().filter_map(|file| file["rules"].as_sequence());
    write(
        "rule-ids",
        records.flatten().map(|it| it["id"].clone()).collect(),
    )
}

fn read(path: &Path) -> Result<Value> {
    println!("cargo::rerun-if-changed={}", path.display());
    let data = serde_yaml::from_str(&fs::read_to_string(path)?);
    Ok(data.map_err(|error| format!("{}: {error}", path.display()))?)
}

fn read_all(folder: &Path) -> Result<Vec<Value>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|it| it == "yaml"));
    paths.sort();
    paths.iter().map(|path| read(path)).collect()
}

fn write(name: &str, data: Value) -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?).join(name);
    Ok(fs::write(
        out.with_extension("json"),
        serde_json::to_string(&data)?,
    )?)
}
