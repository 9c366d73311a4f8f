rust:
  name: Rust
  extensions: [.rs]
  syntax: rust
  tool: [rustc]
  install: "install Rust from https://rustup.rs, and GCC for its linker"
  locate: ["{tool}", --print, sysroot]
  version: ["{tool}", --version]
  flags: [-O, --edition=2021, -Cstrip=debuginfo, -Ccodegen-units=1]
  build:
    - ["{tool}", --cfg, ONLINE_JUDGE, --cfg, online_judge, "{flags}", "{package_flags}", --crate-name, "{package}", "{sources}"]
  run: ["{out}/program"]
  env: [ONLINE_JUDGE=true, "RUST_MIN_STACK={stack_bytes}"]
  out_of_memory: [memory allocation of]
  sample: |
    fn main() {}
