javascript:
  name: JavaScript
  extensions: [.js, .mjs, .cjs]
  interpreters: [node, nodejs]
  syntax: javascript
  tool: [node, nodejs]
  install: "install Node.js (Debian and Ubuntu: apt install nodejs)"
  locate: ["{tool}", -p, process.execPath]
  version: ["{tool}", --version]
  build:
    - ["{tool}", --check, "{source}"]
  # V8's flags cost about 10 ms a start, but fit the stack and the heap to the limits. A start-up snapshot saves nothing.
  # Every collection scans the whole stack, so the young generation starts at its full size.
  run: ["{tool}", "--stack-size={stack_kib}", "--max-old-space-size={heap_mib}",
        "--min-semi-space-size={semi_mib}", "--max-semi-space-size={semi_mib}", --single-threaded-gc, --v8-pool-size=1,
        "{run_flags}", "{main}"]
  env: [ONLINE_JUDGE=true, OPENSSL_CONF=/dev/null]
  out_of_memory: [JavaScript heap out of memory, Fatal JavaScript out of memory, Fatal JavaScript OOM, Array buffer allocation failed]
  sample: |
    console.log("ok");
