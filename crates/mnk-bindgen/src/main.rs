//! `mnk-bindgen MODULE FOLDER`. The glue must come from the very version of wasm-bindgen that the
//! module was built with, which a separately installed tool would not be.

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: mnk-bindgen MODULE FOLDER")
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(module)
        .out_name("glue")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true);
    bindgen.omit_default_module_path(true).generate(folder)
}
