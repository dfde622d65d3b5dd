class Node:
    def __init__(self, key):
        self.key = key
        self.left = None
        self.right = None


def insert(node, key):
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = insert(node.left, key)
    else:
        node.right = insert(node.right, key)
    return node


def in_order(node):
    if node is not None:
        for key in in_order(node.left):
            yield key
        yield node.key
        for key in in_order(node.right):
            yield key


root = None
for n in range(100_000):
    root = insert(root, n * 7919 % 100_003)
print(sum(in_order(root)))
