//! Prepares the built-in shape and types, which every spec inherits, as JSON that is quick to read.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // `rules` is a link, so that a package has the files. Git on Windows checks a link out as text.
    let rules = Path::new(if Path::new("rules").is_dir() {
        "rules"
    } else {
        "../../rules"
    });
    for name in ["shape", "mcp-types"] {
        let path = rules.join(name).with_extension("yaml");
        println!("cargo::rerun-if-changed={}", path.display());
        let data = serde_yaml::from_str::<serde_yaml::Value>(&fs::read_to_string(&path)?);
        let data = data.map_err(|error| format!("{}: {error}", path.display()))?;
        let out = PathBuf::from(env::var("OUT_DIR")?).join(name);
        fs::write(out.with_extension("json"), serde_json::to_string(&data)?)?;
    }
    Ok(())
}
