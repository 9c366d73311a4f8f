sql:
  name: SQL
  extensions: [.sql]
  tool: [sqlite3]
  install: "install SQLite (Debian and Ubuntu: apt install sqlite3)"
  version: ["{tool}", --version]
  # A case's input is SQL that makes the tables.
  run: ["{tool}", -bail, -batch, "{run_flags}", ":memory:", .read /dev/stdin, ".read '{main}'"]
  out_of_memory: [out of memory]
  sample: |
    select 1;
