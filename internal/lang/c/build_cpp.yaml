cpp:
  name: C++
  extensions: [.cpp, .cc, .cxx, .c++]
  syntax: cpp
  tool: [g++, c++, clang++]
  install: "install G++ 10 or later (Debian and Ubuntu: apt install g++)"
  version: ["{tool}", --version]
  flags: [-O2, -std=gnu++20, -pipe, -pthread]
  # The usual linker links dynamically. Gold is three times as fast, but it is deprecated and moves globals, which changes what
  # an overrun hits. Static linking starts quicker, but pays only past 100 cases, and changes the memory that is measured.
  build:
    - ["{tool}", -DONLINE_JUDGE, "{flags}", "{warm}", "{include}", "{sources}", -o, "{out}/program"]
  run: ["{out}/program"]
  env: [ONLINE_JUDGE=true]
  out_of_memory: ["std::bad_alloc"]
  sample: |
    #include <cstdio>
    int main() { return std::puts("ok") < 0; }
