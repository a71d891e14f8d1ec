//! Runs every `console` block of the README and the docs. `TRYCMD=overwrite` rewrites their output.

use std::{env, fs, path::Path};

#[test]
fn examples_print_what_the_docs_show() {
    // Some examples write files, so they run in a scratch folder beside a copy of the inputs.
    let (root, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    fs::create_dir(scratch.path().join("examples")).unwrap();
    for file in fs::read_dir(root.join("examples")).unwrap().map(Result::unwrap).filter(|file| file.path().is_file()) {
        fs::copy(file.path(), scratch.path().join("examples").join(file.file_name())).unwrap();
    }
    env::set_current_dir(scratch.path()).unwrap();
    let cases = trycmd::TestCases::new();
    cases.register_bin("sumgrid", Path::new(env!("CARGO_BIN_EXE_sumgrid")));
    cases.case(root.join("README.md")).case(root.join("docs/*.md")).run();
    env::set_current_dir(root).unwrap();
}
