"""Windows under Wine on Debian, to build and verify. Nothing here is shipped."""
