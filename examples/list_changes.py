"""Prints one line for each change between two files, and exits as `diff` does."""

import sys

import goldendiff


def main(arguments: list[str]) -> int:
    if len(arguments) != 2:
        print("usage: list_changes.py OLD NEW", file=sys.stderr)
        return 2
    try:
        changes = goldendiff.diff(*arguments)
    except goldendiff.Error as error:
        print(error, file=sys.stderr)
        return 2
    for change in changes:
        if change.op == "set":
            print(change.op, change.path, change.property, "=", change.new)
        else:
            print(change.op, change.path)
    return 1 if changes else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
