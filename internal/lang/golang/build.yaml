go:
  name: Go
  extensions: [.go]
  syntax: go
  tool: [go]
  install: "install Go from https://go.dev/dl/"
  locate: ["{tool}", env, GOROOT]
  version: ["{tool}", version]
  build:
    - ["{home}/pkg/tool/{platform}/compile", "{flags}", "{package_flags}", -I, "{warm}", -I, "{out}", -p, "{package}", -trimpath, "{dir}",
       -complete, -dwarf=false, -pack, -o, "{out}/{package}.a", "{sources}"]
    - ["{home}/pkg/tool/{platform}/link", -L, "{warm}", -L, "{out}", -s, -w, -buildmode=exe, -o, "{out}/program", "{out}/main.a"]
  run: ["{out}/program"]
  env: [ONLINE_JUDGE=true, GOMAXPROCS=1, "GOMEMLIMIT={heap_mib}MiB", "GRADER_MEMORY_MIB={memory_mib}"]
  out_of_memory: ["fatal error: runtime: out of memory", "fatal error: out of memory"]
  sample: |
    package main
    func main() {}
