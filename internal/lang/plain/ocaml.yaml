ocaml:
  name: OCaml
  extensions: [.ml]
  interpreters: [ocaml]
  tool: [ocamlopt]
  install: "install OCaml (Debian and Ubuntu: apt install ocaml-nox)"
  version: ["{tool}", -version]
  flags: [-w, -a, -I, +str, -I, +unix, str.cmxa, unix.cmxa]
  # Modules must be given in the order in which they use each other, and their interfaces with them.
  build:
    - - sh
      - -ec
      - |
        for file; do cp "$file" "{out}/$(basename "$file" | tr -c 'A-Za-z0-9.\n' _)"; done
        find . -path ./{out} -prune -o -name '*.mli' -exec cp {} {out} ';'
        cd {out}
        order=$("$0" -depend -sort *.ml* 2>/dev/null) || order=$(ls *.ml*)
        exec "$0" {flags} -o program $order
      - "{tool}"
      - "{sources}"
  run: ["{out}/program"]
  env: [ONLINE_JUDGE=true]
  out_of_memory: [Out_of_memory, Out of memory]
  sample: |
    let () = print_endline "ok"
