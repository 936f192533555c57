#!/usr/bin/env python3
"""Each form of the grammar. aws.sqs.Queue("orders", ("""
from __future__ import annotations
import json, os.path as paths
from dataclasses import (
    dataclass,
    field as slot,
)
from . import sibling
from ..parts.oven import *

NUMBERS = [0, 1_000, 0x1F, 0o17, 0b11, 1.5, .5, 5., 1e3, 2E-2, -4, 3j]
TEXTS = ["é 😀", 'a\tb\x41\101\u00e9\U0001F600\q', r'\'(', b"bytes", "one" 'two', """three
four\
five""", ""]
text = f"{names['(']:#>{width}} {{ {x!r:'^9} {y=} {n:02d}" + r'\'(' + \
    rb"aws.sqs.Queue('orders')".decode()

first, (second, *rest) = pair = 1, (2, 3, 4)
table: dict[str, list[int]] = {"a": [1, 2], **other, 3: (4,), "": ()}
table["b"] += [5]
unique = {1, 2}
squares = {k: v ** 2 for k, v in table.items() if v if not k for _ in (1, 2)}
total = sum(n for n in NUMBERS[1:-1:2] if (half := n // 2) > 0)
grid[1, :], grid.cell = ..., None
del table["a"], grid.cell

@dataclass(frozen=True)
class Tier(Base, metaclass=Meta):
    name: str
    size: int = 2
    tags: dict = slot(default_factory=dict)

    @property
    def large(self) -> bool: return 0 < self.size <= 8 and self.name not in ("a", "b") or self is not None

async def make(name, /, size=1, *more, zone: str | None = None, **options):
    global total, unique
    async with open(name) as file, lock:
        await file.read(size, *more, zone=zone, **options)
    with (first as a, second as b):
        yield a, b
    yield from map(lambda x, y=2, *z: -x if y else ~x, more, more)

for i, name in enumerate(TEXTS, 1):
    if i & 1 | i ^ 2 << 3: continue
    elif not name: break
    else:
        pass; print(i, name);
else:
    assert total, "none"

while total:
	total -= 1

try:
    raise ValueError("a") from None
except (KeyError, OSError) as error:
    raise
except:
    pass
else:
    match = type
finally:
    match(1, 2)

match first, second:
    case "a" | "b", 1 if total:
        pass
    case Tier(name="x", size=size) | [size, *_] as whole:
        pass
    case {"key": value, **others}:
        pass
    case _:
        pass
