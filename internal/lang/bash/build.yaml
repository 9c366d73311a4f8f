bash:
  name: Bash
  extensions: [.sh, .bash]
  interpreters: [bash, sh]
  tool: [bash]
  install: "install Bash (Debian and Ubuntu: apt install bash)"
  version: ["{tool}", --version]
  # There is no build. Bash reads a script as it runs it, so bash -n refuses some that work.
  run: ["{tool}", "{run_flags}", "{main}"]
  env: [ONLINE_JUDGE=true]
  sample: |
    echo ok
