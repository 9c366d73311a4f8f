"""Wrong on purpose: the oldest item comes out first."""


class Stack:
    def __init__(self) -> None:
        self.items: list[int] = []

    def push(self, item: int) -> None:
        self.items.append(item)

    def pop(self) -> int:
        return self.items.pop(0)

    def __len__(self) -> int:
        return len(self.items)
