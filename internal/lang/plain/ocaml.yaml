ocaml:
  name: OCaml
  extensions: [.ml]
  interpreters: [ocaml]
  tool: [ocamlopt]
  install: "install OCaml (Debian and Ubuntu: apt install ocaml-nox)"
  version: ["{tool}", -version]
  flags: [-w, -a, -I, +str, -I, +unix]
  # Modules must be given in the order in which they use each other, and their interfaces with them.
  # Str and Unix add a quarter to a build, so they are linked only if it fails without them.
  build:
    - - sh
      - -ec
      - |
        for file; do
          name=${file##*/}
          case $name in *[!A-Za-z0-9._]*) name=$(printf %s "$name" | tr -c A-Za-z0-9. _) ;; esac
          cp "$file" "{out}/$name"
        done
        find . -path ./{out} -prune -o -name '*.mli' -exec cp {} {out} ';'
        cd {out}
        set -- *.ml*
        order=$*
        [ $# = 1 ] || order=$("$0" -depend -sort "$@" 2>/dev/null) || order=$*
        log=$("$0" {flags} -o program $order 2>&1) || exec "$0" str.cmxa unix.cmxa {flags} -o program $order
        printf %s "$log" >&2
      - "{tool}"
      - "{sources}"
  run: ["{out}/program"]
  env: [ONLINE_JUDGE=true]
  out_of_memory: [Out_of_memory, Out of memory]
  sample: |
    let () = print_endline "ok"
