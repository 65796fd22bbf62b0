"""What a column means: truth, score, patient, count, filter, date or subgroup, and the first guess at it."""
