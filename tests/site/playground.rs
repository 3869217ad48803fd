//! What `--playground` adds to a site. The module itself runs in `browser-tests`.

use std::collections::BTreeMap;
use std::fs;

use crate::common::Scratch;
use crate::spec::{self, INFO_HTML, RULES};

const MODULE: &str = "site/assets/mcprules/wasm/module.wasm";
/// Not text, and with a line end that must not be taken for one.
const BYTES: &[u8] = b"\0asm\r\n\xff";
const BUILD: [&str; 3] = ["site", "--playground", "npm"];

fn with_package(folder: &str) -> Scratch {
    let scratch = spec::small();
    let manifest = format!(
        r#"{{"name": "mcprules", "version": "{}"}}"#,
        env!("CARGO_PKG_VERSION")
    );
    (scratch.write(&format!("{folder}/package.json"), manifest))
        .write(&format!("{folder}/LICENSE"), "Terms.")
        .write(&format!("{folder}/browser.js"), "export {};\r\n")
        .write(&format!("{folder}/wasm/module.wasm"), BYTES);
    scratch
}

#[test]
fn the_module_is_copied_with_its_licence_and_goes_with_the_option() {
    for folder in ["npm", "npm/package", "npm/node_modules/mcprules"] {
        let scratch = with_package(folder);
        scratch.run(&BUILD).exits(0);
        assert_eq!(fs::read(scratch.path(MODULE)).unwrap(), BYTES);
        assert_eq!(scratch.read("site/assets/mcprules/LICENSE.txt"), "Terms.");
        let link = "../../playground.html#example=expected-invalid/number.json";
        assert!(scratch.read(INFO_HTML).contains(link));

        let check = || scratch.run(&[&BUILD[..], &["--check"]].concat());
        scratch.run(&["site", "--only", "markdown"]).exits(0);
        check().exits(0);
        scratch.write(&format!("{folder}/wasm/module.wasm"), b"\0asm\n\xff");
        assert!(
            check()
                .exits(1)
                .stdout
                .contains(&format!("stale: {MODULE}"))
        );

        scratch.run(&["site"]).exits(0);
        assert!(!scratch.path("site/assets/mcprules").exists());
        assert!(!scratch.read(INFO_HTML).contains("playground"));
    }
}

#[test]
fn the_page_gets_the_spec_that_the_site_was_built_with() {
    let scratch = with_package("npm");
    let settings = "paths: { checks: own/checks }
aliases: { mcp.logging: mcp.capabilities.logging.deprecated }";
    let entry = "mcpdesc.named: [{ subject: Info, select: /title, schema: false, message: no }]";
    let record = "rules: [{ id: mcpdesc.named, owner: mcpdesc, kind: semantic }]";
    (scratch.write("draft.yaml", settings))
        .write("own/checks/named.yaml", entry)
        .write("rules/named.yaml", record)
        .edit(RULES, "mcp.capabilities.logging.deprecated", "mcp.logging");
    (scratch.run(&[&BUILD[..], &["--config", "draft.yaml"]].concat())).exits(0);
    assert!(scratch.read("site/mcpdesc/named.md").contains("- /title\n"));

    let module = scratch.read("site/assets/playground/spec.js");
    let json = module
        .trim_start_matches("export default")
        .trim_end_matches(";\n");
    let files: BTreeMap<String, String> = serde_json::from_str(json).unwrap();
    let validator = mcprules::Validator::new(&mcprules::spec_from_files(files).unwrap()).unwrap();
    let text =
        "{ protocolVersions: ['2026-07-28'], info: { title: a }, capabilities: [logging: {}] }";
    let report = validator
        .validate(&mcprules::Source::new("a.yaml", text))
        .unwrap();
    let rules = Vec::from_iter(report.findings.iter().map(|it| &it.rule));
    assert_eq!(rules, ["mcpdesc.named", "mcp.logging"]);
}

#[test]
fn a_folder_without_the_package_of_this_release_is_refused() {
    let refusal = |change: &dyn Fn(&Scratch)| {
        let scratch = with_package("npm");
        change(&scratch);
        let run = scratch.run(&BUILD).exits(2);
        assert!(!scratch.path("site").exists());
        run.stderr.replace(env!("CARGO_PKG_VERSION"), "OURS")
    };
    let manifest = |text: &'static str| move |it: &Scratch| _ = it.write("npm/package.json", text);
    let remove = |path: &'static str| move |it: &Scratch| fs::remove_file(it.path(path)).unwrap();
    let refusals = [
        refusal(&remove("npm/package.json")),
        refusal(&manifest(r#"{"name": "website"}"#)),
        refusal(&manifest(r#"{"name": "mcprules", "version": "99.0.0"}"#)),
        refusal(&remove("npm/wasm/module.wasm")),
    ];
    insta::assert_snapshot!(refusals.concat());
}
