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
