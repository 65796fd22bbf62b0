"""The Windows packages, made from a frozen folder."""
