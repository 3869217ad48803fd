//! `rules.json` and `manifest.json`, in the published formats.

use mcprules_conformance::pins::sha256;
use mcprules_model::text::last_segment;
use mcprules_model::{Catalog, Diagnostic, Spec};
use serde::Deserialize;
use serde_json::{Value, json};

const CATALOGS: &str = "https://mcpdesc.org/validation/catalogs";
const RULE_SCHEMA: &str = "validation/rule.schema.json";
const RESULT_SCHEMA: &str = "validation/result.schema.json";

/// The `$id` of a format's schema, by which a manifest names that.
#[derive(Deserialize)]
struct SchemaId {
    #[serde(rename = "$id")]
    url: String,
}

/// The text of `rules.json`.
pub fn rules(spec: &Spec) -> String {
    published(json!(Catalog {
        rules: spec.rules.clone(),
        unchecked_requirements: spec.unchecked.clone(),
    }))
}

/// The text of `manifest.json`. It names a commit, so only a published tag has one.
pub fn manifest(spec: &Spec, rules: &str) -> Result<Option<String>, Diagnostic> {
    let (Some(tag), Some(commit), Some(base), true) = (
        &spec.tag,
        spec.files.commit(),
        &spec.links.source,
        spec.at_tag && spec.published_layout,
    ) else {
        return Ok(None);
    };
    let artifact = |path| {
        let SchemaId { url } = spec.files.source(path)?.parse_json()?;
        let entry = json!({ "url": url, "sha256": sha256(&spec.files.bytes(path)?) });
        Ok::<_, Diagnostic>((url, entry))
    };
    let (format, rule_schema) = artifact(RULE_SCHEMA)?;
    let format_file = last_segment(&format);
    let snapshot = tag.strip_prefix('v').unwrap_or(tag);
    let mut manifest = json!({
        "$schema": format!("{format}#/$defs/catalog-manifest"),
        "ruleFormatVersion": format_file.trim_end_matches(".json"),
        "mcpdescVersion": spec.version,
        "snapshot": snapshot,
        "status": match snapshot {
            _ if snapshot.contains("-rc.") => "release-candidate",
            _ if spec.is_draft => "draft",
            _ => "stable",
        },
        "source": {
            "repository": base.split("/blob/").next(),
            "tag": tag,
            "commit": commit,
            "specificationPath": spec.files.spec_folder(),
        },
        "specificationBaseUrl": base,
        "ruleCount": spec.rules.len(),
        "ruleSchema": rule_schema,
        "catalog": {
            "url": format!("{CATALOGS}/{snapshot}/rules.json"),
            "sha256": sha256(rules.as_bytes()),
        },
    });
    if spec.files.is_file(RESULT_SCHEMA) {
        manifest["resultSchema"] = artifact(RESULT_SCHEMA)?.1;
    }
    Ok(Some(published(manifest)))
}

fn published(mut value: Value) -> String {
    value.sort_all_objects();
    format!("{value:#}\n")
}
