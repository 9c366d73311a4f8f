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
