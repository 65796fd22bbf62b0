"""The statistics packages whose files are read, known by their first bytes."""

import re
from enum import StrEnum


class Package(StrEnum):
    SPSS = "spss"
    STATA = "stata"
    SAS = "sas"
    SAS_TRANSPORT = "sas-transport"

    @property
    def problem(self) -> str:
        """The code of a file of its own that cannot be read."""
        return {Package.SPSS: "spss_unreadable", Package.STATA: "stata_unreadable"}.get(self, "sas_unreadable")


_FIRST_BYTES = {
    Package.SPSS: re.compile(rb"\$FL[23]"),
    Package.STATA: re.compile(rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01"),  # before Stata 13: version, byte order, 1
    Package.SAS: re.compile(rb".{16}\xb3\x14\x11\xcf\xbd\x92\x08\x00\x09\xc7\x31\x8c", re.DOTALL),
    Package.SAS_TRANSPORT: re.compile(rb"HEADER RECORD\*{7}LIB|\*\*COMPRESSED\*\*"),
}


def package_of(data: bytes) -> Package | None:
    """Return the one that wrote this file, if any did."""
    return next((package for package, pattern in _FIRST_BYTES.items() if pattern.match(data)), None)
