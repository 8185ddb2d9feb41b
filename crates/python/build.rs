fn main() {
    // On macOS a plain `cargo build` must be told that the interpreter supplies Python's symbols.
    pyo3_build_config::add_extension_module_link_args();
}
