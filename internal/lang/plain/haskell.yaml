haskell:
  name: Haskell
  extensions: [.hs, .lhs]
  interpreters: [runghc, runhaskell]
  tool: [ghc]
  install: "install GHC (Debian and Ubuntu: apt install ghc)"
  version: ["{tool}", --numeric-version]
  read: [/var/lib/ghc]
  flags: [-O, -v0, -w]
  # Modules are looked for beside the entry point, and where Cabal and Stack put them.
  build:
    - [sh, -c, 'exec "$0" "-i$(dirname "$1"):src:lib" "$@"', "{tool}", "{main}", "{flags}", -outputdir, "{out}", -o, "{out}/program"]
  run: ["{out}/program"]
  env: [ONLINE_JUDGE=true]
  out_of_memory: ["program: out of memory"]
  sample: |
    main = putStrLn "ok"
