"""The precision-recall curve, average precision and the partial AUC."""
