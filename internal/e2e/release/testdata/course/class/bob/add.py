def add(a, b):
    for _ in range(b):
        a = a + 1
    return a
