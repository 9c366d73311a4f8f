ruby:
  name: Ruby
  extensions: [.rb]
  interpreters: [ruby]
  tool: [ruby]
  install: "install Ruby (Debian and Ubuntu: apt install ruby)"
  locate: ["{tool}", -e, print RbConfig.ruby]
  version: ["{tool}", --version]
  # -c says on standard output that all is well.
  build:
    - [sh, -c, 'exec "$0" -c "$1" >/dev/null', "{tool}", "{main}"]
  run: ["{tool}", "{run_flags}", "{main}"]
  env: [ONLINE_JUDGE=true, "RUBY_THREAD_VM_STACK_SIZE={stack_bytes}"]
  out_of_memory: [NoMemoryError]
  sample: |
    puts "ok"
