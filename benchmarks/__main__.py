"""Every benchmark, as one table: `python -m benchmarks [PART...]`. A missed target exits with 1."""

import sys

from benchmarks import decoding, folders, interfaces, paper, serving, verdict
from benchmarks.timing import print_table

PARTS = {
    part.__name__: part
    for part in (
        *(paper.kernel, paper.linearity, paper.http, paper.verdict, paper.validation),
        *(verdict.stock, verdict.extras),
        *(serving.latency, serving.throughput, serving.start),
        *(decoding.decoding, interfaces.master, interfaces.interfaces),
        *(folders.folders, folders.training),
    )
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part {', '.join(unknown)}. Choose from: {', '.join(PARTS)}.")
sys.exit(not print_table(row for name in sys.argv[1:] or PARTS for row in PARTS[name]()))
