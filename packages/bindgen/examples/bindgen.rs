//! Writes the module and its JavaScript bindings into a folder.

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: bindgen MODULE FOLDER");
    };
    let module = walrus::ModuleConfig::new()
        .generate_name_section(false)
        .generate_producers_section(false)
        // The copies of a generic function then lie together, and compress to little.
        .function_order(|module, functions| {
            functions.sort_by_key(|function| &module.funcs.get(function.id()).name)
        })
        .parse_file(module)?;
    wasm_bindgen_cli_support::Bindgen::new()
        .input_module("mcprules", module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(folder)
}
