"""Controls that know nothing of the study."""
