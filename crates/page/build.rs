//! Cargo cannot see that a macro lists a folder, and would miss a file that is added to it.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
