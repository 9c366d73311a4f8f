typescript:
  name: TypeScript
  extensions: [.ts, .mts, .cts]
  tool: [node, nodejs]
  install: "install Node.js and esbuild (Debian and Ubuntu: apt install nodejs esbuild)"
  locate: [sh, -ec, '"$0" -p process.execPath; realpath "$(command -v esbuild || echo /esbuild/is/missing)"', "{tool}"]
  version: [esbuild, --version]
  flags: [--bundle, --platform=node, --sourcemap=inline, --log-level=error]
  # Only an ES module may await at the top or use import.meta, and only CommonJS has require.
  build:
    - - sh
      - -c
      - |
        type=commonjs
        "$0" "$@" --format=cjs 2>{out}/log && ! grep -q '^var import_meta' {out}/program.js ||
          { type=module; "$0" "$@" --format=esm; } || exit
        echo "{\"type\": \"$type\"}" >{out}/package.json
      - esbuild
      - "{main}"
      - "{flags}"
      - "--outfile={out}/program.js"
  run: ["{tool}", "--stack-size={stack_kib}", "--max-old-space-size={heap_mib}", --single-threaded-gc, --v8-pool-size=1,
        --enable-source-maps, "{run_flags}", "{out}/program.js"]
  env: [ONLINE_JUDGE=true, OPENSSL_CONF=/dev/null]
  out_of_memory: [JavaScript heap out of memory, Fatal JavaScript out of memory, Fatal JavaScript OOM, Array buffer allocation failed]
  sample: |
    const word: string = "ok";
    console.log(word);
