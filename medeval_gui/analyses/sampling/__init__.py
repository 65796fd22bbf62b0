"""How the cases with a truth stand for a cohort: the strata, their weights, and what is assumed."""
