# The built-in languages. docs/languages.md explains the keys and the {placeholders}.

c:
  name: C
  extensions: [.c]
  syntax: c
  tool: [gcc, cc, clang]
  install: "install GCC (Debian and Ubuntu: apt install gcc)"
  version: ["{tool}", --version]
  # GCC 14 and Clang 16 made errors of these warnings.
  flags: [-O2, -std=gnu17, -pipe, -fpermissive, -Wno-error=implicit-function-declaration, -Wno-error=implicit-int,
          -Wno-error=int-conversion, -Wno-error=incompatible-pointer-types]
  build:
    - ["{tool}", -DONLINE_JUDGE, "{flags}", "{include}", "{sources}", -o, "{out}/program", -lm, -pthread]
  run: ["{out}/program"]
  env: [ONLINE_JUDGE=true]
  sample: |
    #include <stdio.h>
    int main(void) { return puts("ok") < 0; }

cpp:
  name: C++
  extensions: [.cpp, .cc, .cxx, .c++]
  syntax: cpp
  tool: [g++, c++, clang++]
  install: "install G++ 10 or later (Debian and Ubuntu: apt install g++)"
  version: ["{tool}", --version]
  flags: [-O2, -std=gnu++20, -pipe, -pthread]
  build:
    - ["{tool}", -DONLINE_JUDGE, "{flags}", "{warm}", "{include}", "{sources}", -o, "{out}/program"]
  run: ["{out}/program"]
  env: [ONLINE_JUDGE=true]
  out_of_memory: ["std::bad_alloc"]
  sample: |
    #include <cstdio>
    int main() { return std::puts("ok") < 0; }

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

java:
  name: Java
  extensions: [.java]
  syntax: java
  tool: [javac]
  install: "install a JDK, 11 or later (Debian and Ubuntu: apt install default-jdk-headless)"
  locate: ["{tool}", "-J-XshowSettings:properties", -version]
  version: ["{tool}", -version]
  read: ["/etc/java*", /etc/crypto-policies]
  flags: [-encoding, UTF-8, "-proc:none", -nowarn, -XDstringConcat=inline]
  build:
    - ["{tool}", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", -J-Xms128m, -J-Xmx1g, -J-Xss64m, "{warm}",
       "{flags}", -cp, "{classpath}", -d, "{out}", "{sources}"]
  # The thresholds keep the JIT compiler from working on code that only start-up runs.
  run: ["{home}/bin/java", "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+ExitOnOutOfMemoryError",
        "-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-XX:ActiveProcessorCount=1", "-XX:-UseContainerSupport",
        "-XX:Tier3InvocationThreshold=2000", "-XX:Tier3MinInvocationThreshold=1000", "-XX:Tier3CompileThreshold=10000",
        "-Xmx{heap_mib}m", "-Xmn{young_mib}m", "-Xms{start_mib}m", "-Xss{stack_kib}k",
        -DONLINE_JUDGE=true, -Dfile.encoding=UTF-8, -Djava.io.tmpdir=., -Duser.name=student, "{warm}", "{run_flags}", -cp, "{classpath}", "{main}"]
  env: [ONLINE_JUDGE=true]
  out_of_memory: [java.lang.OutOfMemoryError]
  sample: |
    class Sample { public static void main(String[] args) {} }

python:
  name: Python
  extensions: [.py, .py3, .pyw]
  interpreters: [python, pypy]
  syntax: python
  tool: [python3]
  install: "install Python 3.8 or later (Debian and Ubuntu: apt install python3)"
  locate: ["{tool}", -I, -c, "import sys; print(sys.executable, sys.base_prefix, sys.prefix, sep='\\n')"]
  version: ["{tool}", --version]
  build:
    - ["{tool}", -I, -S, -B, "{out}/check.py", "{sources}"]
  run: ["{tool}", -S, -s, -B, "{run_flags}", "{out}/launch.pyc", "{depth}", "{main}"]
  env: [ONLINE_JUDGE=true, PYTHONHASHSEED=0, PYTHONUTF8=1, PYTHONINTMAXSTRDIGITS=0, OPENBLAS_NUM_THREADS=1]
  out_of_memory: [MemoryError]
  sample: |
    print("ok")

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
  # Every collection scans the whole stack, so the young generation starts at its full size.
  run: ["{tool}", "--stack-size={stack_kib}", "--max-old-space-size={heap_mib}",
        "--min-semi-space-size={semi_mib}", "--max-semi-space-size={semi_mib}", --single-threaded-gc, --v8-pool-size=1,
        "{run_flags}", "{main}"]
  env: [ONLINE_JUDGE=true, OPENSSL_CONF=/dev/null]
  out_of_memory: [JavaScript heap out of memory, Fatal JavaScript out of memory, Fatal JavaScript OOM, Array buffer allocation failed]
  sample: |
    console.log("ok");

rust:
  name: Rust
  extensions: [.rs]
  syntax: rust
  tool: [rustc]
  install: "install Rust from https://rustup.rs, and GCC for its linker"
  locate: ["{tool}", --print, sysroot]
  version: ["{tool}", --version]
  flags: [-O, --edition=2021, -Cstrip=debuginfo, -Ccodegen-units=1]
  build:
    - ["{tool}", --cfg, ONLINE_JUDGE, --cfg, online_judge, "{flags}", "{package_flags}", --crate-name, "{package}", "{sources}"]
  run: ["{out}/program"]
  env: [ONLINE_JUDGE=true, "RUST_MIN_STACK={stack_bytes}"]
  out_of_memory: [memory allocation of]
  sample: |
    fn main() {}
