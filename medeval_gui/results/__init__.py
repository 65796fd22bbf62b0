"""What the analyses share: ranked scores, measures with their intervals, verdicts and notices."""
