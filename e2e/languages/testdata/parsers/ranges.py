"""Reads file names, and prints for each a line of JSON: its fault, or the byte ranges of its expressions."""
import ast
import itertools
import json
import sys
import warnings

warnings.simplefilter("ignore")


def pieces(code):
    starts = [0, *itertools.accumulate(map(len, code.splitlines(keepends=True)))]
    stack = [ast.parse(code)]
    while stack:
        node = stack.pop()
        if isinstance(node, ast.expr | ast.pattern):
            piece = {"Start": starts[node.lineno - 1] + node.col_offset, "End": starts[node.end_lineno - 1] + node.end_col_offset}
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                piece["Text"] = node.value
            yield piece
        if isinstance(node, ast.JoinedStr):  # before Python 3.12, its parts have no ranges of their own
            yield {**piece, "Closed": True}
        else:
            stack.extend(ast.iter_child_nodes(node))


for name in sys.stdin.read().splitlines():
    try:
        with open(name, "rb") as file:
            print(json.dumps({"File": name, "Pieces": list(pieces(file.read()))}))
    except SyntaxError as error:
        print(json.dumps({"File": name, "Fault": error.msg}))
