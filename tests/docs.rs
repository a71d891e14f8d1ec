//! Runs every `console` block of the README and the docs. `TRYCMD=overwrite` rewrites their output.

#![cfg(unix)]

use std::{env, os::unix::fs::symlink, path::Path};

#[test]
fn examples_print_what_the_docs_show() {
    // Some examples write files, so they run in a scratch folder.
    let (root, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    symlink(root.join("examples"), scratch.path().join("examples")).unwrap();
    env::set_current_dir(scratch.path()).unwrap();
    let cat = env::split_paths(&env::var_os("PATH").unwrap())
        .map(|folder| folder.join("cat"))
        .find(|cat| cat.exists());
    let cases = trycmd::TestCases::new();
    cases
        .register_bin("sumgrid", Path::new(env!("CARGO_BIN_EXE_sumgrid")))
        .register_bin("cat", cat.unwrap());
    cases.case(root.join("README.md")).case(root.join("docs/*.md")).run();
    env::set_current_dir(root).unwrap();
}
