"""A results tree's files: their names, their formats, and what they were made from."""

from sapsim.store.files import damaged, read_bytes, read_json, replacing, write_bytes, write_json
from sapsim.store.formats import FORMAT
from sapsim.store.records import read_record, read_records, write_records
from sapsim.store.tree import Tree

__all__ = [
    "FORMAT",
    "Tree",
    "damaged",
    "read_bytes",
    "read_json",
    "read_record",
    "read_records",
    "replacing",
    "write_bytes",
    "write_json",
    "write_records",
]
