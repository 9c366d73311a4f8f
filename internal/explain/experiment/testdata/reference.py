input()
numbers = [int(word) for word in input().split()]
print(max(numbers), sum(numbers))
