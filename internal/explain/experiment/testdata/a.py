n = int(input())
xs = [int(w) for w in input().split()]
best, total = xs[0], 0
for i in range(n - 1):
    if xs[i] > best:
        best = xs[i]
for x in xs:
    total += x
print(best, total)
