"""Reader studies: several readers on the same cases, in several arms or against a model."""
