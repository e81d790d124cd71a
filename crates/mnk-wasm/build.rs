//! A search recurses once for each empty cell, which the usual 1 MiB of stack may not hold.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
    }
}
