"""The report: its first page, the order of its sections, the methods and the record. It loops over the analyses."""
