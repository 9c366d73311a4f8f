r:
  name: R
  extensions: [.r]
  interpreters: [Rscript]
  tool: [Rscript]
  install: "install R (Debian and Ubuntu: apt install r-base-core)"
  version: ["{tool}", --version]
  read: [/etc/R]
  run: ["{tool}", --vanilla, "{run_flags}", "{main}"]
  env: [ONLINE_JUDGE=true, OPENBLAS_NUM_THREADS=1]
  out_of_memory: [cannot allocate vector]
  sample: |
    cat("ok\n")
