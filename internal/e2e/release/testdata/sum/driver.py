import runpy

print(runpy.run_path(__file__.rpartition("/")[0] + "/{{file}}")["solution"](*map(int, input().split())))
