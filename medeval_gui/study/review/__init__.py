"""A review of sampled cases: its design and answers, the draw, and the truth that it gives."""
