"""Every quality figure of search and enrichment, beside its target and baseline.

python benchmarks/search_and_enrichment.py DATA --engine http://127.0.0.1:9200
"""

import enrichment
import search

if __name__ == "__main__":
    search.report(__doc__, search.figures, enrichment.figures)
