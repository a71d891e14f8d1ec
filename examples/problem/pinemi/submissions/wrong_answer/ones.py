#!/usr/bin/env python3
"""Puts one stroke in every blank."""

import sys

print(sys.stdin.read().split("\n", 1)[1].replace("-1", "1"), end="")
