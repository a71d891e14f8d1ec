//! Links the command at a fixed address on Linux. As a position-independent executable it would
//! patch some 30,000 pointers at every start, which takes longer than answering most inputs. The
//! price is that its own code lies at no random address, as its heap, stack and libraries still do.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_glibc = var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu"));
    // There rustc asks for `-static-pie`, which `-no-pie` does not undo.
    let is_static = var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static"));
    if is_glibc && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
