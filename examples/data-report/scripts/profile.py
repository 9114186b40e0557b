"""Print how many distinct values each column of a CSV file has."""

import csv
import json
import sys

with open(sys.argv[1], newline="", encoding="utf-8") as file:
    rows = list(csv.DictReader(file))
json.dump({column: len({row[column] for row in rows}) for column in (rows[0] if rows else [])}, sys.stdout)
