def add(a, b):
    if a < 0:
        raise ValueError("negative")
    return a + b
