# docs/unit-tests.md explains the keys.

cargo:
  language: rust
  driver: cargo.txt
  startup: 100ms
  # The first two are as in cargo test. Turning a student's tests off may leave code unused, which must not be an error.
  link: [-Cdebug-assertions=on, -Coverflow-checks=on, --cap-lints=allow]
